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
        |title: String, state: State| format!("\n{title}\n{}\n", board.draw(&state).join("\n"));
    let after =
        board.play(tilts).zip(1..).map(move |((tilt, outcome, state), number)| match outcome {
            Outcome::Lost => format!("\ntilt {number}: {tilt}, a blue marble drops\n"),
            Outcome::Unchanged => frame(format!("tilt {number}: {tilt}, nothing moves"), state),
            Outcome::Moved(_) if state.is_escape() => {
                frame(format!("tilt {number}: {tilt}, escaped"), state)
            }
            Outcome::Moved(_) => frame(format!("tilt {number}: {tilt}"), state),
        });
    [frame("start".into(), board.start())].into_iter().chain(after).chain(["\n".into()])
}
