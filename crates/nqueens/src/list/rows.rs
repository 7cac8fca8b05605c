//! Unpacking solutions into numbers: a whole tail at once where the processor can, and otherwise two columns at a time.

use super::encode::{Encoder, SLACK};
use super::head::Head;
use crate::board::MAX_LINES;
use crate::engines::listing::tail::Tail;
use crate::simd::{AnyBackend, VectorFormatter, kernel};

/// Solutions are written by one of two loops: for a short head, or for the longest.
const SHORT_HEAD: usize = 4;
const MAX_HEAD: usize = MAX_LINES;
const _: () = assert!(MAX_HEAD + Tail::MAX_WIDTH <= SLACK);

#[derive(Clone)]
pub(super) struct RowEncoder {
    size: usize,
    formatter: Option<VectorFormatter>,
}

impl RowEncoder {
    pub fn new(size: usize, backend: AnyBackend) -> Self {
        Self { size, formatter: VectorFormatter::of(backend) }
    }

    /// As in a text, every piece is copied in a fixed size, and the next one overwrites the excess.
    #[inline(always)]
    fn write<const HEAD: usize>(
        &self,
        head: &Head,
        head_len: usize,
        tails: &[Tail],
        out: &mut [u32],
        unpack: impl Fn(Tail, &mut [u32]),
    ) {
        let mut start = [0; HEAD];
        start[..head_len].copy_from_slice(&head.rows[..head_len]);
        head.in_order(
            tails,
            out,
            self.size,
            #[inline(always)]
            |tail, out| {
                let rows = &mut out[..HEAD + Tail::MAX_WIDTH];
                rows[..HEAD].copy_from_slice(&start);
                unpack(tail, &mut rows[head_len..][..Tail::MAX_WIDTH]);
            },
        );
    }

    fn write_tails<const HEAD: usize>(&self, head: &Head, head_len: usize, tails: &[Tail], out: &mut [u32]) {
        let free_rows = head.free_rows;
        if let Some(formatter) = self.formatter {
            return kernel!(formatter, || {
                self.write::<HEAD>(
                    head,
                    head_len,
                    tails,
                    out,
                    #[inline(always)]
                    |tail, rows| rows.copy_from_slice(&formatter.look_up(&free_rows, tail.word())),
                );
            });
        }
        let pairs: [_; Tail::values_of(2)] = std::array::from_fn(|pair| {
            [pair / Tail::MAX_WIDTH, pair % Tail::MAX_WIDTH].map(|place| free_rows[place])
        });
        self.write::<HEAD>(head, head_len, tails, out, |tail, rows| {
            for (pair, rows) in rows.as_chunks_mut().0.iter_mut().enumerate() {
                *rows = pairs[tail.columns(2 * pair, 2)];
            }
        });
    }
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
        match head.as_first_columns().map(<[u32]>::len) {
            Some(len @ ..=SHORT_HEAD) => self.write_tails::<SHORT_HEAD>(head, len, tails, out),
            Some(len) => self.write_tails::<MAX_HEAD>(head, len, tails, out),
            None => head.in_order(tails, out, self.size, |tail, rows| head.unpack(tail, rows)),
        }
    }
}
