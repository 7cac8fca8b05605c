//! Going through the lines of a board so large that one pass takes seconds, in a way that can be stopped.

use std::ops::Range;

/// This many lines take well under a millisecond.
pub(crate) const LINES_PER_CHECK: usize = 1 << 12;

/// Calls `work` with all of `0..len`, one chunk at a time. It calls `check` between chunks, and ends if that fails.
pub(crate) fn in_chunks<E>(
    len: usize,
    check: impl Fn() -> Result<(), E>,
    mut work: impl FnMut(Range<usize>),
) -> Result<(), E> {
    for start in (0..len).step_by(LINES_PER_CHECK) {
        if start > 0 {
            check()?;
        }
        work(start..len.min(start + LINES_PER_CHECK));
    }
    Ok(())
}
