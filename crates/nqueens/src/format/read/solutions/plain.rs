//! The quick way through a long listing: one plain list after another, straight from the bytes.
//!
//! Its numbers are below 100. It takes only what the three stages would read the same, and leaves the
//! rest to them.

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
    let (_, first_len) = number(bytes)?;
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
        let (entry, len) = number(&bytes[at..])?;
        entries.push(entry);
        at += len;
        if bytes[at..].first_chunk() != Some(&separator) {
            return Some(at);
        }
        at += N;
    }
}

/// One or two digits, and which. The processor cannot foresee that, so there is no branch on it.
#[inline]
fn number(bytes: &[u8]) -> Option<(u32, usize)> {
    let [first, second] = bytes.first_chunk::<2>()?.map(|byte| u32::from(byte.wrapping_sub(b'0')));
    let has_two = second < 10;
    let number = std::hint::select_unpredictable(has_two, first * 10 + second, first);
    (first < 10).then_some((number, 1 + usize::from(has_two)))
}

fn separator(bytes: &[u8]) -> Option<&'static [u8]> {
    [&b", "[..], b",", b" "].into_iter().find(|separator| bytes.starts_with(separator))
}
