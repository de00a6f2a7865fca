//! The formats that `generate` and `select` write.

use crate::helpers::{SIMPLE, Sandbox};

#[test]
fn every_data_format_reads_back_to_the_same_boards_and_names() {
    let sandbox = Sandbox::with_data();
    let names = ["=1+1", "'a", "a,\"b\";c\\", "구슬 </script>", "grid", "007"];
    sandbox.write(
        "odd.txt",
        names.map(|name| format!("; {name}\n{SIMPLE}")).concat() + "2 1\nR\nO\n1 2\nRO\n",
    );
    let text = sandbox.run("select odd.txt data").ok();
    for format in ["text", "csv", "json", "jsonl"] {
        let piped = sandbox.feed(&format!("select --format {format}"), &text).ok();
        assert!(sandbox.feed("select", &piped).ok() == text, "{format}");
        for file in [format!("pack.{format}"), format!("pack.{format}.gz")] {
            sandbox.feed(&format!("select -o {file}"), &text).ok();
            assert!(sandbox.run(&format!("select {file}")).ok() == text, "{file}");
        }
        assert_eq!(sandbox.read(&format!("pack.{format}")), piped);
        assert!(sandbox.files(".")[&format!("pack.{format}.gz")].starts_with(&[0x1f, 0x8b]));
    }
}

#[test]
fn a_pack_has_the_values_of_boards_csv() {
    let sandbox = Sandbox::new();
    let generate = "generate --size 7x7 --reds 2 --count 60 --seed 1";
    let boards = sandbox.analyzed(&sandbox.run(generate).ok());
    sandbox.run(&format!("{generate} -o pack.csv")).ok();
    let pack = sandbox.table("pack.csv");
    assert!(pack.len() == 60 && pack[0].len() > 25);
    for (packed, board) in pack.iter().zip(&boards) {
        packed.iter().for_each(|(column, value)| assert_eq!(*value, board[column], "{column}"));
    }
}
