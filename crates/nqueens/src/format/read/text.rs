//! Bytes as text, for every reader.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::{Error, Result};

/// A stream of UTF-8, decoded from whatever a byte-order mark announces, that knows its line.
pub(super) struct Text<R> {
    bytes: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: u64,
    previous: u8,
}

impl<R: Read> Text<R> {
    pub fn new(input: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(input);
        Self { bytes: BufReader::with_capacity(1 << 16, decoded), line: 1, previous: 0 }
    }

    /// The line of the byte that was read last.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The next byte, with every kind of line end as `\n`.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<u8>> {
        loop {
            let byte = match self.bytes.fill_buf() {
                Ok([]) => return Ok(None),
                Ok([byte, ..]) => *byte,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            };
            self.bytes.consume(1);
            match (std::mem::replace(&mut self.previous, byte), byte) {
                (b'\r', b'\n') => continue,
                (b'\r' | b'\n', _) => self.line += 1,
                _ => {}
            }
            return match byte {
                b'\r' => Ok(Some(b'\n')),
                b'\n' | b'\t' | b' '.. => Ok(Some(byte)),
                _ => Err(malformed(self.line, "this is binary data, not text")),
            };
        }
    }

    /// Moves the bytes that are at hand to `out`, up to the first that `ends` or is a space or a control
    /// character. This only saves calls of [`Self::next`], and must follow one that did not end a line.
    #[inline]
    pub fn read_on(&mut self, out: &mut Vec<u8>, ends: impl Fn(u8) -> bool) {
        let at_hand = self.bytes.buffer();
        let len = at_hand
            .iter()
            .position(|&byte| !byte.is_ascii_digit() && (byte <= b' ' || ends(byte)))
            .unwrap_or(at_hand.len());
        out.extend_from_slice(&at_hand[..len]);
        self.bytes.consume(len);
    }

    pub fn read_all(mut self) -> Result<String> {
        let mut bytes = Vec::new();
        while let Some(byte) = self.next()? {
            bytes.push(byte);
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

pub(super) fn malformed(line: u64, problem: impl Into<String>) -> Error {
    Error::Malformed { line, problem: problem.into() }
}
