//! Picking one board out of a collection.

use super::collection::no_boards;
use super::{Context, Rejected};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::{Error, ErrorKind, Result};
use crate::wording::{counted, plain};

/// Which board of a collection is meant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// The collection has just one.
    #[default]
    Only,
    /// The one with this number, as in `boards.csv`. In a table that is the only input and has a
    /// `board` column, it is the number there.
    Number(u64),
    /// The one with this name.
    Name(String),
}

/// The board that is meant, which may be a rejected one. Files that cannot be read on the way to it
/// go to `rejected`.
pub(crate) fn choose(
    collection: &mut Collection,
    choice: &Choice,
    context: &Context,
    rejected: &mut Rejected,
) -> Result<Result<Entry, Rejection>> {
    let mut chosen = None;
    let mut boards = 0;
    let mut has_own_numbers = false;
    let is_one_file = !collection.has_several_files();
    for read in collection.by_ref() {
        let (number, listed_as, name) = match &read {
            Ok(entry) => (entry.number, entry.listed_as, &entry.name),
            Err(Rejection { number: Some(number), details, name, .. }) => {
                (*number, details.listed_as, name)
            }
            Err(rejection) => {
                rejected.add(rejection, context);
                continue;
            }
        };
        boards += 1;
        has_own_numbers |= is_one_file && listed_as.is_some();
        let number = if has_own_numbers { listed_as } else { Some(number) };
        let is_meant = match choice {
            Choice::Only => true,
            Choice::Number(wanted) => number == Some(*wanted),
            Choice::Name(wanted) => name.as_ref() == Some(wanted),
        };
        if is_meant && let Some((first, _)) = chosen.replace((number.unwrap_or(boards), read)) {
            return Err(refusal(meant_twice(choice, first, number.unwrap_or(boards))));
        }
        // Only a table's own numbers can come twice.
        if is_meant && matches!(choice, Choice::Number(_)) && !has_own_numbers {
            break;
        }
    }
    collection.notes().iter().for_each(|note| context.observer.note(note));
    collection.check_own_columns()?;
    match chosen {
        Some((_, read)) => Ok(read),
        None if boards == 0 => Err(no_boards()),
        None => Err(refusal(match choice {
            Choice::Name(name) => format!("no board is named `{}`", plain(name)),
            Choice::Number(number) if has_own_numbers => {
                format!("no row of the table has {number} in its board column")
            }
            _ => format!("the input has only {}", counted(boards, "board")),
        })),
    }
}

fn refusal(message: String) -> Error {
    Error::new(ErrorKind::Choice, message)
}

/// Why `choice` picks no board, if it fits both of those with these numbers.
fn meant_twice(choice: &Choice, first: u64, second: u64) -> String {
    match choice {
        Choice::Only => {
            "the input has several boards: pick one with ‹board› NUMBER or ‹name› NAME".into()
        }
        Choice::Number(_) => {
            format!("the table has board {first} twice: pick one with ‹name› NAME")
        }
        Choice::Name(_) => {
            format!("boards {first} and {second} both have that name: pick one with ‹board› NUMBER")
        }
    }
}
