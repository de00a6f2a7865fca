//! What a user should know of a player's file that is not at fault.

use std::sync::Arc;

use super::copies::Likeness;

pub struct FileNote {
    pub source: Arc<str>,
    pub remark: Remark,
}

pub enum Remark {
    /// With the reason.
    PassedOver(String),
    Untried,
    Alike(Likeness),
}

impl FileNote {
    /// `name` spells a file, since a page must not show the folders that a terminal does.
    pub fn sentence(&self, name: impl Fn(&str) -> String) -> String {
        let source = name(&self.source);
        match &self.remark {
            Remark::PassedOver(reason) => format!("Passed over {source}: it {reason}."),
            Remark::Untried => format!("{source} has no level that was tried."),
            Remark::Alike(Likeness::Same(first)) => {
                format!("{source} has the same results as {}: they count once.", name(first))
            }
            Remark::Alike(Likeness::Overlaps(first)) => format!(
                "{source} repeats solved rows of {}, and both count: \
                 if one player sent both, remove the older.",
                name(first)
            ),
        }
    }
}
