//! What introduces a run.

use crate::board::By;

/// `"best solutions": [[2, 4, 1, 3]]` has the name `solutions`, two words and two brackets.
#[derive(Clone, Copy, Default)]
pub struct Label {
    /// The last word before the run or before its brackets.
    pub name: Name,
    pub words: usize,
    /// The outermost of the brackets that have opened since that word, and how many those are.
    pub bracket: Option<char>,
    pub brackets: usize,
    /// Within a string, the name that the string has.
    pub key: Name,
}

impl Label {
    /// What stands in a string goes by the name of that string.
    pub fn outer_name(self) -> Name {
        if self.key.is_empty() { self.name } else { self.key }
    }
}

/// The first letters of a word, in lower case.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Name([u8; 16]);

impl Name {
    pub fn of(word: &str) -> Self {
        let mut name = Self::default();
        let letters = word.bytes().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        name.0.iter_mut().zip(letters).for_each(|(kept, letter)| *kept = letter.to_ascii_lowercase());
        name
    }

    pub fn is_empty(self) -> bool {
        self.0[0] == 0
    }

    pub fn is(self, word: &str) -> bool {
        !self.is_empty() && self == Self::of(word)
    }

    #[inline]
    pub fn is_one_of(self, names: &[&str]) -> bool {
        names.iter().any(|name| self.0[name.len()] == 0 && self.0.starts_with(name.as_bytes()))
    }

    pub fn is_size(self) -> bool {
        self.is_one_of(&["n", "size"])
    }

    /// Whether it names one solution.
    pub fn is_title(self) -> bool {
        self.is_one_of(&["solution", "answer", "board"])
    }

    /// Whether it names a row or a column, as `rowIndex` and `x` do.
    pub fn coordinate(self) -> Option<By> {
        let has = |part: &[u8; 3]| self.0.array_windows().any(|letters| letters == part);
        if has(b"row") || self.is_one_of(&["r", "y"]) {
            return Some(By::Row);
        }
        (has(b"col") || self.is_one_of(&["c", "x"])).then_some(By::Column)
    }
}
