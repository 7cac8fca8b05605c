//! Which kernel suits a colour.

use super::lanes::MAX_QUEENS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    Lanes,
    Rare,
}

/// How many queens a colour has, and how much room.
#[derive(Clone, Copy)]
pub(crate) struct Crowd {
    /// On even rows, and on odd ones.
    pub queens: [usize; 2],
    /// As `Numbering::room` has it.
    pub room: usize,
}

impl Crowd {
    pub fn kernel_in_tree(self) -> Kernel {
        let [kept, streamed] = self.queens;
        // With three fifths of the queens, the two kernels are about as quick from n = 18 to 28.
        if 5 * (kept + streamed) > 3 * self.room || streamed > MAX_QUEENS {
            Kernel::Rare
        } else {
            Kernel::Lanes
        }
    }

    /// In a trie both kernels skip as much, so lanes pay for longer.
    pub fn kernel_in_trie(self) -> Kernel {
        let [kept, streamed] = self.queens;
        if 8 * (kept + streamed) > 5 * self.room { Kernel::Rare } else { Kernel::Lanes }
    }
}
