//! What shapes a board in a table or in JSON, and what rejects it.

use crate::helpers::Sandbox;
use crate::reader::read;

#[test]
fn width_cuts_a_flat_grid_and_tiles_are_its_second_layer() {
    let both = "R.O/.../+/.X./...";
    assert_eq!(read("Width,Tiles,Grid\n3,.X....,R.O...\n"), [both]);
    assert_eq!(read(r#"{"width": 3, "grid": "R.O...", "tiles": ".X...."}"#), [both]);
    assert_eq!(read("grid,tiles,width\nR.O/...,,3\n"), ["R.O/..."]);
    assert_eq!(read("rows,cols,grid\n2,3,R.O...\n"), ["R.O/..."]);
    assert!(read("width,grid\n4,R.O...\n")[0].contains("6 cells make no rows of 4"));
    assert!(read("grid,tiles\nR.O/+/.X.,.S.\n")[0].contains("`tiles` has another"));
}

#[test]
fn own_columns_after_ours_never_shape_a_board() {
    let sandbox = Sandbox::new();
    let table = sandbox.feed("select --format csv", "R..O\n").ok();
    let (header, row) = table.trim_end().split_once('\n').unwrap();
    assert_eq!(read(format!("{header},width,tiles\n{row},2,grass\n")), ["R..O"]);
    let line = sandbox.feed("select --format jsonl", "R..O\n").ok();
    assert_eq!(read(line.replace('}', ",\"width\":2}")), ["R..O"]);
}

#[test]
fn a_row_with_too_many_cells_is_rejected_alone() {
    let found = read("grid,name,world\nR.O,Hello, world,ice\nR.O,Hello, world,\nO.R,b,ice\n");
    assert!(found[..2].iter().all(|found| found.contains("more cells")), "{found:?}");
    assert_eq!(found[2..], ["O.R"]);
    assert!(read("name,grid,name,grid\na,R.O/..B,b,RO./..B\n")[0].contains("two columns"));
    // Text after a closing quote is kept, quotes and all.
    assert!(read("name,grid\na,\"R.\"O\"ü\"ü\"\n")[0].starts_with('!'));
}

#[test]
fn a_huge_first_cell_is_still_a_tables() {
    for note in ["x".repeat(300_000), format!("\"{}\"", "R.#/..O\n".repeat(40_000))] {
        assert_eq!(read(format!("note,grid\n{note},R.O\nb,O.R\n")), ["R.O", "O.R"]);
    }
}

#[test]
fn json_as_python_writes_it_keeps_its_tiles() {
    let text = r#"[{"par": NaN, "ok": True, "grid": ["R.O"], "tiles": [".X."]}]"#;
    assert_eq!(read(text), ["R.O/+/.X."]);
    assert_eq!(read(format!("```json\n{text}\n```\n")), ["R.O/+/.X."]);
}

#[test]
fn bytes_in_another_encoding_reject_only_a_board_that_would_show_them() {
    for text in
        [&b"; Caf\xe9\nR.O\n"[..], b"grid,note\nR.O,Caf\xe9\n", b"{\"grid\": \"R.O\", \"\xe9\": 1}"]
    {
        assert!(matches!(&read(text)[..], [one] if one.contains("encoding")), "{:?}", read(text));
        let sandbox = Sandbox::new();
        sandbox.write("in.txt", text);
        assert!(sandbox.run("select in.txt --encoding latin1 --format csv").ok().contains('é'));
    }
    assert_eq!(read(b"Caf\xe9 cr\xe8me:\n1 3\nR.O\n"), ["R.O"]);
    // Packs may have been written with names that were garbled on their way in.
    assert_eq!(read("; Caf\u{fffd}\n1 3\nR.O\n"), ["R.O"]);
}

#[test]
fn a_list_of_symbols_turns_ours_off() {
    let sandbox = Sandbox::new();
    let select = |symbols: &str, row: &str| {
        sandbox.feed(&format!("select --symbols {symbols}"), &format!("grid\n{row}\n"))
    };
    assert_eq!(select("_=.", "R_O/B#.").ok(), "2 3\nR.O\nB#.\n");
    select("_=.", "R_0/B#.").fails(1, "column 3 of `R_0`: '0' is not a cell in your symbols");
    select("P=R", "P.O/...").fails(1, "'O' is not a cell in your symbols: add it to --symbols");
    assert_eq!(select("P=R,O=O", "P.O/...").ok(), "2 3\nR.O\n...\n");
}

#[test]
fn an_indented_document_is_read_though_its_file_is_called_jsonl() {
    let sandbox = Sandbox::new();
    sandbox.write("in.jsonl", "[\n  {\n    \"grid\": \"R.O\"\n  }\n]\n");
    assert_eq!(sandbox.run("solve in.jsonl").ok(), "1 R\n");
}
