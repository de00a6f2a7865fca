//! Any bytes give boards or printable rejections, and every board reads back as itself.
#![no_main]

use std::io::Cursor;

use tiltgraph::Collection;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |bytes: Vec<u8>| Collection::from_reader("fuzz", Cursor::new(bytes));
    // Digits and a space as symbols take other ways through the lexer.
    let mapped = read(bytes.to_vec()).with_symbols("1=#, =.,2=R,0=O,ü=B+sticky").unwrap();
    for result in read(bytes.to_vec()).take(1000).chain(mapped.take(1000)) {
        match result {
            Ok(entry) => {
                let name = entry.name.as_deref().unwrap_or_default();
                let (rows, cols) = (entry.board.rows(), entry.board.cols());
                let text = format!("; {name}\n{rows} {cols}\n{}\n", entry.board);
                let again = read(text.into_bytes()).next().unwrap().unwrap();
                assert_eq!((again.board, again.name), (entry.board, entry.name));
            }
            Err(rejection) => assert!(!rejection.to_string().contains(char::is_control)),
        }
    }
});
