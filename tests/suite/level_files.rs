//! A whole file through the editor's engine and back.

use serde_json::{Value, json};

use crate::helpers::Sandbox;

fn ask(request: &Value) -> Value {
    serde_json::from_str(&tiltgraph::answer_page(request.to_string().as_bytes()).0).unwrap()
}

fn open(name: &str, text: &str) -> Value {
    ask(&json!({"open": {"name": name, "text": text}}))
}

fn save(file: &Value) -> Value {
    ask(&json!({"save": {"form": file["form"], "levels": file["levels"], "maxStates": 1000}}))
}

/// The file that `tiltgraph edit` puts in its page.
fn embedded(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("edit {arguments} -o editor.html --force"));
    let page = sandbox.read("editor.html");
    let data = page.split("id=\"data\"").nth(1).unwrap().split_once('>').unwrap().1;
    serde_json::from_str::<Value>(data.split("</script>").next().unwrap()).unwrap()["file"].take()
}

#[test]
fn a_file_that_is_not_changed_comes_back_as_it_was() {
    for (name, text) in [
        ("a.txt", "; one\n2 3\nR.O\n..B\n\n2 2\nR.\n..\n+\n..\n.r\n\n; no hole yet\n1 2\nR.\n"),
        ("a.csv", "id,world,name,grid,source\n007,\"ice, thin\",a,R.O/..B,me\n-8,'=1,,R../...,\n"),
        ("a.csv", "My levels\r\nGrid;Note;;Note\r\nRO/..;a;b;c\r\n"),
        ("a.csv", "\u{feff}name\tgrid\nné\tRO/..\n"),
        (
            "a.jsonl",
            "{\"name\": \"a\", \"grid\": \"R.O/..B\", \"tags\": [\"x\",1]}\n{\"grid\": \"R./..\"}\n",
        ),
        (
            "a.json",
            "[\n  {\"Name\": \"a\", \"Grid\": [\"R.\",\"..\"], \"tiles\": [\"..\",\".r\"], \"par\": 2}\n]\n",
        ),
        (
            "a.json",
            "{\n  \"levels\": [\n  {\"grid\": [[\"R\",\"O\"]]}\n],\n  \"title\": \"mine\"\n}\n",
        ),
    ] {
        let file = open(name, text.trim_start_matches('\u{feff}'));
        assert_eq!((&file["unread"], &file["notes"]), (&json!([]), &json!([])), "{text}");
        assert_eq!(save(&file)["text"], text);
    }
}

#[test]
fn what_a_download_would_lack_is_said() {
    let file = open("a.txt", "My levels\n1 3\nR.O\n1 3\nR?O\n");
    assert!(
        file["notes"][0].as_str().unwrap().contains("other text") && file["unread"][0]["line"] == 5,
        "{file}"
    );
    let worlds = open("a.json", "{\"a\": [{\"grid\": \"RO\"}],\n\"b\": [{\"grid\": \"OR\"}]}");
    assert!(worlds["notes"][0].as_str().unwrap().contains("in one list"), "{worlds}");
    assert_eq!(save(&worlds)["text"], "[\n  {\"grid\": \"RO\"},\n  {\"grid\": \"OR\"}\n]\n");
    assert!(
        open("a.txt", &"1 2\nRO\n".repeat(2001))["error"]
            .as_str()
            .unwrap()
            .contains("2,000 boards")
    );
}

#[test]
fn computed_columns_are_renewed_and_a_name_gets_its_column() {
    let mut file = open("a.csv", "grid,Moves\nRO/..,99\nR./..,99\n");
    file["levels"][0]["grid"] = "R./.O".into();
    file["levels"][1]["name"] = "=draft".into();
    assert_eq!(save(&file)["text"], "grid,Moves,name\nR./.O,2,\nR./..,,'=draft\n");
}

#[test]
fn a_games_own_symbols_are_written_back() {
    let (sandbox, text) = (Sandbox::new(), "; a\n2 3\no_O\n@_#\n");
    sandbox.write("game.txt", text);
    let mut file = embedded(&sandbox, "game.txt --symbols _=.,o=R,O=red-target,@=B+sticky");
    assert_eq!((&file["name"], &save(&file)["text"]), (&json!("game.txt"), &json!(text)));
    file["levels"][0]["grid"] = "R../+/.Xr".into();
    let saved = save(&file);
    assert!(saved["note"].is_string() && saved["text"] == "; a\n1 3\nR..\n+\n.Xr\n", "{saved}");
}

#[test]
fn edit_opens_every_board_unless_one_is_picked() {
    let sandbox = Sandbox::with_data();
    let count = |arguments: &str| embedded(&sandbox, arguments)["levels"].as_array().unwrap().len();
    assert_eq!(
        [
            count("data/lessons.txt"),
            count("data/lessons.txt --board 2"),
            count("data/lessons.txt data/lessons.txt")
        ],
        [15, 1, 30]
    );
}
