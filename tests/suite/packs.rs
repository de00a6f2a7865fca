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
    for format in ["text", "csv", "tsv", "json", "jsonl"] {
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

#[test]
fn tsv_has_the_fields_of_csv() {
    let sandbox = Sandbox::new();
    let fields = |file: &str, separator: u8| -> Vec<csv::StringRecord> {
        sandbox.feed(&format!("select -o {file}"), &format!("; =a,\"b\",c\n{SIMPLE}")).ok();
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.delimiter(separator).has_headers(false).from_path(sandbox.path(file));
        reader.unwrap().records().map(Result::unwrap).collect()
    };
    assert_eq!(fields("pack.TSV", b'\t'), fields("pack.csv", b','));
}

#[test]
fn no_format_is_written_under_the_name_of_another() {
    let sandbox = Sandbox::new();
    for command in ["select", "graph", "audit --judge 13460"] {
        for file in ["t.parquet", "t.XLSX", "t.parquet.gz", "t.zip", "t.png"] {
            sandbox.feed(&format!("{command} -o {file}"), SIMPLE).fails(2, "not written as");
        }
    }
    assert!(sandbox.files(".").is_empty());
    for file in ["t.in", "t.lvl", "t.parquet --format text"] {
        sandbox.feed(&format!("select -o {file}"), SIMPLE).ok();
    }
    assert!(sandbox.files(".").into_values().eq([SIMPLE.as_bytes(); 3]));
}
