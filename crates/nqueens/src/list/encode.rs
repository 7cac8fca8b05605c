//! Turning packed solutions into what the caller asked for, on the threads that found them.

use super::found::FoundTails;
use crate::format::{Format, Layout};

/// An encoder may scribble on this many items past the last solution.
pub(super) const SLACK: usize = WINDOW;

/// Writes each solution as a fixed number of items.
pub(super) trait Encoder: Clone + Send + 'static {
    type Item: Copy + Default + Send;

    fn solution_len(&self) -> usize;

    fn encode(&mut self, rows: &[u32], out: &mut [Self::Item]);

    /// Encodes `tails`, which are some of those in `found`.
    fn encode_tails(&mut self, found: &FoundTails, tails: &[u64], out: &mut [Self::Item]);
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

    fn encode_tails(&mut self, found: &FoundTails, tails: &[u64], out: &mut [u32]) {
        for (index, &tail) in tails.iter().enumerate() {
            found.unpack(tail, &mut out[index * self.size..][..self.size]);
        }
    }
}

/// The bytes of a [`Format`].
#[derive(Clone)]
pub(super) struct TextEncoder {
    layout: Layout,
    size: usize,
    solution_len: usize,
    scratch: Vec<u8>,
    /// The free rows that `pairs` was made for.
    rows: [u32; 16],
    /// For each byte of a tail, the text of its two columns, each with its separator, and that text's length.
    pairs: Box<([[u8; 8]; 256], [u8; 256])>,
}

/// A solution of 32 columns has under 256 bytes. Offsets of one byte into a window this long need no bounds check.
const WINDOW: usize = 256 + 8;

impl TextEncoder {
    pub fn new(layout: Layout, size: usize) -> Self {
        let pairs = Box::new(([[0; 8]; 256], [0; 256]));
        Self { layout, size, solution_len: layout.solution_len(), scratch: Vec::new(), rows: [0; 16], pairs }
    }

    fn push_entries(&mut self, rows: &[u32]) {
        for &row in rows {
            self.layout.push_entry(row, &mut self.scratch);
            self.scratch.extend_from_slice(self.layout.separator.as_bytes());
        }
    }

    fn prepare_pairs(&mut self, rows: [u32; 16], width: usize) {
        if std::mem::replace(&mut self.rows, rows) == rows {
            return;
        }
        for (first, second) in (0..width).flat_map(|first| (0..width).map(move |second| (first, second))) {
            self.scratch.clear();
            self.push_entries(&[rows[first], rows[second]]);
            self.pairs.0[first * 16 + second][..self.scratch.len()].copy_from_slice(&self.scratch);
            self.pairs.1[first * 16 + second] = self.scratch.len() as u8;
        }
    }

    /// Every piece is copied whole, in a fixed size, and the next one overwrites the excess. That goes for
    /// the columns that a short tail lacks, too.
    fn write_lines<const HEAD: usize, const PAIRS: usize, const IS_BYTES: bool>(
        &self,
        tails: &[u64],
        out: &mut [u8],
    ) {
        let (mut head, mut close) = ([0; HEAD], [0; 2]);
        head[..self.scratch.len()].copy_from_slice(&self.scratch);
        close[..self.layout.close.len()].copy_from_slice(self.layout.close.as_bytes());
        let (head_len, close_at) =
            (self.scratch.len() as u8, (self.solution_len - self.layout.close.len()) as u8);
        let (texts, lens) = &*self.pairs;
        for (index, &tail) in tails.iter().enumerate() {
            let line = &mut out[index * self.solution_len..][..WINDOW];
            line[..HEAD].copy_from_slice(&head);
            let mut at = head_len;
            for &pair in &tail.to_be_bytes()[..PAIRS] {
                line[usize::from(at)..][..8].copy_from_slice(&texts[usize::from(pair)]);
                at = at.wrapping_add(if IS_BYTES { 2 } else { lens[usize::from(pair)] });
            }
            line[usize::from(close_at)..][..2].copy_from_slice(&close);
        }
    }
}

impl Encoder for TextEncoder {
    type Item = u8;

    fn solution_len(&self) -> usize {
        self.solution_len
    }

    fn encode(&mut self, rows: &[u32], out: &mut [u8]) {
        self.scratch.clear();
        self.layout.push_solution(rows, &mut self.scratch);
        out[..self.solution_len].copy_from_slice(&self.scratch);
    }

    fn encode_tails(&mut self, found: &FoundTails, tails: &[u64], out: &mut [u8]) {
        if self.layout.format == Format::Grid {
            let mut rows = vec![0; self.size];
            for (index, &tail) in tails.iter().enumerate() {
                found.unpack(tail, &mut rows);
                self.encode(&rows, &mut out[index * self.solution_len..]);
            }
            return;
        }
        self.prepare_pairs(found.rows, self.size - found.head.len());
        self.scratch.clear();
        self.scratch.extend([self.layout.between, self.layout.open].concat().bytes());
        self.push_entries(&found.head);
        let is_short = self.scratch.len() <= 16 && self.size - found.head.len() <= 14;
        match (is_short, self.layout.format) {
            (true, Format::Bytes) => self.write_lines::<16, 7, true>(tails, out),
            (true, _) => self.write_lines::<16, 7, false>(tails, out),
            (false, _) => self.write_lines::<80, 8, false>(tails, out),
        }
    }
}
