//! What a reader made of a file.

use std::ops::RangeInclusive;

use super::shapes::Shape;

/// How many of the lines that were left out are named.
const NAMED_LINES: usize = 1000;

/// The shape that a [`PlacementReader`](crate::PlacementReader) has read, and what it has passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Reading {
    /// The shape of the first solution, if there has been one.
    pub shape: Option<Shape>,
    /// How many lines have something on them, and no part of a solution: titles, comments, counts and the like.
    pub left_out: u64,
    /// The numbers of the first thousand of them.
    pub first_left_out: Vec<u64>,
    /// Whether the first list comes with a picture that shows it transposed. Then both count as solutions, and the
    /// other [`By`](crate::By) would make them one.
    pub has_transposed_pictures: bool,
}

/// Tells the lines that were left out from those that a solution shares with something else.
#[derive(Default)]
pub struct LineTally {
    pub reading: Reading,
    last_used: u64,
    last_left_out: u64,
}

impl LineTally {
    pub fn use_lines(&mut self, lines: RangeInclusive<u64>) {
        if self.last_left_out == *lines.start() {
            self.last_left_out = 0;
            self.reading.left_out -= 1;
            self.reading.first_left_out.pop_if(|line| line == lines.start());
        }
        self.last_used = *lines.end();
    }

    pub fn leave_out(&mut self, lines: RangeInclusive<u64>) {
        let first_new = self.last_used.max(self.last_left_out) + 1;
        for line in first_new.max(*lines.start())..=*lines.end() {
            self.last_left_out = line;
            self.reading.left_out += 1;
            if self.reading.first_left_out.len() < NAMED_LINES {
                self.reading.first_left_out.push(line);
            }
        }
    }
}
