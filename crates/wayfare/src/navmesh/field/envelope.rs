//! The cheapest known cost along one portal, as a row of windows.
//!
//! Windows are cut where they meet, and neighbours that one front can stand for are merged (Surazhsky et al.,
//! "Fast Exact and Approximate Geodesics on Meshes"). A merged front is raised until it undercuts none of them.

use crate::navmesh::geometry::distance;
use crate::navmesh::query::front::Front;

/// A straight front has its source this many times its width away.
const FAR: f64 = 1e4;
/// The share of a cost that covers its rounding errors.
const ROUNDING: f64 = 8.0 * f64::EPSILON;
const MAX_ROOT_STEPS: usize = 24;

/// A front on the part of a portal that is its `window`.
#[derive(Clone, Copy)]
pub struct Window {
    pub front: Front,
    /// The portal's edge in the polygon that the front enters, and the cost of that polygon.
    pub edge: u32,
    pub unit_cost: f64,
    /// True if paths cross the portal at the source alone, and then follow its cheaper side.
    pub is_point: bool,
    /// True until it has been spread over its polygon.
    pub is_pending: bool,
}

impl Window {
    /// A portal that nothing has reached.
    pub fn unreached(edge: u32, length: f64) -> Self {
        let front = Front { source: [0.0; 2], cost: f64::INFINITY, window: [0.0, length] };
        Self { front, edge, unit_cost: 0.0, is_point: false, is_pending: false }
    }

    #[inline(always)]
    pub fn cost_at(&self, x: f64) -> f64 {
        self.front.cost_at([x, 0.0], self.unit_cost)
    }

    #[inline(always)]
    pub fn least_cost(&self) -> f64 {
        let [first, last] = self.front.window;
        self.cost_at(self.front.source[0].max(first).min(last))
    }

    #[inline(always)]
    pub fn on(self, window: [f64; 2]) -> Self {
        Self { front: Front { window, ..self.front }, ..self }
    }

    /// The same, measured from the other end of the portal.
    #[inline(always)]
    pub fn mirrored(self, length: f64) -> Self {
        let Front { source: [x, y], cost, window: [first, last] } = self.front;
        let window = [length - last, length - first];
        Self { front: Front { source: [length - x, y], cost, window }, ..self }
    }

    /// A straight front that costs no less than the line between these costs at the ends of a window. It leaves
    /// the portal at the angle of Snell's law.
    pub fn straight(self, window @ [first, last]: [f64; 2], costs: [f64; 2]) -> Self {
        let (width, middle) = (last - first, first.midpoint(last));
        let cosine = ((costs[1] - costs[0]) / (self.unit_cost * width)).clamp(-1.0, 1.0);
        let away = FAR * width;
        let source = [middle - away * cosine, -away * (1.0 - cosine * cosine).sqrt()];
        let behind = self.unit_cost * distance(source, [middle, 0.0]);
        let cost = costs[0].midpoint(costs[1]);
        let cost = cost - behind + ROUNDING * (cost + behind);
        Self { front: Front { source, cost, window }, is_point: false, ..self }
    }

    /// The one place between two others at which the difference from another front can stop rising or falling.
    /// It is in line with both sources.
    #[inline(always)]
    fn turning_point(&self, other: &Self, [first, last]: [f64; 2]) -> Option<f64> {
        let ([x, y], [other_x, other_y]) = (self.front.source, other.front.source);
        let turn = if y == other_y { x } else { x + (other_x - x) * y / (y - other_y) };
        (first < turn && turn < last).then_some(turn)
    }
}

/// Windows in order, which cover a portal and do not overlap.
#[derive(Clone)]
pub struct Envelope(pub Vec<Window>);

impl Envelope {
    #[inline]
    pub fn cost_at(&self, x: f64) -> f64 {
        let index = self.0.partition_point(|window| window.front.window[1] < x);
        self.0[index.min(self.0.len() - 1)].cost_at(x)
    }

    /// Gives a window the parts of the portal where it is cheaper, and says whether there are any. To displace
    /// one that has been spread, it must save more than `tolerance` somewhere.
    #[inline]
    pub fn insert(&mut self, new: &Window, tolerance: f64) -> bool {
        let [mut from, last] = new.front.window;
        let mut index = self.0.partition_point(|window| window.front.window[1] <= from);
        let mut has_won = false;
        while from < last && index < self.0.len() {
            let old = &self.0[index];
            let end = old.front.window[1].min(last);
            let to = new.turning_point(old, [from, end]).unwrap_or(end);
            let gain = if old.is_pending { tolerance / 8.0 } else { tolerance };
            if let Some(part) = cheaper_part(new, old, [from, to], gain) {
                index = self.replace(index, new.on(part));
                has_won = true;
            }
            from = to;
            while self.0.get(index).is_some_and(|window| window.front.window[1] <= from) {
                index += 1;
            }
        }
        has_won
    }

    /// Puts a window over a part of the one at an index. Returns its own index.
    #[inline]
    fn replace(&mut self, mut index: usize, new: Window) -> usize {
        let old = self.0[index];
        let ([first, last], [from, to]) = (old.front.window, new.front.window);
        let continues = |before: &Window| {
            before.is_pending
                && (before.front.source, before.front.cost) == (new.front.source, new.front.cost)
                && (before.edge, before.is_point) == (new.edge, new.is_point)
        };
        if first < from {
            self.0[index].front.window[1] = from;
            index += 1;
            self.0.insert(index, new);
        } else if index > 0 && continues(&self.0[index - 1]) {
            self.0.remove(index);
            index -= 1;
            self.0[index].front.window[1] = to;
        } else {
            self.0[index] = new;
        }
        if to < last {
            self.0.insert(index + 1, old.on([to, last]));
        }
        index
    }

    /// Merges the pending windows where that adds at most the tolerance for their cost, and moves them to `taken`.
    pub fn take_pending(&mut self, tolerance: impl Fn(f64) -> f64, taken: &mut Vec<Window>) {
        let (windows, mut next, mut kept) = (&mut self.0, 0, 0);
        while let Some(&first) = windows.get(next) {
            let (mut window, mut count) = (first, 1);
            let may_join =
                |other: &Window| other.is_pending && !other.is_point && other.edge == first.edge;
            while may_join(&first)
                && windows.get(next + count).is_some_and(may_join)
                && let (merged, error) = merge(&windows[next..=next + count])
                && error <= tolerance(merged.least_cost())
            {
                (window, count) = (merged, count + 1);
            }
            taken.extend(window.is_pending.then_some(window));
            windows[kept] = Window { is_pending: false, ..window };
            (next, kept) = (next + count, kept + 1);
        }
        windows.truncate(kept);
    }
}

/// The part of an interval that a new window takes from an old one. The saving must only rise or only fall there.
#[inline(always)]
fn cheaper_part(new: &Window, old: &Window, ends: [f64; 2], gain: f64) -> Option<[f64; 2]> {
    if old.front.cost == f64::INFINITY {
        return Some(ends);
    }
    let saving = |x: f64| (x, old.cost_at(x) - new.cost_at(x));
    let [left, right] = ends.map(saving);
    let (mut won, mut lost) = if left.1 > right.1 { (left, right) } else { (right, left) };
    let best = won.0;
    if won.1 <= gain {
        return None;
    } else if lost.1 >= -gain / 2.0 {
        return Some(ends);
    }
    // False position, with a halving every other step so that it cannot creep.
    for step in 0..MAX_ROOT_STEPS {
        let share = if step % 2 == 0 { won.1 / (won.1 - lost.1) } else { 0.5 };
        let between = saving(won.0 + (lost.0 - won.0) * share);
        if between.1 >= -gain / 2.0 {
            won = between
        } else {
            lost = between
        }
        if won.1 <= gain / 2.0 {
            break;
        }
    }
    let part = [best.min(won.0).max(ends[0]), best.max(won.0).min(ends[1])];
    (part[0] < part[1]).then_some(part)
}

/// One window that costs no less than any of a row, and the most that it costs more.
fn merge(row: &[Window]) -> (Window, f64) {
    let (first, last) = (&row[0], &row[row.len() - 1]);
    let window @ [from, to] = [first.front.window[0], last.front.window[1]];
    let mut merged = if distance(first.front.source, last.front.source) <= 1e-9 * (to - from) {
        first.on(window)
    } else {
        let (middle, ends) = (from.midpoint(to), [first.cost_at(from), last.cost_at(to)]);
        let central = row.iter().find(|part| part.front.window[1] >= middle).unwrap_or(last);
        let circle = circle_through(window, ends, central.cost_at(middle), first.unit_cost);
        circle.map_or_else(|| first.straight(window, ends), |front| Window { front, ..*first })
    };
    let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
    for part in row {
        let ends = part.front.window;
        for x in ends.into_iter().chain(merged.turning_point(part, ends)) {
            let excess = part.cost_at(x) - merged.cost_at(x);
            (least, most) = (least.min(excess), most.max(excess));
        }
    }
    merged.front.cost += most + ROUNDING * merged.front.cost.abs();
    (merged, if most.is_finite() { most - least } else { f64::INFINITY })
}

/// The front that has these costs at the ends and in the middle of a window, unless it is straight or hollow.
fn circle_through(
    window @ [from, to]: [f64; 2],
    ends: [f64; 2],
    middle: f64,
    unit_cost: f64,
) -> Option<Front> {
    let (half, [left, right]) = (0.5 * (to - from), ends.map(|end| (end - middle) / unit_cost));
    let radius = (2.0 * half * half - left * left - right * right) / (2.0 * (left + right));
    let aside = (left - right) * (2.0 * radius + left + right) / (4.0 * half);
    (aside.abs() <= radius && radius <= FAR * 2.0 * half).then(|| Front {
        source: [from + half + aside, -(radius * radius - aside * aside).sqrt()],
        cost: middle - unit_cost * radius,
        window,
    })
}
