//! What `generate` is asked for.

use std::path::PathBuf;
use std::time::Duration;

use crate::collection::is_computed;
use crate::design::{Constraints, Reading};
use crate::error::{Error, Result};
use crate::puzzle::{Board, MAX_COINS, MAX_MARBLES, MAX_SIDE, Size, Tile};
use crate::tables::Column;
use crate::wording::{counted, excerpt};

/// On a larger grid, one search of all starts costs more than it gains.
const MAX_LAYOUT_AREA: usize = 40 * 40;

/// The options of [`generate`](crate::generate).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The size of the boards, with their border.
    pub size: Size,
    /// If there are any, each in turn takes the place of `size`, and gets `count` boards.
    pub sizes: Vec<Size>,
    /// The same for `walls`, within each size.
    pub wall_shares: Vec<f64>,
    /// The same seed and options give the same boards, unless `time` is set.
    pub seed: u64,
    /// How many boards to make; by default 1.
    pub count: u64,
    /// Whether to make that many of every length that the constraints allow, shortest first.
    pub each: bool,
    /// Files or folders of boards to leave out: those with the same fingerprint once both are tidied,
    /// or with the same ground, which is all but the marbles.
    pub exclude: Vec<PathBuf>,
    /// Further boards to leave out in that way.
    pub exclude_boards: Vec<Board>,
    /// The red marbles on each; by default 1.
    pub reds: usize,
    /// The blue marbles on each; by default 1.
    pub blues: usize,
    /// The holes on each; by default one, or none if there are targets. With coins it may be 0.
    pub holes: Option<usize>,
    /// The pits on each.
    pub pits: usize,
    /// The sticky cells on each.
    pub sticky: usize,
    /// The targets for red on each.
    pub red_targets: usize,
    /// The targets for blue on each.
    pub blue_targets: usize,
    /// The coins on each.
    pub coins: usize,
    /// The share of the inside that is wall, from 0 to 1; by default it varies, or is 0 with `thin_walls`.
    pub walls: Option<f64>,
    /// The share of the sides between floor cells that have a thin wall, from 0 to 1.
    pub thin_walls: f64,
    /// What a board must be. The boards are spread over `moves`, shortest first, if that has both ends.
    pub constraints: Constraints,
    /// Whether to look for the longest solutions.
    pub longest: bool,
    /// Stop after about this many layouts. With neither this nor `time`, the search stops when
    /// nothing new has turned up for a while.
    pub effort: Option<u64>,
    /// Stop after this long. Several sizes or shares of walls get equal parts of it.
    pub time: Option<Duration>,
    /// How the files of `exclude` are written.
    pub reading: Reading,
    /// Own columns for each board, with the value of a computed one: `("par", moves)`.
    pub fill: Vec<(String, Column)>,
    /// The targets for either colour, which only a level to take after can ask for.
    pub(super) targets: usize,
    /// If not, the border that `size` counts is taken off each board.
    pub(super) has_border: bool,
    /// Whether the search gives up early, since another will make up for it.
    pub(super) is_trial: bool,
}

impl GenerateOptions {
    /// The options for one random board with one red and one blue.
    pub fn new(size: Size, seed: u64) -> Self {
        Self {
            size,
            sizes: Vec::new(),
            wall_shares: Vec::new(),
            seed,
            count: 1,
            each: false,
            exclude: Vec::new(),
            exclude_boards: Vec::new(),
            reds: 1,
            blues: 1,
            holes: None,
            pits: 0,
            sticky: 0,
            red_targets: 0,
            blue_targets: 0,
            coins: 0,
            walls: None,
            thin_walls: 0.0,
            constraints: Constraints::default(),
            longest: false,
            effort: None,
            time: None,
            reading: Reading::default(),
            fill: Vec::new(),
            targets: 0,
            has_border: true,
            is_trial: false,
        }
    }

    /// The exact number of walls inside the border, if that is fixed.
    pub(super) fn wall_count(&self) -> Option<usize> {
        let share = self.walls.or(self.has_thin_walls().then_some(0.0));
        share.map(|share| (share * self.size.inner().area() as f64).round() as usize)
    }

    pub(super) fn has_thin_walls(&self) -> bool {
        self.thin_walls > 0.0
    }

    pub(super) fn has_targets(&self) -> bool {
        self.red_targets > 0 || self.blue_targets > 0 || self.targets > 0
    }

    fn hole_count(&self) -> usize {
        self.holes.unwrap_or(usize::from(!self.has_targets()))
    }

    /// How many there are of each kind of tile.
    pub(super) fn tiles(&self) -> [(Tile, usize); 7] {
        [
            (Tile::Hole, self.hole_count()),
            (Tile::Pit, self.pits),
            (Tile::Sticky, self.sticky),
            (Tile::RedTarget, self.red_targets),
            (Tile::BlueTarget, self.blue_targets),
            (Tile::Coin, self.coins),
            (Tile::Target, self.targets),
        ]
    }

    /// Whether the boards have no tile but a lone hole, and no thin walls.
    pub(super) fn is_plain(&self) -> bool {
        let is_usual = |(tile, count)| count == usize::from(tile == Tile::Hole);
        self.tiles().into_iter().all(is_usual) && !self.has_thin_walls()
    }

    /// The fewest cells that hold the tiles and the marbles. A marble may share a sticky cell or
    /// a target. Where there is no hole or coin, one cell stays empty, or no marble could ever move.
    pub(super) fn cells_needed(&self) -> usize {
        let tiles = self.tiles().map(|(_, count)| count);
        let to_roll_to = self.hole_count().saturating_add(self.coins).max(1);
        let apart = [to_roll_to, self.pits, self.reds, self.blues];
        let sum = |counts: &[usize]| counts.iter().copied().fold(0, usize::saturating_add);
        sum(&tiles).max(sum(&apart))
    }

    /// What is asked for, one search after another: with `each`, a length at a time.
    pub(super) fn parts(&self) -> impl Iterator<Item = Self> {
        let lengths = self.constraints.filter().lengths().filter(|_| self.each);
        let of_length = move |length: usize| {
            let constraints =
                Constraints { moves: Some(length..=length), ..self.constraints.clone() };
            // The length goes into the seed's high bits, so that each part has dice of its own.
            Self { constraints, seed: self.seed ^ (length as u64) << 40, ..self.clone() }
        };
        let parts = lengths.into_iter().flatten().filter(|&length| length > 0).map(of_length);
        parts.chain((!self.each).then(|| self.clone()))
    }

    pub(super) fn boards_wanted(&self) -> u64 {
        let lengths = self.constraints.filter().lengths().filter(|_| self.each);
        self.count.saturating_mul(
            lengths.map_or(1, |lengths| (lengths.end() + 1 - lengths.start().max(&1)) as u64),
        )
    }

    /// Whether `layouts` may search every start of a draft at once. It knows the original game alone,
    /// so any option that puts more on a board must turn this off. Each board is then searched by itself.
    pub(super) fn can_search_layouts(&self) -> bool {
        let is_pair = (self.reds, self.blues) == (1, 1);
        is_pair && self.is_plain() && self.size.area() <= MAX_LAYOUT_AREA
    }

    /// Whether the search ends by itself, once nothing new turns up.
    pub(super) fn gives_up(&self) -> bool {
        self.effort.is_none() && self.time.is_none()
    }

    pub(super) fn check(&self) -> Result<()> {
        let refuse = |message: String| Err(Error::options(message));
        let size = self.size;
        let marbles = self.reds.saturating_add(self.blues);
        if size.rows.max(size.cols) > MAX_SIDE {
            return refuse(format!("{size} is too large: the limit is {MAX_SIDE} cells a side"));
        }
        if self.reds == 0 {
            return refuse("a board needs a red marble".into());
        }
        if marbles > MAX_MARBLES {
            return refuse(format!("{marbles} marbles are too many: the limit is {MAX_MARBLES}"));
        }
        if self.walls.is_some_and(|share| !(0.0..=1.0).contains(&share)) {
            return refuse("give the walls as a share from 0 to 1, such as 0.25".into());
        }
        if !(0.0..=1.0).contains(&self.thin_walls) {
            return refuse("give the thin walls as a share from 0 to 1, such as 0.25".into());
        }
        if self.coins > MAX_COINS {
            return refuse(format!("{} coins are too many: the limit is {MAX_COINS}", self.coins));
        }
        self.check_goal()?;
        self.check_room()?;
        let filter = self.constraints.filter();
        if let Some(own) = filter.own_columns().next() {
            let names = Vec::from_iter(Column::measures().map(|column| column.name())).join(", ");
            return refuse(format!(
                "a new board has no column {}: take one of {names}",
                excerpt(own)
            ));
        }
        if filter.asks_for("board") || filter.asks_for("line") {
            return refuse("a new board has no number or line yet: use ‹count›".into());
        }
        let is_measure = |column: &Column| Column::measures().any(|it| it.name() == column.name());
        if let Some((own, _)) =
            self.fill.iter().find(|(own, ours)| is_computed(own) || !is_measure(ours))
        {
            let own = excerpt(own);
            return refuse(format!(
                "cannot fill {own}: give a column of your own, and a measure such as moves"
            ));
        }
        let has_upper_end = filter.lengths().is_some_and(|lengths| *lengths.end() < usize::MAX);
        if self.each && (self.longest || !has_upper_end) {
            return refuse(
                "‹each› needs ‹moves› with an upper end, such as 1..20, and no ‹longest›".into(),
            );
        }
        self.constraints.check()
    }

    /// Refuses holes and targets that make no game, and conditions on a measure that the game lacks.
    fn check_goal(&self) -> Result<()> {
        let refuse = |message: &str| Err(Error::options(message.to_owned()));
        match (self.hole_count() > 0, self.has_targets()) {
            (true, true) => return refuse("a board has holes or targets, never both"),
            (false, false) if self.coins == 0 => {
                return refuse("a board needs a hole, a target or a coin");
            }
            _ => {}
        }
        for (colour, targets, marbles) in
            [("red", self.red_targets, self.reds), ("blue", self.blue_targets, self.blues)]
        {
            if targets > marbles {
                return refuse(&format!(
                    "{} cannot cover {}: each target needs a marble of its own",
                    counted(marbles as u64, &format!("{colour} marble")),
                    counted(targets as u64, &format!("{colour} target"))
                ));
            }
        }
        if self.targets + self.red_targets + self.blue_targets > self.reds + self.blues {
            return refuse("there are more targets than marbles to cover them");
        }
        let is_asked = |column: &&str| self.constraints.filter().asks_for(column);
        match ["moves_without_blue", "blue_matters"].into_iter().find(is_asked) {
            Some(column) if self.has_targets() => {
                refuse(&format!("{column} is empty on a board with targets, so none can match"))
            }
            _ if self.coins > 0 && is_asked(&"obstacle") => {
                refuse("obstacle is empty on a board with coins, so none can match")
            }
            _ => Ok(()),
        }
    }

    /// Refuses more pieces and walls than the size holds.
    fn check_room(&self) -> Result<()> {
        let inner = self.size.inner().area();
        let walls = self.wall_count().unwrap_or(0);
        if self.cells_needed().saturating_add(walls) <= inner {
            return Ok(());
        }
        let tiles = self.tiles().into_iter().filter(|&(_, count)| count > 0);
        let tiles = tiles.map(|(tile, count)| match tile {
            Tile::Hole if count == 1 => "the hole".to_owned(),
            Tile::RedTarget => counted(count as u64, "red target"),
            Tile::BlueTarget => counted(count as u64, "blue target"),
            _ => counted(count as u64, tile.label()),
        });
        Err(Error::options(format!(
            "{} has {} inside its border, too few for {}, {}{} and {}",
            self.size,
            counted(inner as u64, "cell"),
            Vec::from_iter(tiles).join(", "),
            counted((self.reds + self.blues) as u64, "marble"),
            if self.has_targets() && self.coins == 0 { ", a cell to roll to" } else { "" },
            counted(walls as u64, "wall")
        )))
    }
}
