//! The table in which the labels from the two ends of a query meet.

use super::lists::Weight;

/// The cost of the best path so far, and its hub. A direct connection has no hub.
pub type Meeting<C> = (C, Option<u32>);

/// The lowest cost from each side to each hub. Side 0 is the start's, and side 1 the goal's.
#[derive(Clone, Default)]
pub struct HubCosts<C> {
    /// By hub, with the bits inverted. "Not reached" is then 0, so fresh memory needs no filling.
    costs: Vec<[C; 2]>,
    /// The first `count` are the hubs that either side has reached.
    hubs: Vec<u32>,
    count: usize,
}

impl<C: Weight> HubCosts<C> {
    pub fn clear(&mut self, nodes: usize) {
        let count = std::mem::take(&mut self.count);
        self.hubs[..count].iter().for_each(|&hub| self.costs[hub as usize] = [C::ZERO; 2]);
        if self.costs.len() < nodes {
            (self.costs, self.hubs) = (vec![[C::ZERO; 2]; nodes], vec![0; nodes + 1]);
        }
    }

    /// The cost from each side to a hub, or `INFINITE`.
    #[inline]
    pub fn of(&self, hub: u32) -> [C; 2] {
        self.costs[hub as usize].map(|cost| !cost)
    }

    /// Records the costs from one side to some hubs. Returns the best meeting, which may be `best`.
    #[inline]
    pub fn add(
        &mut self,
        side: usize,
        label: impl Iterator<Item = (u32, C)>,
        best: Meeting<C>,
    ) -> Meeting<C> {
        match side {
            0 => self.add_to_side::<0>(label, best),
            _ => self.add_to_side::<1>(label, best),
        }
    }

    #[inline(never)]
    fn add_to_side<const SIDE: usize>(
        &mut self,
        label: impl Iterator<Item = (u32, C)>,
        mut best: Meeting<C>,
    ) -> Meeting<C> {
        let (costs, hubs, mut count) = (&mut *self.costs, &mut *self.hubs, self.count);
        for (hub, cost) in label {
            let hub_costs = &mut costs[hub as usize];
            let (ours, theirs) = (hub_costs[SIDE], hub_costs[1 - SIDE]);
            hubs[count] = hub;
            count += usize::from(ours | theirs == C::ZERO);
            hub_costs[SIDE] = ours.max(!cost);
            if cost.saturating_plus(!theirs) < best.0 {
                best = (cost.saturating_plus(!theirs), Some(hub));
            }
        }
        self.count = count;
        best
    }
}
