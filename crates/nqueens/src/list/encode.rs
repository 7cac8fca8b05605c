//! Turning packed solutions into what the caller asked for, on the threads that found them.

use super::head::Head;
use crate::engines::tail::Tail;

/// An encoder may scribble on this many items past the last solution.
pub(super) const SLACK: usize = 320;

/// Writes each solution as a fixed number of items.
pub(super) trait Encoder: Clone + Send + 'static {
    type Item: Copy + Default + Send;

    fn solution_len(&self) -> usize;

    fn encode(&mut self, rows: &[u32], out: &mut [Self::Item]);

    /// Encodes `tails`, which follow `head`.
    fn encode_tails(&mut self, head: &Head, tails: &[Tail], out: &mut [Self::Item]);
}

/// The rows as numbers.
#[derive(Clone)]
pub(super) struct RowEncoder {
    pub size: usize,
}

impl Encoder for RowEncoder {
    type Item = u32;

    fn solution_len(&self) -> usize {
        self.size
    }

    fn encode(&mut self, rows: &[u32], out: &mut [u32]) {
        out[..self.size].copy_from_slice(rows);
    }

    fn encode_tails(&mut self, head: &Head, tails: &[Tail], out: &mut [u32]) {
        for (index, tail) in head.in_order(tails).enumerate() {
            head.unpack(tail, &mut out[index * self.size..][..self.size]);
        }
    }
}
