//! A file that has shown its format is read in that format, however its bytes arrive.

use std::collections::VecDeque;
use std::io::{self, Read, Write};

use tiltgraph::Collection;

/// Gives its pieces one by one, and a pause for each empty one.
struct Pipe(VecDeque<Vec<u8>>);

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.front().is_some_and(Vec::is_empty) {
            self.0.pop_front();
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let Some(piece) = self.0.front_mut() else { return Ok(0) };
        let read = piece.as_slice().read(buffer)?;
        piece.drain(..read);
        Ok(read)
    }
}

/// Each board as `line name grid`, and each rejection as `line!`.
fn spell(boards: Collection) -> String {
    let spell = |read: Result<tiltgraph::Entry, tiltgraph::Rejection>| match read {
        Ok(entry) => {
            let grid = entry.board.to_string().replace('\n', "/");
            format!("{} {} {grid}", entry.line, entry.name.unwrap_or_default())
        }
        Err(rejection) => format!("{}!", rejection.line.unwrap_or_default()),
    };
    Vec::from_iter(boards.map(spell)).join(", ")
}

fn piped<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Collection {
    let with_pause = |piece: &[u8]| [piece.to_vec(), Vec::new()];
    Collection::from_reader("in", Pipe(pieces.into_iter().flat_map(with_pause).collect()))
}

/// Plain and gzipped, with a pause at any one byte and at every byte.
fn assert_reads(text: impl AsRef<[u8]>, expected: &str) {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_ref()).unwrap();
    let shown = String::from_utf8_lossy(text.as_ref());
    for bytes in [text.as_ref(), &packer.finish().unwrap()] {
        for at in 0..bytes.len() {
            assert_eq!(spell(piped([&bytes[..at], &bytes[at..]])), expected, "{at} of {shown}");
        }
        assert_eq!(spell(piped(bytes.chunks(1))), expected, "{shown}");
    }
}

#[test]
fn a_table_stays_a_table() {
    assert_reads("name,grid\nL 2.5,\"R.O\n.#B\"\nb,\"R#O\n.#B\"\n", "2 L 2.5 R.O/.#B, 4 b R#O/.#B");
    assert_reads(
        "name,grid,note\na,R.O,..B\nb,R.O,easy\nc,R.O,0.0\nd,R.O/,...",
        "2!, 3 b R.O, 4 c R.O, 5 d R.O",
    );
    assert_reads("Pack no. 1\nid;grid\n1;soon\n2;\n", "3!, 4!");
    assert_reads("def f(a, grid, b):\n    g(a, b, c)\n1 3\nR.O\n", "3  R.O");
}

#[test]
fn json_lines_stay_json_lines() {
    let (sound, broken) = (r#"{"name":"a","grid":"R.O"}"#, r#"{"name":"b","grid":"RO.""#);
    assert_reads(format!("{broken}\n{sound}\n"), "1!, 2 a R.O");
    assert_reads(format!("{{\"v\":1}}\n{sound}\n{broken}\n{sound}"), "2 a R.O, 3!, 4 a R.O");
}

#[test]
fn json_may_have_comments_and_ends_at_a_syntax_error() {
    assert_reads("// pack\n[ /* a\nb **/\n{\"name\": \"a\", \"grid\": [\"R.O\",],},\n]", "4 a R.O");
    assert_reads(
        "[\n{\"grid\": \"R.O\"},\n{\"grid\" \"RO.\"},\n{\"grid\": \"OR.\"}]",
        "2  R.O, 3!",
    );
}

#[test]
fn json_without_the_key_is_text_with_a_note() {
    for text in [r#"{"rows": ["R.O", "..B"]}"#, r#"[{"name": "a", "rows": "R.O/..B"}]"#] {
        assert_reads(text, "1  R.O/..B");
        crate::helpers::Sandbox::new().feed("solve", text).fails(0, "--grid-field");
    }
}

#[test]
fn a_notebook_is_many_texts() {
    let notebook = r#"{"cells": [{"cell_type": "code", "source": [
        "x = 1\n",
        "R.O\n",
        "..B"]}, {"cell_type": "code", "source": "...", "outputs": [
        {"data": {"image/png": "R.O/...", "application/json": {"grid": 1}, "text/plain": "1 2\nRO"}}]}]}"#;
    assert_reads(notebook, "3  R.O/..B, 5  RO");
}

#[test]
fn no_encoding_is_guessed() {
    assert_reads(b"name,grid\na,R.O\nCaf\xe9 cr\xe8me,RO.\n", "2 a R.O, 3!");
    assert_reads("éa\nname,grid\n구슬,R.O\n", "3 구슬 R.O");
    let wide = "\u{feff}name,grid\né,R.O\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_reads(Vec::from_iter(wide), "2 é R.O");
}

#[test]
fn another_field_may_hold_the_grid() {
    let open = |text: &str, field: &str| {
        piped([text.as_bytes()]).with_grid_field(field).with_symbols("P=R,X=O, =.").unwrap()
    };
    for text in ["[\n{\"name\": \"a\", \"Data\": [\" P \", \"X  \"]}]", "name,Data\na, P /X  \n"] {
        assert_eq!(spell(open(text, "data")), "2 a .R./O..");
        let cause = open(text, "rows").next().unwrap().unwrap_err().cause;
        assert!(cause.ends_with("one of `name`, `Data`"), "{cause}");
    }
}

#[test]
fn json_lines_may_stand_in_a_markdown_fence() {
    let text = "```jsonl\n{\"grid\": \"R.O\"}\n{\"grid\": [\"RO\", \"..\"]}\n```\n";
    assert_eq!(crate::reader::read(text), ["R.O", "RO/.."]);
}
