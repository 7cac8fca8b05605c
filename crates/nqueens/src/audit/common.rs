//! What many faults have in common. That points at the one mistake in the program that made them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::check::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum FaultKind {
    RisingDiagonal,
    FallingDiagonal,
    Row,
    Column,
    WrongSize,
    OffBoard,
    Blocked,
    Banned,
    EmptyColumn,
    MissingQueen,
}

impl FaultKind {
    fn of(fault: Fault) -> Self {
        match fault {
            Fault::Attack(left, right) if left.row == right.row => Self::Row,
            Fault::Attack(left, right) if left.column == right.column => Self::Column,
            Fault::Attack(left, right) if left.row > right.row => Self::RisingDiagonal,
            Fault::Attack(..) => Self::FallingDiagonal,
            Fault::WrongSize { .. } => Self::WrongSize,
            Fault::OffBoard(_) => Self::OffBoard,
            Fault::Blocked(_) => Self::Blocked,
            Fault::Banned(_) => Self::Banned,
            Fault::EmptyColumn(_) => Self::EmptyColumn,
            Fault::MissingQueen(_) => Self::MissingQueen,
        }
    }

    /// The verb for one solution and for several, and the rest.
    fn phrase(self) -> ([&'static str; 2], &'static str) {
        const CLASH: [&str; 2] = ["clashes", "clash"];
        const HAVE: [&str; 2] = ["has", "have"];
        match self {
            Self::RisingDiagonal => (CLASH, "on a rising diagonal"),
            Self::FallingDiagonal => (CLASH, "on a falling diagonal"),
            Self::Row => (CLASH, "in a row"),
            Self::Column => (CLASH, "in a column"),
            Self::WrongSize => (HAVE, "another size"),
            Self::OffBoard => (HAVE, "a queen off the board"),
            Self::Blocked => (HAVE, "a queen on a blocked square"),
            Self::Banned => (HAVE, "a queen on a banned diagonal"),
            Self::EmptyColumn => (HAVE, "an empty column"),
            Self::MissingQueen => (["lacks", "lack"], "a queen of the puzzle"),
        }
    }
}

/// Each solution counts for its first fault.
#[derive(Debug, Default)]
pub(super) struct FaultTally(BTreeMap<FaultKind, u64>);

impl FaultTally {
    pub fn add(&mut self, fault: Fault) {
        *self.0.entry(FaultKind::of(fault)).or_default() += 1;
    }

    /// Whether every fault is a clash on a diagonal.
    pub fn are_all_on_diagonals(&self) -> bool {
        self.0.keys().all(|kind| matches!(kind, FaultKind::RisingDiagonal | FaultKind::FallingDiagonal))
    }

    /// `all 2,021 clash on a rising diagonal`, or each kind with its share, the commonest first.
    pub fn describe(&self) -> String {
        let mut kinds = Vec::from_iter(self.0.iter().map(|(&kind, &count)| (kind, count)));
        kinds.sort_by_key(|&(_, count)| Reverse(count));
        let share = |&(kind, count): &(FaultKind, u64)| {
            let (verbs, rest) = kind.phrase();
            format!("{} {} {rest}", in_thousands(count), verbs[usize::from(count > 1)])
        };
        match &kinds[..] {
            [(kind, 1)] => format!("the one invalid solution {} {}", kind.phrase().0[0], kind.phrase().1),
            [only] => format!("all {}", share(only)),
            several => {
                let total = in_thousands(self.0.values().sum());
                format!("of the {total}, {}", Vec::from_iter(several.iter().map(share)).join("; "))
            }
        }
    }
}

fn in_thousands(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", in_thousands(number / 1000), number % 1000),
    }
}
