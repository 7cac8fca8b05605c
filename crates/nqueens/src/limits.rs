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

/// The largest empty board that is listed in full, counted, sampled or audited. Checkpoints, shards and estimates
/// take no larger board, empty or not.
// The rows of a column fit a vector lane.
pub const MAX_EMPTY_BOARD: u32 = u32::BITS;

/// The most columns without a fixed queen in a puzzle that is listed, counted, sampled or audited. It is also
/// the largest empty board that is listed with a [limit](crate::List::limit).
// The rows of a column fit the widest integer.
pub const MAX_FREE_COLUMNS: u32 = u128::BITS;

/// The most columns without a fixed queen on a board whose count is [approximated](crate::ApproximateCount), or that is
/// [sampled approximately](crate::Sample::approximate). The board itself goes up to [`MAX_PUZZLE`].
// The method keeps a number for each free square, and those of this many columns take 400 MB.
pub const MAX_APPROXIMATED: u32 = 10_000;

/// The largest board that is counted [by square](crate::Count::by_square).
// The answer has a number for each square.
pub const MAX_BY_SQUARE: u32 = 1000;

/// The largest board of a minimal puzzle with [queens](crate::Clues::Queens) for clues.
// The empty board must be narrow enough for a complete search.
pub const MAX_MINIMAL_WITH_QUEENS: u32 = MAX_FREE_COLUMNS;

/// The largest board of a minimal puzzle with [blocked squares](crate::Clues::Blocks).
// One puzzle of this size takes seconds, and a few columns more make that minutes. So it is with the next limit.
pub const MAX_MINIMAL_WITH_BLOCKS: u32 = 40;

/// The largest board of a minimal puzzle with [banned diagonals](crate::Clues::Diagonals).
pub const MAX_MINIMAL_WITH_DIAGONALS: u32 = 24;

/// The largest board of an easy or a medium [level](crate::Generate::level) with banned diagonals.
// Beyond it hardly any solution is so easy to find, even with all other diagonals banned.
pub const MAX_MEDIUM_WITH_DIAGONALS: u32 = 14;

/// The largest board of a [random](crate::Generate::random) puzzle with blocked squares or banned diagonals. One with
/// queens goes up to [`MAX_PUZZLE`].
// It takes a look at every square.
pub const MAX_RANDOMLY_CLOSED: u32 = 1000;

/// The largest board with constraints that is solved, or read by a [`PuzzleReader`](crate::PuzzleReader).
pub const MAX_PUZZLE: u32 = 1_000_000;

/// The most bytes in the text of one puzzle, as UTF-8.
// The largest grid that is written fits several times over.
pub const MAX_PUZZLE_BYTES: usize = 128 << 20;

/// The most lines in the text of one puzzle.
// JSON that is printed with a line for each bracket and number has four for a queen.
pub const MAX_PUZZLE_LINES: u64 = 5 * MAX_PUZZLE as u64;

/// The most bytes in the text of one solution that a [`PlacementReader`](crate::PlacementReader) reads, as UTF-8.
// A list of the largest board that is checked takes half of that.
pub const MAX_SOLUTION_BYTES: u64 = 2 << 30;

/// The largest board that a [`PlacementReader`](crate::PlacementReader) reads as a grid or a matrix.
// The reader holds each square, and this board's take 1 GiB.
pub const MAX_READ_AS_GRID: u32 = 4 * MAX_AS_GRID;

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

/// The largest board in [`Format::Grid`](crate::Format::Grid), [`Format::Boards`](crate::Format::Boards) and
/// [`PuzzleFormat::Grid`](crate::PuzzleFormat::Grid).
// A grid is built in memory, and this one takes 16 MiB.
pub const MAX_AS_GRID: u32 = 4096;

/// The largest board on a [`Sheet`](crate::Sheet), or in a [`heat_map`](crate::heat_map).
// Beyond this the squares are too small to tell apart.
pub const MAX_DRAWN: u32 = 200;

/// The largest board of a [`Trace`](crate::Trace), except for the runs of a local search.
// Nobody can follow a search on a larger one, and the rows of a column fit a word.
pub const MAX_TRACED: u32 = 32;

/// The largest board on which [runs](crate::Trace::runs) of a local search are summed up.
// One run of hill climbing or annealing takes seconds here, and the time grows faster than the squares.
pub const MAX_SEARCHED_LOCALLY: u32 = 1000;

/// The most steps on the [page](crate::Trace::write_html) of a trace.
// A browser takes about a second to open that many.
pub const MAX_PAGE_STEPS: u64 = 5_000_000;
