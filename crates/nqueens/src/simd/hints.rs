//! Hints about memory. They change the speed, and nothing else.

/// Hints that `words[at]` will be used soon. Any `at` is allowed.
#[inline(always)]
pub(crate) fn prefetch<T>(words: &[T], at: usize) {
    let _address = words.as_ptr().wrapping_add(at);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it faults on no address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// An empty list with room for `capacity` items, in huge pages where the system grants them. Those are quicker to get,
/// and to reach at random.
pub(crate) fn in_huge_pages<T>(capacity: usize) -> Vec<T> {
    let list = Vec::<T>::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = list.as_ptr().cast::<u8>();
        let before = start.align_offset(HUGE_PAGE);
        let len = (capacity * size_of::<T>()).saturating_sub(before) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: these pages lie within the list's memory, and this advice leaves their contents as they are.
        unsafe { libc::madvise(start.wrapping_add(before).cast_mut().cast(), len, libc::MADV_HUGEPAGE) };
    }
    list
}
