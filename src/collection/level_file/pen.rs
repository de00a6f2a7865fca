//! How a file spells each cell: as the level does already, else as the file does, else by the user's list.

use super::LevelFile;
use super::picture::{Picture, Square};
use crate::collection::cells::value::Rows;
use crate::collection::cells::{Content, Row};
use crate::collection::formats::Format;
use crate::puzzle::Tile;

/// Stands for three cells at once, and so cannot be copied for one.
const ELLIPSIS: &str = "…";

/// The first spelling of each content, in each layer. Each has its escapes.
#[derive(Clone, Default)]
struct Spellings<'a>([Vec<(Content, &'a str)>; 3]);

#[derive(Clone)]
pub struct Pen<'a> {
    file: &'a LevelFile,
    in_level: Spellings<'a>,
    in_file: Spellings<'a>,
    /// Whether any level of the file has its tiles in a second layer.
    pub knows_layers: bool,
}

impl<'a> Pen<'a> {
    pub fn of(file: &'a LevelFile) -> Self {
        let mut in_file = Spellings::default();
        let mut knows_layers = file.dialect.symbols.is_empty();
        for rows in file.slots.iter().filter_map(|slot| slot.rows()) {
            in_file.learn(rows, &file.text);
            knows_layers |= rows.second.is_some();
        }
        // Floor may be an empty field only inside a wall, and a board cannot have both `G` and `R`.
        in_file.0[0]
            .retain(|(content, spelling)| !spelling.is_empty() && *content != Content::Green);
        Self { file, in_level: Spellings::default(), in_file, knows_layers }
    }

    /// The pen for a level that has these `rows` now.
    pub fn for_level(&self, rows: &Rows) -> Self {
        let mut pen = self.clone();
        pen.in_level.learn(rows, &self.file.text);
        pen
    }

    /// The symbol for `content` in a `layer`, or a message that says which one the user's list lacks.
    pub fn spell(&self, content: Content, layer: usize) -> Result<String, String> {
        let alike = match content {
            Content::Red => [Content::Green, Content::Red],
            Content::Hole => [Content::Hole, Content::Tile(Tile::Hole)],
            other => [other; 2],
        };
        let used = [&self.in_level, &self.in_file].into_iter().flat_map(|known| &known.0[layer]);
        if let Some((_, spelling)) = used.into_iter().find(|(used, _)| alike.contains(used)) {
            return Ok((*spelling).into());
        }
        if layer == 2 {
            return Ok(content.in_third_layer().into());
        }
        let symbols = &self.file.dialect.symbols;
        let listed = alike.into_iter().rev().find_map(|content| symbols.listed_for(content));
        let symbol = listed.map(String::from).or_else(|| self.ours(content, layer));
        symbol.map(|symbol| self.file.escaped(&symbol)).ok_or_else(|| lacks(content))
    }

    /// The same in a cell of a drawn maze, where a marble and its tile may be two symbols. It is not escaped.
    pub fn in_drawing(&self, content: Content) -> Result<String, String> {
        let symbols = &self.file.dialect.symbols;
        let alike = if content == Content::Tile(Tile::Hole) { Content::Hole } else { content };
        let listed = symbols.listed_for(content).or(symbols.listed_for(alike));
        let ours = content.tile().map_or(content.in_first_layer(), Tile::symbol);
        let means_it = symbols.listed_at(&ours.to_string()).is_none()
            && symbols.in_drawing(ours).is_some_and(|it| it == content || it == alike);
        match (listed, content) {
            (Some(listed), _) => Ok(listed.into()),
            (None, Content::RedOn(tile)) => {
                Ok(self.in_drawing(Content::Red)? + &self.in_drawing(Content::Tile(tile))?)
            }
            (None, Content::BlueOn(tile)) => {
                Ok(self.in_drawing(Content::Blue)? + &self.in_drawing(Content::Tile(tile))?)
            }
            _ if means_it => Ok(ours.into()),
            _ => Err(lacks(content)),
        }
    }

    /// The whole `picture`, with `/` between its rows.
    pub fn in_one_string(&self, picture: &Picture) -> Result<String, String> {
        if self.file.dialect.symbols.is_empty() {
            return Ok(picture.to_string());
        }
        let row = |row: &[Square]| -> Result<String, String> {
            row.iter().map(|it| self.spell(it.in_one_layer(picture.has_lone_hole()), 0)).collect()
        };
        let rows: Result<Vec<_>, _> = picture.squares.chunks(picture.size.cols).map(row).collect();
        Ok(rows?.join("/"))
    }

    /// Our own symbol, if it means that here. A game that uses none of ours would not know it.
    fn ours(&self, content: Content, layer: usize) -> Option<String> {
        let symbols = &self.file.dialect.symbols;
        let is_unlisted = |spelling: &str| symbols.listed_at(spelling).is_none();
        if layer > 0 {
            return Some(content.in_second_layer().to_string()).filter(|it| is_unlisted(it));
        }
        let symbol = content.in_first_layer();
        let means_it =
            is_unlisted(&symbol.to_string()) && symbols.unlisted(symbol) == Some(content);
        let uses_ours = self.in_file.0[0].iter().any(|(_, spelling)| is_unlisted(spelling));
        (means_it && (uses_ours || !symbols.has_pieces())).then(|| symbol.into())
    }
}

fn lacks(content: Content) -> String {
    format!("it needs a symbol for `{}`: add one to ‹symbols›", content.name())
}

impl<'a> Spellings<'a> {
    fn learn(&mut self, rows: &Rows, text: &'a str) {
        // The glyphs of a drawn maze are no symbols.
        for (number, layer) in rows.layers().filter(|_| rows.outline.is_none()) {
            let known = &mut self.0[number];
            for glyph in layer.iter().flat_map(|row: &Row| &row.glyphs) {
                let spelling = &text[glyph.span.clone()];
                if let Some(content) = glyph.content
                    && spelling != ELLIPSIS
                    && !known.iter().any(|(used, _)| *used == content)
                {
                    known.push((content, spelling));
                }
            }
        }
    }
}

impl LevelFile {
    /// `text` as it stands between the quotes of a value.
    pub(super) fn escaped(&self, text: &str) -> String {
        match self.format {
            Format::Text => text.into(),
            Format::Table(_) => text.replace('"', "\"\""),
            Format::Json | Format::JsonLines | Format::Notebook => {
                let quoted = serde_json::Value::from(text).to_string();
                quoted[1..quoted.len() - 1].into()
            }
        }
    }
}
