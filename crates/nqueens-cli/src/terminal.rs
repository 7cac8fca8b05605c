//! Writing for a person.

use std::fmt::Display;
use std::io::Write;

/// Prints a line on standard error. Unlike `eprintln!`, it survives a closed stream.
pub fn say(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{}", harmless(message));
}

/// Spells out control characters, so that a file's name or content cannot give orders to the terminal.
pub fn harmless(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        if character.is_control() { shown.extend(character.escape_default()) } else { shown.push(character) }
    }
    shown
}
