//! The lines and drawings that `solve` prints.

use crate::puzzle::{Board, Outcome, State, Tilt};

/// Appends `5 LDRDL`.
pub fn solution(text: &mut Vec<u8>, tilts: &[Tilt]) {
    text.extend_from_slice(itoa::Buffer::new().format(tilts.len()).as_bytes());
    text.push(b' ');
    text.extend(tilts.iter().map(|tilt| tilt.letter() as u8));
    text.push(b'\n');
}

/// Each tilt with its outcome and the state after it, until the game is won or lost.
fn play<'a>(
    board: &'a Board,
    tilts: &'a [Tilt],
) -> impl Iterator<Item = (Tilt, Outcome, State)> + 'a {
    let (mut state, mut is_over) = (board.start(), false);
    tilts.iter().map_while(move |&tilt| {
        let outcome = (!is_over).then(|| board.tilt(&state, tilt))?;
        if let Outcome::Moved(after) = outcome {
            state = after;
        }
        is_over = outcome == Outcome::Lost || state.is_escape();
        Some((tilt, outcome, state))
    })
}

/// A line on how the user's `tilts` end, where `fewest` would win.
pub fn verdict(board: &Board, tilts: &[Tilt], fewest: Option<usize>) -> String {
    let plural = |count: usize| format!("{count} tilt{}", if count == 1 { "" } else { "s" });
    let played = play(board, tilts).count();
    let verdict = match (play(board, tilts).last(), fewest) {
        (Some((tilt, Outcome::Lost, _)), _) => {
            format!("lost at tilt {played} ({tilt}): a blue marble drops")
        }
        (Some((.., state)), Some(fewest)) if state.is_escape() => match played - fewest {
            0 => format!("escaped in {}, optimal", plural(played)),
            _ => format!("escaped in {}, not optimal: the best is {fewest}", plural(played)),
        },
        _ => format!("not finished after {}", plural(played)),
    };
    match tilts.len() - played {
        0 => verdict + "\n",
        unused => format!("{verdict}; {} left over\n", plural(unused)),
    }
}

/// The start, and the board after each tilt.
pub fn frames<'a>(board: &'a Board, tilts: &'a [Tilt]) -> impl Iterator<Item = String> + 'a {
    let frame =
        |title: String, state: State| format!("\n{title}\n{}\n", board.draw(&state).join("\n"));
    let after =
        play(board, tilts).zip(1..).map(move |((tilt, outcome, state), number)| match outcome {
            Outcome::Lost => format!("\ntilt {number}: {tilt}, a blue marble drops\n"),
            Outcome::Unchanged => frame(format!("tilt {number}: {tilt}, nothing moves"), state),
            Outcome::Moved(_) if state.is_escape() => {
                frame(format!("tilt {number}: {tilt}, escaped"), state)
            }
            Outcome::Moved(_) => frame(format!("tilt {number}: {tilt}"), state),
        });
    [frame("start".into(), board.start())].into_iter().chain(after).chain(["\n".into()])
}
