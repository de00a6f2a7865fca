//! A board as a task for a reader who has never seen the game.

use super::{Board, ThinWall, Tile};

const CELLS: &str = "# is a wall, . is floor, R is a red marble and B is a blue marble. \
    Everything outside the grid is wall.";
const TILES: &str =
    "A second grid shows the tiles on the floor of the same board, under the marbles:";
const THIN_WALLS: &str = "A third grid shows the thin walls between the cells of the same board. \
    | is a wall on that cell's right side, _ is a wall on its lower side, J is both, and . is none:";
const COINS: &str = "Blue marbles roll over coins and leave them. A coin that is taken stays gone.";
const COINS_AND_HOLES: &str = "If the last red marble drops while a coin is left, you lose.";
const COINS_AND_TARGETS: &str = "Marbles roll over targets as over floor. \
    You win as soon as a tilt ends with every target covered and no coin left.";
const COINS_ALONE: &str = "You win at the end of the tilt that takes the last coin.";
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
        let layer = |cells: &[u8]| {
            Vec::from_iter(cells.chunks(self.cols()).map(String::from_utf8_lossy)).join("\n")
        };
        let mut paragraphs = vec![
            "This is a tilt puzzle, seen from above:".into(),
            layer(self.symbols()),
            CELLS.into(),
        ];
        for (words, cells) in [(TILES, self.second_layer()), (THIN_WALLS, self.third_layer())] {
            paragraphs.extend(cells.into_iter().flat_map(|cells| [words.into(), layer(cells)]));
        }
        let rule = |tile: Tile| format!("{} is a {}. {}", tile.symbol(), tile.label(), tile.rule());
        let mut rules = Vec::from_iter(self.kinds_of_tile().map(rule));
        rules.extend(self.has_thin_walls().then(|| ThinWall::RULE.into()));
        rules.extend(self.ways_to_end().iter().map(|&sentence| sentence.into()));
        paragraphs.extend([TILTING.into(), rules.join("\n"), TASK.into()]);
        paragraphs.join("\n\n")
    }

    fn ways_to_end(&self) -> &'static [&'static str] {
        match (self.has_coins(), self.has_holes(), self.has_targets()) {
            (false, true, _) => &[HOLES],
            (false, false, _) => &[TARGETS],
            (true, true, _) => &[COINS, HOLES, COINS_AND_HOLES],
            (true, false, true) => &[COINS, COINS_AND_TARGETS],
            (true, false, false) => &[COINS, COINS_ALONE],
        }
    }
}

#[test]
fn a_prompt_has_the_rules_of_a_maze() {
    let prompt = |grid: &str| grid.parse::<Board>().unwrap().prompt();
    let maze = prompt("R../.../+/..$/.../+/.J./...");
    assert!(
        maze.contains(&format!("{THIN_WALLS}\n\n.J.\n...\n\n")) && maze.contains(ThinWall::RULE)
    );
    assert!(maze.contains(COINS_ALONE) && !maze.contains(HOLES) && !maze.contains(TARGETS));
    let with_hole = prompt("R.O/+/.$.");
    assert!(with_hole.contains(COINS_AND_HOLES) && !with_hole.contains(ThinWall::RULE));
    assert!(prompt("R../+/.$r").contains(COINS_AND_TARGETS));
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
