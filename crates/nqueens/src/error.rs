//! What can go wrong.

use std::fmt::Display;

/// The result of a call to this library.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no answer. Its text is a complete message for a user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// A file is not in a format that can be read.
    #[error("line {line}: {problem}")]
    #[non_exhaustive]
    Malformed {
        /// Where, from 1.
        line: u64,
        /// What is wrong there.
        problem: String,
    },
    /// A checkpoint cannot be used.
    #[error("{}: {problem}", path.display())]
    #[non_exhaustive]
    Checkpoint {
        /// The file.
        path: std::path::PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// The job is past a limit, which the message names.
    #[error("{0}")]
    TooLarge(String),
    /// This machine or this build lacks what was asked for.
    #[error("{0}")]
    Unavailable(String),
    /// A check of the work found it to be wrong, as it is on faulty hardware. The request itself was fine.
    #[error("{0}")]
    Miscounted(String),
    /// The work was stopped through its [`Monitor`](crate::Monitor).
    #[error("cancelled")]
    Cancelled,
    /// Reading, writing or starting a thread failed, or the work would run
    /// [out of memory](std::io::ErrorKind::OutOfMemory).
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// The one of `known` that is called `name`, or an error that lists them.
pub(crate) fn choose<T: Display>(what: &str, name: &str, known: impl IntoIterator<Item = T>) -> Result<T> {
    let mut names = Vec::new();
    for choice in known {
        if choice.to_string().eq_ignore_ascii_case(name) {
            return Ok(choice);
        }
        names.push(choice.to_string());
    }
    Err(Error::Invalid(format!("unknown {what} {name:?}; choose from {}", names.join(", "))))
}
