//! Choosing between the two kernels. The more queens a colour has, the fewer pairs of its placements match.

use super::dense::MAX_DENSE_QUEENS;
use crate::engines::colours::counter::budget::Budget;
use crate::engines::colours::tuning::{MAX_DENSE_SHARE_IN_TREE, MAX_DENSE_SHARE_IN_TRIE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    Dense,
    Sparse,
}

/// How crowded a colour is.
#[derive(Clone, Copy)]
pub(crate) struct Density {
    /// The queens of the build side, and the queens of the probe side.
    pub queens: [usize; 2],
    /// The queens of both colours, without the fixed ones.
    pub all_queens: usize,
}

impl Density {
    pub fn kernel_in_tree(self, budget: Budget) -> Kernel {
        let is_crowded = self.has_more_than(MAX_DENSE_SHARE_IN_TREE)
            && self.queens[0] + self.queens[1] >= budget.least_sparse_queens;
        if is_crowded || self.queens[1] > MAX_DENSE_QUEENS { Kernel::Sparse } else { Kernel::Dense }
    }

    pub fn kernel_in_trie(self) -> Kernel {
        if self.has_more_than(MAX_DENSE_SHARE_IN_TRIE) { Kernel::Sparse } else { Kernel::Dense }
    }

    /// Whether the colour has more than this share of all queens.
    fn has_more_than(self, (numerator, denominator): (usize, usize)) -> bool {
        denominator * (self.queens[0] + self.queens[1]) > numerator * self.all_queens
    }
}
