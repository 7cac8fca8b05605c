//! The constants that decide how fast a piece is listed. None of them changes the output.
//!
//! They were chosen on an AMD EPYC (Zen 5) with AVX-512. To try other values, use `cargo bench --bench race -- boards`.

// What finding the solutions of a piece costs, in nanoseconds on that processor. Only the ratios of costs matter.
// They were fitted to 2,000 random puzzles, and are mostly right within a factor of two.

pub(super) const COST_TO_START: f64 = 100_000.0;
pub(super) const COST_OF_A_LIST: f64 = 150.0;
pub(super) const COST_OF_A_CELL: f64 = 0.45;
pub(super) const COST_OF_A_SOLUTION: f64 = 10.0;

// The same for the tightest-line search. It visits far fewer boards than backtracking, but its time follows theirs.

/// The unit tests pretend that it is far more. Otherwise few boards that the reference search can check would be listed
/// in pieces.
pub(super) const COST_OF_A_SOLUTION_BY_LINES: f64 = if cfg!(test) { 10_000.0 } else { 300.0 };
pub(super) const COST_OF_A_PARTIAL_BOARD_BY_LINES: f64 = 2.0;

/// It needs about this long in all for each solution at the start of a large board, where solutions are rare.
pub(super) const COST_OF_A_HARD_SOLUTION_BY_LINES: f64 = 8000.0;

// The estimate.

/// It follows one partial board for every so many cells, within these limits. That costs under a hundredth of the
/// search.
pub(super) const CELLS_PER_SAMPLE: f64 = 50_000.0;
pub(super) const SAMPLE_LIMITS: [usize; 2] = [128, 4096];

/// A piece is expected to fit the memory if this multiple of its estimate does.
pub(super) const ESTIMATE_MARGIN: f64 = 1.15;

// The partitions.

/// If the partitions would have more solutions than this on average, we partition by one more column. Longer partitions
/// do not fit the processor's cache while they are sorted, and shorter ones do not repay the counters of a radix sort.
pub(super) const SOLUTIONS_PER_PARTITION: f64 = 16_000.0;

/// The longest partition is seldom more than this multiple of the average.
pub(super) const LONGEST_PARTITION: f64 = 4.0;
