//! The pieces of a file, with a look at those that follow.

use std::io::Read;

use super::brackets::Splitter;
use super::piece::Piece;
use crate::error::Result;
use crate::format::read::text::Text;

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
        while self.splitter.pieces.len() <= index {
            match self.text.next()? {
                Some(stretch) => self.splitter.feed(&stretch)?,
                None => return self.splitter.finish().map(|()| None),
            }
        }
        Ok(self.splitter.pieces.get_mut(index))
    }

    /// Takes the next piece, which has been peeked at.
    pub fn advance(&mut self) -> Option<Piece> {
        self.splitter.pieces.pop_front().inspect(|piece| self.last_line = piece.last_line())
    }

    /// Takes the next piece if `read` makes something of it.
    pub fn take_if<T>(&mut self, read: impl FnOnce(&Piece) -> Option<T>) -> Result<Option<T>> {
        Ok(self.peek(0)?.and_then(|piece| read(piece)).inspect(|_| _ = self.advance()))
    }

    pub fn last_line(&self) -> u64 {
        self.last_line
    }

    /// The text itself, if no piece is under way, and whether it is inside a container there.
    pub fn text_at_rest(&mut self) -> Option<(&mut Text<R>, bool)> {
        self.splitter.at_rest().map(|is_in_container| (&mut self.text, is_in_container))
    }
}
