//! An answer to a board as people and language models write it.
//!
//! A reply may mark its answer, as `<answer>RD</answer>` does. That part, or else the whole reply,
//! must hold tilts and nothing more. So no letter is ever picked out of prose.

mod marks;

use crate::puzzle::Tilt;
use crate::wording::excerpt;

/// How Python and pandas print a missing value.
const MISSING: [&str; 3] = ["None", "nan", "<NA>"];
const NO_SOLUTION: [&str; 6] = ["-1", "-1.0", "−1", "unsolvable", "impossible", "no solution"];
/// In the order of [`Tilt::ALL`].
const WORDS: [&str; 4] = ["down", "left", "right", "up"];
const ARROWS: [&str; 4] = ["↓⬇⇩⇓🔽", "←⬅⇦⇐◀", "→➡⇨⇒▶⮕", "↑⬆⇧⇑🔼"];
/// What stands around and between tilts. `/`, `|` and `?` are not here, since they offer a choice.
const PUNCTUATION: &str = ",，、;.!*_`'\"“”‘’()[]{}$\\-–—=>•\u{fe0f}";

#[derive(Debug, PartialEq)]
pub enum Reply {
    Tilts(Vec<Tilt>),
    /// It says that the board has no solution.
    Unsolvable,
}

impl Reply {
    /// The error says why `text` is no answer.
    pub fn read(text: &str) -> Result<Self, String> {
        if MISSING.contains(&text) {
            return Err("there is no answer".into());
        }
        if text.chars().all(|c| c.is_whitespace() || c == ',') {
            return Ok(Self::Tilts(Vec::new()));
        }
        let answer = without_latex(&marks::answer_in(text));
        let bare = answer.trim_matches(|c| c != '-' && is_punctuation(c));
        if NO_SOLUTION.iter().any(|claim| claim.eq_ignore_ascii_case(bare)) {
            return Ok(Self::Unsolvable);
        }
        if answer.contains("..") {
            return Err("it trails off".into());
        }
        tilts_of(&tokens(&answer)?).map(Self::Tilts)
    }
}

fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || PUNCTUATION.contains(c)
}

fn is_link(word: &str) -> bool {
    ["and", "then"].iter().any(|link| link.eq_ignore_ascii_case(word))
}

fn tilt_named(word: &str) -> Option<Tilt> {
    WORDS.iter().position(|name| name.eq_ignore_ascii_case(word)).map(|place| Tilt::ALL[place])
}

/// `\text{R}\downarrow` becomes ` {R}↓`. Any other command gets a `<` in front, which no answer
/// may hold, so that `\left` is not taken for a tilt.
fn without_latex(text: &str) -> String {
    let mut parts = text.split('\\');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let meaning = match &part[..part.len() - rest.len()] {
            "downarrow" => "↓",
            "leftarrow" => "←",
            "rightarrow" | "to" => "→",
            "uparrow" => "↑",
            "" | "text" | "textbf" | "texttt" | "mathrm" | "mathbf" | "mathtt" | "quad" => " ",
            _ => {
                plain.extend(["<", part]);
                continue;
            }
        };
        plain.extend([meaning, rest]);
    }
    plain
}

#[derive(PartialEq)]
enum Token {
    Letters(Vec<Tilt>),
    Word(Tilt),
    Arrow(Tilt),
    Number(usize),
}

fn tokens(text: &str) -> Result<Vec<Token>, String> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start_matches(is_punctuation);
    while let Some(first) = rest.chars().next() {
        let word_end = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        let (word, after) = rest.split_at(word_end.max(first.len_utf8()));
        rest = after.trim_start_matches(is_punctuation);
        if !is_link(word) || rest.is_empty() {
            tokens.push(token(word).ok_or_else(|| format!("{} is no tilt", excerpt(word)))?);
        }
    }
    Ok(tokens)
}

fn token(word: &str) -> Option<Token> {
    let arrow = ARROWS.iter().position(|arrows| arrows.contains(word));
    // "Dull" has only our letters, but is written as a word is.
    let is_capitalized = word.len() > 2
        && word.bytes().enumerate().all(|(at, letter)| letter.is_ascii_uppercase() == (at == 0));
    (arrow.map(|place| Token::Arrow(Tilt::ALL[place])))
        .or_else(|| tilt_named(word).map(Token::Word))
        .or_else(|| word.parse().ok().map(Token::Number))
        .or_else(|| Tilt::parse_all(word).ok().filter(|_| !is_capitalized).map(Token::Letters))
}

/// The tilts in a plain sequence, in `R → D`, in `1. right 2. down`, or in `2 RD` as `solve` prints it.
fn tilts_of(tokens: &[Token]) -> Result<Vec<Tilt>, String> {
    let every_other = |first: usize| tokens.iter().skip(first).step_by(2);
    let is_numbered = tokens.len().is_multiple_of(2)
        && every_other(0).zip(1..).all(|(token, step)| *token == Token::Number(step));
    let is_chain = tokens.len() % 2 == 1
        && every_other(1).all(|token| *token == Token::Arrow(Tilt::Right))
        && every_other(0).all(|token| matches!(token, Token::Letters(_) | Token::Word(_)));
    let (count, steps) = match tokens {
        _ if is_numbered => (None, Vec::from_iter(every_other(1))),
        _ if is_chain => (None, every_other(0).collect()),
        [Token::Number(count), steps @ ..] => (Some(*count), steps.iter().collect()),
        _ => (None, tokens.iter().collect()),
    };
    let mut tilts = Vec::new();
    for &step in &steps {
        match step {
            Token::Number(number) => return Err(format!("the number {number} is no tilt")),
            _ if std::mem::discriminant(step) != std::mem::discriminant(steps[0]) => {
                return Err("it mixes letters, words or arrows".into());
            }
            Token::Letters(letters) => tilts.extend(letters),
            Token::Word(tilt) | Token::Arrow(tilt) => tilts.push(*tilt),
        }
    }
    match count {
        _ if tilts.is_empty() => Err("it has no tilts".into()),
        Some(count) if count != tilts.len() => {
            Err(format!("it starts with {count}, which is not the number of its tilts"))
        }
        _ => Ok(tilts),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_form_gives_the_same_tilts() {
        for text in [
            "RDLD",
            "r, d, l, d",
            "R D L D\r\n",
            "**RDLD**",
            "`RDLD`.",
            "```text\nRDLD\n```",
            "```RDLD```",
            "Right, down, then left and DOWN.",
            "→↓←↓",
            "➡️ ⬇️ ⬅️ ⬇️",
            "R → D → L → D",
            "right -> down -> left -> down",
            "['right', 'down', 'left', 'down']",
            "1. Right\n2. Down\n\n3) Left\n4. Down",
            "- R\n- D\n- L\n- D",
            "4\nRDLD",
            "Not UL. <answer>RD</answer> No: <ANSWER> RDLD </ANSWER> is in <answer> tags.",
            "Up loses, so <answer>R, D, L, D",
            r"So it is $\boxed{\text{RDLD}}$ and not U.",
            r"<answer>\boxed{R \to D \to L \to D}</answer>",
            r"\boxed{\rightarrow\,\downarrow\leftarrow\downarrow}",
            "<think>Perhaps <answer>U</answer>.</think>\nRDLD",
            "Step 1: think.\n\n**Final answer:** R D L D",
            r#"{"Answer": ["R", "D", "L", "D"], "why": "Up: no"}"#,
            "## Final answer\nRD\nLD",
            "✅ Answer: RDLD\nThis is why: it is short.",
            "<answer>\nAnswer: RDLD\n</answer>",
            "<answer>RDLD</answer> is within <answer></answer> tags.",
            r"<answer>LD</answer> No, \boxed{RDLD}",
            "\\boxed{LD} fails.\nAnswer: RDLD",
        ] {
            assert_eq!(
                Reply::read(text),
                Ok(Reply::Tilts(Tilt::parse_all("RDLD").unwrap())),
                "{text}"
            );
        }
    }

    #[test]
    fn what_could_mean_several_things_is_not_read() {
        for text in [
            "None",
            "I would roll red down",
            "The answer is RDLD",
            "Dull.",
            "R2 D",
            "R 2 D",
            "right 3",
            "3 RD",
            "4",
            "RD or LD",
            "R/L",
            "R ↓ L",
            "R <- D",
            "R, down",
            "It is not unsolvable",
            "<answer></answer>",
            "Put it between <answer> and </answer>.",
            "<think>Perhaps <answer>RDLD</answer>, or",
            r"\boxed{RDLD",
            r"\left( R \right)",
            "<thinking>Perhaps <answer>RDLD</answer>, or",
            "<answer>LD</answer> No. <answer>Let me see",
            "<answer>R, D, ...</answer>",
            "Answer: R, D,\nL (blue stops red), D",
            "Answer:\nR\nNow D",
            "Right, then.",
        ] {
            assert!(Reply::read(text).is_err(), "{text}: {:?}", Reply::read(text));
        }
    }

    #[test]
    fn arrows_alone_and_a_word_alone_are_tilts() {
        for (text, tilts) in [("↓ → ←", "DRL"), ("Right.", "R"), ("left", "L")] {
            assert_eq!(
                Reply::read(text),
                Ok(Reply::Tilts(Tilt::parse_all(tilts).unwrap())),
                "{text}"
            );
        }
    }

    #[test]
    fn a_board_can_be_called_unsolvable() {
        for text in
            ["-1", "-1.0", "**Unsolvable.**", "<answer>-1</answer>", r"\boxed{-1}", "Answer: -1"]
        {
            assert_eq!(Reply::read(text), Ok(Reply::Unsolvable), "{text}");
        }
    }
}
