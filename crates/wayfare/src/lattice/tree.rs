//! Sites with values, arranged to find the least sum of a distance and a value: a vantage-point tree.

use super::gauge::Gauge;
use super::site::Site;

/// A part of the tree with no more items than this is scanned.
const LEAF: usize = 8;

#[derive(Clone, Copy)]
pub struct Item<const D: usize> {
    pub site: Site<D>,
    pub value: u64,
    /// The caller's number for it.
    pub id: usize,
    /// In the first item of a part: how far from it the nearer half reaches, and the further half.
    radii: [u64; 2],
    /// Likewise: the least value in the part as it was built, and the greatest as it is.
    range: [u64; 2],
}

/// A part is its first item, then the half of the rest that is nearer to that, then the other half.
#[derive(Clone, Default)]
pub struct Tree<const D: usize> {
    pub items: Vec<Item<D>>,
    gauge: Gauge,
}

impl<const D: usize> Tree<D> {
    pub fn clear(&mut self) {
        self.items.clear();
    }

    pub fn push(&mut self, site: Site<D>, value: u64, id: usize) {
        self.items.push(Item { site, value, id, radii: [0; 2], range: [0; 2] });
    }

    /// Must follow the pushes.
    pub fn build(&mut self, gauge: Gauge) {
        self.gauge = gauge;
        arrange(&mut self.items, &gauge);
    }

    /// The least sum of an item's value and its distance from a site.
    #[inline(always)]
    pub fn least(&self, site: Site<D>) -> u64 {
        match &self.items[..] {
            [only] => self.gauge.between(site, only.site) + only.value,
            items => self.least_in(items, site, u64::MAX),
        }
    }

    fn least_in(&self, items: &[Item<D>], site: Site<D>, mut best: u64) -> u64 {
        if items.len() <= LEAF {
            return items.iter().fold(best, |best, item| {
                best.min(self.gauge.between(site, item.site) + item.value)
            });
        }
        let distance = self.gauge.between(site, items[0].site);
        best = best.min(distance + items[0].value);
        let (near, far) = items[1..].split_at(items.len() / 2);
        let [to_near, to_far] = items[0].gaps(distance);
        let halves = if to_near <= to_far {
            [(near, to_near), (far, to_far)]
        } else {
            [(far, to_far), (near, to_near)]
        };
        for (half, gap) in halves {
            if gap + half[0].range[0] < best {
                best = self.least_in(half, site, best);
            }
        }
        best
    }

    /// Lowers every value to at most `base` plus its item's distance from a site, and tells `each`
    /// the place of those that fall. Afterwards `least` is of no use.
    pub fn lower(&mut self, site: Site<D>, base: u64, each: &mut impl FnMut(usize, &Item<D>)) {
        lower(&mut self.items, 0, &self.gauge, (site, base), each);
    }
}

impl<const D: usize> Item<D> {
    /// Lower bounds on the distance to each half, from a site at this distance.
    #[inline(always)]
    fn gaps(&self, distance: u64) -> [u64; 2] {
        let [near, far] = self.radii;
        [
            distance.saturating_sub(near),
            near.saturating_sub(distance).max(distance.saturating_sub(far)),
        ]
    }
}

fn arrange<const D: usize>(items: &mut [Item<D>], gauge: &Gauge) {
    let range = items
        .iter()
        .fold([u64::MAX, 0], |[low, high], item| [low.min(item.value), high.max(item.value)]);
    let (len, Some((first, rest))) = (items.len(), items.split_first_mut()) else { return };
    first.range = range;
    if len > LEAF {
        rest.iter_mut().for_each(|item| item.radii[0] = gauge.between(first.site, item.site));
        let near = rest.select_nth_unstable_by_key(len / 2, |item| item.radii[0]).1.radii[0];
        first.radii = [near, rest.iter().fold(near, |far, item| far.max(item.radii[0]))];
        let (near, far) = rest.split_at_mut(len / 2);
        arrange(near, gauge);
        arrange(far, gauge);
    }
}

fn lower<const D: usize>(
    items: &mut [Item<D>],
    first: usize,
    gauge: &Gauge,
    from @ (site, base): (Site<D>, u64),
    each: &mut impl FnMut(usize, &Item<D>),
) {
    let (len, mut most, mut distance) = (items.len(), 0, 0);
    for (nth, item) in items[..if len > LEAF { 1 } else { len }].iter_mut().enumerate() {
        distance = gauge.between(site, item.site);
        if base + distance < item.value {
            item.value = base + distance;
            each(first + nth, item);
        }
        most = most.max(item.value);
    }
    if len > LEAF {
        for (half, gap) in
            [1..1 + len / 2, 1 + len / 2..len].into_iter().zip(items[0].gaps(distance))
        {
            if base + gap < items[half.start].range[1] {
                lower(&mut items[half.clone()], first + half.start, gauge, from, each);
            }
            most = most.max(items[half.start].range[1]);
        }
    }
    items[0].range[1] = most;
}
