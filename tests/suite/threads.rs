//! With many threads, files are parsed in stretches. That must change no result.

use crate::helpers::Sandbox;

/// Enough rows for several stretches. `row` gets a row's place and its grid, joined by `/`.
fn rows(sandbox: &Sandbox, row: impl Fn(usize, &str) -> String) -> String {
    let boards = sandbox.run("generate --size 6x6 --count 300 --seed 9").ok();
    let grids = boards.split_terminator("6 6\n").skip(1).map(|it| it.trim().replace('\n', "/"));
    let grids = Vec::from_iter(grids);
    (0..6000).map(|place| row(place, &grids[place % grids.len()])).collect()
}

/// The reports of `file`, which are the same on one thread and on many.
#[track_caller]
fn assert_same_on_any_threads(sandbox: &Sandbox, file: &str, options: &str) {
    let run = |threads: usize| {
        let ran = sandbox.run(&format!("analyze {file} -o out {options} --threads {threads}"));
        (ran.code, sandbox.files("out"))
    };
    let alone = run(1);
    for threads in [2, 12] {
        assert!(run(threads) == alone, "{file} on {threads} threads");
    }
}

#[test]
fn an_untidy_table_gives_the_same_reports() {
    let sandbox = Sandbox::new();
    let rows = rows(&sandbox, |place, grid| match place % 97 {
        10 => format!("{place},\"never closed,{grid}\n{place},\"quoted\",{grid}\n"),
        20 => format!("{place},\"a note\nof two lines\",{grid}\r\n"),
        30 => format!("\u{feff}{place},marked,{grid}\n"),
        40 => format!("{place},no hole,{}\n,,\n\n", grid.replace('O', ".")),
        50..80 => format!("{place},\"say \"\"hi\"\"\",\"{}\"\n", grid.replace('/', "\n")),
        _ => format!("{place},plain,{grid}\n"),
    });
    sandbox.write("levels.csv", format!("My levels\nid,note,grid\n{rows}"));
    assert_same_on_any_threads(&sandbox, "levels.csv", "--only boards --carry id,note");
    let (boards, errors) = (sandbox.table("out/boards.csv"), sandbox.table("out/errors.csv"));
    assert!(boards.len() > 5800 && errors.len() > 60, "{} and {}", boards.len(), errors.len());
    assert_eq!(boards.last().unwrap()["id"], "5999");
}

#[test]
fn untidy_json_lines_give_the_same_reports() {
    let sandbox = Sandbox::new();
    let rows = rows(&sandbox, |place, grid| match place % 97 {
        10 => format!("{{\"id\": {place}, \"grid\": \"{grid}\n"),
        20 => format!("[{{\"id\": {place}, \"grid\": \"{grid}\"}}, {{\"grid\": \"RO\"}}]\r\n\n"),
        _ => format!("{{\"id\": {place}, \"name\": \"level {place}\", \"grid\": \"{grid}\"}}\n"),
    });
    sandbox.write("levels.jsonl", rows);
    assert_same_on_any_threads(&sandbox, "levels.jsonl", "--only boards --carry id");
    assert_eq!(sandbox.table("out/errors.csv").len(), 62);
    assert_eq!(sandbox.table("out/boards.csv").last().unwrap()["id"], "5999");
}

#[test]
fn a_table_that_goes_on_without_boards_is_given_up() {
    let sandbox = Sandbox::new();
    let rows = rows(&sandbox, |place, grid| format!("{place},{grid}\n"));
    let empty_rows = format!("{},\n", " ".repeat(1022)).repeat(17 << 10);
    sandbox.write("levels.csv", format!("id,grid\n{rows}{empty_rows}{rows}"));
    sandbox.run("analyze levels.csv -o out --only boards --threads 12").fails(1, "16 MiB");
    assert_eq!(sandbox.table("out/boards.csv").len(), 6000);
}

#[test]
fn a_byte_order_mark_at_the_start_of_any_row_is_read_alike() {
    let sandbox = Sandbox::new();
    let rows = rows(&sandbox, |place, grid| format!("\u{feff}{place},{grid}\n"));
    sandbox.write("levels.csv", format!("id,grid\n{rows}"));
    assert_same_on_any_threads(&sandbox, "levels.csv", "--only boards --carry id");
    assert!(sandbox.column("out/boards.csv", "id").iter().all(|id| id.starts_with('\u{feff}')));
}

#[test]
fn a_large_file_in_any_format_keeps_every_board_with_its_name_and_tiles() {
    let sandbox = Sandbox::new();
    let tiles = "....../....../....../....../....../......";
    type Spelling<'a> = &'a dyn Fn(usize, &str) -> String;
    let spellings: [(&str, Spelling); 4] = [
        ("", &|place, grid| format!("; {place}\n{}\n\n", grid.replace('/', "\n"))),
        ("", &|place, grid| format!("; {place}\n{grid}\n\n+\n{tiles}\n")),
        ("", &|place, grid| {
            format!("; {place}\nadd({:#?});\nprose\n", Vec::from_iter(grid.split('/')))
        }),
        ("{\"worlds\": [[", &|place, grid| format!("{{\"name\": {place}, \"grid\": \"{grid}\"}},")),
    ];
    let grids = rows(&sandbox, |_, grid| format!("{grid} "));
    for (start, spell) in spellings {
        let end = if start.is_empty() { "" } else { "]]}" };
        sandbox.write("levels", format!("{start}{}{end}", rows(&sandbox, spell)));
        sandbox.run("analyze levels -o out --only boards --threads 4").ok();
        assert_eq!(sandbox.column("out/boards.csv", "grid").join(" "), grids.trim_end());
        let names = sandbox.column("out/boards.csv", "name");
        assert!(names.into_iter().eq((0..6000).map(|place| place.to_string())));
    }
}
