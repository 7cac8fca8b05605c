use proptest::prelude::*;

use super::keys::words;
use super::pairs::{ListPair, PairCounter};
use crate::engines::counting::meter::{Meter, Span};
use crate::machine::{MIB, Monitor};
use crate::simd::{Backend, Records, Simd, with_backend};

#[test]
fn keys_of_every_width_are_paired_exactly() {
    use proptest::test_runner::{RngAlgorithm, TestRng};
    fn push<B: Backend>(backend: B, keys: &mut Records<2>, key: u64) {
        keys.append(1).push::<B>(words(key).map(|word| backend.splat(word)), 1);
    }
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for (bits, bytes) in [(0, MIB), (12, MIB), (30, MIB), (33, MIB), (40, 0), (62, 0), (62, MIB)] {
        let mut key = |_| {
            (0..8.min(bits))
                .map(|_| random.next_u32() % bits)
                .fold(0, |key, bit| key | 1u64 << (bit + bit / 30 * 2).min(63))
        };
        let lists: [Vec<u64>; 2] = [1500, 2700].map(|len| (0..len).map(&mut key).collect());
        let expected =
            lists[0].iter().map(|a| lists[1].iter().filter(|&b| a & b == 0).count() as u64).sum::<u64>();
        for simd in Simd::testable() {
            with_backend!(simd.backend().unwrap(), backend => {
                let mut pairs = PairCounter::new(backend, bytes, bytes);
                for &key in lists.iter().flatten() {

                    push(backend, &mut pairs.wide.records, key);
                }
                let joins = [ListPair::new(&(0..1500), &(1500..4200), 1)];
                let counted = pairs.count_all(&joins, Span::WHOLE, &mut Meter::new(&Monitor::new(), 0.0));
                assert_eq!(counted.unwrap(), expected, "{bits} {simd}");
            });
        }
    }
}
