//! The kinds of tile, with the words that every picture and page uses for them.

use std::fmt;

/// What may lie on a floor cell, under the marbles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// `O`: red may drop into it, and blue must not.
    Hole,
    /// `X`: any marble that rolls onto it loses the game.
    Pit,
    /// `S`: a marble that rolls onto it stops there, until the next tilt.
    Sticky,
    /// `r`: a red marble must rest on it.
    RedTarget,
    /// `b`: a blue marble must rest on it.
    BlueTarget,
    /// `*`: a marble of either colour must rest on it.
    Target,
    /// `$`: a red marble takes it by rolling onto or over it, and the game is won only when none is left.
    Coin,
}

impl Tile {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Hole,
        Self::Pit,
        Self::Sticky,
        Self::RedTarget,
        Self::BlueTarget,
        Self::Target,
        Self::Coin,
    ];

    /// Its symbol in a board's second layer.
    pub(crate) fn symbol(self) -> char {
        self.byte().into()
    }

    pub(crate) const fn byte(self) -> u8 {
        b"OXSrb*$"[self as usize]
    }

    /// The tile that `byte` stands for in a second layer. `R` and `B` do not: they may be marbles.
    #[inline]
    pub(crate) fn of(byte: u8) -> Option<Self> {
        match byte {
            b'O' | b'o' | b'0' => Some(Self::Hole),
            b'X' | b'x' => Some(Self::Pit),
            b'S' | b's' => Some(Self::Sticky),
            b'r' => Some(Self::RedTarget),
            b'b' => Some(Self::BlueTarget),
            b'*' => Some(Self::Target),
            b'$' => Some(Self::Coin),
            _ => None,
        }
    }

    /// Its name in a list of symbols and in the `edit` column, such as `red-target`.
    pub fn name(self) -> &'static str {
        ["hole", "pit", "sticky", "red-target", "blue-target", "target", "coin"][self as usize]
    }

    /// What a legend calls it.
    pub(crate) fn label(self) -> &'static str {
        [
            "hole",
            "pit",
            "sticky cell",
            "target for red",
            "target for blue",
            "target for either",
            "coin",
        ][self as usize]
    }

    /// Its rule, for a player.
    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::Hole => "Every red marble must drop into a hole, and no blue one may.",
            Self::Pit => "If any marble rolls onto a pit, the game is lost.",
            Self::Sticky => {
                "A marble that rolls onto a sticky cell stops there. The next tilt frees it."
            }
            Self::RedTarget => "To win, a red marble must rest on each target for red.",
            Self::BlueTarget => "To win, a blue marble must rest on each target for blue.",
            Self::Target => "To win, a marble of any colour must rest on each target for either.",
            Self::Coin => {
                "A red marble takes a coin by rolling onto or over it. To win, take every coin."
            }
        }
    }

    /// Whether a red marble covers it.
    pub(crate) fn takes_red(self) -> bool {
        matches!(self, Self::RedTarget | Self::Target)
    }

    /// Whether a blue marble covers it.
    pub(crate) fn takes_blue(self) -> bool {
        matches!(self, Self::BlueTarget | Self::Target)
    }

    pub(crate) fn is_target(self) -> bool {
        self.takes_red() || self.takes_blue()
    }

    /// Whether a marble that rolls onto it leaves the board.
    pub(crate) fn swallows(self) -> bool {
        matches!(self, Self::Hole | Self::Pit)
    }

    /// Whether a marble that rolls onto it goes no further.
    pub(crate) fn halts(self) -> bool {
        match self {
            Self::Hole | Self::Pit | Self::Sticky => true,
            Self::RedTarget | Self::BlueTarget | Self::Target | Self::Coin => false,
        }
    }

    /// Whether a marble may start on it.
    pub(crate) fn bears_a_marble(self) -> bool {
        !self.swallows() && self != Self::Coin
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
