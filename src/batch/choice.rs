//! Picking one board out of a collection.

use super::boards::no_boards;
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
    /// The one with this number, as in `boards.csv`.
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
    let refuse = |message: String| Err(Error::new(ErrorKind::Choice, message));
    let (mut chosen, mut boards) = (None, 0);
    for read in collection {
        let (number, name) = match &read {
            Ok(entry) => (entry.number, &entry.name),
            Err(Rejection { number: Some(number), name, .. }) => (*number, name),
            Err(rejection) => {
                rejected.add(rejection, context);
                continue;
            }
        };
        boards += 1;
        match (choice, &chosen) {
            (Choice::Number(wanted), _) if *wanted == number => return Ok(read),
            (Choice::Number(_), _) => {}
            (Choice::Name(wanted), _) if Some(wanted) != name.as_ref() => {}
            (_, None) => chosen = Some((number, read)),
            (Choice::Name(_), Some((first, _))) => {
                return refuse(format!(
                    "boards {first} and {number} both have that name: pick one with --board NUMBER"
                ));
            }
            (Choice::Only, Some(_)) => {
                return refuse(
                    "the input has several boards: pick one with --board NUMBER or --name NAME"
                        .into(),
                );
            }
        }
    }
    match (chosen, choice) {
        (Some((_, read)), _) => Ok(read),
        _ if boards == 0 => Err(no_boards()),
        (_, Choice::Name(name)) => refuse(format!("no board is named `{}`", plain(name))),
        _ => refuse(format!("the input has only {}", counted(boards, "board"))),
    }
}
