//! Any file comes back as it is, and any change to its levels is made or refused.
#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

fn ask(request: &Value) -> Value {
    serde_json::from_str(&tiltgraph::answer_page(request.to_string().as_bytes()).0).unwrap()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = json!({"base64": BASE64_STANDARD.encode(bytes)});
    let mut file = ask(&json!({"open": {"name": "fuzz", "source": source}}));
    let Some(levels) = file["levels"].as_array().cloned() else { return };
    file["maxStates"] = 100.into();
    assert_eq!(ask(&json!({"save": file}))["base64"], file["source"]["base64"]);

    let with = |key: &str, value: Value| {
        let mut levels = levels.clone();
        levels.iter_mut().for_each(|level| level[key] = value.clone());
        levels
    };
    let mirrored = levels.iter().cloned().map(|mut level| {
        let rows = level["grid"].as_str().unwrap().split('/');
        let rows = Vec::from_iter(rows.map(|row| String::from_iter(row.chars().rev())));
        level["grid"] = rows.join("/").into();
        level
    });
    for changed in [
        mirrored.collect(),
        levels.iter().rev().cloned().collect(),
        levels.iter().skip(1).cloned().collect(),
        [&levels[..], &levels[..]].concat(),
        with("grid", "R.#/..O/+/S.#/...".into()),
        with("grid", "RO".into()),
        with("name", "".into()),
        with("name", "é, \"new\"".into()),
        with("own", json!([["par", "\"4\""]])),
    ] {
        file["levels"] = changed.into();
        ask(&json!({"save": file}));
    }
});
