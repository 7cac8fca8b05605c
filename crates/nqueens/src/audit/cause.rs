//! The one mistake in a program that explains its whole list.

use super::hint::Hint;

/// Why a list is wrong, or is in another order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It is right under another reading.
    Misread(Hint),
    /// All solutions are the same, or all are empty.
    NotCopied {
        /// Whether they have no queens.
        are_empty: bool,
    },
    /// Every fault is on a diagonal. The text says on which.
    MissedDiagonal(String),
    /// The mirror images are missing.
    MirrorHalf,
    /// There is one solution of several.
    OnlyTheFirst {
        /// The board of n = 4 has only two, so its first is its mirror half too.
        is_half: bool,
    },
    /// The right solutions, in the order of their text.
    SortedAsText,
    /// The right solutions, from the last to the first.
    Reversed,
    /// The right solutions, in some other order.
    OutOfOrder,
}

impl Cause {
    /// The cause in words. `advise` words a hint in terms of the caller's options.
    pub fn describe(&self, advise: fn(Hint) -> &'static str) -> String {
        const COPY: &str = "the program may keep its one list each time, where it should keep a copy";
        const HALF: &str = "only the mirror half is there: the reflections of these solutions are missing";
        const FIRST: &str = "only the first solution is there: the search may stop when it has found one";
        match self {
            Self::Misread(hint) => advise(*hint).into(),
            Self::NotCopied { are_empty: true } => {
                format!("every list is empty, as if it was not copied: {COPY}")
            }
            Self::NotCopied { .. } => format!("every list is the same, as if it was not copied: {COPY}"),
            Self::MissedDiagonal(clashes) => format!("a diagonal is missed: {clashes}"),
            Self::MirrorHalf => HALF.into(),
            Self::OnlyTheFirst { is_half: true } => format!("{FIRST}, or leave out the mirror half"),
            Self::OnlyTheFirst { .. } => FIRST.into(),
            Self::SortedAsText => {
                "the right solutions are out of order: they are sorted as text, not as numbers".into()
            }
            Self::Reversed => {
                "the right solutions are out of order: they go from the last to the first".into()
            }
            Self::OutOfOrder => "the right solutions are out of order".into(),
        }
    }
}
