//! Formatting a word as numbers or text in a few instructions, on processors that have AVX-512 with VBMI2.
//!
//! ```text
//!   the word               9           3           b         …     sixteen numbers of four bits
//!   their texts        1 0 , _     4 , _ ·     1 2 , _       …     four bytes each; · is a gap
//!   without the gaps   1 0 , _ 4 , _ 1 2 , _ …
//! ```

use super::choice::AnyBackend;
use super::kernel::EntryPoints;

/// Fills up an entry that is shorter than four bytes. No other byte may be above 127.
pub(crate) const GAP: u8 = u8::MAX;

/// The text for each value of four bits.
pub(crate) type EntryTexts = [[u8; 4]; 16];

/// Proof that the processor has the instructions.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(crate) struct VectorFormatter(());

#[cfg(target_arch = "x86_64")]
impl VectorFormatter {
    pub fn of(backend: AnyBackend) -> Option<Self> {
        let present = matches!(backend, AnyBackend::Avx512(_, Some(_)))
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2");
        present.then_some(Self(()))
    }

    /// As `Backend::enter`.
    #[inline(always)]
    pub fn enter<E: EntryPoints, R>(self, kernel: impl FnOnce() -> R) -> R {
        // SAFETY: the back end proved AVX-512 F and BW, and `of` found VBMI and VBMI2.
        unsafe { E::avx512_vbmi2(kernel) }
    }

    /// The entries of the word's runs of four bits, from the highest on.
    #[inline(always)]
    pub fn look_up(self, entries: &[u32; 16], word: u64) -> [u32; 16] {
        use std::arch::x86_64::*;
        // SAFETY: `of` found the features. The entries and the result are as large as a vector, and any bits are valid.
        unsafe {
            let shifts = _mm512_set_epi32(0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60);
            let runs = _mm512_multishift_epi64_epi8(shifts, _mm512_set1_epi64(word as i64));
            std::mem::transmute::<__m512i, [u32; 16]>(_mm512_permutexvar_epi32(
                runs,
                _mm512_loadu_si512(entries.as_ptr().cast()),
            ))
        }
    }

    /// As [`Self::look_up`], for entries of text. It removes the gaps, and leaves anything in the bytes after the text.
    #[inline(always)]
    pub fn format(self, entries: &EntryTexts, word: u64) -> [u8; 64] {
        use std::arch::x86_64::*;
        let words = self.look_up(&bytemuck::cast(*entries), word);
        // SAFETY: `of` found the features. The words and the text are as large as a vector, and any bits are valid.
        unsafe {
            let text = std::mem::transmute::<[u32; 16], __m512i>(words);
            let is_text = _mm512_testn_epi8_mask(text, _mm512_set1_epi8(i8::MIN));
            std::mem::transmute::<__m512i, [u8; 64]>(_mm512_mask_compress_epi8(text, is_text, text))
        }
    }
}

/// No other processor can have one.
#[cfg(not(target_arch = "x86_64"))]
#[derive(Clone, Copy)]
pub(crate) enum VectorFormatter {}

#[cfg(not(target_arch = "x86_64"))]
impl VectorFormatter {
    pub fn of(_: AnyBackend) -> Option<Self> {
        None
    }

    pub fn enter<E: EntryPoints, R>(self, _: impl FnOnce() -> R) -> R {
        match self {}
    }

    pub fn look_up(self, _: &[u32; 16], _: u64) -> [u32; 16] {
        match self {}
    }

    pub fn format(self, _: &EntryTexts, _: u64) -> [u8; 64] {
        match self {}
    }
}
