//! Whose each column of a record is, in a table or in JSON, and what the user's own are called.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::dialect::is_title;
use super::level::Role;

/// What a column of the user's gains if one of ours has its title.
pub const GIVEN: &str = "_given";

/// The columns of `boards.csv`. A test holds this list to [`Column::ALL`](crate::Column::ALL).
#[rustfmt::skip]
const COMPUTED: &[&str] = &[
    "board", "name", "source", "line", "rows", "cols", "reds", "blues", "solvable", "moves",
    "within_limit", "solution", "optimal_solutions", "states", "edges", "losing_tilts",
    "escape_states", "unsolvable_states", "max_depth", "max_distance", "moves_to_strand",
    "search_states", "luck_bits", "detours", "solution_traps", "difficulty", "tier", "fingerprint",
    "grid", "collection", "moves_without_blue", "stoppers", "walls", "blue_matters", "obstacle",
    "density", "unsolvable_share",
];

/// The columns of a pack. In JSON, `tiles` and `thin_walls` may follow `grid`.
#[rustfmt::skip]
const PACKED: &[&str] = &[
    "name", "grid", "rows", "cols", "reds", "blues", "solvable", "moves", "solution",
    "optimal_solutions", "states", "edges", "losing_tilts", "escape_states", "unsolvable_states",
    "max_depth", "max_distance", "moves_to_strand", "search_states", "luck_bits", "detours",
    "solution_traps", "difficulty", "tier", "fingerprint", "moves_without_blue", "stoppers",
    "walls", "blue_matters", "obstacle", "density", "unsolvable_share",
];

/// The titles under which a record may tell the width of its grid.
pub const WIDTHS: [&str; 3] = ["width", "cols", "columns"];

/// What `tweak` puts before a pack's columns.
const OF_EDIT: [&str; 3] = ["edit", "cell", "from"];

/// The column at which some release ended a run. A title that follows a whole run is the user's,
/// even if a later release has a column of that name. So a new end must not be one that a user's
/// own columns could have added to an older run, as `density` alone would be.
const LAST_OF_BOARDS: &[&str] = &["grid", "stoppers", "obstacle", "unsolvable_share"];
const LAST_OF_PACKS: &[&str] = &["stoppers", "obstacle", "unsolvable_share"];

pub(crate) fn is_computed(title: &str) -> bool {
    let title = title.trim();
    COMPUTED.iter().any(|computed| computed.eq_ignore_ascii_case(title))
}

/// Whether `found` is that `title`, however its words are joined: `Thin Walls` and `thinWalls` are `thin_walls`.
pub fn is_shaping_title(found: &str, title: &str) -> bool {
    let spellings = ["thin_walls", "thinwalls", "thin walls", "thin-walls"];
    if title == spellings[0] {
        spellings.iter().any(|it| is_title(found, it))
    } else {
        is_title(found, title)
    }
}

/// What a user's column is called beside one of ours with the same `title`.
pub(crate) fn given(title: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut renamed = format!("{}{GIVEN}", title.trim());
    while is_taken(&renamed) {
        renamed += GIVEN;
    }
    renamed
}

/// For each of the columns of a table or a data frame, the title under which it stays with its board.
///
/// That is `None` for `name` and `grid`, and for the columns of a table that tiltgraph wrote. In any
/// other table, a title that `boards.csv` has too gains `_given`.
///
/// ```
/// let own = tiltgraph::own_titles(&["grid", "id", "Moves"]);
/// assert_eq!(own, [None, Some("id".into()), Some("Moves_given".into())]);
/// ```
pub fn own_titles(titles: &[&str]) -> Vec<Option<String>> {
    let record = Titles::new(titles.to_vec());
    let read = [(record.find("grid"), Role::Grid), (record.find("name"), Role::Name)];
    let title = |role| if let Role::Own(title) = role { Some(title.to_string()) } else { None };
    record.roles(&read).into_iter().map(title).collect()
}

/// The titles of a table, or the keys of an object.
pub struct Titles<'a> {
    titles: Vec<&'a str>,
    /// Where the run of our columns stands, if we wrote the record.
    ours: Option<Range<usize>>,
}

impl<'a> Titles<'a> {
    pub fn new(titles: Vec<&'a str>) -> Self {
        let ours = (0..titles.len()).find_map(|start| our_run_at(&titles, start));
        Self { titles, ours }
    }

    pub fn find(&self, title: &str) -> Option<usize> {
        self.titles.iter().position(|found| is_title(found, title))
    }

    fn is_ours(&self, place: usize) -> bool {
        self.ours.as_ref().is_some_and(|ours| ours.contains(&place))
    }

    /// The same for a column that shapes the board, as `tiles` does. What follows our columns was
    /// carried along, and the grid is whole without it.
    pub fn find_shaping(&self, title: &str) -> Option<usize> {
        let place = self.titles.iter().position(|found| is_shaping_title(found, title));
        place.filter(|&place| self.ours.as_ref().is_none_or(|ours| place < ours.end))
    }

    /// The columns that may give the width of a flat grid. Our own `cols` may be stale.
    pub fn widths(&self) -> impl Iterator<Item = usize> {
        let places = WIDTHS.into_iter().filter_map(|it| self.find_shaping(it));
        places.filter(|&place| !self.is_ours(place))
    }

    /// The role of each column, given the places of those that are `read` for the board. No two own
    /// titles are the same: where `note` comes again, the second is `note 2`.
    pub fn roles(&self, read: &[(Option<usize>, Role)]) -> Vec<Role> {
        let read_as = |place: usize| read.iter().find(|(at, _)| *at == Some(place));
        let mut roles = vec![Role::Ours; self.titles.len()];
        let mut uses = FxHashMap::<&str, u32>::default();
        // Most records have no title to change, and are spared this set.
        let mut taken = None;
        for (place, &title) in self.titles.iter().enumerate() {
            if let Some((_, role)) = read_as(place) {
                roles[place] = role.clone();
                continue;
            } else if self.is_ours(place) {
                continue;
            }
            let uses = uses.entry(title).or_default();
            *uses += 1;
            if *uses == 1 && !title.is_empty() && !is_computed(title) {
                roles[place] = Role::Own(title.into());
                continue;
            }
            let taken =
                taken.get_or_insert_with(|| self.titles.iter().map(|&it| it.into()).collect());
            let renamed = Arc::<str>::from(new_title(title, place, uses, taken));
            taken.insert(renamed.clone());
            roles[place] = Role::Own(renamed);
        }
        roles
    }
}

/// A title that is not `taken`, for a column at `place` whose `title` has had so many `uses`.
fn new_title(title: &str, place: usize, uses: &mut u32, taken: &FxHashSet<Arc<str>>) -> String {
    let is_taken = |title: &str| taken.contains(title);
    if title.is_empty() {
        let numbered = format!("column {}", place + 1);
        return if is_taken(&numbered) { given(&numbered, is_taken) } else { numbered };
    }
    if *uses == 1 {
        return given(title, is_taken);
    }
    while is_taken(&format!("{title} {uses}")) {
        *uses += 1;
    }
    format!("{title} {uses}")
}

/// The whole run of columns that some release wrote, if one starts at `start`.
fn our_run_at(titles: &[&str], start: usize) -> Option<Range<usize>> {
    let is_at = |place: usize, title: &str| {
        titles.get(place).is_some_and(|found| found.eq_ignore_ascii_case(title))
    };
    let is_of_edits = (start..).zip(OF_EDIT).all(|(place, title)| is_at(place, title));
    let mut place = if is_of_edits { start + OF_EDIT.len() } else { start };
    let (columns, ends) =
        if is_at(place, "board") { (COMPUTED, LAST_OF_BOARDS) } else { (PACKED, LAST_OF_PACKS) };
    let mut run = None;
    for column in columns {
        for (_, layer) in Role::LAYERS {
            place += usize::from(*column == "rows" && is_at(place, layer));
        }
        if !is_at(place, column) {
            break;
        }
        place += 1;
        if ends.contains(column) {
            run = Some(start..place);
        }
    }
    run
}

#[test]
fn the_runs_are_those_that_this_release_writes() {
    use crate::Column;
    assert_eq!(Vec::from_iter(Column::ALL.iter().map(Column::name)), COMPUTED);
    assert_eq!(Vec::from_iter(Column::measures().map(|it| it.name())), PACKED[2..]);
    assert_eq!(Vec::from_iter(Column::OF_EDIT.iter().map(Column::name)), OF_EDIT);
}
