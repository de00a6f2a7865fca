//! Spans and cuts, which no public function shows.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::table::records::{Records, last_end};
use super::{Detected, Place, detect};
use crate::collection::cells::Span;
use crate::collection::dialect::Dialect;
use crate::collection::level::Grid;

/// What stands at the spans of each level's name, own values and cells, joined by spaces.
fn spelled(text: &str) -> Vec<String> {
    let dialect = Dialect { is_for_editing: true, ..Dialect::default() };
    let Detected::Format(format) = detect(text, true, "", &dialect) else { panic!("{text}") };
    let mut levels = Vec::new();
    let outcome = format.parse(text, &Place::default(), &dialect, &mut |level| {
        let Grid::Cells(mut rows) = level.grid else { panic!("{text}") };
        let mut spans = Vec::<Span>::from_iter(level.name.map(|name| name.span));
        spans.extend(level.own.into_iter().map(|own| own.span));
        for glyph in rows.all_mut().flat_map(|row| &row.glyphs) {
            assert!(level.span.start <= glyph.span.start && glyph.span.end <= level.span.end);
            spans.push(glyph.span.clone());
        }
        levels.push(Vec::from_iter(spans.into_iter().map(|span| text[span].trim())).join(" "));
    });
    assert!(outcome.is_ok(), "{text}");
    levels
}

#[test]
fn every_format_gives_the_span_of_each_cell_name_and_own_value() {
    for (text, expected) in [
        ("; é\r\n2 2\r\nr.\r\n#0\r\n+\r\nS.\r\n#.\r\n", "é r . # 0 S . # ."),
        ("é = [['R', '.'],  # top\n ['#', 'O']]", "R . # O"),
        ("\x1b[1mR\x1b[0m．\n#O\n", "R ． # O"),
        ("name,grid,id\n\"é,\"\"\",\"R.\r\n#O\",007\n", "\"é,\"\"\" 007 R . # O"),
        ("grid;tiles\n\"[\"\"R.\"\", \"\"#O\"\"]\";S./#.\n", "R . # O S . # ."),
        (
            r#"[{"name": "é", "par": 1.10, "grid": "\u0052.\n#O"}]"#,
            r#""é" "par": 1.10 \u0052 . # O"#,
        ),
        (r##"{"grid": ["R", ".", "#", "O"], "width": 2}"##, r#""width": 2 R . # O"#),
        (r##"{"cell_type": "code", "source": ["\u00e9\n", "R.\n", "#O"]}"##, "R . # O"),
    ] {
        assert_eq!(spelled(text), [expected], "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_table_has_the_records_of_the_csv_crate_wherever_it_is_cut(text in "[a,\"\n\r]{0,30}", known in 0..30usize) {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.has_headers(false).flexible(true).from_reader(text.as_bytes());
        let expected = Vec::from_iter(reader.into_records().map(|record| {
            Vec::from_iter(record.unwrap().iter().map(String::from))
        }));
        let cut = last_end(&text.as_bytes()[..known.min(text.len())], 0, b',').unwrap_or(0);
        let mut found = Vec::new();
        for part in [&text[..cut], &text[cut..]] {
            let mut records = Records::new(part, 0, b',');
            while let Some(record) = records.next() {
                found.push(Vec::from_iter(record.values().map(String::from)));
            }
        }
        prop_assert_eq!(found, expected);
    }
}
