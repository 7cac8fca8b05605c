//! The constants that decide how fast the join of halves runs. None of them changes a sum.
//!
//! They were chosen on an AMD EPYC (Zen 3) with AVX2. To try other values, time
//! `nqueens count 19 --scheme halves-1`.

// The inner loop.

/// A key is looked up as this many digits. More digits would end the splitting of wide keys sooner, but cost more than
/// that saves.
pub(super) const DIGITS: usize = 5;

/// The most keys in a block. Five tables of 64 rows of 512 bits take 20 KiB, which leaves room for the list in a
/// first-level cache.
pub(super) const MAX_BLOCK: usize = 512;

// Splitting the lists.

/// The bit to split on is chosen from a sample of this many keys. A larger sample chooses better, and takes longer. A
/// byte must be able to count them.
pub(super) const HISTOGRAM_SAMPLE: usize = 128;

/// Copying a key in a split takes about as long as testing this many pairs. A split must save more than it copies.
pub(super) const PAIRS_PER_COPY: u64 = 30;

/// A split saves only whole blocks, so many bits look equally good. A bit therefore scores 4 × the keys in the whole
/// blocks that it saves + 1 × all keys that have the bit. The second term breaks the ties.
pub(super) const SHARES_BY_BLOCKS: usize = 4;
pub(super) const SHARES_BY_KEYS: usize = 1;

// Making the halves.

/// Up to this many rows, one set of quarter tables serves all units of a cut. Beyond it, shared tables would outgrow
/// the processor's caches, and a unit lasts so long that building its own tables costs nothing.
pub(super) const MAX_SHARED_WIDTH: usize = 20;

/// How many lists of quarters ahead to prefetch. Shared tables are far larger than a second-level cache.
pub(super) const LOOK_AHEAD: usize = 3;

// Handing out the units. A board's width is its number of free columns.

/// A count up to this wide is done before a second thread could start.
pub(super) const ONE_THREAD_WIDTH: usize = 11;

/// Narrow units go in batches of up to this many, which saves taking a lock for each.
pub(super) const MAX_BATCH: u64 = 32;

/// Batches are small enough for each thread to get this many, so that the threads finish together.
pub(super) const BATCHES_PER_THREAD: u64 = 64;

// Progress and estimates.

/// A join of fewer pairs takes under a millisecond, which is too little to report as progress.
pub(super) const NOTICEABLE: u64 = 1 << 28;

/// A join of fewer pairs takes some milliseconds, so an estimate does all of it and not a sample.
pub(super) const WORTH_SAMPLING: u64 = 1 << 33;

/// Up to this width an estimate times whole units. Wider units last so long that it times a random part of each, and
/// so gets many more samples.
pub(super) const MAX_WHOLE_WIDTH: usize = 22;
