//! The quick way through a long listing: one plain list or grid after another, straight from the bytes.
//!
//! Its numbers are below 100. It takes only what the three stages would read the same, and leaves the rest to them.

use std::io::Read;
use std::ops::RangeInclusive;

use super::first::First;
use super::shapes::{Found, Options, Shape};
use crate::board::{By, Placement};
use crate::format::read::text::Text;

pub struct Plain {
    pub found: Found,
    pub lines: RangeInclusive<u64>,
    pub serial: Option<u32>,
}

/// The next solution, if it is plain and like the `first`. `bracket` is the innermost that is open.
#[inline]
pub fn read(
    text: &mut Text<impl Read>,
    bracket: Option<char>,
    first: &First,
    options: &Options,
    entries: &mut Vec<u32>,
) -> Option<Plain> {
    let (len, serial) = match (first.shape, bracket, text.is_within_line()) {
        (Shape::Lists, None, false) => line(text.at_hand(), &first.words, entries)?,
        (Shape::Lists, Some('['), true) => (element(text.at_hand(), entries)?, None),
        (Shape::Boards, None, false) => {
            while let [b'\n', ..] | [b'\r', b'\n', ..] = text.at_hand() {
                text.step_over(1);
            }
            (grid(text.at_hand(), first.size as usize, entries)?, None)
        }
        _ => return None,
    };
    let (rows, by, offset) = if first.shape == Shape::Lists {
        (1, options.by, options.base.offset())
    } else {
        (first.size, By::Row, 0)
    };
    let line = (entries.len() == first.size as usize).then(|| text.step_over(len))?;
    let lines = line..=(1..rows).map(|_| text.step_over(len)).max().unwrap_or(line);
    if offset > 0 {
        entries.iter_mut().for_each(|entry| *entry += offset);
    }
    Some(Plain { found: Found::new(first.shape, Placement::from_list(entries, by)), lines, serial })
}

/// Reads a grid of `..Q.` or `. . Q .` with one queen in each row. It puts the column of each queen, from 1, into
/// `columns`, and returns the length of a row with its line end.
fn grid(bytes: &[u8], size: usize, columns: &mut Vec<u32>) -> Option<usize> {
    let len = 1 + bytes.iter().position(|&byte| byte == b'\n')?;
    // Every row is this one with a queen on it.
    let empty = Vec::from_iter(bytes[..len].iter().map(|&mark| if mark == b'Q' { b'.' } else { mark }));
    let square: &[u8] = if empty.starts_with(b". ") { b". " } else { b"." };
    let is_plain =
        empty.trim_ascii_end() == square.repeat(size).trim_ascii_end() && !empty[..len - 2].contains(&b'\r');
    columns.clear();
    for row in bytes.get(..size * len).filter(|_| is_plain)?.chunks_exact(len) {
        let at = row.iter().zip(&empty).position(|(mark, empty)| mark != empty)?;
        let has_one_queen = (row[at], empty[at]) == (b'Q', b'.') && row[at + 1..] == empty[at + 1..];
        columns.push(has_one_queen.then_some((at / square.len()) as u32 + 1)?);
    }
    Some(len)
}

/// Reads a whole line that is `2 4 1 3`, `2,4,1,3` or either in brackets into `entries`. A label with these `words` may
/// come first, as in `Solution 7: …`, `q = …;` or `{"q": …}`. Returns the length of the line, and its serial number.
#[inline]
fn line(bytes: &[u8], words: &str, entries: &mut Vec<u32>) -> Option<(usize, Option<u32>)> {
    let (rest, serial) = after_label(bytes, words).unwrap_or((bytes, None));
    let len = if rest.first() == Some(&b'[') { in_brackets(rest, entries)? } else { list(rest, entries)? };
    let rest = &rest[len..];
    let rest =
        if bytes[0] == b'{' { rest.strip_prefix(b"}")? } else { rest.strip_prefix(b";").unwrap_or(rest) };
    let rest = rest.strip_prefix(b"\r").unwrap_or(rest).strip_prefix(b"\n")?;
    Some((bytes.len() - rest.len(), serial))
}

#[inline]
fn after_label<'a>(bytes: &'a [u8], words: &str) -> Option<(&'a [u8], Option<u32>)> {
    if words.is_empty() {
        return None;
    }
    let rest = match bytes.strip_prefix(b"{\"") {
        Some(key) => key.strip_prefix(words.as_bytes())?.strip_prefix(b"\"")?,
        None => bytes.strip_prefix(words.as_bytes())?,
    };
    let (between, rest) = rest.split_at(rest.iter().take(16).position(|byte| b":=".contains(byte))?);
    let serial = match between {
        [] | [b' '] => None,
        [b' ', b'#', digits @ ..] | [b' ', digits @ ..] if words.len() > 1 && bytes[0] != b'{' => {
            Some(str::from_utf8(digits).ok()?.trim_end_matches(' ').parse().ok()?)
        }
        _ => return None,
    };
    Some((rest[1..].strip_prefix(b" ")?, serial))
}

/// Reads `, [2, 4, 1, 3]`, the next element of a JSON array, into `entries`, and returns its length.
fn element(bytes: &[u8], entries: &mut Vec<u32>) -> Option<usize> {
    let comma = separator(bytes).filter(|separator| separator[0] == b',')?.len();
    Some(comma + in_brackets(&bytes[comma..], entries)?)
}

fn in_brackets(bytes: &[u8], entries: &mut Vec<u32>) -> Option<usize> {
    let inside = bytes.strip_prefix(b"[")?;
    let len = list(inside, entries)?;
    (inside.get(len) == Some(&b']')).then_some(len + 2)
}

fn list(bytes: &[u8], entries: &mut Vec<u32>) -> Option<usize> {
    let (_, first_len) = number(*bytes.first()?, *bytes.get(1)?)?;
    let len = match separator(&bytes[first_len..])? {
        &[one] => numbers(bytes, [one], entries)?,
        _ => numbers(bytes, *b", ", entries)?,
    };
    // Zeros and ones may be a row of a matrix, and numbers that count up a header or an axis.
    let is_list = entries.iter().any(|&entry| entry > 1) && entries[1] != entries[0] + 1;
    is_list.then_some(len)
}

fn numbers<const N: usize>(bytes: &[u8], separator: [u8; N], entries: &mut Vec<u32>) -> Option<usize> {
    entries.clear();
    let mut at = 0;
    loop {
        let &[first, second] = bytes.get(at..)?.first_chunk()?;
        let (entry, len) = number(first, second)?;
        entries.push(entry);
        if bytes[at + len..].first_chunk() != Some(&separator) {
            return Some(at + len);
        }
        // The same as `len`, but known sooner, and the next number has to wait for it.
        at += N + 1 + usize::from(second != separator[0]);
    }
}

/// One or two digits, and which. The processor cannot foresee that, so there is no branch on it.
#[inline]
fn number(first: u8, second: u8) -> Option<(u32, usize)> {
    let [first, second] = [first, second].map(|byte| u32::from(byte.wrapping_sub(b'0')));
    let has_two = second < 10;
    let number = std::hint::select_unpredictable(has_two, first * 10 + second, first);
    (first < 10).then_some((number, 1 + usize::from(has_two)))
}

fn separator(bytes: &[u8]) -> Option<&'static [u8]> {
    [&b", "[..], b",", b" "].into_iter().find(|separator| bytes.starts_with(separator))
}
