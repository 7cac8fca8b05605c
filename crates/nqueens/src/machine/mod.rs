//! What the engines may use: threads, memory, files and graphics cards; and how they are watched and stopped.

mod batch;
mod clock;
mod device;
#[cfg(feature = "gpu")]
mod gpu;
mod in_order;
mod large_buffer;
mod memory;
mod monitor;
#[cfg(not(feature = "gpu"))]
mod no_gpu;
#[cfg(feature = "checkpoint")]
mod saving;
mod seed;
mod settings;
#[cfg(feature = "checkpoint")]
mod temporary_file;
mod threads;

pub use batch::answer_each;
pub(crate) use clock::Instant;
pub use device::{Adapter, Device};
#[cfg(feature = "gpu")]
pub(crate) use gpu::Gpu;
#[cfg(feature = "gpu")]
pub use gpu::adapters;
pub(crate) use in_order::InOrder;
pub(crate) use large_buffer::LargeBuffer;
pub(crate) use memory::{MIB, ensure_room, memory_limit};
pub use memory::{address_space_left, available_memory};
pub use monitor::{
    Monitor, Outlook, SECONDS_PER_DAY, monitor_with_listener, monitor_with_outlook, outlook, takes_over_a_day,
};
#[cfg(not(feature = "gpu"))]
pub use no_gpu::adapters;
#[cfg(not(feature = "gpu"))]
pub(crate) use no_gpu::no_gpu_engine;
#[cfg(feature = "checkpoint")]
pub(crate) use saving::{is_in_use, open_while_replaced, sync};
pub(crate) use seed::{Draws, seeded_or_fresh};
pub use settings::Settings;
pub(crate) use settings::{DEFAULT_MEMORY_PER_THREAD, LEAST_MEMORY_PER_THREAD, Resources};
#[cfg(feature = "checkpoint")]
pub use temporary_file::TemporaryFile;
pub use threads::thread_refused;
pub(crate) use threads::{lock, on_threads};
