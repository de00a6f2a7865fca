//! The result of a search that stopped at the first depth with an escape state.

use super::backward::Backward;
use super::reached::Reached;
use super::{Edge, StateId};
use crate::puzzle::Tilt;

/// Part of a graph: enough for the optimal solutions, and for nothing else.
pub(crate) struct FirstEscape<'a>(pub(super) &'a Reached);

impl<'a> FirstEscape<'a> {
    /// The alphabetically first optimal solution, if the search came to one.
    pub fn solution(&self) -> Option<Vec<Tilt>> {
        let mut path = Vec::new();
        self.0.write_path(*self.0.escapes.first()?, &mut path);
        Some(path)
    }

    /// Every optimal solution, in alphabetical order, after a search that kept its edges.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<Tilt>> + use<'a> {
        let reached = self.0;
        let mut distances = Vec::new();
        Backward::default().search(reached, &reached.escapes, &mut distances);
        // Like an odometer: follow the first optimal edges to an escape, then back up to the last
        // state that has a later optimal edge, the `fork`, and go on from there.
        let step = move |from: StateId, after: Option<Tilt>| {
            let is_closer = |edge: &Edge| distances[edge.to.index()] < distances[from.index()];
            let edges = reached.edges_from(from).filter(is_closer);
            edges.filter(|edge| Some(edge.tilt) > after).min_by_key(|edge| edge.tilt)
        };
        let mut path = Vec::<Edge>::new();
        let mut fork = step(StateId::START, None);
        std::iter::from_fn(move || {
            path.extend(std::iter::successors(Some(fork?), |edge| step(edge.to, None)));
            let solution = path.iter().map(|edge| edge.tilt).collect();
            fork =
                std::iter::from_fn(|| path.pop()).find_map(|edge| step(edge.from, Some(edge.tilt)));
            Some(solution)
        })
    }
}
