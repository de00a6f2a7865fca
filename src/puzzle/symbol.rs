//! The symbols of a grid's first layer.

pub(crate) const WALL: u8 = b'#';
pub(crate) const FLOOR: u8 = b'.';
pub(crate) const HOLE: u8 = b'O';
pub(crate) const RED: u8 = b'R';
pub(crate) const BLUE: u8 = b'B';

/// What stands between the rows of two layers.
pub(crate) const LAYER_MARK: &str = "+";

/// The standard symbol that `byte` stands for in a grid, if any.
pub(crate) const fn symbol(byte: u8) -> Option<u8> {
    match byte {
        WALL | FLOOR => Some(byte),
        HOLE | b'o' | b'0' => Some(HOLE),
        RED | b'r' | b'G' => Some(RED),
        BLUE | b'b' => Some(BLUE),
        _ => None,
    }
}

/// The character at `index` of a layer, for a message about it.
pub(super) fn stray(layer: &[u8], index: usize) -> char {
    String::from_utf8_lossy(&layer[index..]).chars().next().unwrap_or('?')
}
