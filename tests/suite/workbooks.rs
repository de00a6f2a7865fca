//! `.xlsx` and `.ods` files.

use std::io::{Cursor, Write};

use crate::helpers::Sandbox;

fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        let quick = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        zip.start_file(name, quick).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each sheet is a name and the XML of its rows.
fn xlsx(sheets: &[(&str, String)]) -> Vec<u8> {
    const LINKS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut list, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (at, (name, rows)) in sheets.iter().enumerate() {
        let state = if *name == "old" { "hidden" } else { "visible" };
        list += &format!(r#"<sheet name="{name}" sheetId="{at}" state="{state}" r:id="s{at}"/>"#);
        links += &format!(
            r#"<Relationship Id="s{at}" Type="{LINKS}/worksheet" Target="worksheets/{at}.xml"/>"#
        );
        let (rows, merged) = rows.split_at(rows.find("<mergeCells").unwrap_or(rows.len()));
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData>{merged}</worksheet>");
        parts.push((format!("xl/worksheets/{at}.xml"), sheet));
    }
    let root = format!(
        r#"<Relationships><Relationship Id="w" Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
    );
    parts.extend([
        ("_rels/.rels".into(), root),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{LINKS}"><sheets>{list}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
    ]);
    zipped(&parts)
}

/// Rows are parted by `;` and cells by `,`.
fn xlsx_rows(sheet: &str) -> String {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) => format!("<c><v>{text}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    sheet
        .split(';')
        .map(|row| format!("<row>{}</row>", String::from_iter(row.split(',').map(cell))))
        .collect()
}

fn ods(sheets: &[(&str, String)]) -> Vec<u8> {
    let table = |(name, rows): &(&str, String)| {
        format!(r#"<table:table table:name="{name}">{rows}</table:table>"#)
    };
    let tables = String::from_iter(sheets.iter().map(table));
    zipped(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        (
            "content.xml".into(),
            format!("<office:document-content>{tables}</office:document-content>"),
        ),
    ])
}

/// With the empty rest of each row and of the sheet, as LibreOffice saves it.
fn ods_rows(sheet: &str) -> String {
    const REST: &str =
        r#"<table:table-cell table:number-columns-repeated="16000"/></table:table-row>"#;
    let cell = |text: &str| match text {
        "" => "<table:table-cell/>".into(),
        _ => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        ),
    };
    let row = |row: &str| {
        format!("<table:table-row>{}{REST}", String::from_iter(row.split(',').map(cell)))
    };
    let rows = String::from_iter(sheet.split(';').map(row));
    format!(r#"{rows}<table:table-row table:number-rows-repeated="1000000">{REST}"#)
}

#[test]
fn sheets_are_read_as_tables_or_as_drawn_boards() {
    let sheets = [
        ("notes", "To do;more ice"),
        ("table", "Levels;;id,Name,Grid;7,ledge,.#R.\nB...\nO#..;8,slide,R.O/..B"),
        ("walled", ";,#,#,#,#;,#,R,,#;,#,,O,#;,#,#,#,#"),
        ("typed", "R..#;..O."),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("a.xlsx", xlsx(&sheets.map(|(name, sheet)| (name, xlsx_rows(sheet)))));
    sandbox.write("a.ODS", ods(&sheets.map(|(name, sheet)| (name, ods_rows(sheet)))));
    for file in ["a.xlsx", "a.ODS"] {
        sandbox.run(&format!("analyze {file} --carry id")).fails(0, "#notes holds no board");
        let boards = sandbox.table("reports/boards.csv");
        let row = |it| {
            ["name", "source", "line", "id", "grid"]
                .map(|column| &*boards[it as usize][column])
                .join(" ")
        };
        let expected = [
            "ledge a#table 4 7 .#R./B.../O#..",
            "slide a#table 5 8 R.O/..B",
            "walled a#walled 2  ####/#R.#/#.O#/####",
            "typed a#typed 1  R..#/..O.",
        ];
        assert_eq!(boards.len(), 4);
        assert_eq!([0, 1, 2, 3].map(|it| row(it).replace(file, "a")), expected);
        sandbox.run(&format!("select {file} --in-place")).fails(2, "never written");
    }
}

#[test]
fn merged_cells_hold_their_text_throughout() {
    let drawn = "#,#,#,#,#;#,R,,,#;#,#,,,#;#,O,,,#;#,#,#,#,#";
    let table = "world,grid;ice,R.O/...;,R..O/....";
    let merged = |sheet, area| {
        format!(r#"{}<mergeCells><mergeCell ref="{area}"/></mergeCells>"#, xlsx_rows(sheet))
    };
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.xlsx",
        xlsx(&[("drawn", merged(drawn, "B3:D3")), ("table", merged(table, "A2:A3"))]),
    );
    let spanning = |sheet: &str, text: &str, span: &str| {
        let cell = |text| format!("><text:p>{text}");
        ods_rows(sheet).replace(&cell("@"), &format!(" table:number-{span}{}", cell(text)))
    };
    let wall = spanning(&drawn.replace("#,#,,,#", "#,@,,,#"), "#", r#"columns-spanned="3""#);
    let world = spanning(&table.replace("ice", "@"), "ice", r#"rows-spanned="2""#);
    sandbox.write("a.ods", ods(&[("drawn", wall), ("table", world)]));
    for file in ["a.xlsx", "a.ods"] {
        assert_eq!(sandbox.run(&format!("solve {file} --name drawn")).ok(), "-1\n");
        assert_eq!(
            sandbox.run(&format!("select {file} --where world=ice")).ok().matches('R').count(),
            2
        );
    }
}

#[test]
fn a_workbook_with_no_board_in_view_or_with_damage_is_an_error() {
    let sandbox = Sandbox::new();
    let file = xlsx(&[("notes", xlsx_rows("To do")), ("old", xlsx_rows("R.O/..."))]);
    sandbox.write("b.txt", "R.O/...");
    sandbox.write("a.xlsx", &file);
    sandbox.run("solve b.txt a.xlsx").fails(1, "a.xlsx#notes: holds no board");
    sandbox.write("a.xlsx", &file[..file.len() / 2]);
    sandbox.run("solve a.xlsx").fails(1, "cannot be read as a workbook");
}

#[test]
fn a_small_file_that_stands_for_a_huge_one_is_refused() {
    let far = r#"<row r="1"><c r="A1"><v>1</v></c></row><row r="1000000"><c r="XFD1000000"><v>1</v></c></row>"#;
    let repeated = |rows: u32, text: &str| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell table:number-columns-repeated="9000" office:value-type="string"><text:p>{text}</text:p></table:table-cell></table:table-row>"#
        )
    };
    let files = [
        ("a.xlsx", xlsx(&[("far", far.into())]), "4,000,000 cells"),
        ("b.xlsx", xlsx(&[("packed", " ".repeat(129 << 20))]), "128 MiB"),
        ("c.ods", ods(&[("repeated", repeated(9000, "#"))]), "4,000,000 cells"),
        ("d.ods", ods(&[("spaced", repeated(100, r#"<text:s text:c="30000"/>"#))]), "128 MiB"),
    ];
    let sandbox = Sandbox::new();
    for (name, bytes, limit) in files {
        sandbox.write(name, bytes);
        sandbox.run(&format!("solve {name}")).fails(1, limit);
    }
}
