//! A part of a listing that one thread does.

use crate::engines::classes::ClassPass;
use crate::engines::listing::tail::TailTask;

pub(super) struct ListJob {
    pub work: Work,
    /// How much of the listing is done after it.
    pub progress: f64,
}

impl ListJob {
    /// Whether it only prepares later jobs, so that the reader need not wait for it.
    pub fn is_sort_only(&self) -> bool {
        matches!(&self.work, Work::Pass(pass) if pass.is_sort_only())
    }
}

pub(super) enum Work {
    Tail(TailTask),
    /// A subtree with so few solutions that the walk found them all: the place of each free column's row.
    Found(Vec<Vec<u16>>),
    /// Some images of the classes.
    Pass(ClassPass),
}
