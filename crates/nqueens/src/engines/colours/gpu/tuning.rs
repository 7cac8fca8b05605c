//! The constants that decide how fast the colour engine runs on a graphics card. None of them changes a sum.
//!
//! They are reasoned guesses: none has been measured on a card. To try other values, use
//! `cargo bench --features gpu --bench race -- count 22 24 --gpu --runs 1`.

use std::time::Duration;

use crate::machine::MIB;

// The shaders.

/// The most workgroup memory for tables. More allows larger blocks, but then fewer workgroups run at once.
pub(super) const MAX_TABLE_BYTES: usize = 64 << 10;

/// The most strips in a block. The members of a team share the work of reading a path, and each takes one strip. Every
/// leaf has a multiple of this many strips.
pub(super) const MAX_BLOCK_STRIPS: usize = 8;

/// A tree has about `LEAVES` leaves, each with at least `LEAST_LEAF_STRIPS` strips. More leaves let more paths be
/// skipped, but the filter runs once for each leaf.
pub(super) const LEAVES: usize = 128;
pub(super) const LEAST_LEAF_STRIPS: usize = 16;

/// The most placements in a segment. Longer segments add to the matrix less often, but neighbouring teams wait for
/// each other, so their segments should be about equally long.
pub(super) const MAX_SEGMENT_LEN: usize = 512;

// The submissions.

/// A submission should last this long. Longer ones have less overhead, but desktop drivers reset a card that is busy
/// for about two seconds.
pub(super) const SUBMISSION_TIME: Duration = Duration::from_millis(50);

/// The pairs of placements in the first submission, which take a small part of a second on the weakest card.
pub(super) const FIRST_PAIRS: f64 = 1e9;

/// Submissions shrink no further than this. A card that other programs keep busy seems slow however little it gets.
pub(super) const LEAST_PAIRS: f64 = FIRST_PAIRS / 16.0;

/// A submission has at most this many times the pairs of the last one that was timed.
pub(super) const GROWTH: f64 = 4.0;

/// For guessing how long a submission takes: the share of a probe list that passes the filter for one more diagonal.
pub(super) const SURVIVING: f64 = 0.65;

/// For the same guess: the cost of ending a segment, and of making a block's tables. Looking up one path costs 1.
pub(super) const SEGMENT_COST: usize = 16;
pub(super) const TABLES_COST: usize = 1000;

// The host. A board's width is its number of free columns.

/// The memory budget of all threads together, unless the settings give one.
pub(super) const DEFAULT_MEMORY: u64 = 4096 * MIB;

/// Each thread has its own buffers, so the card works for one thread while the others make lists or recount. This many
/// threads are worth having even if their buffers are small.
pub(super) const USEFUL_THREADS: usize = 4;

/// Further threads run only if each can have this much, which holds whole units up to `MAX_CACHED_WIDTH`. On wider
/// boards the card and not the host sets the pace, and larger buffers serve it better than more threads.
pub(super) const THREAD_MEMORY: u64 = 250 * MIB;
pub(super) const WIDE_THREAD_MEMORY: u64 = 1000 * MIB;

/// Up to `NARROW_WIDTH`, a board gets buffers of `NARROW_BYTES`. They double with each further column. Larger buffers
/// would only take longer to clear.
pub(super) const NARROW_WIDTH: usize = 12;
pub(super) const NARROW_BYTES: u64 = MIB;

/// Up to this width, the card is done with a probe list about as soon as the host can make one. So the units are done
/// in order, and the lists are cached on the card.
pub(super) const MAX_CACHED_WIDTH: usize = 24;

/// The units in a batch. A longer batch builds fewer trees, but a kill loses more work. So from
/// `WIDTH_OF_LONGEST_BATCH` on, the batch halves with every two columns. A software adapter gets shorter batches.
pub(super) const LONGEST_BATCH: u64 = 512;
pub(super) const WIDTH_OF_LONGEST_BATCH: usize = 21;
pub(super) const SOFTWARE_BATCH: u64 = 32;

/// A short count has at least this many batches for each thread, so that the threads finish together.
pub(super) const LEAST_BATCHES_PER_THREAD: u64 = 4;

/// An estimate times this many units at once, which is enough to fill a card.
pub(super) const UNITS_PER_SAMPLE: u64 = 32;

/// The share of a thread's time that goes to recounting on the processor. More finds a faulty card sooner.
pub(super) const RECOUNT_SHARE: f64 = 0.1;
