//! The pieces of a file, with a look at those that follow.

use std::io::Read;

use super::brackets::Splitter;
use super::piece::Piece;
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
    /// Where the last piece that was taken ends.
    last_line: u64,
}

impl<R: Read> Pieces<R> {
    pub fn new(input: R) -> Self {
        Self { text: Text::new(input), splitter: Splitter::new(), last_line: 0 }
    }

    /// The piece after the next `index` ones.
    pub fn peek(&mut self, index: usize) -> Result<Option<&mut Piece>> {
        while self.splitter.queue.pieces.len() <= index {
            match self.text.next()? {
                Some(stretch) => self.splitter.feed(&stretch)?,
                None => return self.splitter.finish().map(|()| None),
            }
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
