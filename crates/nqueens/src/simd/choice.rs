//! Choosing an instruction set at run time.

use super::portable::Portable;
use crate::error::{Error, Result, unknown_name};

/// A set of vector instructions. Every one gives the same answers; only the speed differs.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Simd {
    /// The fastest that the processor has.
    #[default]
    Auto,
    /// 512 bits on x86-64.
    Avx512,
    /// 256 bits on x86-64.
    Avx2,
    /// 128 bits on 64-bit Arm.
    Neon,
    /// 128 bits in WebAssembly. It exists only in a build with `-C target-feature=+simd128`.
    #[cfg(target_feature = "simd128")]
    Simd128,
    /// Plain Rust, for any processor.
    Portable,
    /// As on a processor that has AVX-512 but lacks BITALG.
    #[cfg(test)]
    Avx512WithoutBitalg,
    /// Plain Rust with the lane count of AVX-512, for `cargo test-thorough`.
    #[cfg(thorough)]
    Model16,
}

/// The back end behind a [`Simd`]. [`with_backend`] unwraps it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum AnyBackend {
    #[cfg(target_arch = "x86_64")]
    Avx512(super::avx512::Avx512<false>, Option<super::avx512::Avx512<true>>),
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(super::neon::Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(super::simd128::Simd128),
    Portable(Portable<4>),
    #[cfg(thorough)]
    Model16(Portable<16>),
}

/// Compiles `$body` once for each back end, and runs it with the one in `$any`.
macro_rules! with_backend {
    ($any:expr, $backend:ident => $body:expr) => {
        match $any {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::AnyBackend::Avx512($backend, _) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::AnyBackend::Avx2($backend) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::simd::AnyBackend::Neon($backend) => $body,
            #[cfg(target_feature = "simd128")]
            $crate::simd::AnyBackend::Simd128($backend) => $body,
            $crate::simd::AnyBackend::Portable($backend) => $body,
            #[cfg(thorough)]
            $crate::simd::AnyBackend::Model16($backend) => $body,
        }
    };
}
pub(crate) use with_backend;

/// As [`with_backend`], but it also uses AVX-512 BITALG where the processor has it. That compiles `$body` once more, so
/// use it only for kernels that count the bits of each byte.
macro_rules! with_byte_backend {
    ($any:expr, $backend:ident => $body:expr) => {
        match $any {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::AnyBackend::Avx512(_, Some($backend)) => $body,
            other => $crate::simd::with_backend!(other, $backend => $body),
        }
    };
}
pub(crate) use with_byte_backend;

impl Simd {
    const FASTEST_FIRST: &[Self] = &[
        Self::Avx512,
        Self::Avx2,
        Self::Neon,
        #[cfg(target_feature = "simd128")]
        Self::Simd128,
        Self::Portable,
    ];

    /// The instruction sets that this processor has. The first is the one that [`Simd::Auto`] takes.
    pub fn available() -> Vec<Self> {
        Self::FASTEST_FIRST.iter().copied().filter(|simd| simd.detect().is_some()).collect()
    }

    pub(crate) fn backend(self) -> Result<AnyBackend> {
        self.detect().ok_or_else(|| {
            let available: Vec<_> = Self::available().iter().map(Self::to_string).collect();
            Error::Unavailable(format!("this processor lacks {self}; it has {}", available.join(", ")))
        })
    }

    fn detect(self) -> Option<AnyBackend> {
        match self {
            Self::Auto => Self::FASTEST_FIRST.iter().copied().find_map(Self::detect),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                super::avx512::Avx512::detect().map(|plain| AnyBackend::Avx512(plain, plain.with_bitalg()))
            }
            #[cfg(all(test, target_arch = "x86_64"))]
            Self::Avx512WithoutBitalg => {
                super::avx512::Avx512::detect().map(|plain| AnyBackend::Avx512(plain, None))
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => super::avx2::Avx2::detect().map(AnyBackend::Avx2),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => super::neon::Neon::detect().map(AnyBackend::Neon),
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => Some(AnyBackend::Simd128(super::simd128::Simd128)),
            Self::Portable => Some(AnyBackend::Portable(Portable)),
            #[cfg(thorough)]
            Self::Model16 => Some(AnyBackend::Model16(Portable)),
            _ => None,
        }
    }

    /// Every back end that the tests can run here. An emulator is slow, and plain Rust is tested without one.
    #[cfg(test)]
    pub(crate) fn testable() -> Vec<Self> {
        if cfg!(emulated) {
            return Self::available()[..1].to_vec();
        }
        let mut testable = Self::available();
        if testable.contains(&Self::Avx512) {
            testable.push(Self::Avx512WithoutBitalg);
        }
        #[cfg(thorough)]
        testable.push(Self::Model16);
        testable
    }

    fn unknown(name: &str) -> Error {
        unknown_name::<Self>("instruction set", name)
    }
}
