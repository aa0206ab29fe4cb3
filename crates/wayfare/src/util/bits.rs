//! Runs of set bits in a word, and scrambling words.

/// The lowest bit of each run of set bits.
#[inline]
pub fn run_starts(bits: u64) -> u64 {
    bits & !(bits << 1)
}

/// The positions of the set bits, from the lowest.
#[inline]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = std::num::NonZeroU64::new(bits)?.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(place)
    })
}

/// Calls `each` with the first and the last column of each run of set bits in a row, between two
/// columns. `word` gives the `width` bits of the row from a column that is a multiple of `width`.
/// A run ends at the end of a word.
#[inline]
pub fn each_run(
    [first, last]: [i32; 2],
    width: i32,
    word: impl Fn(i32) -> u64,
    mut each: impl FnMut(i32, i32),
) {
    for left in (first / width..=last / width).map(|column| column * width) {
        let wanted = u64::MAX << (first - left).max(0) & u64::MAX >> (left + 63 - last).max(0);
        let bits = word(left) & wanted;
        for start in set_bits(run_starts(bits)) {
            let x = left + start as i32;
            each(x, x + (bits >> start).trailing_ones() as i32 - 1);
        }
    }
}

/// A hash of some words that is the same on every platform.
pub fn scrambled(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, word| {
        let mixed = (hash ^ word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 32
    })
}

/// Rounds a positive number down to a power of two.
pub fn power_of_two_below(number: f64) -> f64 {
    f64::from_bits(number.to_bits() >> 52 << 52)
}
