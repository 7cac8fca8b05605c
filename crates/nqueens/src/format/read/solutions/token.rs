//! What one word of a file of solutions is.

pub(super) enum Token<'a> {
    /// `None` if it is too large for a row. A final point makes it a serial number, unless the next has one too.
    Number {
        value: Option<u32>,
        has_point: bool,
    },
    /// Squares of a board, with nothing between them.
    Squares(&'a [u8]),
    /// A line such as `-----`.
    Rule,
    Comment,
    Word,
}

impl<'a> Token<'a> {
    /// `text` is not empty. `fills_line` says that nothing else of its list stands before or after it.
    #[inline]
    pub fn of(text: &'a [u8], fills_line: bool) -> Self {
        let digits = text.strip_suffix(b".0").or(text.strip_suffix(b".")).unwrap_or(text);
        let all_of = |marks: &[u8]| text.iter().all(|byte| marks.contains(byte));
        if fills_line && text.len() >= 4 && all_of(b"01") {
            Self::Squares(text)
        } else if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) {
            let append = |number: u32, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
            let value = digits.iter().try_fold(0, append).filter(|&value| value < u32::MAX);
            Self::Number { value, has_point: text.ends_with(b".") }
        } else if text.len() > 1 && (all_of(b"-#_") || all_of(b"*")) {
            Self::Rule
        } else if all_of(b".Qq_-xX#*") {
            Self::Squares(text)
        } else if text.starts_with(b"//") || text[0] == b'%' {
            Self::Comment
        } else {
            Self::Word
        }
    }
}

pub(super) fn ends_token(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b'\t'
            | b'\n'
            | b','
            | b';'
            | b'|'
            | b'"'
            | b'\''
            | b'{'
            | b'}'
            | b'['
            | b']'
            | b'('
            | b')'
            | b':'
            | b'='
    )
}
