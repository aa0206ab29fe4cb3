//! Vectors in AVX2 registers. They make a search of blocks more than twice as fast.
//!
//! SAFETY: the two types are private, and reach a job only after AVX2 has been detected. So every
//! instruction here exists. Each `transmute` is between plain numbers of the same total size.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Job, LANES, Lanes};
use crate::util::vectors::with_vectors;

/// Gives the job back if the processor has no AVX2.
#[inline(always)]
pub fn run_narrow<J: Job<i32>>(job: J) -> Result<(), J> {
    run::<Narrow, J>(job)
}

#[inline(always)]
pub fn run_wide<J: Job<i64>>(job: J) -> Result<(), J> {
    run::<Wide, J>(job)
}

#[inline(always)]
fn run<L: Lanes, J: Job<L::Number>>(job: J) -> Result<(), J> {
    if !is_x86_feature_detected!("avx2") {
        return Err(job);
    }
    with_vectors(
        #[inline(always)]
        || job.run::<L>(),
    );
    Ok(())
}

#[derive(Clone, Copy)]
struct Narrow(__m256i);

impl Lanes for Narrow {
    type Number = i32;

    #[inline(always)]
    fn new(numbers: [i32; LANES]) -> Self {
        unsafe { Self(transmute::<[i32; LANES], __m256i>(numbers)) }
    }

    #[inline(always)]
    fn get(self) -> [i32; LANES] {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        unsafe { Self(_mm256_add_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        unsafe { Self(_mm256_min_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        unsafe { Self(_mm256_max_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        unsafe { Self(_mm256_abs_epi32(self.0)) }
    }

    #[inline(always)]
    fn below(self, other: Self) -> u8 {
        unsafe {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(other.0, self.0))) as u8
        }
    }

    #[inline(always)]
    fn rotate<const BY: usize>(self) -> Self {
        // Only the lowest three bits of each index are read.
        let indexes = Self::new([0, 1, 2, 3, 4, 5, 6, 7]).plus(Self::splat(BY as i32));
        unsafe { Self(_mm256_permutevar8x32_epi32(self.0, indexes.0)) }
    }

    #[inline(always)]
    fn keep_if(self, bytes: [u8; LANES], bit: u8, other: Self) -> Self {
        unsafe {
            let bytes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(bytes)));
            let signs = _mm256_sll_epi32(bytes, _mm_cvtsi32_si128(31 - i32::from(bit)));
            let (other, own) = (_mm256_castsi256_ps(other.0), _mm256_castsi256_ps(self.0));
            Self(_mm256_castps_si256(_mm256_blendv_ps(other, own, _mm256_castsi256_ps(signs))))
        }
    }
}

/// The lower four lanes, and the upper four.
#[derive(Clone, Copy)]
struct Wide(__m256i, __m256i);

impl Wide {
    /// Keeps each lane whose lane of `signs` is negative, and takes the rest from `other`.
    #[inline(always)]
    fn blend(self, signs: Self, other: Self) -> Self {
        #[inline(always)]
        fn half(own: __m256i, signs: __m256i, other: __m256i) -> __m256i {
            unsafe {
                let (other, own) = (_mm256_castsi256_pd(other), _mm256_castsi256_pd(own));
                _mm256_castpd_si256(_mm256_blendv_pd(other, own, _mm256_castsi256_pd(signs)))
            }
        }
        Self(half(self.0, signs.0, other.0), half(self.1, signs.1, other.1))
    }

    /// -1 in each lane that is less than the other's, and otherwise 0.
    #[inline(always)]
    fn is_below(self, other: Self) -> Self {
        unsafe { Self(_mm256_cmpgt_epi64(other.0, self.0), _mm256_cmpgt_epi64(other.1, self.1)) }
    }
}

impl Lanes for Wide {
    type Number = i64;

    #[inline(always)]
    fn new(numbers: [i64; LANES]) -> Self {
        let [low, high] = unsafe { transmute::<[i64; LANES], [__m256i; 2]>(numbers) };
        Self(low, high)
    }

    #[inline(always)]
    fn get(self) -> [i64; LANES] {
        unsafe { transmute([self.0, self.1]) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        unsafe { Self(_mm256_add_epi64(self.0, other.0), _mm256_add_epi64(self.1, other.1)) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.blend(self.is_below(other), other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        other.blend(self.is_below(other), self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        let Self(zero, _) = Self::splat(0);
        unsafe { Self(_mm256_sub_epi64(zero, self.0), _mm256_sub_epi64(zero, self.1)) }
            .blend(self, self)
    }

    #[inline(always)]
    fn below(self, other: Self) -> u8 {
        let Self(low, high) = self.is_below(other);
        unsafe {
            let low = _mm256_movemask_pd(_mm256_castsi256_pd(low));
            (low | _mm256_movemask_pd(_mm256_castsi256_pd(high)) << 4) as u8
        }
    }

    #[inline(always)]
    fn rotate<const BY: usize>(self) -> Self {
        // Each half is rotated alone, and the lanes that have crossed to the other half are swapped.
        let turned = Self(Narrow(self.0).rotate_pairs::<BY>(), Narrow(self.1).rotate_pairs::<BY>());
        let stays = Self::new(std::array::from_fn(|lane| -i64::from((lane % 4 + BY) % LANES < 4)));
        turned.blend(stays, Self(turned.1, turned.0))
    }

    #[inline(always)]
    fn keep_if(self, bytes: [u8; LANES], bit: u8, other: Self) -> Self {
        unsafe {
            let bytes = _mm_cvtsi64_si128(i64::from_le_bytes(bytes));
            let shift = _mm_cvtsi32_si128(63 - i32::from(bit));
            let low = _mm256_sll_epi64(_mm256_cvtepu8_epi64(bytes), shift);
            let high = _mm256_sll_epi64(_mm256_cvtepu8_epi64(_mm_srli_si128::<4>(bytes)), shift);
            self.blend(Self(low, high), other)
        }
    }
}

impl Narrow {
    /// Rotates it as four lanes of twice the width.
    #[inline(always)]
    fn rotate_pairs<const BY: usize>(self) -> __m256i {
        self.rotate::<BY>().rotate::<BY>().0
    }
}
