//! In any host and format, a file that is written back differs only where its levels do.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};
use tiltgraph::Board;

use crate::helpers::{headed, seeded};
use crate::hosts::{any_boards, hosts};
use crate::level_files::{open, save};
use crate::reader::read;

/// A file of records: what stands above them, between two and below, and how one is spelled.
/// Each has a remark with its `id`, which must go where it goes.
#[derive(Clone, Debug)]
struct Form {
    above: &'static str,
    between: &'static str,
    below: &'static str,
    record: fn(id: usize, rows: &[String]) -> String,
}

fn layers_in_json(rows: &[String], spelled: fn(&[String]) -> String) -> String {
    let layers = ["grid", "tiles"].iter().zip(rows.split(|row| row == "+"));
    Vec::from_iter(layers.map(|(key, rows)| format!("\"{key}\": {}", spelled(rows)))).join(", ")
}

fn as_rows(rows: &[String]) -> String {
    json!(rows).to_string()
}

fn as_cells(rows: &[String]) -> String {
    format!(
        "{:#}",
        Value::from_iter(rows.iter().map(|row| Value::from_iter(row.chars().map(String::from))))
    )
}

const FORMS: [Form; 9] = [
    Form {
        above: "; Free to copy\n\n",
        between: "\n",
        below: "; the end\n",
        record: |id, rows| format!("; n{id}\n; hint: remark{id}\n{}", headed(rows)),
    },
    Form {
        above: "",
        between: "",
        below: "",
        record: |id, rows| format!("// remark{id}\n; n{id}\n{}", headed(rows).replace('R', "r")),
    },
    Form {
        above: "\u{feff}My levels;;\nName;grid;note\n",
        between: "\n",
        below: "",
        record: |id, rows| format!("n{id};{};+remark{id}", rows.join("/")),
    },
    Form {
        above: "note,grid,name\n",
        between: "\n",
        below: "\n,,\n",
        record: |id, rows| format!("\"a, \"\"remark{id}\"\"\",\"{}\",n{id}", rows.join("\n")),
    },
    Form {
        above: "| name | grid | note |\n|---|---|---|\n",
        between: "\n",
        below: "\n",
        record: |id, rows| format!("| n{id} | {} | remark{id} |", rows.join("/")),
    },
    Form {
        above: "",
        between: "\n",
        below: "\n",
        record: |id, rows| {
            format!(
                r#"{{"z": 1.10, "name": "n{id}", "grid": "{}", "a": "remark{id}"}}"#,
                rows.join("\\n")
            )
        },
    },
    Form {
        above: "[",
        between: ",",
        below: "]",
        record: |id, rows| {
            format!(r#"{{"name":"n{id}","a":["remark{id}"],{}}}"#, layers_in_json(rows, as_rows))
        },
    },
    Form {
        above: "{\"seed\": 1e5, \"all\": [\n  0,\n  ",
        between: ",\n  ",
        below: "\n]}\n",
        record: |id, rows| {
            format!(r#"{{"name": "n{id}", "a": "remark{id}", {}}}"#, layers_in_json(rows, as_cells))
        },
    },
    Form {
        above: "// Free to copy\n[\n",
        between: "",
        below: "]\n",
        record: |id, rows| {
            format!(
                "\t// above\n\t{{name: 'n{id}', {}}}, // remark{id}\n",
                layers_in_json(rows, as_rows)
            )
        },
    },
];

impl Form {
    fn spell(&self, levels: &[(usize, &Vec<String>)], line_break: &str) -> String {
        let records = Vec::from_iter(levels.iter().map(|(id, rows)| (self.record)(*id, rows)));
        [self.above, &records.join(self.between), self.below].concat().replace('\n', line_break)
    }
}

fn boards_in(file: &Value) -> Vec<String> {
    let levels = file["levels"].as_array().unwrap();
    levels.iter().map(|level| level["grid"].as_str().unwrap().into()).collect()
}

/// Makes one of `tweak`'s edits in `text`, and holds the result to it.
fn check_edit(text: &str, level: Index, edit: Index) -> Result<(), TestCaseError> {
    let mut file = open("levels", text);
    prop_assert_eq!(save(&file), Ok(text.into()));
    let mut boards = boards_in(&file);
    if boards.is_empty() || read(text.to_owned()) != boards {
        return Ok(());
    }
    let place = level.index(boards.len());
    let board: Board = boards[place].parse().unwrap();
    let edits = board.edits();
    if edits.is_empty() {
        return Ok(());
    }
    let edited = board.with_edit(*edit.get(&edits)).unwrap();
    boards[place] = edited.to_string().replace('\n', "/");
    file["levels"][place]["grid"] = boards[place].clone().into();
    let new = match save(&file) {
        Ok(new) => new,
        // As when a wall closes a third side, and nothing else says where the board ends.
        Err(cause) => {
            let is_closed = text.contains(&format!("{} {}", board.rows(), board.cols()))
                || text.contains("grid");
            prop_assert!(cause.contains("would not be read back") && !is_closed, "{cause}\n{text}");
            return Ok(());
        }
    };
    prop_assert_eq!(read(new.clone()), boards, "{}", new);
    let is_cell = |character: char| "#.RrBOXS".contains(character);
    prop_assert_eq!(new.replace(is_cell, ""), text.replace(is_cell, ""));
    if new.len() == text.len()
        && !text.contains(",,")
        && !text.contains("\t\t")
        && !text.contains("|  |")
    {
        prop_assert!(
            new.bytes().zip(text.bytes()).filter(|(new, old)| new != old).count() <= 2,
            "{text}\n{new}"
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(1500) })]

    #[test]
    fn an_edit_in_any_host_changes_only_its_cells(pasted in prop::collection::vec((any_boards(), hosts()), 1..3), level: Index, edit: Index) {
        let text: String = pasted.iter().map(|(rows, host)| host.spell(rows)).collect();
        check_edit(&text, level, edit)?;
    }

    #[test]
    fn an_edit_in_any_format_changes_only_its_cells(
        boards in prop::collection::vec(any_boards(), 1..4), form in select(&FORMS[..]), line_break in select(&["\n", "\r\n", "\r"][..]), level: Index, edit: Index,
    ) {
        let text = form.spell(&Vec::from_iter(boards.iter().enumerate()), line_break);
        prop_assert_eq!(read(text.clone()), Vec::from_iter(boards.iter().map(|rows| rows.join("/").parse::<Board>().unwrap().to_string().replace('\n', "/"))));
        check_edit(&text, level, edit)?;
    }

    #[test]
    fn records_that_are_moved_or_dropped_give_the_file_that_would_have_been_typed(
        boards in prop::collection::vec(any_boards(), 4), order in Just(vec![0usize, 1, 2, 3]).prop_shuffle(), kept in 1..5usize,
        form in select(&FORMS[..]), line_break in select(&["\n", "\r\n", "\r"][..]),
    ) {
        let mut file = open("levels", &form.spell(&Vec::from_iter(boards.iter().enumerate()), line_break));
        file["levels"] = order[..kept].iter().map(|&id| file["levels"][id].clone()).collect();
        let typed = form.spell(&Vec::from_iter(order[..kept].iter().map(|&id| (id, &boards[id]))), line_break);
        prop_assert_eq!(save(&file), Ok(typed));
    }

    #[test]
    fn a_level_of_any_size_is_added_or_redrawn_and_nothing_else_goes(
        boards in prop::collection::vec(any_boards(), 1..4), new in any_boards(), is_added: bool, place: Index, form in select(&FORMS[..]),
    ) {
        let text = form.spell(&Vec::from_iter(boards.iter().enumerate()), "\n");
        let mut file = open("levels", &text);
        let levels = file["levels"].as_array_mut().unwrap();
        let grid = new.join("/").parse::<Board>().unwrap().to_string().replace('\n', "/");
        match is_added {
            true => levels.insert(place.index(boards.len() + 1), json!({"name": "new", "grid": grid})),
            false => levels[place.index(boards.len())]["grid"] = grid.into(),
        }
        let written = save(&file).map_err(TestCaseError::fail)?;
        prop_assert_eq!(read(written.clone()), boards_in(&file), "{}", written);
        for word in ["remark", "above", "Free to copy", "the end", "1e5"] {
            prop_assert_eq!(written.matches(word).count(), text.matches(word).count(), "{}", written);
        }
        let is_json = |text: &str| serde_json::from_str::<Value>(text).is_ok();
        prop_assert!(is_json(&written) || !is_json(&text) || form.above.is_empty(), "{written}");
    }
}
