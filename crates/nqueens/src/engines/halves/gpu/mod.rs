//! Counting on a graphics card, through wgpu.
//!
//! For a [`batch`] of units the card generates the halves twice: first to count them by bucket, and then to
//! write their keys in bucket order. The host cuts those lists into tiles, and the card joins them.

mod batch;
mod checked;
mod engine;
mod kernels;
mod queue;
#[cfg(test)]
mod tests;

pub(crate) use engine::GpuJoin;
