//! Boards in characters.

use std::collections::HashMap;

use super::sheet::{DrawnBoard, KeyEntry, Queen, Sheet};
use crate::board::Square;

/// Between two boards.
const GAP: &str = "   ";

/// What a square shows.
#[derive(Clone, Copy)]
enum Mark {
    Empty,
    Placed,
    Fixed,
    Closed,
    Wrong,
    /// A piece of the line between two attackers: an index into `LINES`.
    Line(usize),
}

/// Level, upright, falling, rising, and crossing; in ASCII and in Unicode.
const LINES: [[char; 2]; 5] = [['-', '─'], ['|', '│'], ['\\', '╲'], ['/', '╱'], ['+', '╳']];

impl Mark {
    /// In ASCII and in Unicode, and the colour among the terminal's 256.
    fn look(self) -> ([char; 2], u8) {
        match self {
            Self::Empty => (['.', ' '], 16),
            Self::Placed => (['Q', '♛'], 16),
            Self::Fixed => (['F', '♕'], 19),
            Self::Closed => (['x', '×'], 238),
            Self::Wrong => (['!', '♛'], 160),
            Self::Line(kind) => (LINES[kind], 160),
        }
    }

    fn of(queen: Queen) -> Self {
        match queen {
            Queen::Placed => Self::Placed,
            Queen::Fixed => Self::Fixed,
            Queen::Wrong => Self::Wrong,
        }
    }

    fn paint(self, width: usize, is_dark: bool, in_colour: bool) -> String {
        let ([ascii, unicode], colour) = self.look();
        if !in_colour {
            return format!("{ascii:>width$}");
        }
        let background = match self {
            Self::Closed => 248,
            Self::Fixed => 153,
            _ if is_dark => 180,
            _ => 230,
        };
        format!("\x1b[38;5;{colour};48;5;{background}m{unicode:^width$}\x1b[0m")
    }
}

impl Sheet {
    /// The boards in ASCII, as many side by side as fit in `width` characters, unless [`Self::columns`] is set.
    pub fn to_text(&self, width: usize) -> String {
        self.in_characters(width, false)
    }

    /// As [`Self::to_text`], in Unicode and with a terminal's colour codes.
    pub fn to_coloured_text(&self, width: usize) -> String {
        self.in_characters(width, true)
    }

    fn in_characters(&self, width: usize, in_colour: bool) -> String {
        let largest = self.largest().max(1);
        let margin = self.row_label(largest).len() + usize::from(in_colour);
        let cell = (self.column_label(largest).len() + 1).max(if in_colour { 3 } else { 2 });
        let board_width = margin + cell * largest as usize;
        let mut paragraphs = Vec::new();
        let fitting = (width.saturating_add(GAP.len()) / (board_width + GAP.len())).max(1);
        for band in self.boards.chunks(self.columns.map_or(fitting, usize::from)) {
            let mut lines = vec![String::new(); largest as usize + 1];
            for board in band {
                let size = board.puzzle.size();
                let marks = self.marks(board);
                let label = |column| match self.column_label(column) {
                    label if in_colour => format!("{label:^cell$}"),
                    label => format!("{label:>cell$}"),
                };
                let mut own = vec![" ".repeat(margin + cell * size as usize); lines.len()];
                own[if self.chess { size as usize } else { 0 }] =
                    " ".repeat(margin) + &(1..=size).map(label).collect::<String>();
                for row in 1..=size {
                    let above = self.rows_above(row, size);
                    let square = |column| {
                        let mark = marks.get(&Square::new(row, column)).copied().unwrap_or(Mark::Empty);
                        mark.paint(cell, (size - above + column).is_multiple_of(2), in_colour)
                    };
                    let label = self.row_label(row) + if in_colour { " " } else { "" };
                    own[above as usize + usize::from(!self.chess)] =
                        format!("{label:>margin$}{}", (1..=size).map(square).collect::<String>());
                }
                let padding = " ".repeat(cell * (largest - size) as usize) + GAP;
                lines.iter_mut().zip(own).for_each(|(line, own)| *line += &(own + &padding));
            }
            if self.is_numbered() {
                // As a comment, the numbers do not get in the way when the picture is read back.
                let number =
                    |board: &DrawnBoard| format!("{:board_width$}{GAP}", format!("# {}", board.number));
                lines.insert(0, band.iter().map(number).collect());
            }
            paragraphs.push(lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect());
        }
        let explain = |entry: KeyEntry| {
            let mark = if let KeyEntry::Queen(queen) = entry { Mark::of(queen) } else { Mark::Closed };
            format!("{} {}", mark.paint(if in_colour { 3 } else { 1 }, false, in_colour), entry.meaning())
        };
        let key = Vec::from_iter(self.key().into_iter().map(explain));
        if !key.is_empty() {
            paragraphs.push(key.join(GAP) + "\n");
        }
        paragraphs.extend(self.lines_below().map(|line| format!("{line}\n")));
        paragraphs.join("\n")
    }

    /// The squares that are not empty.
    fn marks(&self, board: &DrawnBoard) -> HashMap<Square, Mark> {
        let mut marks: HashMap<_, _> =
            board.puzzle.closed_squares().map(|square| (square, Mark::Closed)).collect();
        for &[from, to] in &board.attacks {
            let down = to.row.cmp(&from.row) as i32;
            let right = to.column.cmp(&from.column) as i32;
            let kind = match (down, right) {
                (0, _) => 0,
                (_, 0) => 1,
                _ => 2 + usize::from((down < 0) != self.chess),
            };
            let next = |at: &Square| {
                Some(Square::new(at.row.wrapping_add_signed(down), at.column.wrapping_add_signed(right)))
            };
            for square in std::iter::successors(next(&from), next).take_while(|&square| square != to) {
                let crosses = matches!(marks.get(&square), Some(Mark::Line(_)));
                marks.insert(square, Mark::Line(if crosses { 4 } else { kind }));
            }
        }
        marks.extend(
            board.queens.iter().filter_map(|&square| Some((square, Mark::of(board.queen_on(square)?)))),
        );
        marks
    }
}
