//! The constants that decide how fast the tightest-line search runs.
//!
//! None of them changes a verdict or a count. Most do change the order of the search, and so which solution comes first
//! and what a seed gives. They were chosen on an AMD EPYC (Zen 3) with AVX2. To try other values, use
//! `scripts/race_puzzles.py`.

// Choosing the line.

/// Every line starts as if it had failed this often. With less, the first few failures decide everything. With more,
/// the search learns slowly where the puzzle is hard.
pub(super) const PRIOR_FAILURES: u32 = 16;

/// All counts of failures are halved when one reaches this, so that recent failures weigh more.
pub(super) const MOST_FAILURES: u32 = 1 << 10;

// The slices and rounds.

/// The branchings in a slice of the first round, and the most in a later one. Slices share what they have learnt only
/// between rounds, so the first are short. The longest take some milliseconds, which hides the cost of a round.
pub(super) const FIRST_BRANCHINGS: u64 = 256;
pub(super) const FULL_BRANCHINGS: u64 = 1 << 15;

/// The most slices in a round. This many keep about 32 cores busy.
pub(super) const FULL_ROUND: usize = 128;

/// A round with fewer branchings than this is over before a second thread could start.
pub(super) const WORTH_THREADS: u64 = 4096;

/// When the waiting boards take this many words, the deepest boards go first. That bounds the memory, but a bad early
/// choice can then hold the search up.
pub(super) const MAX_WAITING_WORDS: usize = 1 << 18;

/// A matching takes time in proportion to the squares of its board. After this many squares, the deeper boards that a
/// slice leaves go back in the queue untested.
pub(super) const MAX_MATCHED_SQUARES: usize = 1 << 21;
