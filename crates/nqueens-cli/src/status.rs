//! Exit statuses.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Answered,
    No,
    /// Bad input or an I/O failure.
    Failed,
    Unknown,
    Interrupted {
        signal: u8,
    },
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::No => 1,
            Self::Failed => 2,
            Self::Unknown => 3,
            Self::Interrupted { signal } => 128 + signal,
        }
    }
}
