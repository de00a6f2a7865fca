//! How judges name tests and answers. Every name here is in lower case.

use std::ffi::OsStr;
use std::path::Path;

const TEST_WORDS: [&str; 5] = ["inputs", "input", "inp", "in", "dat"];
const ANSWER_WORDS: [&str; 9] =
    ["out", "output", "outputs", "ans", "answer", "answers", "sol", "expected", "ok"];
const ANSWER_EXTENSIONS: [&str; 8] =
    ["out", "ans", "a", "sol", "output", "answer", "expected", "ok"];
const PAPER_WORDS: [&str; 2] = ["readme", "statement"];
const PAPER_EXTENSIONS: [&str; 20] = [
    "md", "rst", "tex", "html", "htm", "pdf", "py", "c", "cc", "cpp", "h", "hpp", "java", "kt",
    "js", "rs", "go", "rb", "pas", "sh",
];

pub fn lower(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

pub fn of(path: &Path) -> String {
    lower(path.file_name().unwrap_or_default())
}

fn stem_and_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}

/// Whether it is a test even if it has no answer.
pub fn is_test(name: &str) -> bool {
    stem_and_extension(name).1 == "in"
}

pub fn is_answer(name: &str) -> bool {
    ANSWER_EXTENSIONS.contains(&stem_and_extension(name).1)
}

/// Whether it is a README, a statement or a program. A board in one is only an example.
pub fn is_paper(name: &str) -> bool {
    let (stem, extension) = stem_and_extension(name);
    PAPER_EXTENSIONS.contains(&extension)
        || PAPER_WORDS.contains(&stem) && matches!(extension, "" | "txt")
}

/// `name` with each word for an answer in place of its last word for a test: `t.in.1` gives
/// `t.out.1`, `t.ans.1` and so on. The `in` of `main` is no word, but the `input` of `myinput` is.
pub fn reworded(name: &str) -> Vec<String> {
    let is_letter = |c: char| c.is_alphabetic();
    let places = TEST_WORDS.iter().flat_map(|word| name.match_indices(word));
    let words = places.filter_map(|(start, word)| {
        let before = &name[..start];
        let after = &name[start + word.len()..];
        let stands_alone = !before.ends_with(is_letter) && !after.starts_with(is_letter);
        (stands_alone || word == "input").then_some((before, after))
    });
    let last = words.min_by_key(|(_, after)| after.len());
    last.into_iter()
        .flat_map(|(before, after)| ANSWER_WORDS.map(|word| format!("{before}{word}{after}")))
        .collect()
}

/// What the answer to `test` may be called in the test's own folder, the likeliest group first.
pub fn answers_beside(test: &str) -> [Vec<String>; 2] {
    let stem = bare(test);
    let mut likely = reworded(test);
    likely.extend([stem, test].into_iter().flat_map(with_answer_extensions));
    // `I.1` has `O.1`, but `i.txt` and `o.txt` are two tests of an alphabet.
    let number = test.strip_prefix("i.").filter(|rest| rest.starts_with(char::is_numeric));
    likely.extend(number.map(|number| format!("o.{number}")));
    likely.retain(|name| !is_test(name));
    // `input1.in` has `output1.out`.
    [likely, reworded(stem).iter().flat_map(|stem| with_any_extension(stem)).collect()]
}

/// What the answer to `test` may be called in a folder of answers.
pub fn answers_apart(test: &str) -> Vec<String> {
    let same = with_any_extension(bare(test)).chain([test.to_owned()]);
    answers_beside(test).into_iter().flatten().chain(same).collect()
}

/// Without an extension that tests have. That of `t.1` is part of the name.
fn bare(test: &str) -> &str {
    let (stem, extension) = stem_and_extension(test);
    if extension == "txt" || TEST_WORDS.contains(&extension) { stem } else { test }
}

fn with_answer_extensions(stem: &str) -> impl Iterator<Item = String> {
    ANSWER_EXTENSIONS.iter().map(move |extension| format!("{stem}.{extension}"))
}

fn with_any_extension(stem: &str) -> impl Iterator<Item = String> {
    with_answer_extensions(stem).chain([format!("{stem}.txt"), stem.to_owned()])
}
