//! The largest boards that each call takes. Past them it fails with [`Error::TooLarge`](crate::Error::TooLarge),
//! except that a reader gives [`Error::Malformed`](crate::Error::Malformed), which names the line.
//!
//! A later release may raise a limit, and never lowers one.
//!
//! ```
//! use nqueens::{Error, limits};
//!
//! assert!(matches!(nqueens::count(limits::MAX_EMPTY_BOARD + 1), Err(Error::TooLarge(_))));
//! ```

/// The largest empty board that is listed in full, counted or audited. Checkpoints, shards and estimates take
/// no larger board, empty or not.
// The rows of a column fit a vector lane.
pub const MAX_EMPTY_BOARD: u32 = u32::BITS;

/// The most columns without a fixed queen in a puzzle that is listed, counted or audited. It is also the
/// largest empty board that is listed with a [limit](crate::List::limit).
// The rows of a column fit the widest integer.
pub const MAX_FREE_COLUMNS: u32 = u128::BITS;

/// The largest board with constraints that is solved, or read by a [`PuzzleReader`](crate::PuzzleReader).
pub const MAX_PUZZLE: u32 = 1_000_000;

/// The largest empty board that is solved without a seed.
pub const MAX_SOLVED: u32 = 1_000_000_000;

/// The largest empty board that is solved with a [seed](crate::Solve::seed).
// Whatever a search finds is checked.
pub const MAX_SEEDED: u32 = MAX_CHECKED;

/// The largest board on which a solution is checked.
pub const MAX_CHECKED: u32 = 100_000_000;

/// The largest board of the [`reference`](mod@crate::reference) search.
// It recurses once for each column, and any stack holds this many calls.
pub const MAX_REFERENCE: u32 = 1000;

/// The largest board that is written as CNF.
// The clauses grow with the cube of the size: this many columns give 1.7 billion.
pub const MAX_CNF: u32 = 1000;

/// The largest board in [`Format::Bytes`](crate::Format::Bytes).
pub const MAX_AS_BYTES: u32 = u8::MAX as u32;

/// The largest board in [`Format::Grid`](crate::Format::Grid) and [`Format::Boards`](crate::Format::Boards).
// A grid is built in memory, and this one takes 16 MiB.
pub const MAX_AS_GRID: u32 = 4096;

/// The largest board on a [`Sheet`](crate::Sheet).
// Beyond this the squares are too small to tell apart.
pub const MAX_DRAWN: u32 = 200;

/// The largest board of a [`Trace`](crate::Trace).
// Nobody can follow a search on a larger one.
pub const MAX_TRACED: u32 = 32;

/// The most steps on the [page](crate::Trace::write_html) of a trace.
// A browser takes about a second to open that many.
pub const MAX_PAGE_STEPS: u64 = 5_000_000;
