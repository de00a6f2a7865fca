//! A board as a task for a reader who has never seen the game.

use super::{Board, Tile};

const CELLS: &str = "# is a wall, . is floor, R is a red marble and B is a blue marble. \
    Everything outside the grid is wall.";
const TILES: &str =
    "A second grid shows the tiles on the floor of the same board, under the marbles:";
const TILTING: &str = "You tilt the board down (D), left (L), right (R) or up (U). Up is towards the \
    first row. On each tilt, all marbles roll that way until a wall or another marble stops them.";
const HOLES: &str = "A marble that rolls onto a hole drops, and no longer blocks others. \
    If a blue marble drops, you lose, even on the same tilt as the last red one.";
const TARGETS: &str = "Marbles roll over targets as over floor. \
    You win as soon as a tilt ends with every target covered.";
const TASK: &str = "Find a shortest sequence of tilts that wins. End your reply with its letters \
    between <answer> and </answer>. If no sequence wins, put -1 there.";

impl Board {
    /// A prompt for a language model: the board, the rules of what is on it, and how to answer.
    pub fn prompt(&self) -> String {
        let rows = Vec::from_iter(self.written_rows().map(String::from_utf8_lossy));
        let (first_layer, further_rows) = rows.split_at(self.rows());
        let mut paragraphs = vec![
            "This is a tilt puzzle, seen from above:".into(),
            first_layer.join("\n"),
            CELLS.into(),
        ];
        if let [_mark, second_layer @ ..] = further_rows {
            paragraphs.extend([TILES.into(), second_layer.join("\n")]);
        }
        let rule = |tile: Tile| format!("{} is a {}. {}", tile.symbol(), tile.label(), tile.rule());
        let mut rules = Vec::from_iter(self.kinds_of_tile().map(rule));
        rules.push(if self.has_targets() { TARGETS } else { HOLES }.into());
        paragraphs.extend([TILTING.into(), rules.join("\n"), TASK.into()]);
        paragraphs.join("\n\n")
    }
}

#[test]
fn a_prompt_has_the_rules_of_its_own_tiles_alone() {
    let prompt = |grid: &str| grid.parse::<Board>().unwrap().prompt();
    let plain = prompt("R.O/..B");
    let tiled = prompt("R../..#/+/.S./Xr#");
    assert!(plain.contains("\n\nR.O\n..B\n\n") && plain.contains(HOLES) && !plain.contains(TILES));
    assert!(tiled.contains("\n\nR..\n..#\n\n") && tiled.contains("\n\n.S.\nXr#\n\n"));
    for &tile in Tile::ALL {
        assert_eq!(plain.contains(tile.rule()), tile == Tile::Hole);
        let is_on_it = matches!(tile, Tile::Sticky | Tile::Pit | Tile::RedTarget);
        assert_eq!(tiled.contains(tile.rule()), is_on_it);
    }
}
