//! What ends a word, and looking ahead past it.

use std::borrow::Cow;

use super::run::Separator;
use crate::format::read::frame::is_bar;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Punctuation {
    Separator(Separator),
    Open,
    Close,
    Quote,
    /// Markup, such as that of `<answer>` or `$…$`.
    Other,
}

impl Punctuation {
    #[inline(always)]
    pub fn of(character: char) -> Option<Self> {
        Some(match character {
            ' ' => Self::Separator(Separator::Space),
            '\t' => Self::Separator(Separator::Tab),
            ',' | '，' => Self::Separator(Separator::Comma),
            ';' => Self::Separator(Separator::Semicolon),
            ':' | '=' | '：' | '→' => Self::Separator(Separator::Colon),
            '[' | '(' | '{' => Self::Open,
            ']' | ')' | '}' => Self::Close,
            '"' => Self::Quote,
            '<' | '>' | '`' | '$' => Self::Other,
            _ if is_bar(character) => Self::Separator(Separator::Bar),
            _ if character.is_whitespace() || character == '\u{feff}' => Self::Separator(Separator::Space),
            _ => return None,
        })
    }
}

/// The first word of the text, and the rest. The end of `2.`, `2-` or `2**` is no part of it, and neither is `->`.
pub fn split_word(text: &str) -> (&str, &str) {
    let end = text.find(|character| Punctuation::of(character).is_some()).unwrap_or(text.len());
    let word = &text[..end];
    let number = word.strip_suffix(['.', '-']).unwrap_or(word);
    let number = number.strip_suffix("**").unwrap_or(number);
    if number.ends_with(|last: char| last.is_ascii_digit()) {
        return text.split_at(number.len());
    }
    text.split_at(end - usize::from(word.ends_with('-') && text[end..].starts_with('>')))
}

/// The separator that the text begins with.
pub fn separator_at(text: &str) -> Separator {
    let rest = text.trim_start_matches(' ');
    match (text.chars().next(), rest.chars().next().map(Punctuation::of)) {
        _ if rest.starts_with("->") => Separator::Colon,
        (Some('-' | '/'), _) if text[1..].starts_with(char::is_numeric) => Separator::Joiner,
        (Some('.' | '-'), _) => Separator::Point,
        (_, Some(Some(Punctuation::Separator(separator)))) => separator,
        (_, Some(None)) => Separator::Space,
        _ => Separator::None,
    }
}

/// Whether the word before this text is a key, as in `q = `, `q(` or `q[`.
pub fn follows_key(text: &str) -> bool {
    text.starts_with(['(', '[']) || separator_at(text) == Separator::Colon
}

/// How many numbers the text begins with, up to two.
pub fn numbers_at(mut text: &str) -> usize {
    let next = || {
        let word;
        (word, text) = split_word(text.trim_start_matches([' ', '\t', ',', ';', '"']));
        word.starts_with(char::is_numeric).then_some(())
    };
    std::iter::from_fn(next).take(2).count()
}

/// Nearly every word of a listing is a short number, which this reads at once. In `1,234`, the first cell may be none.
#[inline]
pub fn take_plain_number(text: &mut &str, is_first_cell: bool) -> Option<u32> {
    let (digits, rest) = text.split_at(text.bytes().take(8).take_while(u8::is_ascii_digit).count());
    let ends = matches!(rest.as_bytes(), [] | [b' ' | b']' | b')', ..] | [b',' | b':', b' ', ..]);
    let is_plain = (ends || (!is_first_cell && rest.starts_with(',')))
        && (digits.len() == 1 || !digits.starts_with('0'));
    *text = is_plain.then_some(rest)?;
    Some(digits.bytes().fold(0, |number, digit| 10 * number + u32::from(digit - b'0')))
}

/// `12:30:05,120` and `14,772,512` are one word each, and no cells.
pub fn take_time_or_thousands<'a>(text: &mut &'a str) -> Option<&'a str> {
    let is_part = |byte: &u8| byte.is_ascii_digit() || b":,.".contains(byte);
    let len = text.bytes().take(20).take_while(is_part).count();
    let (word, rest) = text.split_at(text[..len].trim_end_matches([':', ',', '.']).len());
    let has_groups = |word: &str, mark, len| {
        word.matches(mark).count() > 1 && word.split(mark).skip(1).all(|group| group.len() == len)
    };
    let is_minutes = word.len() == 5 && word.find(':') == Some(2) && rest.starts_with([' ', ']']);
    let is_time = is_minutes || has_groups(word.split([',', '.']).next()?, ':', 2);
    *text = (is_time || (len < 20 && has_groups(word, ',', 3))).then_some(rest)?;
    Some(word)
}

/// The word of `(2)` or `[2]`, or of R's `[2,]`, and the text after it.
pub fn word_in_brackets(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = split_word(text.strip_prefix(['(', '['])?);
    let rest = rest.trim_start_matches(['.', ',']).strip_prefix([')', ']'])?;
    (!word.is_empty()).then_some((word, rest))
}

/// The string that the text begins with, if it ends. Python's strings are nearly JSON.
pub fn take_string<'a>(text: &mut &'a str) -> Option<Cow<'a, str>> {
    let (raw, rest) = text[1..].split_once(&text[..1])?;
    let mut json = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let string;
    (string, *text) = match raw.contains('\\').then(|| json.next()) {
        None => (raw.into(), rest),
        Some(Some(Ok(string))) => (string.into(), &text[json.byte_offset()..]),
        Some(_) => (raw.replace("\\n", "\n").into(), rest),
    };
    Some(string)
}
