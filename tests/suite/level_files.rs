//! A whole file through the editor's engine and back.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::helpers::{Sandbox, project};

fn ask(request: &Value) -> Value {
    serde_json::from_str(&tiltgraph::answer_page(request.to_string().as_bytes()).0).unwrap()
}

pub fn open(name: &str, text: &str) -> Value {
    ask(&json!({"open": {"name": name, "source": {"base64": BASE64_STANDARD.encode(text)}}}))
}

fn downloaded(reply: &Value) -> Result<String, String> {
    let bytes = reply["base64"].as_str().ok_or_else(|| reply["error"].as_str().unwrap())?;
    Ok(String::from_utf8(BASE64_STANDARD.decode(bytes).unwrap()).unwrap())
}

pub fn save(file: &Value) -> Result<String, String> {
    let mut request = file.clone();
    request["maxStates"] = 1000.into();
    downloaded(&ask(&json!({"save": request})))
}

/// The file after a `change` to its list of levels.
fn changed(name: &str, text: &str, change: impl Fn(&mut Vec<Value>)) -> Result<String, String> {
    let mut file = open(name, text);
    change(file["levels"].as_array_mut().unwrap());
    save(&file)
}

fn redrawn(name: &str, text: &str, grid: &str) -> Result<String, String> {
    changed(name, text, |levels| levels[0]["grid"] = grid.into())
}

/// The file that `tiltgraph edit` puts in its page.
fn embedded(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("edit {arguments} -o editor.html --force"));
    let page = sandbox.read("editor.html");
    let data = page.split("id=\"data\"").nth(1).unwrap().split_once('>').unwrap().1;
    serde_json::from_str::<Value>(data.split("</script>").next().unwrap()).unwrap()["file"].take()
}

#[test]
fn a_grid_of_another_size_is_written_in_the_style_of_the_old() {
    for (name, old, new) in [
        ("a.txt", "; a\r\n2 2\r\nr.\r\n.0\r\n", "; a\r\n3 3\r\nr..\r\n.#.\r\n..0\r\n"),
        ("a.txt", "2x2\nR .\n. O", "3x3\nR . .\n. # .\n. . O"),
        ("a.csv", "grid,x\nRO/,1\n", "grid,x\nR../.#./..O/,1\n"),
        ("a.csv", "grid,Width,height\nR..O,2,2\n", "grid,Width,height\nR...#...O,3,3\n"),
        ("a.json", r#"[{"grid": ["RO"]}]"#, r#"[{"grid": ["R..", ".#.", "..O"]}]"#),
        (
            "a.json",
            "[{\"grid\": [[\"R\",\".\"], // top\n [\".\",\".\"],\n [\".\",\".\"],\n [\".\",\"O\"]]}]",
            "[{\"grid\": [[\"R\",\".\",\".\"], // top\n [\".\",\"#\",\".\"],\n [\".\",\".\",\"O\"]]}]",
        ),
    ] {
        assert_eq!(redrawn(name, old, "R../.#./..O").as_deref(), Ok(new));
    }
    assert_eq!(redrawn("a.csv", "grid,x\nR./.O,..\n", "RO").unwrap(), "grid,x\nRO/,..\n");
    let refusal = redrawn("a.py", "solve(['R.', '.O'])", "R../.#./..O").unwrap_err();
    assert!(refusal.contains("to change its size"), "{refusal}");
}

#[test]
fn tiles_go_where_the_format_has_them() {
    for (name, old, new) in [
        ("a.txt", "2 2\nR.\n#O\n", "2 2\nR.\n#O\n+\n.S\n#.\n"),
        ("a.txt", "2 2\nR.\n#.\n+\nS.\n.O\n", "2 2\nR.\n#.\n+\n.S\n.O\n"),
        ("a.csv", "grid,id\nR./#O,1\n", "grid,id\nR./#O/+/.S/#.,1\n"),
        ("a.csv", "grid,tiles\nR./#O\n", "grid,tiles\nR./#O,.S/#.\n"),
        (
            "a.jsonl",
            r##"{"grid": ["R.", "#O"], "id": 1}"##,
            r##"{"grid": ["R.", "#O"], "tiles": [".S", "#."], "id": 1}"##,
        ),
    ] {
        assert_eq!(redrawn(name, old, "R./#O/+/.S/#.").as_deref(), Ok(new));
    }
}

#[test]
fn odd_spellings_of_cells_are_edited_too() {
    for (old, grid, new) in [
        ("2 4\nR…\n...O\n", "R.#./...O", "2 4\nR.#.\n...O\n"),
        ("2 3\nG\\#.\n..O\n", ".R./..O", "2 3\n.G.\n..O\n"),
        (
            "#,#,#,#,#\n#,R,,O,#\n#,#,#,#,#\n",
            "#####/#.RO#/#####",
            "#,#,#,#,#\n#,,R,O,#\n#,#,#,#,#\n",
        ),
    ] {
        assert_eq!(redrawn("a.txt", old, grid).as_deref(), Ok(new));
    }
}

#[test]
fn a_row_with_an_empty_or_damaged_grid_stays_and_opens_as_a_draft() {
    let sheet = "name;grid;note\nplanned;;soon\ntypo;R?O/..;\ncut;RO/..;a;b\ngood;\"R.\n.O\";\n";
    let file = open("a.csv", sheet);
    let column = |list: &str, key: &str| {
        Value::from_iter(file[list].as_array().unwrap().iter().map(|it| it[key].clone()))
    };
    assert_eq!(
        column("levels", "grid"),
        json!(["...../...../...../...../.....", "R.O/...", "R./.O"])
    );
    assert_eq!(column("unread", "origin"), json!([0, 1, null]));
    assert_eq!(save(&file).as_deref(), Ok(sheet));
    let mended = changed("a.csv", sheet, |levels| {
        levels[0]["grid"] = "RB/O.".into();
        levels[1]["isRedrawn"] = true.into();
        levels.reverse();
    });
    let wanted =
        "name;grid;note\ngood;\"R.\n.O\";\ntypo;R.O/...;\ncut;RO/..;a;b\nplanned;\"RB\nO.\";soon\n";
    assert_eq!(mended.as_deref(), Ok(wanted));
    assert_eq!(redrawn("a.csv", "name,grid\na,\n", "R./.O").as_deref(), Ok("name,grid\na,R./.O\n"));
    assert_eq!(
        redrawn("a.json", "[{\"grid\": []}]", "R./.O").as_deref(),
        Ok("[{\"grid\": \"R./.O\"}]")
    );
}

#[test]
fn names_and_own_values_are_edited_as_their_file_spells_them() {
    let typed = |name: &str, text: &str, own: Value| {
        changed(name, text, |levels| {
            levels[0]["name"] = "a, \"b\"".into();
            levels[0]["own"] = own.clone();
        })
        .unwrap()
    };
    let own = json!([["Moves", "\"1.10\""], ["gift", "\"+5 coins\""], ["note", "\"=1+1\""]]);
    assert_eq!(
        typed("a.csv", "grid,Moves,gift,note\nRO/..,9\nOR/..,\"1\",+10 coins,\n", own.clone()),
        "grid,Moves,gift,note,name\nRO/..,1.10,+5 coins,'=1+1,\"a, \"\"b\"\"\"\nOR/..,\"1\",+10 coins,,\n"
    );
    assert_eq!(
        typed("a.jsonl", "{\"Name\":\"x\",\"grid\":\"RO\",\"Moves\":9,\"gift\":0}", own),
        r#"{"Name":"a, \"b\"","grid":"RO","Moves":1.10,"gift":"+5 coins","note":"=1+1"}"#
    );
    let pack = "; old\n; hint: left\nRO\n..\n\nOR\n..\n";
    let renamed =
        changed("a.txt", pack, |levels| levels.iter_mut().for_each(|it| it["name"] = "new".into()));
    assert_eq!(renamed.as_deref(), Ok("; new\n; hint: left\nRO\n..\n\n; new\nOR\n..\n"));
    let in_languages = r#"{"name": {"en": "a"}, "grid": "RO"}"#;
    let refusal = changed("a.json", in_languages, |levels| levels[0]["name"] = "b".into());
    assert!(refusal.unwrap_err().contains("`name` is in use"));
}

#[test]
fn only_columns_that_we_wrote_are_renewed_and_only_for_a_level_that_changes() {
    assert_eq!(
        redrawn("a.csv", "grid,moves\nRO/..,99\n", "R./.O").unwrap(),
        "grid,moves\nR./.O,99\n"
    );
    let sandbox = Sandbox::new();
    for format in ["csv", "jsonl"] {
        let pack = |first: &str| {
            let boards = format!("name,grid,id\na,{first},7\nb,OR/..,8\n");
            let written = sandbox.feed(&format!("select --format {format}"), &boards).ok();
            // The second level has a stale figure.
            written.replace("\"L\"", "\"U\"").replace(",L,", ",U,")
        };
        let renewed = redrawn("a", &pack("RO/.."), "R../.#./..O/+/.S./.#./...");
        // A renewed figure has all its decimals.
        let fresh = pack("R../.#./..O/+/.S./.#./...").replace("2.0,", "2.000,");
        assert_eq!(renewed.unwrap(), fresh.replace(":0.0,\"id\":\"7", ":0.000,\"id\":\"7"));
    }
}

#[test]
fn levels_that_their_file_cannot_take_are_refused_with_the_cause_and_fit_a_new_one() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "; a\n2 3\no_O\n@_#\n");
    let mut file = embedded(&sandbox, "game.txt --symbols _=.,o=R,O=red-target,@=B+sticky");
    file["levels"][0]["grid"] = ".R./B.#/+/..r/S.#".into();
    assert_eq!(save(&file).as_deref(), Ok("; a\n2 3\n_oO\n@_#\n"));
    file["levels"][0]["grid"] = "R../+/.Xr".into();
    assert!(save(&file).unwrap_err().contains("`a`: it needs a symbol for `pit`"));
    let fresh = ask(&json!({"saveAsNew": {"levels": file["levels"]}}));
    assert_eq!(downloaded(&fresh).as_deref(), Ok("; a\n1 3\nR..\n+\n.Xr\n"));

    let worlds = r#"{"a": [{"grid": "RO"}], "b": [{"grid": "OR"}]}"#;
    assert!(changed("a.json", worlds, |it| it.reverse()).unwrap_err().contains("several lists"));
    let three_sides = redrawn("a.txt", "####\n#RO.\n#...\n##.#\n", "####/#RO./#.../####");
    assert!(three_sides.unwrap_err().contains("would not be read back"));
    let many = open("a.txt", &"1 2\nRO\n".repeat(2001));
    assert!(many["error"].as_str().unwrap().contains("2,000 boards"));
}

#[test]
fn work_of_release_0_3_is_written_in_the_form_that_it_describes() {
    let written = |name: &Value, form: &Value, levels: &Value| {
        let mut file = ask(&json!({"upgrade": {"name": name, "form": form, "levels": levels}}));
        file["levels"] = levels.clone();
        save(&file).unwrap()
    };
    let stored =
        |name: &str| std::fs::read_to_string(project("tests/stored/0.3").join(name)).unwrap();
    let file = &serde_json::from_str::<Value>(&stored("editor-work.json")).unwrap()["file"];
    assert_eq!(
        written(&file["name"], &file["form"], &file["levels"]),
        stored("editor-download.csv")
    );

    let levels = json!([
        {"name": "a", "grid": "R./#O", "own": [["par", "2"]]},
        {"name": "", "grid": "R./..", "own": []},
    ]);
    let json = |document: Value, spelling: &str| json!({"json": {"document": document, "grid_key": "Data", "name_key": null, "spelling": spelling}});
    for (form, wanted) in [
        (
            json!({"format": json(json!({"before": "{\"all\": ", "after": "}"}), "numbers"),
                "symbols": "0=.,1=#,2=R,3=O", "grid_field": "data"}),
            "{\"all\": [\n  {\"Data\": [[2,0],[1,3]], \"par\": 2, \"name\": \"a\"},\n  {\"Data\": [[2,0],[0,0]]}\n]}\n",
        ),
        (
            json!({"format": json(Value::Null, "one_string"), "grid_field": "data", "has_crlf": true}),
            "{\"Data\": \"R./#O\", \"par\": 2, \"name\": \"a\"}\r\n{\"Data\": \"R./..\"}\r\n",
        ),
        (json!({"format": "text", "symbols": "@=#,_=."}), "; a\n2 2\nR_\n@O\n\n2 2\nR_\n__\n"),
    ] {
        assert_eq!(written(&json!("levels"), &form, &levels), wanted);
    }
}

#[test]
fn edit_opens_every_board_unless_one_is_picked() {
    let sandbox = Sandbox::with_data();
    let count = |arguments: &str| embedded(&sandbox, arguments)["levels"].as_array().unwrap().len();
    assert_eq!(count("data/lessons.txt"), 15);
    assert_eq!(count("data/lessons.txt --board 2"), 1);
    assert_eq!(count("data/lessons.txt data/lessons.txt"), 30);
}
