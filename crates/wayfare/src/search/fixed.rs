//! Fixed-point costs that turn into floating point where they would overflow.
//!
//! A `u64` up to [`MAX`] is a whole number of units, and such costs add exactly. A larger one holds the
//! exponent and the fraction of an `f64` that counts multiples of `MAX`. Both kinds sort as plain
//! integers, so no store or queue has to tell them apart. Only a map whose costs are many orders of
//! magnitude apart ever needs the second kind.

/// The largest cost that is a whole number of units.
pub const MAX: u64 = 1 << 62;
/// Stands for any cost that is too large even for floating point. Two of them still add without wrapping.
pub const INFINITE: u64 = (1 << 63) - 1;

const ONE: u64 = 1.0_f64.to_bits();

/// The sum. In floating point it is rounded up, so every move still makes a path costlier and a
/// consistent heuristic stays consistent.
#[inline(always)]
pub fn add(a: u64, b: u64) -> u64 {
    let sum = a + b;
    if sum <= MAX { sum } else { add_floats(a.max(b), a.min(b)) }
}

#[cold]
fn add_floats(larger: u64, smaller: u64) -> u64 {
    if larger <= MAX {
        // The floats from `MAX` to twice that are 2^10 units apart.
        return MAX + (larger + smaller - MAX).div_ceil(1 << 10);
    }
    let (large, mut small) = (decode(larger), decode(smaller));
    if smaller < MAX && ((small * MAX as f64) as u64) < smaller {
        small = small.next_up();
    }
    let sum = large + small;
    encode(if sum - large < small { sum.next_up() } else { sum })
}

/// The cost of `amount` at a rate in units, to the nearest unit.
#[inline(always)]
pub fn product(rate: f64, amount: f64) -> u64 {
    let units = (rate * amount + 0.5) as i64 as u64;
    if units <= MAX { units } else { encode(rate / MAX as f64 * amount) }
}

/// A cost times a factor, without any fraction of a unit.
#[inline]
pub fn times(cost: u64, factor: f64) -> u64 {
    let units = (cost as f64 * factor) as u64;
    if cost.max(units) <= MAX { units } else { encode(decode(cost) * factor) }
}

/// A cost divided by a rate in units.
#[inline]
pub fn quotient(cost: u64, rate: f64) -> f64 {
    if cost <= MAX { cost as f64 / rate } else { decode(cost) / (rate / MAX as f64) }
}

/// A cost in multiples of `MAX`.
fn decode(cost: u64) -> f64 {
    if cost <= MAX {
        cost as f64 / MAX as f64
    } else {
        f64::from_bits(cost.min(INFINITE) - MAX + ONE)
    }
}

#[cold]
fn encode(multiples: f64) -> u64 {
    match multiples >= 1.0 {
        true => (multiples.to_bits() - ONE + MAX).min(INFINITE),
        false => (multiples * MAX as f64) as u64,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_sort_as_their_amounts_do_and_read_back() {
        let amounts = [0.0, 1.0, 4e18, MAX as f64, (MAX as f64).next_up(), 1e19, 1e100, 1e308];
        let costs = amounts.map(|amount| product(1.0, amount));
        assert!(costs.is_sorted_by(|a, b| a < b));
        assert_eq!(costs.map(|cost| quotient(cost, 1.0)), amounts);
    }

    #[test]
    fn sums_are_exact_where_they_can_be_and_otherwise_round_up() {
        let cost = |amount| product(1e9, amount);
        assert_eq!(add(cost(3e9), cost(4e9)), cost(7e9));
        assert_eq!(add(cost(1e10), cost(4e9)), cost(14e9));
        assert_eq!(add(cost(1e30), 0), cost(1e30));
        assert_eq!(add(cost(1e30), 1), cost(1e30) + 1);
        assert_eq!(add(MAX, 1), MAX + 1);
    }

    #[test]
    fn what_no_float_holds_is_infinite() {
        assert_eq!(product(1e300, 1e300), INFINITE);
        assert_eq!(add(INFINITE, INFINITE), INFINITE);
        assert_eq!(times(0, f64::INFINITY), 0);
    }
}
