//! A part of a listing that one thread sorts and encodes.

use std::sync::mpsc::Sender;

use crate::engines::classes::ClassPass;
use crate::engines::pieces::PiecePass;

pub(super) struct ListJob {
    pub work: Work,
    /// The solutions whose first rows come before these were listed already.
    pub start: Vec<u32>,
    /// How much of the listing is done after it.
    pub progress: f64,
}

impl ListJob {
    /// Whether it only prepares later jobs, so that the reader need not wait for it.
    pub fn is_sort_only(&self) -> bool {
        matches!(&self.work, Work::Classes(pass) if pass.is_sort_only())
    }
}

pub(super) enum Work {
    /// All solutions from a trial. Each has the place of the row in each free column.
    Found(Vec<Vec<u16>>),
    /// Some solutions of a piece. Nothing is ever sent: dropping the sender says that the pass has let go of the piece.
    Piece(PiecePass, Sender<()>),
    /// Some images of the classes.
    Classes(ClassPass),
}
