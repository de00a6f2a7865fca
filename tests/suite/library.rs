//! The library's jobs, as a program calls them.

use std::io::{self, Cursor};

use tiltgraph::{
    AnalyzeOptions, Board, BoardErrorKind, Cell, Collection, Context, Entry, ErrorKind, Observer,
    Output, analyze, analyze_all,
};

use crate::helpers::{SIMPLE, Sandbox, scattered};

fn collection(text: String) -> Collection {
    Collection::from_reader("boards", Cursor::new(text))
}

#[test]
fn analyze_all_keeps_the_order_with_rejections_in_their_places() {
    let text = [scattered(30), "1 2\nR.\n".into(), SIMPLE.repeat(998)].concat().repeat(2);
    let mut seen = Vec::new();
    let each = |result: Result<(Entry, _), tiltgraph::Rejection>| {
        seen.push(result.map(|(entry, _)| entry.number).map_err(|rejection| rejection.number));
        Ok(())
    };
    analyze_all(collection(text), each).unwrap();
    let expected =
        (1..=2000).map(|number| if number % 1000 == 2 { Err(Some(number)) } else { Ok(number) });
    assert_eq!(seen, expected.collect::<Vec<_>>());
}

#[test]
fn analyze_all_ends_with_the_first_error_of_its_caller() {
    let (board, mut calls) = ("R.O".parse::<Board>().unwrap(), 0);
    let endless = (1..).map(|number| Ok(Entry::new(number, board.clone())));
    let result = analyze_all(endless, |_| {
        calls += 1;
        if calls == 700 { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    });
    assert_eq!((result.unwrap_err().kind(), calls), (io::ErrorKind::StorageFull, 700));
}

#[test]
fn a_job_that_fails_says_of_what_kind_and_writes_nothing() {
    struct Impatient;
    impl Observer for Impatient {
        fn must_stop(&self) -> bool {
            true
        }
    }
    let sandbox = Sandbox::new();
    let (options, output) = (AnalyzeOptions::default(), Output::to(sandbox.path("out")));
    let kind = |text: &str, context: &Context| {
        analyze(collection(text.into()), &options, &output, context).unwrap_err().kind()
    };
    let mut impatient = Context::default();
    impatient.observer = &Impatient;
    assert_eq!(kind(SIMPLE, &impatient), ErrorKind::Stopped);
    assert_eq!(kind("prose", &Context::default()), ErrorKind::NoBoards);
    assert!(!sandbox.path("out").exists());
    sandbox.write("out/boards.csv", "mine");
    assert_eq!(kind(SIMPLE, &Context::default()), ErrorKind::InTheWay);
}

#[test]
fn a_board_error_gives_its_kind_and_cell() {
    for (grid, kind, cell) in [
        ("R.O/.x.", BoardErrorKind::UnknownSymbol, Some(Cell::new(1, 1))),
        ("RO/.O", BoardErrorKind::SecondHole, Some(Cell::new(1, 1))),
        ("R.O/..", BoardErrorKind::RaggedRows, None),
        ("B.O", BoardErrorKind::NoRed, None),
    ] {
        let error = grid.parse::<Board>().unwrap_err();
        assert_eq!((error.kind(), error.cell()), (kind, cell));
    }
}
