//! Writing packed solutions as text: a whole tail at once where the processor can, and otherwise two columns at a time.

use super::encode::{Encoder, SLACK};
use super::head::Head;
use crate::board::MAX_LINES;
use crate::engines::listing::tail::Tail;
use crate::format::{Format, Layout};
use crate::simd::{AnyBackend, EntryTexts, GAP, VectorFormatter, kernel};

/// The bytes of a [`Format`].
#[derive(Clone)]
pub(super) struct TextEncoder {
    layout: Layout,
    size: usize,
    solution_len: usize,
    scratch: Vec<u8>,
    formatter: Option<VectorFormatter>,
    pairs: Box<PairTexts>,
}

/// The text of every two columns of a tail, each with its separator.
#[derive(Clone)]
struct PairTexts {
    texts: [[u8; PAIR_BYTES]; Tail::values_of(2)],
    lens: [u8; Tail::values_of(2)],
}

/// The text of one row, with its separator.
#[derive(Clone, Copy)]
struct Entry {
    text: [u8; ENTRY_BYTES],
    len: u8,
}

/// Two digits, a comma and a space.
const ENTRY_BYTES: usize = 4;
const PAIR_BYTES: usize = 2 * ENTRY_BYTES;

/// A solution of 32 columns has under 256 bytes. Offsets of one byte into a window this long need no bounds check.
const WINDOW: usize = 256 + MAX_HEAD_BYTES;
const _: () = assert!(WINDOW <= SLACK && size_of::<EntryTexts>() <= MAX_HEAD_BYTES);

/// Lines are written by one of two unrolled loops: for a short head and tail, or for the longest.
const SHORT_HEAD_BYTES: usize = 16;
const SHORT_TAIL_PAIRS: usize = 7;
const MAX_HEAD_BYTES: usize = 96;
/// The brackets between two lines take the room of one more entry.
const MAX_HEAD_COLUMNS: usize = MAX_HEAD_BYTES / ENTRY_BYTES - 1;
const MAX_TAIL_PAIRS: usize = Tail::MAX_WIDTH / 2;

impl TextEncoder {
    pub fn new(layout: Layout, size: usize, backend: AnyBackend) -> Self {
        let pairs = Box::new(PairTexts { texts: [[0; _]; _], lens: [0; _] });
        Self {
            layout,
            size,
            solution_len: layout.solution_len(),
            scratch: Vec::new(),
            formatter: VectorFormatter::of(backend),
            pairs,
        }
    }

    fn push_entries(&mut self, rows: &[u32]) {
        for &row in rows {
            self.layout.push_entry(row, &mut self.scratch);
            self.scratch.extend_from_slice(self.layout.separator.as_bytes());
        }
    }

    /// The text of each of these rows, with its separator.
    fn entries<const ROWS: usize>(&mut self, rows: impl Iterator<Item = u32>) -> [Entry; ROWS] {
        let mut entries = [Entry { text: [GAP; _], len: 0 }; ROWS];
        for (entry, row) in entries.iter_mut().zip(rows) {
            self.scratch.clear();
            self.push_entries(&[row]);
            entry.text[..self.scratch.len()].copy_from_slice(&self.scratch);
            entry.len = self.scratch.len() as u8;
        }
        entries
    }

    fn prepare_pairs(&mut self, entries: &[Entry]) {
        for (first_place, first) in entries.iter().enumerate() {
            for (second_place, second) in entries.iter().enumerate() {
                let pair = first_place * Tail::MAX_WIDTH + second_place;
                let text = &mut self.pairs.texts[pair];
                text[..ENTRY_BYTES].copy_from_slice(&first.text);
                text[first.len.into()..][..ENTRY_BYTES].copy_from_slice(&second.text);
                self.pairs.lens[pair] = first.len + second.len;
            }
        }
    }

    /// Puts the text before the tail into the scratch space.
    fn prepare_head(&mut self, rows: &[u32]) {
        self.scratch.clear();
        self.scratch.extend([self.layout.between, self.layout.open].concat().bytes());
        self.push_entries(rows);
    }

    /// For a head that is very long, or that has queens among the columns of the tail.
    fn write_column_by_column(&mut self, head: &Head, tails: &[Tail], out: &mut [u8]) {
        let entries: [Entry; MAX_LINES] = self.entries(1..=self.size as u32);
        self.prepare_head(&[]);
        let mut rows = vec![0; self.size];
        self.write_lines::<SHORT_HEAD_BYTES>(head, tails, out, |tail, line, mut at| {
            head.unpack(tail, &mut rows);
            for entry in rows.iter().map(|&row| entries[(row as usize - 1) % MAX_LINES]) {
                line[usize::from(at)..][..ENTRY_BYTES].copy_from_slice(&entry.text);
                at = at.wrapping_add(entry.len);
            }
        });
    }

    /// The bytes from one tail to the next, once the head is prepared.
    fn joint_len(&self) -> usize {
        self.layout.close.len() + self.scratch.len()
    }

    fn write_in_vectors<const HEAD: usize>(
        &self,
        formatter: VectorFormatter,
        entries: EntryTexts,
        head: &Head,
        tails: &[Tail],
        out: &mut [u8],
    ) {
        kernel!(formatter, move || {
            self.write_lines::<HEAD>(
                head,
                tails,
                out,
                #[inline(always)]
                |tail, line, at| {
                    let text = formatter.format(&entries, tail.word());
                    line[usize::from(at)..][..text.len()].copy_from_slice(&text);
                },
            );
        });
    }

    fn write_in_pairs<const HEAD: usize, const PAIRS: usize, const IS_BYTES: bool>(
        &self,
        head: &Head,
        tails: &[Tail],
        out: &mut [u8],
    ) {
        let PairTexts { texts, lens, .. } = &*self.pairs;
        self.write_lines::<HEAD>(head, tails, out, |tail, line, mut at| {
            for pair in (0..PAIRS).map(|pair| tail.columns(2 * pair, 2)) {
                line[usize::from(at)..][..PAIR_BYTES].copy_from_slice(&texts[pair]);
                at = at.wrapping_add(if IS_BYTES { 2 } else { lens[pair] });
            }
        });
    }

    /// Every piece is copied whole, in a fixed size, and the next one overwrites the excess. That goes for
    /// the columns that a short tail lacks, too. `write_tail` gets a line, and where in it the tail starts.
    #[inline(always)]
    fn write_lines<const HEAD: usize>(
        &self,
        head: &Head,
        tails: &[Tail],
        out: &mut [u8],
        mut write_tail: impl FnMut(Tail, &mut [u8], u8),
    ) {
        debug_assert!(self.solution_len <= usize::from(u8::MAX));
        debug_assert!(out.len() >= tails.len() * self.solution_len + SLACK);
        // The end of a line and the start of the next are one piece.
        let (close, start) = (self.layout.close.as_bytes(), &self.scratch[..]);
        let mut joint = [0; HEAD];
        joint[..close.len()].copy_from_slice(close);
        joint[close.len()..][..start.len()].copy_from_slice(start);
        let (head_len, close_at) = (start.len() as u8, (self.solution_len - close.len()) as u8);
        out[..start.len()].copy_from_slice(start);
        head.in_order(
            tails,
            out,
            self.solution_len,
            #[inline(always)]
            |tail, out| {
                let line = &mut out[..WINDOW];
                write_tail(tail, line, head_len);
                line[usize::from(close_at)..][..HEAD].copy_from_slice(&joint);
            },
        );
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

    fn encode_tails(&mut self, head: &Head, tails: &[Tail], out: &mut [u8]) {
        if self.layout.format.is_picture() {
            let mut rows = vec![0; self.size];
            return head.in_order(tails, out, self.solution_len, |tail, out| {
                head.unpack(tail, &mut rows);
                self.encode(&rows, out);
            });
        }
        let Some(first_columns) = head.as_first_columns().filter(|rows| rows.len() <= MAX_HEAD_COLUMNS)
        else {
            return self.write_column_by_column(head, tails, out);
        };
        let width = self.size - first_columns.len();
        let entries: [Entry; Tail::MAX_WIDTH] = self.entries(head.free_rows.into_iter().take(width));
        self.prepare_head(first_columns);
        if let Some(formatter) = self.formatter {
            let entries = entries.map(|entry| entry.text);
            return match self.joint_len() {
                ..=SHORT_HEAD_BYTES => {
                    self.write_in_vectors::<SHORT_HEAD_BYTES>(formatter, entries, head, tails, out);
                }
                _ => self.write_in_vectors::<MAX_HEAD_BYTES>(formatter, entries, head, tails, out),
            };
        }
        self.prepare_pairs(&entries[..width]);
        let is_short = self.joint_len() <= SHORT_HEAD_BYTES && width <= 2 * SHORT_TAIL_PAIRS;
        match (is_short, self.layout.format) {
            (true, Format::Bytes) => {
                self.write_in_pairs::<SHORT_HEAD_BYTES, SHORT_TAIL_PAIRS, true>(head, tails, out);
            }
            (true, _) => self.write_in_pairs::<SHORT_HEAD_BYTES, SHORT_TAIL_PAIRS, false>(head, tails, out),
            (false, _) => self.write_in_pairs::<MAX_HEAD_BYTES, MAX_TAIL_PAIRS, false>(head, tails, out),
        }
    }
}
