//! Which part of a reply is its answer.

use super::{is_link, is_punctuation, token};

const LABELS: [&str; 2] = ["answer", "final answer"];

/// Where a mark stands, and what it marks.
type Marked<'a> = (usize, &'a str);

/// What the last mark in `reply` marks, or else all but its thinking.
pub fn answer_in(reply: &str) -> String {
    let text = without_fences(without_thinking(reply));
    in_json(&text).unwrap_or_else(|| {
        let marks = [in_tags(&text), in_box(&text), after_label(&text)];
        marks.into_iter().flatten().max().map_or(&text[..], |(_, marked)| marked).into()
    })
}

/// Thinking that never ends was cut off, and is dropped too.
fn without_thinking(reply: &str) -> &str {
    [("<think>", "</think>"), ("<thinking>", "</thinking>")].iter().fold(reply, |text, tags| {
        let text = text.rsplit_once(tags.1).map_or(text, |(_, after)| after);
        text.split_once(tags.0).map_or(text, |(before, _)| before)
    })
}

/// `text` without the lines that open and close a block of code in Markdown.
fn without_fences(text: &str) -> String {
    let is_fence = |line: &str| {
        line.trim().strip_prefix("```").is_some_and(|rest| rest.chars().all(char::is_alphabetic))
    };
    Vec::from_iter(text.lines().filter(|line| !is_fence(line))).join("\n")
}

fn in_json(text: &str) -> Option<String> {
    let object: serde_json::Map<_, _> = serde_json::from_str(text).ok()?;
    let (_, answer) = object.iter().find(|(key, _)| key.eq_ignore_ascii_case("answer"))?;
    Some(answer.as_str().map_or_else(|| answer.to_string(), String::from))
}

/// The closing tag may be missing, since it is often the sequence at which a model is stopped.
fn in_tags(text: &str) -> Option<Marked<'_>> {
    let lower = text.to_ascii_lowercase();
    // As in "it is in <answer> tags".
    let is_mention = |start: usize| {
        let after = lower[start..].trim_start_matches("</answer>");
        after.trim_start_matches(is_punctuation).starts_with("tag")
    };
    let mut starts = lower.rmatch_indices("<answer>").map(|(at, tag)| at + tag.len());
    let start = starts.find(|&start| !is_mention(start))?;
    Some((start, before_closing_tag(&text[start..])))
}

fn before_closing_tag(text: &str) -> &str {
    &text[..text.to_ascii_lowercase().find("</answer>").unwrap_or(text.len())]
}

/// A box that is never closed was cut off, and marks nothing.
fn in_box(text: &str) -> Option<Marked<'_>> {
    let inside = text.rsplit_once("\\boxed{")?.1;
    let mut open_braces = 1;
    let end = inside.find(|c| {
        open_braces += i64::from(c == '{') - i64::from(c == '}');
        open_braces == 0
    });
    Some((text.len() - inside.len(), &inside[..end.unwrap_or(0)]))
}

/// What follows `**Answer:**` at the start of a line, or a heading `## Answer`. An answer on the
/// label's own line ends there, unless the next line starts as if it went on.
fn after_label(text: &str) -> Option<Marked<'_>> {
    let mut line_start = text.len();
    let start = text.split_inclusive('\n').rev().find_map(|line| {
        line_start -= line.len();
        let label = line.split_inclusive(':').next()?;
        let words = label.trim_matches(|c: char| !c.is_alphanumeric() && c != '<');
        LABELS.iter().any(|it| it.eq_ignore_ascii_case(words)).then_some(line_start + label.len())
    })?;
    let rest = before_closing_tag(&text[start..]);
    let (line, below) = rest.split_once('\n').unwrap_or((rest, ""));
    let next_word = below.split(is_punctuation).find(|word| !word.is_empty()).unwrap_or_default();
    let is_prose_next = next_word.starts_with(char::is_alphabetic)
        && token(next_word).is_none()
        && !is_link(next_word);
    let is_on_the_line = text[..start].ends_with(':') && !line.chars().all(is_punctuation);
    Some((start, if is_on_the_line && is_prose_next { line } else { rest }))
}
