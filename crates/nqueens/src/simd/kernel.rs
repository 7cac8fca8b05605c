//! Running a kernel with the instructions of its back end.
//!
//! The program as a whole is compiled for any processor. Only a function that is marked `#[target_feature]` may use
//! newer instructions, along with whatever is inlined into it. [`kernel!`] declares such a function for each
//! instruction set, inside the function that calls the macro. So a profile names a kernel after its caller:
//!
//! ```text
//!   <nqueens::engines::listing::sort::sort_tails::ThisKernel as nqueens::simd::kernel::EntryPoints>::avx2
//! ```

/// One function for each instruction set. Each only calls `kernel`, which is inlined into it.
///
/// # Safety
/// The processor must have the features that [`kernel!`] enables for the function that is called.
pub(crate) trait EntryPoints {
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx2<R>(kernel: impl FnOnce() -> R) -> R;
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx512<R>(kernel: impl FnOnce() -> R) -> R;
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx512_bitalg<R>(kernel: impl FnOnce() -> R) -> R;
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx512_vbmi2<R>(kernel: impl FnOnce() -> R) -> R;
    #[cfg(target_arch = "aarch64")]
    unsafe fn neon<R>(kernel: impl FnOnce() -> R) -> R;

    fn portable<R>(kernel: impl FnOnce() -> R) -> R;
}

/// `kernel!(backend, || …)` runs the closure, compiled for the instruction set of `backend`.
///
/// Put `#[inline(always)]` on every function that uses vectors and that the closure calls. A function that is not
/// inlined is compiled without the instructions, and is then right but slow.
macro_rules! kernel {
    ($backend:expr, $($closure:tt)*) => {{
        struct ThisKernel;

        // These functions do nothing unsafe themselves. The back ends call them, and say why that is safe.
        #[allow(unsafe_code)]
        impl $crate::simd::EntryPoints for ThisKernel {
            $crate::simd::entry_point!(avx2, "x86_64", "avx2,bmi1,bmi2,popcnt");
            $crate::simd::entry_point!(avx512, "x86_64", "avx512f,avx512bw,bmi1,bmi2,popcnt");
            $crate::simd::entry_point!(avx512_bitalg, "x86_64", "avx512f,avx512bw,avx512bitalg,bmi1,bmi2,popcnt");
            $crate::simd::entry_point!(avx512_vbmi2, "x86_64", "avx512f,avx512bw,avx512vbmi,avx512vbmi2");
            $crate::simd::entry_point!(neon, "aarch64", "neon");

            #[inline(never)]
            fn portable<R>(kernel: impl FnOnce() -> R) -> R {
                kernel()
            }
        }

        $backend.enter::<ThisKernel, _>(#[inline(always)] $($closure)*)
    }};
}
pub(crate) use kernel;

macro_rules! entry_point {
    ($name:ident, $architecture:literal, $features:literal) => {
        #[cfg(target_arch = $architecture)]
        #[target_feature(enable = $features)]
        unsafe fn $name<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
    };
}
pub(crate) use entry_point;
