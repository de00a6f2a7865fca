//! Several sizes and shares of walls in one run.

use super::GenerateOptions;
use crate::puzzle::Size;

/// One size with one share of walls. `None` is whatever the other options say.
#[derive(Clone, Copy)]
pub(super) struct Combination {
    size: Option<Size>,
    walls: Option<f64>,
    /// From 0.
    place: u64,
}

impl Combination {
    /// By size and then by walls. Without either list there is just one.
    pub fn all(options: &GenerateOptions) -> Vec<Self> {
        let mut all = Vec::new();
        for size in each_or_none(&options.sizes) {
            for walls in each_or_none(&options.wall_shares) {
                all.push(Self { size, walls, place: all.len() as u64 });
            }
        }
        all
    }

    /// Gives the `options` its size, its walls and dice of its own.
    pub fn apply(self, options: &mut GenerateOptions) {
        options.size = self.size.unwrap_or(options.size);
        options.walls = self.walls.or(options.walls);
        // Above the seeds that we print, and below the bits that a length takes.
        options.seed ^= self.place << 32;
    }

    /// As in `6x6 with walls 0.1`.
    pub fn name(self) -> String {
        let size = self.size.map(|size| size.to_string());
        let walls = self.walls.map(|share| format!("walls {share}"));
        Vec::from_iter(size.into_iter().chain(walls)).join(" with ")
    }
}

fn each_or_none<T: Copy>(values: &[T]) -> Vec<Option<T>> {
    if values.is_empty() { vec![None] } else { values.iter().copied().map(Some).collect() }
}
