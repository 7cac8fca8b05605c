//! Making puzzles from one kind of [`clues`]: [`minimal`] ones with exactly one solution, or [`random`] ones with any
//! number. [`repeats`] keeps one from coming twice.

mod clues;
mod minimal;
mod random;
mod repeats;
mod request;
#[cfg(test)]
mod tests;

pub use clues::Clues;
pub use request::{Generate, generate};
