//! Eight whole numbers that are worked on at once, with the same results on every processor.
//!
//! The compiler vectorises simple loops by itself, but not those that move values between lanes.

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::array::from_fn;

pub const LANES: usize = 8;

/// A vector. No operation checks for overflow.
pub trait Lanes: Copy {
    type Number: Number;

    fn new(numbers: [Self::Number; LANES]) -> Self;

    fn get(self) -> [Self::Number; LANES];

    fn plus(self, other: Self) -> Self;

    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    fn abs(self) -> Self;

    /// A bit for each lane that is less than the other's.
    fn below(self, other: Self) -> u8;

    /// Lane `i` gets the value of lane `i + BY`, wrapping around.
    fn rotate<const BY: usize>(self) -> Self;

    /// Keeps each lane whose byte has this bit, and takes the rest from `other`.
    fn keep_if(self, bytes: [u8; LANES], bit: u8, other: Self) -> Self;

    #[inline(always)]
    fn splat(number: Self::Number) -> Self {
        Self::new([number; LANES])
    }
}

/// Work that can be done with any kind of vector. Mark `run`, and all that it calls, `#[inline(always)]`.
pub trait Job<N> {
    fn run<L: Lanes<Number = N>>(self);
}

/// What a lane holds.
pub trait Number: Copy + Ord + Default + From<i32> + Into<i64> {
    fn plus(self, other: Self) -> Self;

    fn times(self, other: Self) -> Self;

    /// Runs a job with the fastest vectors that the processor has.
    fn run(job: impl Job<Self>);
}

macro_rules! number {
    ($($type:ty: $avx2:ident),+) => {$(
        impl Number for $type {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn run(job: impl Job<Self>) {
                #[cfg(target_arch = "x86_64")]
                let Err(job) = avx2::$avx2(job) else { return };
                job.run::<[Self; LANES]>();
            }
        }
    )+};
}
number!(i32: run_narrow, i64: run_wide);

impl<N: Number> Lanes for [N; LANES] {
    type Number = N;

    #[inline(always)]
    fn new(numbers: Self) -> Self {
        numbers
    }

    #[inline(always)]
    fn get(self) -> Self {
        self
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        from_fn(|lane| self[lane].plus(other[lane]))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        from_fn(|lane| self[lane].min(other[lane]))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        from_fn(|lane| self[lane].max(other[lane]))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        from_fn(|lane| self[lane].max(self[lane].times(N::from(-1))))
    }

    #[inline(always)]
    fn below(self, other: Self) -> u8 {
        (0..LANES).fold(0, |set, lane| set | u8::from(self[lane] < other[lane]) << lane)
    }

    #[inline(always)]
    fn rotate<const BY: usize>(self) -> Self {
        from_fn(|lane| self[(lane + BY) % LANES])
    }

    #[inline(always)]
    fn keep_if(self, bytes: [u8; LANES], bit: u8, other: Self) -> Self {
        from_fn(|lane| if bytes[lane] >> bit & 1 != 0 { self[lane] } else { other[lane] })
    }
}

#[cfg(test)]
mod tests {
    use wayfare_testkit::for_seeds;

    use super::*;

    #[derive(Clone, Copy)]
    struct Inputs<N>([[N; LANES]; 2], [u8; LANES], u8);

    impl<N: Number> Inputs<N> {
        fn results<L: Lanes<Number = N>>(self) -> ([[N; LANES]; 10], u8) {
            let Self(numbers, bytes, bit) = self;
            let [a, b] = numbers.map(L::new);
            let results = [
                a.plus(b),
                a.min(b),
                a.max(b),
                a.abs(),
                a.keep_if(bytes, bit, b),
                a.rotate::<1>(),
                a.rotate::<2>(),
                a.rotate::<4>(),
                a.rotate::<6>(),
                a.rotate::<7>(),
            ];
            (results.map(L::get), a.below(b))
        }
    }

    impl<N: Number + std::fmt::Debug> Job<N> for Inputs<N> {
        fn run<L: Lanes<Number = N>>(self) {
            assert_eq!(self.results::<L>(), self.results::<[N; LANES]>());
        }
    }

    #[test]
    fn vector_instructions_agree_with_plain_loops() {
        for_seeds(50, |rng| {
            let (bytes, bit) = (from_fn(|_| rng.u8(..)), rng.u8(..8));
            i32::run(Inputs(from_fn(|_| from_fn(|_| rng.i32(..) >> rng.u8(..32))), bytes, bit));
            i64::run(Inputs(from_fn(|_| from_fn(|_| rng.i64(..) >> rng.u8(..64))), bytes, bit));
        });
    }
}
