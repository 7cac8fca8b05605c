//! Trying each shape on the next piece.

use std::collections::VecDeque;
use std::io::Read;

use super::entry::{Content, Entry, Found, Shape};
use super::tables::TableIndex;
use super::{boards, lists, models, pairs, squares};
use crate::board::{Base, By};
use crate::error::Result;
use crate::format::read::fen;
use crate::format::read::grid::Star;
use crate::format::read::solutions::split::{Piece, PieceKind, Pieces, Rest};
use crate::format::read::text::Text;
use crate::format::read::words::words;

/// What the caller must say, because a file does not.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub base: Base,
    pub by: By,
    pub star: Option<Star>,
    /// The size of the board that the solutions answer.
    pub size: Option<u32>,
}

pub struct Entries<R> {
    pieces: Pieces<R>,
    table: TableIndex,
    /// More than one, when boards stand side by side.
    ready: VecDeque<Entry>,
    pub options: Options,
    /// How many bytes of text all entries so far have taken.
    pub bytes_read: u64,
}

impl<R: Read> Entries<R> {
    pub fn new(input: R, options: Options) -> Self {
        Self {
            pieces: Pieces::new(input),
            table: TableIndex::default(),
            ready: VecDeque::new(),
            options,
            bytes_read: 0,
        }
    }

    pub fn next(&mut self) -> Result<Option<Entry>> {
        if self.ready.is_empty() {
            self.read_on()?;
            self.bytes_read += self.pieces.end_entry();
        }
        Ok(self.ready.pop_front())
    }

    /// The text, if its next line would be read as it stands.
    pub fn text_at_rest(&mut self) -> Option<(&mut Text<R>, Rest)> {
        self.pieces.text_at_rest().filter(|_| self.ready.is_empty() && !self.table.has_index())
    }

    fn read_on(&mut self) -> Result<()> {
        let is_header = self.table.see_header(&mut self.pieces, self.options.base)?;
        let Some(first) = self.table.label_by_index(&mut self.pieces, 0)? else { return Ok(()) };
        let (line, surroundings) = (first.line, first.surroundings.clone());
        let found = if is_header { Vec::new() } else { self.of_several_pieces()? };
        let mut contents: Vec<_> = found.into_iter().map(Content::Queens).collect();
        if contents.is_empty()
            && let Some(piece) = self.pieces.advance()
        {
            contents.push(if is_header { Content::Decoration } else { self.of_one_piece(piece)? });
        }
        for content in contents {
            self.table.is_begun |=
                matches!(&content, Content::Queens(found) if found.shape == Shape::Lists && found.is_sure);
            self.ready.push_back(Entry {
                lines: line..=self.pieces.last_line(),
                surroundings: surroundings.clone(),
                content,
            });
        }
        Ok(())
    }

    fn of_several_pieces(&mut self) -> Result<Vec<Found>> {
        if let Some(found) = models::read(&mut self.pieces)? {
            return Ok(vec![found]);
        }
        if let Some(found) = pairs::read(&mut self.pieces, &self.table, self.options.base)? {
            return Ok(vec![found]);
        }
        boards::read(&mut self.pieces, &self.table, self.options.star)
    }

    fn of_one_piece(&self, mut piece: Piece) -> Result<Content> {
        Ok(match piece.kind {
            PieceKind::Comment | PieceKind::Rule => Content::Decoration,
            PieceKind::Remark => Content::Remark(piece.text),
            PieceKind::Content if is_fen(&piece.text) => {
                Content::Queens(Found::new(Shape::Fen, fen::read(&piece.text, piece.line)?))
            }
            PieceKind::Content => match lists::read(&mut piece, self.options.base, self.options.by)? {
                Some(content) => content,
                None => squares::read(&piece.text).map_or(Content::Text(piece.text), Content::Queens),
            },
        })
    }
}

/// A date has slashes too, but only two, and no queen.
fn is_fen(text: &str) -> bool {
    let position = words(text).next().unwrap_or("");
    let fewest_slashes = if position.contains(['Q', 'q']) { 1 } else { 3 };
    position.chars().all(fen::is_part_of_position) && position.matches('/').count() >= fewest_slashes
}
