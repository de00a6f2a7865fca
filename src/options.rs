//! Options in messages. Each front end has its own names for them, so the library uses none of those.

/// The options that messages mention, each written like `‹max_states›`.
const MENTIONED: &[&str] = &[
    "board",
    "compact",
    "count",
    "draw_boards",
    "each",
    "encoding",
    "force",
    "grid_field",
    "group_by",
    "in_place",
    "keep",
    "longest",
    "losing_tilts",
    "max_states",
    "merge",
    "moves",
    "name",
    "no_spoilers",
    "only",
    "ramp",
    "results",
    "seconds",
    "shard",
    "size",
    "symbols",
    "take",
    "title",
    "view",
];

/// `message` with the options that it mentions under your program's own names.
///
/// A remedy in an error, a rejection or a note mentions an option as in "overwrite it with ‹force›".
///
/// ```
/// let flag = |option: &str| format!("--{}", option.replace('_', "-"));
/// assert_eq!(tiltgraph::rename_options("try ‹max_states› 20", flag), "try --max-states 20");
/// ```
pub fn rename_options(message: &str, own_name: impl Fn(&str) -> String) -> String {
    let mut parts = message.split('‹');
    let mut renamed = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('›').filter(|(option, _)| MENTIONED.contains(option)) {
            Some((option, rest)) => renamed.extend([&own_name(option), rest]),
            // These marks are a user's own, as in a board's name.
            None => renamed.extend(["‹", part]),
        }
    }
    renamed
}

#[test]
fn messages_mention_only_the_listed_options() {
    let source = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in walkdir::WalkDir::new(source).into_iter().map(|file| file.unwrap().into_path()) {
        if file.extension().is_some_and(|extension| extension == "rs")
            && !file.ends_with("src/options.rs")
        {
            let renamed = rename_options(&std::fs::read_to_string(&file).unwrap(), str::to_owned);
            assert!(!renamed.contains('‹'), "{}", file.display());
        }
    }
}
