//! What the characters of a grid mean.

use crate::error::{Error, unknown_name};

/// What `*` means in a grid. Judges differ, so it is never guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Star {
    /// A fixed queen.
    Queen,
    /// A blocked square.
    Blocked,
}

impl Star {
    fn unknown(name: &str) -> Error {
        unknown_name::<Self>("meaning of `*`", name)
    }
}

/// What a character says about its square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Empty,
    Queen,
    Blocked,
    /// Some programs draw their queens so, and others their empty squares.
    Unclear,
    /// Our own pictures mark a queen that breaks a rule, and draw the line of her attack.
    WrongQueen,
    LineOfAttack,
    Unknown,
}

/// The meaning of a mark, but for `*`.
pub(super) fn meaning(mark: char) -> Meaning {
    match mark {
        '.' | '_' | '-' | '0' | ' ' | '·' | '∙' | '⋅' | '□' | '▢' | '☐' | '◻' | '▫' | '⬜' | '░' | '⭘' => {
            Meaning::Empty
        }
        'Q' | 'q' | '1' | '♛' | '♕' | '👑' | 'F' | 'f' => Meaning::Queen,
        'x' | 'X' | '#' | '×' => Meaning::Blocked,
        'o' | 'O' | '•' | '●' | '■' | '◼' | '▪' | '⬛' | '▒' | '▓' | '█' => Meaning::Unclear,
        '!' => Meaning::WrongQueen,
        '\\' | '/' | '+' | '|' => Meaning::LineOfAttack,
        _ => Meaning::Unknown,
    }
}

/// Whether it is a square wherever it stands. Digits and the marks of our own pictures make words and sums too.
pub(super) fn is_mark(character: char) -> bool {
    match meaning(character) {
        Meaning::Empty | Meaning::Queen => !matches!(character, ' ' | '0' | '1' | 'F' | 'f'),
        Meaning::Blocked | Meaning::Unclear => true,
        Meaning::WrongQueen | Meaning::LineOfAttack | Meaning::Unknown => character == '*',
    }
}

/// It only picks the look of the emoji before it, or stands between two files that were joined.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' | '\u{feff}')
}
