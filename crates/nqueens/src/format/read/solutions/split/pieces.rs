//! The pieces of a file, with a look at those that follow.

use std::io::Read;

use super::brackets::Splitter;
use super::piece::Piece;
use super::size_guard::SizeGuard;
use crate::error::Result;
use crate::format::read::text::Text;

/// Where in the text the next byte is, when no piece is under way.
pub enum Rest {
    StartOfLine,
    /// In a long line, after an element of an array.
    InArray,
}

pub struct Pieces<R> {
    text: Text<R>,
    splitter: Splitter,
    size_guard: SizeGuard,
    /// Where the last piece that was taken ends.
    last_line: u64,
}

impl<R: Read> Pieces<R> {
    pub fn new(input: R) -> Self {
        Self {
            text: Text::new(input),
            splitter: Splitter::new(),
            size_guard: SizeGuard::default(),
            last_line: 0,
        }
    }

    /// The piece after the next `index` ones.
    pub fn peek(&mut self, index: usize) -> Result<Option<&mut Piece>> {
        while self.splitter.queue.pieces.len() <= index {
            let Some(fragment) = self.text.next()? else { return self.splitter.finish().map(|()| None) };
            self.splitter.feed(&fragment)?;
            self.size_guard.add(&fragment, self.splitter.has_long_pending_text())?;
        }
        Ok(self.splitter.queue.pieces.get_mut(index))
    }

    /// Takes the next piece, which has been peeked at.
    pub fn advance(&mut self) -> Option<Piece> {
        self.splitter.queue.pieces.pop_front().inspect(|piece| self.last_line = piece.last_line())
    }

    /// Drops the next pieces, which have been peeked at.
    pub fn skip(&mut self, count: usize) {
        for _ in 0..count {
            self.advance();
        }
    }

    /// Takes the next piece if `read` makes something of it.
    pub fn take_if<T>(&mut self, read: impl FnOnce(&Piece) -> Option<T>) -> Result<Option<T>> {
        Ok(self.peek(0)?.and_then(|piece| read(piece)).inspect(|_| _ = self.advance()))
    }

    /// The limits of one solution apply anew from here. Returns how many bytes were read under the last.
    pub fn end_entry(&mut self) -> u64 {
        std::mem::take(&mut self.size_guard).bytes()
    }

    pub fn last_line(&self) -> u64 {
        self.last_line
    }

    /// The text itself, if no piece is under way.
    pub fn text_at_rest(&mut self) -> Option<(&mut Text<R>, Rest)> {
        let rest = match (self.text.is_within_line(), self.splitter.is_in_brackets()) {
            (false, false) => Rest::StartOfLine,
            (true, true) => Rest::InArray,
            _ => return None,
        };
        self.splitter.is_at_rest().then_some((&mut self.text, rest))
    }
}
