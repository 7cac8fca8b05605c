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

/// A length of time in the unit that suits it, from milliseconds to years.
pub fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 5] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes"), (1.0, "seconds")];
    let (length, name) = UNITS.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or(UNITS[4]);
    let amount = seconds.max(0.001) / length;
    let decimals = if amount >= 10.0 {
        0
    } else if amount >= 1.0 {
        1
    } else {
        3
    };
    format!("{amount:.decimals$} {name}")
}
