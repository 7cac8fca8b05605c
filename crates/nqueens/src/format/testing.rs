//! What the tests of the readers share.

use super::read::{PlacementReader, PuzzleReader};
use crate::board::{Base, Placement, Puzzle};
use crate::error::{Error, Result};

pub fn puzzle(text: impl AsRef<[u8]>) -> Result<Puzzle> {
    PuzzleReader::new().read(text.as_ref())
}

pub fn placements(text: impl AsRef<[u8]>) -> Result<Vec<Placement>> {
    PlacementReader::new(text.as_ref(), Base::One).map(|entry| Ok(entry?.1)).collect()
}

/// The text as editors, Windows and PowerShell save it.
pub fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}\r\n{}\r\n\r\n", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    let texts = [
        text.into(),
        text.to_uppercase(),
        text.to_lowercase(),
        text.replace('\n', "\r"),
        text.replace('\n', " \n\n"),
    ];
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), windows.clone().into()])
        .collect()
}

#[track_caller]
pub fn assert_malformed<T: std::fmt::Debug>(read: Result<T>, at: u64, cause: &str) {
    assert!(
        matches!(&read, Err(error @ Error::Malformed { line, .. }) if *line == at && error.to_string().contains(cause)),
        "{read:?}"
    );
}
