//! Standard output as a pipe: making it large, and noticing that nobody reads it any more.

use std::io;

/// Lets the reader and the writer of a long answer take fewer turns. Nothing happens if standard output is no pipe.
pub fn enlarge() {
    #[cfg(target_os = "linux")]
    {
        use rustix::pipe::{fcntl_getpipe_size, fcntl_setpipe_size};
        // The most that Linux allows by default.
        const BYTES: usize = 1 << 20;
        if fcntl_getpipe_size(io::stdout()).is_ok_and(|bytes| bytes < BYTES) {
            let _ = fcntl_setpipe_size(io::stdout(), BYTES);
        }
    }
}

/// Whether standard output is a pipe that was closed at its other end.
#[cfg(unix)]
pub fn reader_is_gone() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let out = io::stdout();
    let mut watched = [PollFd::new(&out, PollFlags::OUT)];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Here only the next write tells.
#[cfg(not(unix))]
pub fn reader_is_gone() -> bool {
    false
}

/// Whether a write failed for that reason.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let io_error = match error.downcast_ref() {
        Some(nqueens::Error::Io(error)) => Some(error),
        _ => error.downcast_ref::<io::Error>(),
    };
    io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
