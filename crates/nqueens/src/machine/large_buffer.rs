//! Long lists, in huge pages where the system grants them. Those are quicker to get, and to reach at random.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

const HUGE_PAGE: usize = 2 << 20;

/// Fewer bytes come sooner in small pages than in a huge one.
const LEAST_FOR_A_HUGE_PAGE: usize = HUGE_PAGE / 4;

/// A list of a fixed length. It takes up memory only as it is written.
pub(crate) struct LargeBuffer<T> {
    #[cfg(target_os = "linux")]
    memory: memmap2::MmapMut,
    #[cfg(not(target_os = "linux"))]
    memory: Vec<T>,
    item: PhantomData<T>,
}

impl<T: Pod> LargeBuffer<T> {
    /// How long a list is that was asked to hold so many items.
    pub fn len_for(items: usize) -> usize {
        let per_page = HUGE_PAGE / size_of::<T>();
        if items < LEAST_FOR_A_HUGE_PAGE / size_of::<T>() { items } else { items.next_multiple_of(per_page) }
    }

    /// At least so many zeros. If there is no memory for them, the process ends, as it does for a `Vec`.
    #[cfg(target_os = "linux")]
    pub fn zeroed(items: usize) -> Self {
        let layout = std::alloc::Layout::array::<T>(Self::len_for(items)).expect("it is within the budget");
        let Ok(memory) = memmap2::MmapMut::map_anon(layout.size()) else {
            std::alloc::handle_alloc_error(layout)
        };
        // Small pages will do.
        let _ = memory.advise(memmap2::Advice::HugePage);
        Self { memory, item: PhantomData }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn zeroed(items: usize) -> Self {
        Self { memory: bytemuck::zeroed_vec(Self::len_for(items)), item: PhantomData }
    }
}

impl<T: Pod> Deref for LargeBuffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.memory)
    }
}

impl<T: Pod> DerefMut for LargeBuffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }
}
