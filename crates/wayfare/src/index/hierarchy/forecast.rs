//! Forecasting the work of a contraction, so that one that will not fit its budget stops early.

/// Among this many last nodes, each takes less work than the one before, since it has fewer neighbours.
const LAST_NODES: usize = 256;

/// For each round so far: the nodes that remained after it, and the work that had been done.
#[derive(Default)]
pub struct Forecast(Vec<(usize, u64)>);

impl Forecast {
    /// Records a round, and returns a low estimate of the work of the whole contraction.
    pub fn after_round(&mut self, remaining: usize, work: u64) -> u64 {
        self.0.push((remaining, work));
        let rest =
            self.at_recent_rate(remaining, work).max(self.if_growth_goes_on(remaining, work));
        work.saturating_add(rest.unwrap_or(0))
    }

    /// The work that is left, if every node takes as much as the latest ones did.
    fn at_recent_rate(&self, remaining: usize, work: u64) -> Option<u64> {
        let (then, work_then) = self.when(remaining + remaining / 8 + 1)?;
        Some(
            (work - work_then) / (then - remaining) as u64
                * remaining.saturating_sub(LAST_NODES) as u64,
        )
    }

    /// Half of the work that is left, if each halving of the nodes is to the one before as the last was.
    fn if_growth_goes_on(&self, remaining: usize, work: u64) -> Option<u64> {
        let (nodes_at_half, half) = self.when(2 * remaining)?;
        let (_, quarter) = self.when(2 * nodes_at_half)?;
        let (mut halving, mut total) = ((work - half) as f64, 0.0);
        let growth = halving / (half - quarter).max(1) as f64;
        for _ in 0..(remaining / LAST_NODES).checked_ilog2()? {
            halving *= growth;
            total += halving;
        }
        Some((total / 2.0) as u64)
    }

    /// The last round after which at least this many nodes remained.
    fn when(&self, remaining: usize) -> Option<(usize, u64)> {
        self.0[..self.0.partition_point(|round| round.0 >= remaining)].last().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The forecast when a quarter of the nodes remain, over the true total.
    fn share_foreseen(work_of_halving: impl Fn(u32) -> u64) -> f64 {
        let (mut forecast, mut work, mut foreseen) = (Forecast::default(), 0, 0);
        for halving in 0..9 {
            let total = forecast.after_round(1 << (16 - halving), work);
            foreseen = if halving == 2 { total } else { foreseen };
            work += if halving < 8 { work_of_halving(halving) } else { 0 };
        }
        foreseen as f64 / work as f64
    }

    #[test]
    fn forecast_is_low_but_sees_growth_early() {
        assert!((0.9..=1.01).contains(&share_foreseen(|halving| 1 << (30 - halving))));
        assert!((0.5..=1.0).contains(&share_foreseen(|_| 1 << 30)));
        assert!((0.5..=1.0).contains(&share_foreseen(|halving| 1 << (30 + halving))));
    }
}
