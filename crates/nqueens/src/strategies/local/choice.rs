//! A random choice that a seed repeats on any machine.

use fastrand::Rng;

/// As `Rng::choice`, whose result depends on the width of a `usize`.
pub(super) fn any_of<T: Copy>(items: &[T], random: &mut Rng) -> Option<T> {
    (!items.is_empty()).then(|| items[random.u32(..items.len() as u32) as usize])
}
