//! The boards that solvers are tried on, each with its right answer.

use rustc_hash::FxHashSet;

use crate::collection::{Collection, write_board};
use crate::dice::Dice;
use crate::graph::{Explorer, Sought, TooManyStates};
use crate::judge::Judge;
use crate::layouts::{EveryHole, PlainLayout};
use crate::puzzle::{BLUE, Board, FLOOR, HOLE, PlainBoard, RED, Size, Tilt, WALL};

const JUDGE_SET: &[u8] = include_bytes!("../../data/judge-set.txt");
/// Twenty boards that together catch every common mistake. `renew_the_first_boards` picks them.
const FIRST_BOARDS: &[u8] = include_bytes!("first-boards.txt");
/// Random boards take up to this many tilts, if they are aimed at a length.
const MAX_AIM: usize = 13;
/// The shortest side of a board, border included.
const MIN_SIDE: usize = 3;
/// Of a random board's inner cells, up to this many in a hundred are wall.
const MAX_PERCENT_WALLS: usize = 35;
/// One random board in this many has its pieces anywhere, and is not aimed at a length.
const UNAIMED_ONE_IN: usize = 5;

/// A board that the judge admits, with a border.
#[derive(Clone, Debug)]
pub struct Case {
    pub board: Board,
    /// The first solution within the judge's limit.
    pub solution: Option<Vec<Tilt>>,
}

impl Case {
    pub fn new(
        board: Board,
        judge: Judge,
        max_states: usize,
        explorer: &mut Explorer,
    ) -> Result<Self, TooManyStates> {
        let sought = Sought::first(judge.move_limit());
        let found = explorer.solve(&board, sought, &|states| states <= max_states)?;
        Ok(Self { solution: found.solution(), board })
    }

    /// The number that a right answer starts with.
    pub fn right_number(&self, judge: Judge) -> i64 {
        judge.number(self.solution.as_deref())
    }

    pub fn plain(&self) -> PlainBoard<'_> {
        PlainBoard::new(&self.board).expect("the judge admits plain boards only")
    }
}

/// The board as the judge gives it to a solver.
pub fn input(board: &Board) -> String {
    let mut text = Vec::new();
    write_board(&mut text, None, board);
    String::from_utf8_lossy(&text).into_owned()
}

/// The most telling boards, and then the judge set in every orientation. That comes small and large
/// in turn, so that a slow solver meets both before the time is up.
pub fn built_in() -> Vec<Board> {
    let read =
        |text: &'static [u8]| Collection::from_reader("", text).flatten().map(|entry| entry.board);
    let mut others =
        Vec::from_iter(read(JUDGE_SET).flat_map(|board| Vec::from_iter(board.orientations())));
    others.sort_by_key(|board| board.size().area());
    let mut others = others.into_iter();
    let in_turn =
        (0..).map_while(|turn| if turn % 2 == 0 { others.next() } else { others.next_back() });
    let mut seen = FxHashSet::default();
    read(FIRST_BOARDS).chain(in_turn).filter(|board| seen.insert(board.clone())).collect()
}

/// Endless boards that the problems allow, of up to `max_area` cells, which is 15 or more.
///
/// Pieces that are placed at random mostly win at once or never, so most boards are aimed at a length.
pub fn random(seed: u64, max_area: usize) -> impl Iterator<Item = Board> {
    let mut search = Box::<EveryHole>::default();
    (0..).filter_map(move |attempt| {
        let mut dice = Dice::new(seed, attempt);
        let [rows, cols] = [(); 2].map(|()| MIN_SIDE + dice.below(Judge::MAX_SIDE - MIN_SIDE + 1));
        let size = Some(Size { rows, cols }).filter(|size| size.area() <= max_area)?;
        let inner = size.inner();
        let percent_walls = dice.below(MAX_PERCENT_WALLS + 1);
        let floor: Vec<_> =
            (0..inner.area()).filter(|_| dice.below(100) >= percent_walls).collect();
        let pieces = if dice.below(UNAIMED_ONE_IN) == 0 {
            [(); 3].map(|()| dice.pick(|| floor.iter().copied()))
        } else {
            let is_floor = |cell: usize| floor.contains(&cell);
            search.search(PlainLayout { size: inner, is_floor }, false);
            let longest = search.lengths.longest().min(MAX_AIM);
            // The greater of two throws favours long solutions.
            let length = 1 + dice.below(longest).max(dice.below(longest));
            let start = dice.pick(|| search.lengths.starts(length))?;
            [Some(start.hole), Some(start.red), start.blue]
        };
        let board = Board::from_fn(size, |cell| {
            let inside =
                (!size.on_edge(cell)).then(|| (cell.row() - 1) * inner.cols + cell.col() - 1);
            let Some(number) = inside.filter(|number| floor.contains(number)) else { return WALL };
            let piece = pieces.iter().position(|&piece| piece == Some(number));
            piece.map_or(FLOOR, |piece| [HOLE, RED, BLUE][piece])
        });
        board.filter(|board| PlainBoard::new(board).is_some())
    })
}
