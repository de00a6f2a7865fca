//! Small CSV tables, through the `csv` crate.

/// Rows that are written once, at the end of a run. A value that does not exist is an empty cell.
#[derive(Default)]
pub(crate) struct Table(pub Vec<Vec<String>>);

impl Table {
    pub fn push(&mut self, row: impl IntoIterator<Item = impl ToString>) {
        self.0.push(row.into_iter().map(|cell| cell.to_string()).collect());
    }

    /// The same rows with `cell` in front of each.
    pub fn behind(mut self, cell: &str) -> Self {
        self.0.iter_mut().for_each(|row| row.insert(0, cell.into()));
        self
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The rows, without a header.
    pub fn to_csv(&self) -> Vec<u8> {
        const IN_MEMORY: &str = "rows of equal length can always be written to memory";
        let mut writer = csv::Writer::from_writer(Vec::new());
        self.0.iter().for_each(|row| writer.write_record(row).expect(IN_MEMORY));
        writer.into_inner().expect(IN_MEMORY)
    }
}

/// The rows of `lengths.csv`, for a collection or a census.
pub(crate) fn lengths_table(
    solvable: impl IntoIterator<Item = (usize, u64)>,
    unsolvable: u64,
) -> Table {
    let mut table = Table::default();
    let rows = solvable.into_iter().map(|(moves, boards)| (moves.to_string(), boards));
    for (moves, boards) in rows.chain([(String::new(), unsolvable)]).filter(|row| row.1 > 0) {
        table.push([moves, boards.to_string()]);
    }
    table
}
