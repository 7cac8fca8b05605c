//! Sorting many short lists at once, by a fixed sequence of comparisons: Batcher's bitonic network.

use super::vector::Vector;

/// Sorts the i-th bytes of up to sixteen vectors, for every i. The first vector gets the smallest.
#[inline(always)]
pub(crate) fn sort_bytes<V: Vector, const N: usize>(vectors: &mut [V; N]) {
    const { assert!(N <= 16) };
    // Each group of lines merges pairs of sorted runs. Its first round compares one run with the reverse of the other.
    // Each later round compares at half the distance of the round before.
    compare::<V, N, 1>(vectors);

    compare::<V, N, 3>(vectors);
    compare::<V, N, 1>(vectors);

    compare::<V, N, 7>(vectors);
    compare::<V, N, 2>(vectors);
    compare::<V, N, 1>(vectors);

    compare::<V, N, 15>(vectors);
    compare::<V, N, 4>(vectors);
    compare::<V, N, 2>(vectors);
    compare::<V, N, 1>(vectors);
}

/// Compares each two vectors whose indices differ in exactly the bits `BITS`, and gives the first the smaller bytes.
#[inline(always)]
fn compare<V: Vector, const N: usize, const BITS: usize>(vectors: &mut [V; N]) {
    for first in 0..N {
        let second = first ^ BITS;
        if first < second && second < N {
            let (a, b) = (vectors[first], vectors[second]);
            (vectors[first], vectors[second]) = (a.min_bytes(b), a.max_bytes(b));
        }
    }
}
