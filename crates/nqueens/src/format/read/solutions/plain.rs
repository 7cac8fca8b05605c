//! The quick way through a long listing: one plain list after another, straight from the bytes.
//!
//! It takes only what the three stages would read the same, and leaves the rest to them.

/// Longer numbers could overflow.
const MOST_DIGITS: usize = 9;

/// Reads a whole line that is `2 4 1 3`, `2,4,1,3` or either in brackets into `entries`, and returns its length.
pub(super) fn line(bytes: &[u8], entries: &mut Vec<u32>) -> Option<usize> {
    let len = if bytes.first() == Some(&b'[') { in_brackets(bytes, entries)? } else { list(bytes, entries)? };
    match bytes[len..] {
        [b'\n', ..] => Some(len + 1),
        [b'\r', b'\n', ..] => Some(len + 2),
        _ => None,
    }
}

/// Reads `, [2, 4, 1, 3]`, the next element of a JSON array, into `entries`, and returns its length.
pub(super) fn element(bytes: &[u8], entries: &mut Vec<u32>) -> Option<usize> {
    let comma = separator(bytes).filter(|separator| separator[0] == b',')?.len();
    Some(comma + in_brackets(&bytes[comma..], entries)?)
}

fn in_brackets(bytes: &[u8], entries: &mut Vec<u32>) -> Option<usize> {
    let inside = bytes.strip_prefix(b"[")?;
    let len = list(inside, entries)?;
    (inside.get(len) == Some(&b']')).then_some(len + 2)
}

fn list(bytes: &[u8], entries: &mut Vec<u32>) -> Option<usize> {
    entries.clear();
    let mut at = number(bytes, entries)?;
    let separator = separator(&bytes[at..])?;
    while bytes.get(at) == separator.first() && bytes.get(at + separator.len() - 1) == separator.last() {
        at += separator.len();
        at += number(&bytes[at..], entries)?;
    }
    // Zeros and ones may be a row of a matrix, and numbers that count up a header or an axis.
    let is_list = entries.iter().any(|&entry| entry > 1) && entries[1] != entries[0] + 1;
    is_list.then_some(at)
}

#[inline]
fn number(bytes: &[u8], entries: &mut Vec<u32>) -> Option<usize> {
    let (mut number, mut len) = (0, 0);
    while let Some(digit) = bytes.get(len).filter(|byte| byte.is_ascii_digit() && len < MOST_DIGITS) {
        number = number * 10 + u32::from(digit - b'0');
        len += 1;
    }
    entries.push(number);
    (len > 0).then_some(len)
}

fn separator(bytes: &[u8]) -> Option<&'static [u8]> {
    [&b", "[..], b",", b" "].into_iter().find(|separator| bytes.starts_with(separator))
}
