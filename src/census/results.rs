//! The two files of a finished census.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::interior::Interior;
use super::longest::longest_boards;
use super::tally::{MAX_LISTED, Tally};
use super::unsound;
use crate::collection::{Manifest, write_board};
use crate::error::Result;
use crate::output::{Folder, Guard, Output};
use crate::puzzle::{Board, Size};
use crate::tables::csv_rows;
use crate::tables::row::Row;
use crate::tables::total_tables::{LengthRow, lengths};
use crate::wording::{counted, grouped, plain_path};

const LENGTHS: &str = "lengths.csv";
const LONGEST: &str = "longest.txt";

/// The result of a census. It displays as a few lines for people to read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// The size of the boards.
    pub size: Size,
    /// The boards by solution length, up to the longest; in place 0, the unsolvable ones.
    pub boards: Vec<u64>,
    /// Up to 100 of the longest boards, one for each fingerprint.
    pub longest: Vec<Board>,
    /// Where the files are.
    pub folder: PathBuf,
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = grouped(self.boards.iter().sum());
        let solvable = grouped(self.boards.iter().skip(1).sum());
        writeln!(f, "{} has {all} boards, {solvable} of them solvable.", self.size)?;
        let moves = counted(self.boards.len().saturating_sub(1) as u64, "tilt");
        let listed = counted(self.longest.len() as u64, "such board");
        writeln!(f, "The longest solution takes {moves}; {LONGEST} lists {listed}.")?;
        writeln!(f, "Written to {}", plain_path(&self.folder))
    }
}

pub fn default_folder(size: Size) -> PathBuf {
    ["reports", "census", &size.to_string()].iter().collect()
}

/// The first line of `longest.txt`, which also tells whose results a folder holds.
fn title(size: Size) -> String {
    format!("The longest boards of the {size} census")
}

/// The folder that a census has claimed.
pub struct Results<'a> {
    interior: &'a Interior,
    folder: Folder,
}

impl<'a> Results<'a> {
    /// A census replaces only a census of its own size.
    pub fn open(interior: &'a Interior, output: &Output) -> Result<Self> {
        let size = interior.outer;
        let is_ours = move |file: &Path| {
            let list = fs::read_to_string(file.with_file_name(LONGEST));
            let manifest = file.parent().and_then(Manifest::of);
            list.is_ok_and(|text| text.starts_with(&title(size)))
                && !manifest.is_some_and(|manifest| manifest.covers(LENGTHS))
        };
        let path = output.path.clone().unwrap_or_else(|| default_folder(size));
        let guard = Guard::new(&format!("is not from a census of {size}"), is_ours);
        let folder = Folder::open(&Output { path: Some(path), ..*output }, guard)?;
        folder.check(&[LENGTHS, LONGEST], None)?;
        Ok(Self { interior, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn publish(self, tally: &Tally) -> Result<Census> {
        let Self { interior, folder } = self;
        let size = interior.outer;
        let sum = tally.total();
        let all = interior.boards();
        if sum != all {
            return Err(unsound(format!("the counts add up to {sum}, but there are {all} boards")));
        }
        let longest = longest_boards(interior, tally)?;
        let moves = counted(tally.max_length() as u64, "tilt");
        let heading =
            format!("{}: {moves}. One for each fingerprint, up to {MAX_LISTED}.\n", title(size));
        let mut list = heading.into_bytes();
        for (board, number) in longest.iter().zip(1..) {
            write_board(&mut list, Some(&format!("longest {size} #{number}")), board);
        }
        folder.write(LONGEST, |out| out.write_all(&list))?;
        folder.write(LENGTHS, |out| {
            out.write_all(&csv_rows::header(&LengthRow::headings(), b','))?;
            out.write_all(&csv_rows::small_table(&lengths(tally.solvable(), tally.unsolvable())))
        })?;
        let census = Census {
            size,
            boards: tally.boards.clone(),
            longest,
            folder: folder.path().to_owned(),
        };
        folder.commit(&[])?;
        Ok(census)
    }
}
