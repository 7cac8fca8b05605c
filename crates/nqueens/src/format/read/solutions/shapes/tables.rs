//! The header and the index that pandas and spreadsheets put around lists.

use std::io::Read;

use super::lists::numbers;
use crate::board::{Base, Placement};
use crate::error::Result;
use crate::format::read::solutions::split::{Kind, Label, Piece, Pieces};
use crate::format::read::text::malformed;
use crate::format::read::words::{is_digits, words};
use crate::terms::Term;

#[derive(Default)]
pub(super) struct Table {
    /// How many columns follow the index, if a header has shown that there is one.
    indexed_width: Option<usize>,
    /// Whether a list has been read. After that, what looks like a header is a wrong solution.
    pub is_begun: bool,
}

impl Table {
    pub fn has_index(&self) -> bool {
        self.indexed_width.is_some()
    }

    /// As [`Pieces::peek`], with the index as the piece's label.
    pub fn peek<'a>(&self, pieces: &'a mut Pieces<impl Read>, index: usize) -> Result<Option<&'a mut Piece>> {
        let Some(piece) = pieces.peek(index)? else { return Ok(None) };
        let is_row = self.has_index() && piece.setting.is_bare() && header_width(piece) != self.indexed_width;
        let first = if is_row { words(&piece.text).next() } else { None };
        if let Some(number) = first.filter(|word| is_digits(word)) {
            let rest = piece.text.split_once(number).map_or("", |(_, rest)| rest.trim_start_matches('"'));
            let rest = rest.strip_prefix([',', ';']).unwrap_or(rest).trim().to_owned();
            piece.setting.label = Label::new(number);
            piece.text = rest;
        }
        Ok(Some(piece))
    }

    /// Whether the next piece is a header. One with a column too few shows that the rows begin with an index.
    pub fn find_header(&mut self, pieces: &mut Pieces<impl Read>, base: Base) -> Result<bool> {
        let Some(header) = pieces.peek(0)?.filter(|piece| header_width(piece).is_some()).cloned() else {
            return Ok(false);
        };
        let width = words(&header.text).count();
        if self.has_index() || self.is_begun {
            return Ok(self.indexed_width == Some(width));
        }
        let below_rule = usize::from(pieces.peek(1)?.is_some_and(|piece| piece.kind == Kind::Rule));
        let Some(row) = pieces.peek(1 + below_rule)?.filter(|row| row.setting.bracket.is_none()) else {
            return Ok(false);
        };
        let cells =
            words(&row.text).filter(|word| word.starts_with(|first: char| first.is_ascii_digit())).count();
        if cells == width + 1 && row.setting.is_bare() {
            self.indexed_width = Some(width);
            return Ok(true);
        }
        let has_serial_number = !row.setting.label.is_empty() && !row.setting.label.has_words();
        Ok(match (numbers(&header.text), base) {
            _ if cells != width => false,
            (None, _) => true,
            _ if has_serial_number => true,
            (Some(names), Base::One) => names[0] == 0,
            (Some(names), Base::Zero)
                if names[0] == 0 && header.text.contains(',') && is_solution_from_zero(row) =>
            {
                let problem = format!(
                    "with {}, this may be a header or a wrong solution; write the file without a header",
                    Term::Base
                );
                return Err(malformed(header.line, problem));
            }
            (Some(_), Base::Zero) => false,
        })
    }
}

/// The number of cells, if they count up from 0 or 1, as `0 1 2 3` and `c1,c2,c3,c4` do.
fn header_width(piece: &Piece) -> Option<usize> {
    let first =
        words(&piece.text).next().filter(|_| piece.setting.is_bare() && piece.kind == Kind::Content)?;
    let (name, start) =
        first.strip_suffix('0').map(|name| (name, 0)).or(first.strip_suffix('1').map(|name| (name, 1)))?;
    let is_next = |(word, number): (&str, usize)| {
        word.strip_prefix(name).is_some_and(|rest| rest.parse() == Ok(number))
    };
    let counts_up =
        !name.ends_with(|digit: char| digit.is_ascii_digit()) && words(&piece.text).zip(start..).all(is_next);
    counts_up.then(|| words(&piece.text).count()).filter(|&width| width >= 4)
}

fn is_solution_from_zero(row: &Piece) -> bool {
    let rows = numbers(&row.text).unwrap_or_default();
    let placement = Placement::from_rows(&Vec::from_iter(rows.iter().map(|row| row + Base::Zero.offset())));
    !rows.is_empty() && matches!(placement.check(&placement.size().into()), Ok(None))
}
