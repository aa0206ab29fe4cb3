//! Pulling a path tight through a corridor of polygons (Lee and Preparata, "Euclidean Shortest Paths in
//! the Presence of Rectilinear Barriers").

use super::corridor::Node;
use super::plane::{
    self, Segment, Xz, along, crossing, distance, dot, goes_on, is_on, minus, side,
};
use super::sight::{LEFT, RIGHT};
use super::surface::Surface;
use super::trip::{Stop, Trip};

/// How often the points at which the ground changes cost are moved along their edges.
const ROUNDS: usize = 3;
/// The halvings that find the best place for one.
const HALVINGS: usize = 20;

/// An edge that the path crosses, or a point that it must pass.
#[derive(Clone, Copy)]
struct Gate {
    /// Its right end and its left.
    ends: Segment,
    /// Where the path crosses it.
    stop: Stop,
    /// The cost of a unit of length beyond it.
    rate: f64,
    is_bend: bool,
}

#[derive(Clone, Default)]
pub struct Funnel {
    gates: Vec<Gate>,
}

impl Funnel {
    /// Lists the path through the nodes of a corridor, and gives its cost.
    pub fn pull(
        &mut self,
        surface: &Surface,
        trip: &Trip,
        nodes: &[Node],
        path: &mut Vec<Stop>,
    ) -> f64 {
        let mut cost = 0.0;
        for walk in nodes.chunk_by(|_, next| !next.stop.is_linked) {
            self.gates.clear();
            self.gates.extend(walk.iter().map(|&Node { stop, is_gate, .. }| {
                let [left, right] =
                    if is_gate { surface.edges.segment(stop.edge) } else { [stop.at; 2] };
                Gate {
                    ends: [right, left],
                    stop,
                    rate: trip.terms.cost(surface.edges[stop.edge].area),
                    is_bend: true,
                }
            }));
            tighten(&mut self.gates);
            if self.gates.iter().any(|gate| gate.rate != self.gates[0].rate) {
                refract(&mut self.gates);
            }
            let bends = || self.gates.iter().filter(|gate| gate.is_bend);
            cost = bends()
                .zip(bends().skip(1))
                .fold(cost, |cost, (a, b)| cost + a.rate * distance(a.stop.at, b.stop.at));
            path.extend(bends().map(|gate| gate.stop));
            if let Some(last) =
                walk.last().filter(|&last| !std::ptr::eq(last, &nodes[nodes.len() - 1]))
            {
                cost += last.link_cost(surface, trip);
            }
        }
        cost
    }
}

/// Marks the bends of the shortest way from the first gate's stop to the last's.
fn tighten(gates: &mut [Gate]) {
    let (last, mut apex) = (gates.len() - 1, 0);
    gates.iter_mut().take(last).skip(1).for_each(|gate| gate.is_bend = false);
    while let Some((gate, hand)) = next_bend(gates, apex) {
        (gates[gate].stop.at, gates[gate].is_bend, apex) = (gates[gate].ends[hand], true, gate);
    }
}

fn next_bend(gates: &[Gate], apex: usize) -> Option<(usize, usize)> {
    let (from, last) = (gates[apex].stop.at, gates.len() - 1);
    let first = (apex + 1..last).find(|&gate| !is_on(gates[gate].ends, from))?;
    let latest = (first..last).rfind(|&gate| !is_on(gates[gate].ends, gates[last].stop.at))?;
    let mut limits = gates[first].ends.map(|end| (end, first));
    for (index, gate) in (first + 1..=latest).chain([last]).map(|index| (index, &gates[index])) {
        for (hand, inward) in [(RIGHT, 1.0), (LEFT, -1.0)] {
            let end = if index == last { gate.stop.at } else { gate.ends[hand] };
            let (own, other) = (limits[hand].0, limits[1 - hand]);
            if end == own {
                limits[hand].1 = index;
                continue;
            }
            let turn = inward * side(from, own, end);
            if turn == 0.0 && is_on([from, own], end) {
                // The corridor has come back along the other side of a thin wall.
                return Some((limits[hand].1, hand));
            } else if turn > 0.0 || turn == 0.0 && !goes_on(own, from, end) {
                let over = inward * side(from, other.0, end);
                if over > 0.0 || over == 0.0 && end != other.0 && is_on([from, other.0], end) {
                    return Some((other.1, 1 - hand));
                }
                limits[hand] = (end, index);
            }
        }
    }
    None
}

/// Makes a bend of each gate at which the cost changes, and moves it to where the path is cheapest.
fn refract(gates: &mut [Gate]) {
    let (last, mut bend) = (gates.len() - 1, 0);
    for index in 1..last {
        if gates[index].is_bend {
            bend = index;
            continue;
        }
        let ahead = gates[index..].iter().find(|gate| gate.is_bend).unwrap_or(&gates[last]);
        let (ends, line) = (gates[index].ends, [gates[bend].stop.at, ahead.stop.at]);
        let share = crossing(ends, line);
        gates[index].stop.at = if share.is_finite() {
            along(ends, share)
        } else {
            plane::closest(ends, gates[index - 1].stop.at)
        };
    }
    for round in 0..=ROUNDS {
        let mut first = 0;
        for index in 1..=last {
            if index == last || gates[index].rate != gates[index - 1].rate {
                gates[index].is_bend = true;
                tighten(&mut gates[first..=index]);
                first = index;
            }
        }
        for index in (1..last).filter(|_| round < ROUNDS) {
            let rates = [gates[index - 1].rate, gates[index].rate];
            let is_bend = |gate: &&Gate| gate.is_bend;
            if rates[0] != rates[1]
                && let (Some(before), Some(after)) =
                    (gates[..index].iter().rfind(is_bend), gates[index + 1..].iter().find(is_bend))
            {
                gates[index].stop.at =
                    cheapest_on(gates[index].ends, [before.stop.at, after.stop.at], rates);
            }
        }
    }
}

/// The point of a segment from which going to two others, each at its own rate, costs the least.
fn cheapest_on(segment @ [a, b]: Segment, others: [Xz; 2], rates: [f64; 2]) -> Xz {
    let is_rising = |share: f64| {
        let at = along(segment, share);
        let pull = |end: usize| {
            rates[end] * dot(minus(at, others[end]), minus(b, a))
                / distance(at, others[end]).max(f64::MIN_POSITIVE)
        };
        pull(0) + pull(1) > 0.0
    };
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..HALVINGS {
        let middle = 0.5 * (low + high);
        (low, high) = if is_rising(middle) { (low, middle) } else { (middle, high) };
    }
    along(segment, if high == 1.0 { high } else { low })
}
