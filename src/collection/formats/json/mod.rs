//! The levels in JSON and JSON Lines: every object with a `grid`, at any depth.

mod tree;

use std::borrow::Cow;
use std::num::NonZeroUsize;

use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;

pub use self::tree::{Bracket, scanner};
use self::tree::{MAX_DEPTH, Member, Node, Parser, Value};
use crate::collection::OwnValue;
use crate::collection::cells::Span;
use crate::collection::cells::value::{Rows, Unescaped};
use crate::collection::dialect::{Dialect, is_title};
use crate::collection::level::{Closure, Field, Flaw, Grid, Level, Name, Own, Role, Sink};
use crate::collection::titles::Titles;
use crate::puzzle::Board;
use crate::wording::excerpt;

/// The keys that only a notebook has.
pub const NOTEBOOK_KEYS: [&str; 2] = ["cell_type", "nbformat"];
/// The keys of a notebook's texts. An output's other types, such as `text/html`, show the same again.
const NOTEBOOK_TEXTS: [&str; 4] = ["source", "text", "text/plain", "input"];

/// Gives `sink` the levels of a document up to any fault. The text starts inside the `open` brackets.
pub fn parse(
    text: &str,
    open: &[Bracket],
    goes_on: bool,
    dialect: &Dialect,
    sink: Sink,
) -> Result<(), Flaw> {
    let mut take = |members: &[Member], span| Object { text, members, dialect }.give(span, sink);
    Parser::new(text, without_fence(text), goes_on, &mut take).read_all(open)
}

/// Gives `sink` the levels on each line. A broken line costs only itself.
pub fn parse_lines(text: &str, dialect: &Dialect, sink: Sink) {
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let start = end + line.len() - line.trim_start_matches('\u{feff}').len();
        let span = start..start.max(end + line.trim_end_matches(['\r', '\n', '\u{1a}']).len());
        end += line.len();
        if is_fence(line) {
            continue;
        }
        let mut take =
            |members: &[Member], span| Object { text, members, dialect }.give(span, sink);
        if let Err(flaw) = Parser::new(text, span.clone(), false, &mut take).read_all(&[]) {
            sink(Level::new(span, Closure::Record, Grid::Flawed(flaw)));
        }
    }
}

/// Gives `each` the source of each cell of a notebook and each plain output, in the file's order.
pub fn notebook_texts(text: &str, each: impl FnMut(Unescaped)) -> Result<(), Flaw> {
    let mut texts = Vec::new();
    let mut take = |members: &[Member], _| {
        for member in members.iter().filter(|member| NOTEBOOK_TEXTS.contains(&&*member.key)) {
            texts.push((member.start, unescaped(member.node.items(), text)));
        }
        true
    };
    let outcome = Parser::new(text, 0..text.len(), false, &mut take).read_all(&[]);
    texts.sort_by_key(|(start, _)| *start);
    texts.into_iter().map(|(_, text)| text).for_each(each);
    outcome
}

/// Whether it opens or closes a block of code in Markdown, as around JSON from a chat.
fn is_fence(line: &str) -> bool {
    line.starts_with("```")
}

/// `text` without a fence on its first and its last line.
pub fn without_fence(text: &str) -> Span {
    let trimmed = text.trim_start();
    let fence = trimmed.split('\n').next().filter(|line| is_fence(line)).map_or(0, str::len);
    let start = text.len() - trimmed.len() + fence;
    let end = text.trim_end_matches(|c: char| c.is_whitespace() || "`\u{1a}".contains(c)).len();
    start..end.max(start)
}

/// Whether the first thing in `text` but comments and `[` is a `{`. `None` if it has no such thing yet.
pub fn starts_with_object(text: &str) -> Option<bool> {
    let mut tokens = scanner(text);
    loop {
        match tokens.scan() {
            Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_) | Token::OpenBracket)) => {}
            Ok(token) => return token.map(|token| token == Token::OpenBrace),
            Err(error) if matches!(error.kind(), ParseErrorKind::UnterminatedCommentBlock) => {
                return None;
            }
            Err(_) => return Some(false),
        }
    }
}

/// The keys in double quotes, up to where `text` ends or stops being made of JSON's tokens.
pub fn keys(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let mut tokens = scanner(text);
    let mut last_string = None;
    std::iter::from_fn(move || {
        loop {
            match (tokens.scan().ok()??, last_string.take()) {
                (Token::Colon, Some(key)) => return Some(key),
                (Token::String(key), _) if text[tokens.token_start()..].starts_with('"') => {
                    last_string = Some(key);
                }
                _ => {}
            }
        }
    })
}

/// Whether `text` is JSON with nothing missing.
pub fn is_whole(text: &str) -> bool {
    Parser::new(text, 0..text.len(), false, &mut |_, _| true).read_all(&[]).is_ok()
}

/// Where the last level of `text` ends that is inside no other, and the brackets that are open there.
pub fn last_end(text: &str, open: &[Bracket], dialect: &Dialect) -> Option<(usize, Vec<Bracket>)> {
    /// A token that is cut off by the end of the text fails within so many bytes of that.
    const MAX_CUT_OFF: usize = 16;
    let start = without_fence(text).start;
    let mut tokens = scanner(&text[start..]);
    let mut open = open.to_vec();
    // How many brackets are open inside the outermost level.
    let mut level_depth = None;
    let mut is_after_field = false;
    let mut last = None;
    while open.len() <= MAX_DEPTH {
        let token = match tokens.scan() {
            Ok(Some(token)) => token,
            Err(error) if start + error.range().end + MAX_CUT_OFF < text.len() => break,
            Ok(None) | Err(_) => return last,
        };
        match token {
            Token::OpenBracket => open.push(Bracket::List),
            Token::OpenBrace => open.push(Bracket::Object),
            Token::Colon if is_after_field => level_depth = level_depth.or(Some(open.len())),
            Token::CloseBracket | Token::CloseBrace => {
                let ends_level = level_depth.take_if(|depth| *depth == open.len()).is_some();
                open.pop();
                if ends_level {
                    last = Some((start + tokens.token_end(), open.clone()));
                }
            }
            _ => {}
        }
        is_after_field = is_title(token.as_str(), dialect.field());
    }
    // The text is broken, and the parser will say where.
    Some((text.len(), open))
}

struct Object<'a> {
    text: &'a str,
    members: &'a [Member<'a>],
    dialect: &'a Dialect,
}

impl Object<'_> {
    /// Gives `sink` a level for each grid that it has, and tells whether it has any.
    fn give(&self, span: Span, sink: Sink) -> bool {
        if !self.members.iter().any(|member| self.is_grid(member)) {
            let Some(member) = self.members.iter().find(|it| self.is_misspelt_grid(it)) else {
                return false;
            };
            let [key, field] = [&member.key, self.dialect.field()].map(excerpt);
            let flaw =
                Flaw::new(member.start, format!("it has its rows under {key}, and no {field}"));
            sink(Level::new(span, Closure::Record, Grid::Flawed(flaw)));
            return true;
        }
        let titles = Titles::new(self.members.iter().map(|member| &*member.key).collect());
        let node = |place: usize| &self.members[place].node;
        let width = titles.widths().find_map(|place| scalar(node(place))?.parse().ok());
        let layers = Role::LAYERS.map(|(role, key)| {
            titles.find_shaping(key).filter(|&place| {
                // Tiles may be a game's pictures, but thin walls in any other form would be lost.
                let has_walls = role == Role::ThinWalls && has_objects(node(place));
                !self.is_grid(&self.members[place])
                    && (has_walls || is_layer(node(place), width.is_some()))
            })
        });
        let name = titles.find("name").filter(|&place| may_be_name(node(place)));
        let grids = (0..self.members.len()).filter(|&place| self.is_grid(&self.members[place]));
        let mut read = Vec::from_iter(grids.clone().map(|place| (Some(place), Role::Grid)));
        // With two grids, it is not sure whose the other fields are.
        let has_fields = self.dialect.is_for_editing && read.len() == 1;
        read.push((name, Role::Name));
        read.extend(layers.into_iter().zip(Role::LAYERS.map(|(role, _)| role)));
        let roles = titles.roles(&read);
        for grid in grids.map(|place| &self.members[place]) {
            let cells = self.grid(grid, layers.map(|place| place.map(node)), width);
            sink(Level {
                start: grid.start,
                name: name.map(|place| name_in(node(place))),
                own: self.own(&roles),
                fields: if has_fields { self.fields(&roles) } else { Vec::new() },
                ..Level::new(span.clone(), Closure::Record, cells.unwrap_or_else(Grid::Flawed))
            });
        }
        true
    }

    fn is_grid(&self, member: &Member) -> bool {
        is_title(&member.key, self.dialect.field())
    }

    /// Whether it has rows of cells under a key that is one slip from the right one. Such a level would vanish.
    fn is_misspelt_grid(&self, Member { key, node, .. }: &Member) -> bool {
        let field = self.dialect.field();
        let is_near = key.len().abs_diff(field.len()) <= 4
            && strsim::osa_distance(&key.to_lowercase(), &field.to_lowercase()) == 1;
        let are_cells =
            |rows: Rows| rows.first.len() > 1 && rows.first.iter().all(|row| row.strays() == 0);
        is_near && self.layer(Rows::default(), node, false).is_ok_and(are_cells)
    }

    fn own(&self, roles: &[Role]) -> Vec<Own> {
        let own =
            self.members.iter().zip(roles).filter_map(|(Member { start, node, .. }, role)| {
                let Role::Own(title) = role else { return None };
                let value = match &node.value {
                    Value::String(text) => OwnValue::from_text(text),
                    _ => OwnValue::spelled(&node.to_json()),
                };
                Some(Own { title: title.clone(), value, span: *start..node.span.end })
            });
        own.collect()
    }

    fn fields(&self, roles: &[Role]) -> Vec<Field> {
        let fields = self.members.iter().zip(roles).map(|(member, role)| Field {
            title: (*member.key).into(),
            role: role.clone(),
            start: member.start,
            value: member.node.span.clone(),
        });
        fields.collect()
    }

    fn grid(
        &self,
        grid: &Member,
        layers: [Option<&Node>; 2],
        width: Option<NonZeroUsize>,
    ) -> Result<Grid, Flaw> {
        if self.dialect.takes_shortcut()
            && width.is_none()
            && let Some(board) = plain_board(&grid.node, layers)
        {
            return Ok(Grid::Plain(board));
        }
        let read = |number, node| self.layer(Rows::for_layer(number), node, width.is_some());
        let rows = self.maze(&grid.node).unwrap_or_else(|| read(0, &grid.node))?;
        let further = (1..).zip(layers).filter_map(|(number, node)| Some(read(number, node?)));
        Ok(Grid::of_record(grid.start, rows, further.collect::<Result<Vec<_>, _>>()?, width))
    }

    /// The maze that is drawn in a string, or in a list with a string for each line.
    fn maze(&self, grid: &Node) -> Option<Result<Rows, Flaw>> {
        let lines = grid.items();
        scalar(lines.first()?).filter(|top| top.trim_start().starts_with('+'))?;
        let mut value = Unescaped::default();
        for line in lines {
            add_unescaped(&mut value, line, self.text);
            value.push("\n", line.span.end - 1, |_, _| 0);
        }
        Rows::of_maze(&value, &self.dialect.symbols)
    }

    /// Adds to `rows` a string, a list of rows, a list of lists of cells, or a flat list of cells.
    fn layer(&self, mut rows: Rows, layer: &Node, has_width: bool) -> Result<Rows, Flaw> {
        let symbols = &self.dialect.symbols;
        let value = |node: &Node| unescaped(std::slice::from_ref(node), self.text);
        let items = match &layer.value {
            Value::String(_) => return Ok(rows.with_grid(&value(layer), symbols)),
            Value::List(items) => items,
            _ => return Err(self.flaw(layer, "is neither a string nor a list of rows")),
        };
        for item in items {
            match &item.value {
                Value::String(_) => rows.push_row(&value(item), symbols),
                Value::Scalar(_) if has_width => {
                    rows.push_cells([value(item)].into_iter(), symbols)
                }
                Value::List(cells) if !cells.is_empty() => {
                    rows.push_cells(cells.iter().map(value), symbols)
                }
                _ => {
                    let remedy = "give a string or a list of cells, or a `width` for a flat list";
                    return Err(self.flaw(item, &format!("is not a row: {remedy}")));
                }
            }
        }
        Ok(rows)
    }

    fn flaw(&self, node: &Node, what: &str) -> Flaw {
        Flaw::new(node.span.start, format!("{} {what}", excerpt(&self.text[node.span.clone()])))
    }
}

/// Any other value of `name`, such as an object with one for each language, is an own column.
fn may_be_name(node: &Node) -> bool {
    scalar(node).is_some() && !matches!(node.value, Value::Scalar("true" | "false"))
}

fn name_in(node: &Node) -> Name {
    let text = scalar(node).filter(|_| !matches!(node.value, Value::Scalar("null")));
    Name { text: text.unwrap_or_default().into(), span: node.span.clone() }
}

fn scalar<'a>(node: &'a Node) -> Option<&'a str> {
    match &node.value {
        Value::String(text) => Some(text),
        Value::Scalar(text) => Some(text),
        _ => None,
    }
}

/// Whether the value of a key such as `tiles` is meant as a layer, and is not a count or the like.
fn is_layer(node: &Node, has_width: bool) -> bool {
    match &node.value {
        Value::String(text) => !text.is_empty(),
        Value::List(items) => items.first().is_some_and(|item| match item.value {
            Value::String(_) | Value::List(_) => true,
            Value::Scalar(_) => has_width,
            Value::Object(_) | Value::Taken => false,
        }),
        _ => false,
    }
}

fn has_objects(node: &Node) -> bool {
    node.items().iter().any(|item| matches!(item.value, Value::Object(_)))
}

/// The board in a string or in lists of rows, if it is legal and in our own spelling.
fn plain_board(grid: &Node, layers: [Option<&Node>; 2]) -> Option<Board> {
    fn rows<'a>(layer: &'a Node) -> Option<Vec<&'a str>> {
        let Value::List(rows) = &layer.value else { return None };
        let row = |row: &'a Node| scalar(row).filter(|_| matches!(row.value, Value::String(_)));
        rows.iter().map(row).collect()
    }
    if let (Value::String(text), [None, None]) = (&grid.value, layers) {
        return text.parse().ok();
    } else if let [None, Some(_)] = layers {
        return None;
    }
    let mut all = rows(grid)?;
    for layer in layers.into_iter().flatten() {
        all.push(crate::puzzle::LAYER_MARK);
        all.extend(rows(layer)?);
    }
    Board::from_rows(all.into_iter()).ok()
}

/// The strings among these `nodes` of `text` as one. Any other value stands as it is spelled.
fn unescaped(nodes: &[Node], text: &str) -> Unescaped {
    let mut all = Unescaped::default();
    nodes.iter().for_each(|node| add_unescaped(&mut all, node, text));
    all
}

fn add_unescaped(all: &mut Unescaped, Node { span, value }: &Node, text: &str) {
    match value {
        Value::String(string) if string.len() < span.len() => {
            all.push(string, span.start + 1, |character, at| match &text.as_bytes()[at..] {
                [b'\\', b'u', ..] => "\\u0000".len() * character.len_utf16(),
                [b'\\', ..] => 2,
                _ => character.len_utf8(),
            });
        }
        _ => all.push(&text[span.clone()], span.start, |character, _| character.len_utf8()),
    }
}
