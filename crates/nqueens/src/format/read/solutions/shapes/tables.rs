//! The header and the index that pandas and spreadsheets put around lists.

use std::io::Read;

use super::lists::numbers;
use crate::board::{Base, Placement};
use crate::error::Result;
use crate::format::read::solutions::split::{Label, Piece, PieceKind, Pieces};
use crate::format::read::text::malformed;
use crate::format::read::words::{has_letters, is_digits, words};

/// Fewer numbers that count up may be anything.
const NARROWEST: usize = 4;

/// The names of a table's columns: `0 1 2 3`, `c1,c2,c3,c4` or `row,col`.
struct Header {
    width: usize,
    /// Whether a name or a blank stands before them, above an index.
    has_corner: bool,
    /// `None` if the names have letters.
    first_number: Option<u32>,
}

impl Header {
    fn of(piece: &Piece) -> Option<Self> {
        if !piece.surroundings.is_bare() || piece.kind != PieceKind::Content {
            return None;
        }
        let mut names = words(&piece.text);
        if let Some(header) = Self::of_names(names.clone(), piece.is_indented) {
            return Some(header);
        }
        names.next().filter(|corner| has_letters(corner))?;
        Self::of_names(names, true)
    }

    fn of_names<'a>(names: impl Iterator<Item = &'a str> + Clone, has_corner: bool) -> Option<Self> {
        let first = names.clone().next()?;
        if names.clone().eq(["row", "col"]) || names.clone().eq(["row", "column"]) {
            return Some(Self { width: 2, has_corner, first_number: None });
        }
        let stem = first.trim_end_matches(|digit: char| digit.is_ascii_digit());
        let start: u32 = first[stem.len()..].parse().ok().filter(|&start| start <= 1)?;
        let is_next = |(name, number): (&str, u32)| {
            name.strip_prefix(stem).is_some_and(|rest| rest.parse() == Ok(number))
        };
        let width = names.clone().zip(start..).all(is_next).then(|| names.count())?;
        (width >= NARROWEST).then_some(Self {
            width,
            has_corner,
            first_number: stem.is_empty().then_some(start),
        })
    }
}

#[derive(Default)]
pub(super) struct TableIndex {
    /// How many columns follow the index, if a header has shown that there is one.
    indexed_width: Option<usize>,
    /// Whether a list has been read. After that, what looks like a header is a wrong solution.
    pub is_begun: bool,
}

impl TableIndex {
    pub fn has_index(&self) -> bool {
        self.indexed_width.is_some()
    }

    /// Makes the index of the piece that is `ahead` of the next its label, and returns that piece.
    pub fn label_by_index<'a>(
        &self,
        pieces: &'a mut Pieces<impl Read>,
        ahead: usize,
    ) -> Result<Option<&'a Piece>> {
        let Some(piece) = pieces.peek(ahead)? else { return Ok(None) };
        let is_row = self.has_index() && piece.surroundings.is_bare() && !self.is_header_again(piece);
        let first = if is_row { words(&piece.text).next() } else { None };
        if let Some(index) = first.filter(|word| is_digits(word)) {
            let rest = piece.text.split_once(index).map_or("", |(_, rest)| rest.trim_start_matches('"'));
            let rest = rest.strip_prefix([',', ';']).unwrap_or(rest).trim().to_owned();
            piece.surroundings.label = Label::new(index);
            piece.text = rest;
        }
        Ok(Some(piece))
    }

    /// Whether the next piece is a header. It takes note if the rows below have an index.
    pub fn see_header(&mut self, pieces: &mut Pieces<impl Read>, base: Base) -> Result<bool> {
        let Some(piece) = pieces.peek(0)? else { return Ok(false) };
        if self.has_index() || self.is_begun {
            return Ok(self.is_header_again(piece));
        }
        let Some(header) = Header::of(piece) else { return Ok(false) };
        let (line, is_csv) = (piece.line, piece.text.contains(','));
        let rules = usize::from(pieces.peek(1)?.is_some_and(|piece| piece.kind == PieceKind::Rule));
        let Some(row) = pieces.peek(1 + rules)?.filter(|row| row.surroundings.is_outside_brackets()) else {
            return Ok(false);
        };
        let cells =
            words(&row.text).filter(|word| word.starts_with(|first: char| first.is_ascii_digit())).count();
        if header.has_corner && cells == header.width + 1 && row.surroundings.is_bare() {
            self.indexed_width = Some(header.width);
            return Ok(true);
        }
        let is_numbered = row.surroundings.label.is_numbered() && !row.surroundings.label.has_words();
        match (header.first_number, base) {
            _ if cells != header.width => Ok(false),
            _ if header.has_corner && is_numbered => Ok(true),
            (None, _) | (Some(0), Base::One) => Ok(true),
            (Some(0), Base::Zero) if is_csv && is_solution_from_zero(row) => Err(malformed(
                line,
                "when rows count from 0, this may be a header or a wrong solution; write the file without a header",
            )),
            _ => Ok(false),
        }
    }

    /// Each of several tables has the header.
    fn is_header_again(&self, piece: &Piece) -> bool {
        self.has_index() && Header::of(piece).is_some_and(|header| Some(header.width) == self.indexed_width)
    }
}

fn is_solution_from_zero(row: &Piece) -> bool {
    let rows = numbers(&row.text).unwrap_or_default();
    let placement = Placement::from_rows(&Vec::from_iter(rows.iter().map(|row| row + Base::Zero.offset())));
    !rows.is_empty() && matches!(placement.check(&placement.size().into()), Ok(None))
}
