//! Exit statuses.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Answered,
    /// Bad input or an I/O failure.
    Failed,
    Interrupted {
        signal: u8,
    },
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Failed => 2,
            Self::Interrupted { signal } => 128 + signal,
        }
    }
}
