//! The commands that the manual shows, run as they stand.
#![cfg(unix)]

use crate::helpers::{Ran, Sandbox, files, project};

/// The `sh` blocks of a page.
fn scripts(page: &str) -> Vec<String> {
    let text = std::fs::read_to_string(project(page)).unwrap();
    text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

#[test]
fn the_readme_and_the_guide_work_as_written() {
    let sandbox = Sandbox::with_data();
    for page in ["README.md", "docs/guide.md"] {
        let script = scripts(page).concat().replace("cargo run --release --", "tiltgraph");
        let commands: Vec<&str> =
            script.lines().filter(|line| !line.starts_with("cargo ")).collect();
        assert!(commands.len() > 5, "{page}");
        sandbox.shell(&commands.join("\n")).ok();
    }
}

#[test]
fn the_stated_commands_make_the_data() {
    let sandbox = Sandbox::new();
    sandbox.write("data/lessons.txt", std::fs::read(project("data/lessons.txt")).unwrap());
    sandbox.shell(&scripts("docs/data.md")[0]).ok();
    let (made, committed) = (sandbox.files("data"), files(&project("data")));
    assert!(made.len() == 5 && made.iter().all(|(name, bytes)| committed[name] == *bytes));
}

#[test]
fn each_tile_lesson_has_another_answer_if_its_tile_is_misread() {
    // The solution, then part of the second layer, a misreading of it, and the tilts that it gives.
    let lessons = [
        ("RD", "#O#", "#.#", ""),
        ("DRU", "X", ".", "1"),
        ("RD", "S", ".", ""),
        ("UR", "r", "O", "1"),
        ("UR", "b", "*", "1"),
        ("DR", "*", "r", ""),
    ];
    let sandbox = Sandbox::with_data();
    let boards = sandbox.analyzed(&sandbox.read("data/tile-lessons.txt"));
    assert_eq!(boards.len(), lessons.len());
    for (board, (solution, tile, misread, moves)) in boards.iter().zip(lessons) {
        assert_eq!(board["solution"], solution, "{}", board["name"]);
        let misread = sandbox.analyzed(&board["grid"].replace(tile, misread));
        assert_eq!(misread[0]["moves"], moves, "{}", board["name"]);
    }
}

#[test]
fn the_maze_lessons_have_their_solutions() {
    let sandbox = Sandbox::with_data();
    let boards = sandbox.analyzed(&sandbox.read("data/maze-lessons.txt"));
    let solutions = Vec::from_iter(boards.iter().map(|board| board["solution"].as_str()));
    assert_eq!(solutions, ["RD", "R", "RDL", "RDR", "LR"]);
}

#[test]
fn every_command_has_an_example_a_completion_and_a_man_section() {
    let sandbox = Sandbox::new();
    let (completions, man) = (sandbox.run("completions bash").ok(), sandbox.run("man").ok());
    for command in
        "analyze solve graph generate select tweak lint edit check audit census".split(' ')
    {
        assert!(
            sandbox
                .run(&format!("{command} --help"))
                .ok()
                .contains(&format!("\n  tiltgraph {command} "))
        );
        assert!(
            completions.contains(command)
                && man.contains(&format!(".SH {}", command.to_uppercase()))
        );
    }
}

#[test]
fn the_manual_has_the_table_of_columns() {
    let row = |column: &tiltgraph::Column| format!("| `{column}` | {} |\n", column.meaning());
    let table: String = tiltgraph::Column::ALL.iter().map(row).collect();
    let page = std::fs::read_to_string(project("docs/reports.md")).unwrap();
    assert!(page.contains(&format!("| --- | --- |\n{table}\n")), "docs/reports.md needs:\n{table}");
}

#[test]
fn the_manual_has_the_catalogue_of_mistakes() {
    use tiltgraph::{Judge, Mistake};
    let page = std::fs::read_to_string(project("docs/checking.md")).unwrap();
    for mistake in Mistake::all(Judge::Length).chain(Mistake::all(Judge::Unlimited)) {
        assert!(page.contains(&format!("`{}`", mistake.name())), "{mistake}");
    }
}

#[test]
fn the_examples_of_input_are_read_or_refused_as_the_manual_says() {
    let page = std::fs::read_to_string(project("docs/input.md")).unwrap();
    let section = page.split("## Boards among other text").nth(1).unwrap();
    let (table, refusals) = section.split_once("are refused").unwrap();
    let refusals = refusals.split("\n## ").next().unwrap();
    for (text, is_refused, count) in [(table, false, 6), (refusals, true, 1)] {
        let spans = text.split('`').skip(1).step_by(2);
        let examples = Vec::from_iter(spans.filter(|span| span.contains('O')));
        assert_eq!(examples.len(), count, "{examples:?}");
        for example in examples {
            let found = crate::reader::read(example.replace('⏎', "\n"));
            assert!(
                found.len() == 1 && found[0].starts_with('!') == is_refused,
                "{example}: {found:?}"
            );
        }
    }
}

/// In a `console` block, the lines under each `$ command` are what it prints; `…` ends them early.
#[test]
fn commands_print_what_the_manual_shows() {
    let pages = files(&project("docs")).into_keys().filter(|name| name.ends_with(".md"));
    let mut commands = 0;
    for page in pages.map(|name| format!("docs/{name}")).chain(["README.md".into()]) {
        let (sandbox, text) =
            (Sandbox::with_data(), std::fs::read_to_string(project(&page)).unwrap());
        let solver = "tests/solvers/solver.rs";
        sandbox.write(solver, std::fs::read(project(solver)).unwrap());
        // A block that starts like "```json levels.json" is that file.
        for block in text.split("```").skip(1).step_by(2) {
            let (heading, content) = block.split_once('\n').unwrap();
            heading.split_once(' ').inspect(|(_, file)| sandbox.write(file, content));
        }
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        // Each command has a shell of its own, so this carries a variable over.
        let mut variable = ":";
        for step in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            if command.split(' ').next().is_some_and(|word| word.contains('=')) {
                variable = command;
            }
            let Ran { code, out: printed, .. } =
                sandbox.shell(&format!("{variable}; ({command}) 2>&1"));
            let (shown, is_whole) = shown
                .split_once("…\n")
                .or(shown.strip_suffix('…').zip(Some("")))
                .map_or((shown, true), |(start, _)| (start, false));
            let is_right = if is_whole {
                printed.trim_end() == shown.trim_end()
            } else {
                printed.starts_with(shown) && printed.len() > shown.len()
            };
            assert!(code == 0 || !shown.trim().is_empty(), "{page}: `{command}` fails:\n{printed}");
            assert!(is_right, "{page}: `{command}` prints\n{printed}");
            commands += 1;
        }
    }
    assert!(commands > 0);
}
