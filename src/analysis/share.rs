//! A share, and how far it may be from that of all the boards of which a collection is a sample.

/// The point of the normal distribution that leaves 2.5% beyond it.
const Z: f64 = 1.959_963_984_540_054;

/// A share from 0 to 1, with its 95% confidence interval.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    pub fn of_boards(some: u64, all: u64) -> Option<Self> {
        (all > 0).then(|| Self::wilson(some as f64 / all as f64, all as f64))
    }

    /// Wilson's interval, which stays within 0 and 1, and has a width even at those ends.
    fn wilson(value: f64, trials: f64) -> Self {
        let pull = Z * Z / trials;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let reach = (pull * value * (1.0 - value) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Self { value, low: (centre - reach).max(0.0), high: (centre + reach).min(1.0) }
    }
}

/// Exact sums over boards, each of which has some *part* of a *whole*, such as of its states.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "arrow", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Moments {
    parts: u64,
    wholes: u64,
    part_squares: u128,
    whole_squares: u128,
    products: u128,
}

impl Moments {
    pub fn add(&mut self, part: u64, whole: u64) {
        let times = |one: u64, other: u64| u128::from(one) * u128::from(other);
        self.merge(&Self {
            parts: part,
            wholes: whole,
            part_squares: times(part, part),
            whole_squares: times(whole, whole),
            products: times(part, whole),
        });
    }

    pub fn merge(&mut self, other: &Self) {
        self.parts += other.parts;
        self.wholes += other.wholes;
        self.part_squares += other.part_squares;
        self.whole_squares += other.whole_squares;
        self.products += other.products;
    }

    /// All the parts over all the wholes.
    ///
    /// The states of one board are no independent trials: where it is unsolvable, all of them are.
    /// So the variance is taken from board to board, and gives the number of trials that would vary
    /// as much. That is held to the number of `boards`, since a few may agree by chance.
    pub fn share(&self, boards: u64) -> Option<Share> {
        if boards == 0 {
            return None;
        }
        let boards = boards as f64;
        let wholes = self.wholes as f64;
        let share = self.parts as f64 / wholes;
        // The sum over the boards of (part - share × whole)².
        let deviations = self.part_squares as f64 - 2.0 * share * self.products as f64
            + share * share * self.whole_squares as f64;
        let variance = deviations / (wholes * wholes) * boards / (boards - 1.0).max(1.0);
        let trials = if variance > 0.0 { share * (1.0 - share) / variance } else { boards };
        Some(Share::wilson(share, trials.clamp(1.0, boards)))
    }
}

#[test]
fn the_interval_of_boards_is_wilsons() {
    let ends = |some, all| {
        let Share { low, high, .. } = Share::of_boards(some, all).unwrap();
        format!("{low:.4} {high:.4}")
    };
    assert_eq!(ends(81, 263), "0.2553 0.3662");
    assert_eq!(ends(0, 20), "0.0000 0.1611");
    assert_eq!(ends(20, 20), "0.8389 1.0000");
}

#[test]
fn the_interval_of_states_holds_the_true_share_about_19_times_in_20() {
    // A tenth of the boards are large and wholly unsolvable, and the others have 1 such state of 10.
    let truth = (0.1 * 200.0 + 0.9) / (0.1 * 200.0 + 0.9 * 10.0);
    let is_held = |sample: &u64| {
        let mut dice = crate::dice::Dice::new(1, *sample);
        let mut moments = Moments::default();
        for _ in 0..1000 {
            if dice.below(10) == 0 { moments.add(200, 200) } else { moments.add(1, 10) }
        }
        let Share { low, high, .. } = moments.share(1000).unwrap();
        (low..=high).contains(&truth)
    };
    let held = (0..1000).filter(is_held).count();
    assert!((930..=970).contains(&held), "{held}");
}
