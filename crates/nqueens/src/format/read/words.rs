//! The words of a line, and what one of them may be.

/// What programs print where they have no value.
const PLACEHOLDERS: [&str; 10] =
    ["-1", "none", "null", "nil", "nan", "inf", "na", "n/a", "<na>", "undefined"];

/// The upright lines of tables and boxes.
pub(super) const fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║')
}

/// Spaces, and what spreadsheets and programs put between and around values.
pub(super) const fn is_filler(character: char) -> bool {
    // A byte-order mark between two files that were joined, and the marks that pick an emoji's look.
    let is_invisible = matches!(character, '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}');
    character.is_whitespace()
        || matches!(character, ',' | ';' | '"' | '\'' | '[' | ']' | '(' | ')')
        || is_invisible
}

/// Every line is parted into words several times, so for ASCII the answer is looked up.
#[inline]
pub(super) fn parts_words(character: char) -> bool {
    const OF_ASCII: [bool; 128] = {
        let mut table = [false; 128];
        let mut code = 0;
        while code < 128 {
            table[code as usize] = is_filler(code as char) || is_bar(code as char);
            code += 1u8;
        }
        table
    };
    OF_ASCII.get(character as usize).copied().unwrap_or_else(|| is_filler(character) || is_bar(character))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = rest.trim_start_matches(parts_words);
        let word;
        (word, rest) = start.split_at(start.find(parts_words).unwrap_or(start.len()));
        Some(word).filter(|word| !word.is_empty())
    })
}

pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `2`, or as NumPy writes it: `2.`, `2.0` or `2.00e+00`. The largest `u32` is left out, so that 1 can be added.
pub(super) fn whole_number(word: &str) -> Option<u32> {
    if !word.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let exact = |number: f64| (number.fract() == 0.0).then_some(number as u32);
    word.parse().ok().or_else(|| word.parse().ok().and_then(exact)).filter(|&number| number < u32::MAX)
}

pub(super) fn is_placeholder(word: &str) -> bool {
    // `#REF!`, `#NAME?` or `#N/A`.
    let is_from_spreadsheet = word.starts_with('#') && (word.ends_with(['!', '?']) || word == "#N/A");
    is_from_spreadsheet || PLACEHOLDERS.iter().any(|placeholder| word.eq_ignore_ascii_case(placeholder))
}

/// Whether it has three letters in a row, as the words of prose do.
pub(super) fn is_prose(word: &str) -> bool {
    let mut runs = word.split(|character: char| !character.is_alphabetic());
    runs.any(|letters| letters.len() >= 3) && !is_placeholder(word)
}

pub(super) fn has_digits(text: &str) -> bool {
    text.contains(char::is_numeric)
}

pub(super) fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// The start of a piece of input, fit for a message.
pub(super) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}
