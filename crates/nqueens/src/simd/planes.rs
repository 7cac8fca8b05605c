//! Transposing a block of bits or bytes. A *plane* is a vector that holds the same bit or byte of many words.

use super::vector::{Backend, MAX_LANES, STRIP, Vector};

/// Transposes 32 vectors as a bit matrix in each lane: bit i of vector j trades places with bit j of vector i.
///
/// Loaded with keys, vector j ends up saying which of them have bit j. One AND then tests a whole block.
#[inline(always)]
pub(crate) fn bit_planes<B: Backend>(backend: B, vectors: &mut [B::Vector; 32]) {
    // Eight vectors stay in registers through three rounds, and four through the other two.
    for group in vectors.as_chunks_mut::<8>().0 {
        swap_bits::<B, 1>(backend, group, 1);
        swap_bits::<B, 2>(backend, group, 2);
        swap_bits::<B, 4>(backend, group, 4);
    }
    for first in 0..8 {
        let mut group = [vectors[first], vectors[first + 8], vectors[first + 16], vectors[first + 24]];
        swap_bits::<B, 8>(backend, &mut group, 1);
        swap_bits::<B, 16>(backend, &mut group, 2);
        [vectors[first], vectors[first + 8], vectors[first + 16], vectors[first + 24]] = group;
    }
}

/// As [`bit_planes`], for runs of eight words: bit i of byte r of vector j is then bit j of word i of run r.
///
/// Run 16 s + v comes in strip s of vector v, with four words in each of the two `halves`.
#[inline(always)]
pub(crate) fn byte_planes<B: Backend>(backend: B, [low, high]: [[B::Vector; STRIP]; 2]) -> [B::Vector; 32] {
    // Vector 4 w + b of a half then has byte b of word w of every run.
    let halves = [transpose_strips(low), transpose_strips(high)];
    let mut planes = [backend.splat(0); 32];
    for (byte, planes) in planes.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        for (word, plane) in planes.iter_mut().enumerate() {
            *plane = halves[word / 4][word % 4 * 4 + byte];
        }
        swap_bits::<B, 1>(backend, planes, 1);
        swap_bits::<B, 2>(backend, planes, 2);
        swap_bits::<B, 4>(backend, planes, 4);
    }
    planes
}

/// Spreads four vectors of words over eight of bytes, one for each run of four bits, the lowest first. The word in a
/// lane of vector i goes to byte i of that lane.
#[inline(always)]
pub(crate) fn nibble_planes<B: Backend>(backend: B, words: &[u32]) -> [B::Vector; 8] {
    let words = &words[..4 * B::LANES];
    let mut bytes = [backend.splat(0); 4];
    for (at, vector) in bytes.iter_mut().enumerate() {
        *vector = backend.load(&words[at * B::LANES..]);
    }
    transpose_lanes(backend, &mut bytes);
    let mut planes = [backend.splat(0); 8];
    for (at, plane) in planes.iter_mut().enumerate() {
        *plane = bytes[at / 2] >> (4 * (at as u32 % 2)) & backend.splat_byte(0xf);
    }
    planes
}

/// Undoes [`nibble_planes`]. It takes only the low four bits of each byte.
#[inline(always)]
pub(crate) fn words_of_nibbles<B: Backend>(backend: B, planes: &[B::Vector; 8]) -> [B::Vector; 4] {
    let mut bytes = [backend.splat(0); 4];
    for (at, vector) in bytes.iter_mut().enumerate() {
        let low_runs = backend.splat_byte(0xf);
        *vector = planes[2 * at] & low_runs | planes[2 * at + 1] << 4 & (low_runs << 4);
    }
    transpose_lanes(backend, &mut bytes);
    bytes
}

/// Transposes four vectors as a matrix of bytes in each lane.
#[inline(always)]
fn transpose_lanes<B: Backend>(backend: B, vectors: &mut [B::Vector; 4]) {
    swap_bits::<B, 8>(backend, vectors, 1);
    swap_bits::<B, 16>(backend, vectors, 2);
}

/// For vectors `apart` places from each other, trades every high run of `BITS` bits of the first for the
/// low run of the second.
#[inline(always)]
fn swap_bits<B: Backend, const BITS: u32>(backend: B, group: &mut [B::Vector], apart: usize) {
    let low_runs = backend.splat(u32::MAX / ((1 << BITS) + 1));
    for pair in 0..group.len() / 2 {
        let first = pair / apart * 2 * apart + pair % apart;
        let difference = ((group[first] >> BITS) ^ group[first + apart]) & low_runs;
        group[first] = group[first] ^ (difference << BITS);
        group[first + apart] = group[first + apart] ^ difference;
    }
}

/// Transposes as many vectors as each has bytes. `take` gets each i, and the vector of all their i-th bytes.
#[inline(always)]
pub(crate) fn transpose_bytes<B: Backend>(
    backend: B,
    vectors: &[B::Vector],
    mut take: impl FnMut(usize, B::Vector),
) {
    let vectors = &vectors[..4 * B::LANES];
    for strip in 0..vectors.len() / STRIP {
        // Strips change places as they are loaded, which costs less than moving them between registers.
        let mut gathered = [backend.splat(0); STRIP];
        for (at, vector) in gathered.iter_mut().enumerate() {
            *vector = backend.load_strips(
                #[inline(always)]
                |to| &vectors[STRIP * to + at].strips()[strip],
            );
        }
        for (at, &vector) in transpose_strips(gathered).iter().enumerate() {
            take(STRIP * strip + at, vector);
        }
    }
}

#[inline(always)]
pub(crate) fn largest_byte<B: Backend>(backend: B, vectors: &[B::Vector]) -> u8 {
    let mut largest = backend.splat(0);
    for &vector in vectors {
        largest = largest.max_bytes(vector);
    }
    let mut bytes = [0; 4 * MAX_LANES];
    largest.store_bytes(&mut bytes);
    bytes[..4 * B::LANES].iter().fold(0, |largest, &byte| largest.max(byte))
}

/// Transposes sixteen vectors as a matrix of bytes in each strip: byte i of vector j trades places with byte j of
/// vector i.
#[inline(always)]
pub(crate) fn transpose_strips<V: Vector>(vectors: [V; STRIP]) -> [V; STRIP] {
    // A perfect shuffle turns the eight bits that say where a byte is, by one place. Four swap the two halves.
    shuffle(shuffle(shuffle(shuffle(vectors))))
}

/// Spelled out, so that all of it stays in registers.
#[inline(always)]
fn shuffle<V: Vector>(vectors: [V; STRIP]) -> [V; STRIP] {
    let [a0, a1, a2, a3, a4, a5, a6, a7, b0, b1, b2, b3, b4, b5, b6, b7] = vectors;
    let ([c0, d0], [c1, d1]) = (a0.zip_bytes(b0), a1.zip_bytes(b1));
    let ([c2, d2], [c3, d3]) = (a2.zip_bytes(b2), a3.zip_bytes(b3));
    let ([c4, d4], [c5, d5]) = (a4.zip_bytes(b4), a5.zip_bytes(b5));
    let ([c6, d6], [c7, d7]) = (a6.zip_bytes(b6), a7.zip_bytes(b7));
    [c0, d0, c1, d1, c2, d2, c3, d3, c4, d4, c5, d5, c6, d6, c7, d7]
}
