//! Turning packed solutions into what the caller asked for, on the threads that found them.

use super::head::Head;
use crate::engines::listing::tail::Tail;

/// An encoder may scribble on this many items past the last solution.
pub(super) const SLACK: usize = 352;

/// Writes each solution as a fixed number of items.
pub(super) trait Encoder: Clone + Send + 'static {
    type Item: bytemuck::Pod;

    fn solution_len(&self) -> usize;

    fn encode(&mut self, rows: &[u32], out: &mut [Self::Item]);

    /// Encodes `tails`, which follow `head`.
    fn encode_tails(&mut self, head: &Head, tails: &[Tail], out: &mut [Self::Item]);
}
