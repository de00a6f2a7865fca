//! The lines and drawings that `solve` prints.

use crate::puzzle::{Board, Outcome, State, Tilt};

/// Appends `5 LDRDL`.
pub fn solution(text: &mut Vec<u8>, tilts: &[Tilt]) {
    text.extend_from_slice(itoa::Buffer::new().format(tilts.len()).as_bytes());
    text.push(b' ');
    text.extend(tilts.iter().map(|tilt| tilt.letter() as u8));
    text.push(b'\n');
}

/// The start, and the board after each tilt.
pub fn frames<'a>(board: &'a Board, tilts: &'a [Tilt]) -> impl Iterator<Item = String> + 'a {
    let frame =
        |title: String, state: State| format!("\n{title}\n{}\n", board.picture(&state).join("\n"));
    let won = if board.has_holes() { "escaped" } else { "won" };
    let after = board.play(tilts).zip(1..).map(move |((tilt, outcome, state), number)| {
        let title = format!("tilt {number}: {tilt}");
        match outcome {
            Outcome::Lost => {
                format!("\n{title}, {}\n", board.loss(&state, tilt).unwrap_or_default())
            }
            Outcome::Unchanged => frame(format!("{title}, nothing moves"), state),
            Outcome::Moved(_) if state.is_escape() => frame(format!("{title}, {won}"), state),
            Outcome::Moved(_) => frame(title, state),
        }
    });
    let start = board.legend().map_or("start".into(), |legend| format!("start ({legend})"));
    [frame(start, board.start())].into_iter().chain(after).chain(["\n".into()])
}
