//! Sets of rows as words. Sets of one size are ordered by their value as numbers (colexicographic order).

use crate::board::members;

/// Pascal's triangle.
static BINOMIALS: [[u32; 33]; 33] = {
    let mut triangle = [[0; 33]; 33];
    let mut n = 0;
    while n <= 32 {
        triangle[n][0] = 1;
        let mut k = 1;
        while k <= n {
            triangle[n][k] = triangle[n - 1][k - 1] + triangle[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    triangle
};

/// The number of ways to choose `size` of `width` things, up to 32.
pub(crate) fn binomial(width: usize, size: usize) -> u64 {
    debug_assert!(width <= 32);
    BINOMIALS[width].get(size).map_or(0, |&ways| ways.into())
}

/// The sets of `size` bits among the lowest `width`, in order.
#[inline(always)]
pub(crate) fn subsets(width: usize, size: usize) -> impl Iterator<Item = u32> {
    debug_assert!(size <= 32);
    let mut next = (1u64 << size) - 1;
    (0..binomial(width, size)).map(move |_| {
        let set = next;
        // Carry the lowest run of ones up by one place, and drop the rest of it to the bottom.
        let carried = set + (set & set.wrapping_neg());
        next = carried | (set ^ carried).unbounded_shr(set.trailing_zeros() + 2);
        set as u32
    })
}

/// The subsets of `among` that have `size` members, in order.
#[inline(always)]
pub(crate) fn subsets_of(among: u32, size: usize) -> impl Iterator<Item = u32> {
    debug_assert!(size <= among.count_ones() as usize);
    let mut set = 0u32;
    (0..binomial(among.count_ones() as usize, size)).map(move |_| {
        // As in `subsets`, but the carry runs across the bits that are not members.
        set = (set | !among).wrapping_add(set & set.wrapping_neg()) & among;
        for _ in set.count_ones() as usize..size {
            let others = among ^ set;
            set |= others & others.wrapping_neg();
        }
        set
    })
}

/// The set of `size` bits that has `index` such sets before it.
pub(crate) fn nth_subset(size: usize, mut index: u64) -> u32 {
    debug_assert!(index < binomial(32, size));
    let mut set = 0;
    let mut missing = size;
    for bit in (0..32).rev() {
        let without = binomial(bit, missing);
        if missing > 0 && index >= without {
            set |= 1 << bit;
            missing -= 1;
            index -= without;
        }
    }
    set
}

/// The inverse of [`nth_subset`].
pub(crate) fn subsets_before(set: u32) -> u64 {
    members(set).zip(1..).map(|(member, size)| binomial(member, size)).sum()
}

/// A subset of `among`: it has the i-th member of `among` if `choice` has bit i.
pub(crate) fn deposit(choice: u32, among: u32) -> u32 {
    debug_assert!(choice.unbounded_shr(among.count_ones()) == 0);
    members(among).enumerate().map(|(place, member)| (choice >> place & 1) << member).sum()
}

/// The mirror image of a set of the lowest `width` bits.
pub(crate) fn reversed(set: u32, width: usize) -> u32 {
    set.reverse_bits() >> (32 - width)
}

/// Finds a set's index among the sets of its size, in two look-ups.
#[derive(Default)]
pub(crate) struct SubsetIndex {
    low_bits: usize,
    /// The index of the low part among the low parts with as many bits.
    within: Vec<u32>,
    /// How many sets have a smaller high part.
    before: Vec<u32>,
}

impl SubsetIndex {
    pub fn reset(&mut self, width: usize, size: usize) {
        debug_assert!(size <= width && width <= 32);
        let low_bits = width / 2;
        self.low_bits = low_bits;
        let mut seen = [0; 17];
        self.within.clear();
        self.within.extend((0..1u32 << low_bits).map(|low| {
            let seen = &mut seen[low.count_ones() as usize];
            std::mem::replace(seen, *seen + 1)
        }));
        let mut total = 0;
        self.before.clear();
        self.before.extend((0..1u32 << (width - low_bits)).map(|high| {
            let sets =
                size.checked_sub(high.count_ones() as usize).map_or(0, |rest| binomial(low_bits, rest));
            total += sets as u32;
            total - sets as u32
        }));
    }

    #[inline(always)]
    pub fn of(&self, set: u32) -> usize {
        let (high, low) = (set >> self.low_bits, set & ((1 << self.low_bits) - 1));
        (self.before[high as usize] + self.within[low as usize]) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_is_found_at_its_index() {
        let mut set_index = SubsetIndex::default();
        for width in 0..=11 {
            for size in 0..=width {
                let expected: Vec<u32> =
                    (0..1u32 << width).filter(|set| set.count_ones() == size as u32).collect();
                assert_eq!(subsets(width, size).collect::<Vec<_>>(), expected);
                let among = deposit((1 << width) - 1, 0xd5a3_8101);
                assert!(subsets_of(among, size).eq(expected.iter().map(|&set| deposit(set, among))));
                set_index.reset(width, size);
                for (index, &set) in expected.iter().enumerate() {
                    assert_eq!((set_index.of(set), nth_subset(size, index as u64)), (index, set));
                }
            }
        }
        assert_eq!(nth_subset(16, binomial(32, 16) - 1), 0xffff_0000);
    }
}
