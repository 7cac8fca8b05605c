//! Turning packed solutions into what the caller asked for, on the threads that found them.

use super::found::FoundTails;
use crate::engines::tail::Tail;
use crate::format::{Format, Layout};

/// An encoder may scribble on this many items past the last solution.
pub(super) const SLACK: usize = WINDOW;

/// Writes each solution as a fixed number of items.
pub(super) trait Encoder: Clone + Send + 'static {
    type Item: Copy + Default + Send;

    fn solution_len(&self) -> usize;

    fn encode(&mut self, rows: &[u32], out: &mut [Self::Item]);

    /// Encodes `tails`, which are some of those in `found`.
    fn encode_tails(&mut self, found: &FoundTails, tails: &[Tail], out: &mut [Self::Item]);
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

    fn encode_tails(&mut self, found: &FoundTails, tails: &[Tail], out: &mut [u32]) {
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
    pairs: Box<PairTexts>,
}

/// The text of every two columns of a tail, each with its separator.
#[derive(Clone)]
struct PairTexts {
    /// The free rows that it was made for.
    rows: [u32; Tail::MAX_WIDTH],
    texts: [[u8; PAIR_BYTES]; Tail::values_of(2)],
    lens: [u8; Tail::values_of(2)],
}

/// Two numbers of two digits, each followed by a comma and a space.
const PAIR_BYTES: usize = 8;

/// A solution of 32 columns has under 256 bytes. Offsets of one byte into a window this long need no bounds check.
const WINDOW: usize = 256 + PAIR_BYTES;

/// Lines are written by one of two unrolled loops: for a short head and tail, or for the longest.
const SHORT_HEAD_BYTES: usize = 16;
const SHORT_TAIL_PAIRS: usize = 7;
const MAX_HEAD_BYTES: usize = 80;
const MAX_TAIL_PAIRS: usize = Tail::MAX_WIDTH / 2;

impl TextEncoder {
    pub fn new(layout: Layout, size: usize) -> Self {
        let pairs = Box::new(PairTexts { rows: [0; _], texts: [[0; _]; _], lens: [0; _] });
        Self { layout, size, solution_len: layout.solution_len(), scratch: Vec::new(), pairs }
    }

    fn push_entries(&mut self, rows: &[u32]) {
        for &row in rows {
            self.layout.push_entry(row, &mut self.scratch);
            self.scratch.extend_from_slice(self.layout.separator.as_bytes());
        }
    }

    fn prepare_pairs(&mut self, rows: [u32; Tail::MAX_WIDTH], width: usize) {
        if std::mem::replace(&mut self.pairs.rows, rows) == rows {
            return;
        }
        for (first, second) in (0..width).flat_map(|first| (0..width).map(move |second| (first, second))) {
            self.scratch.clear();
            self.push_entries(&[rows[first], rows[second]]);
            let pair = Tail::from_places([first, second]).columns(0, 2);
            self.pairs.texts[pair][..self.scratch.len()].copy_from_slice(&self.scratch);
            self.pairs.lens[pair] = self.scratch.len() as u8;
        }
    }

    /// Every piece is copied whole, in a fixed size, and the next one overwrites the excess. That goes for
    /// the columns that a short tail lacks, too.
    fn write_lines<const HEAD: usize, const PAIRS: usize, const IS_BYTES: bool>(
        &self,
        tails: &[Tail],
        out: &mut [u8],
    ) {
        debug_assert!(self.solution_len <= usize::from(u8::MAX));
        debug_assert!(out.len() >= tails.len() * self.solution_len + SLACK);
        let mut head = [0; HEAD];
        let mut close = [0; 2];
        head[..self.scratch.len()].copy_from_slice(&self.scratch);
        close[..self.layout.close.len()].copy_from_slice(self.layout.close.as_bytes());
        let head_len = self.scratch.len() as u8;
        let close_at = (self.solution_len - self.layout.close.len()) as u8;
        let PairTexts { texts, lens, .. } = &*self.pairs;
        for (index, &tail) in tails.iter().enumerate() {
            let line = &mut out[index * self.solution_len..][..WINDOW];
            line[..HEAD].copy_from_slice(&head);
            let mut at = head_len;
            for pair in (0..PAIRS).map(|pair| tail.columns(2 * pair, 2)) {
                line[usize::from(at)..][..PAIR_BYTES].copy_from_slice(&texts[pair]);
                at = at.wrapping_add(if IS_BYTES { 2 } else { lens[pair] });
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

    fn encode_tails(&mut self, found: &FoundTails, tails: &[Tail], out: &mut [u8]) {
        if self.layout.format.is_picture() {
            let mut rows = vec![0; self.size];
            for (index, &tail) in tails.iter().enumerate() {
                found.unpack(tail, &mut rows);
                self.encode(&rows, &mut out[index * self.solution_len..]);
            }
            return;
        }
        let width = self.size - found.head.len();
        self.prepare_pairs(found.rows, width);
        self.scratch.clear();
        self.scratch.extend([self.layout.between, self.layout.open].concat().bytes());
        self.push_entries(&found.head);
        let is_short = self.scratch.len() <= SHORT_HEAD_BYTES && width <= 2 * SHORT_TAIL_PAIRS;
        match (is_short, self.layout.format) {
            (true, Format::Bytes) => self.write_lines::<SHORT_HEAD_BYTES, SHORT_TAIL_PAIRS, true>(tails, out),
            (true, _) => self.write_lines::<SHORT_HEAD_BYTES, SHORT_TAIL_PAIRS, false>(tails, out),
            (false, _) => self.write_lines::<MAX_HEAD_BYTES, MAX_TAIL_PAIRS, false>(tails, out),
        }
    }
}
