//! The constants that decide how fast the colour engine runs on a processor. None of them changes a sum.
//!
//! Those for the kernels and the trees were chosen on an Intel Xeon (Ice Lake), and those for the tries on an AMD EPYC
//! (Zen 4), both with AVX-512. To try other values, use `cargo bench --bench race -- count 19 20` for the trees, and
//! `cargo bench --bench race -- estimate 28` for the tries.

// The kernels.

/// How many bit vectors a block has for each diagonal. They share the work of reading a path. More were no quicker,
/// because a larger block has fewer diagonals in common, and so fewer paths can skip it.
pub(super) const BLOCK_VECTORS: usize = 2;

/// A colour with more than this share of the queens has so few matches that the sparse kernel is the quicker one. At
/// three fifths, the two kernels are about as quick from n = 18 to 28.
pub(super) const MAX_DENSE_SHARE_IN_TREE: (usize, usize) = (3, 5);

/// With fewer queens than this, a colour has many matches whatever its share. That was measured on an AMD EPYC (Zen 5).
pub(super) const LEAST_SPARSE_QUEENS: usize = 11;

/// In a trie, the dense kernel skips as many pairs as the sparse kernel does, so it stays ahead for longer.
pub(super) const MAX_DENSE_SHARE_IN_TRIE: (usize, usize) = (5, 8);

// The lists.

/// The most placements in a part of a list. A longer part leaves less work for each whole placement, but no longer
/// fits the processor's caches.
pub(super) const MAX_PART: usize = 2_000_000;

// The trees.

/// The most diagonals on the way from the root to a block. Each lets more paths skip the block, and costs a pass of
/// the filter.
pub(super) const MAX_TREE_DEPTH: usize = 12;

/// The builder chooses a diagonal from a sample of about this many placements of each set of columns. A larger sample
/// chooses better, and takes longer.
pub(super) const HISTOGRAM_SAMPLE: usize = 1024;

/// Below the root, one bit in this many of a block may be a gap, with no placement. A gap wastes a little of the
/// kernel's work, but a placement that goes back to the parent is probed by a longer list.
pub(super) const BITS_PER_GAP: usize = 4;

/// This many sets of the probe side go down a tree together. More would share the cost of the tables further, but
/// their panels of the matrix would leave the processor's caches.
pub(super) const TREE_BAND: usize = 512;

// The tries.

/// On a narrower board, the leaves of a trie have too few placements of each set to beat a tree.
pub(super) const LEAST_TRIE_WIDTH: usize = 26;

/// From about this many placements, a trie is quicker than a tree.
pub(super) const LONGEST_TREE: usize = 400_000;

/// The most forks on the way to a leaf. Each shortens the probe list, and costs a pass of the filter.
pub(super) const MAX_FORKS: usize = 5;

/// A node with more placements than this forks. Longer leaves do not fit the first-level cache, and shorter leaves do
/// not repay the cost of the tables.
pub(super) const TRIE_LEAF_LEN: usize = 5000;

/// This many sets of the probe side go down a trie together. More were no quicker. A byte must be able to number them.
pub(super) const TRIE_BAND: usize = 256;

// Handing out the units. A board's width is its number of free columns.

/// A count up to this wide is done before a second thread could start.
pub(super) const ONE_THREAD_WIDTH: usize = 12;

/// A count up to this wide takes seconds. Its units are done in order, so that the probe lists can be cached.
pub(super) const MAX_SHORT_WIDTH: usize = 20;

/// In a short count, each thread gets this many batches of units. With more batches the threads finish closer
/// together, but each batch builds its own trees.
pub(super) const BATCHES_PER_THREAD: u64 = 16;

/// The units in a batch of the narrowest long count. A longer batch builds fewer trees, but a kill loses more work.
/// Building matters less on larger boards, so the batch halves with every two columns.
pub(super) const LONGEST_BATCH: u64 = 256;

// The finder. These were chosen on an AMD EPYC (Zen 5), with `cargo bench --bench race -- boards`.

/// This many sets of even rows share a tree, and the lists of each set of odd rows. The lists of more would leave the
/// processor's caches. It is even, since twins must stay together.
pub(super) const EVEN_ROWS_AT_ONCE: usize = 16;

/// The pairs of this many cells are found together. More were no quicker.
pub(super) const CELLS_AT_ONCE: usize = 512;

/// The matches of this many comparisons are kept, until their lanes are looked at.
pub(super) const COMPARISONS_AT_ONCE: usize = 128;

/// Solutions go on boards once there are this many. With fewer, the last vector of each batch wastes too many lanes.
pub(super) const SOLUTIONS_AT_ONCE: usize = 1024;

// Estimates and samples.

/// Up to this width an estimate times whole units. Wider units last so long that it times a random part of each, and
/// so gets more samples.
pub(super) const MAX_WHOLE_WIDTH: usize = 24;

/// A sample of whole units has this many, because the first unit after new trees finds the caches cold.
pub(super) const UNITS_PER_SAMPLE: u64 = 4;

/// A sample of a part of a unit has this many sets of the probe side.
pub(super) const SAMPLED_SETS: usize = 256;

/// The picker works on this many units at once. They share their trees, but each needs memory for its row sums.
pub(super) const UNITS_AT_ONCE: usize = 16;
