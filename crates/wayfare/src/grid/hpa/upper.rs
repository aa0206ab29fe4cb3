//! Building a cluster of a higher level, from those below it.
//!
//! It keeps few of their doors: in each stretch of a side, one for each pair of areas that the side
//! joins. That is enough to leave connected whatever was.

use std::sync::Arc;

use super::cluster::{Cluster, LANES, Passage, Spot, UNREACHED, Way, improve, relax};
use crate::sets::Sets;

/// A cluster is this power of two times as wide as those below it.
pub const SHIFT: u32 = 2;
pub const FAN: usize = 1 << SHIFT;

/// The clusters inside one, row by row. Those off the map are `None`.
pub type Children<'a> = [Option<&'a Arc<Cluster>>; FAN * FAN];

/// The doors of the children that lie in a cluster's sides, in order, each with a label that it
/// shares with those that it can reach inside the cluster.
pub type Rim = Vec<(Spot, u32)>;

/// The doors of the children, joined by their passages.
pub struct Inside<'a> {
    /// In order.
    spots: Vec<Spot>,
    /// Each child, with the place in `spots` of each of its doors.
    children: Vec<(&'a Cluster, Vec<usize>)>,
    side: u16,
}

impl<'a> Inside<'a> {
    /// `side` is the width of the cluster.
    pub fn new(children: Children<'a>, side: u16) -> Self {
        let doors = |(nth, child): (usize, Option<&'a Arc<Cluster>>)| {
            let [left, top] = [nth % FAN, nth / FAN].map(|place| place as u16 * (side >> SHIFT));
            child.map(|child| (&**child, child.doors.iter().map(move |[x, y]| [left + x, top + y])))
        };
        let children = children.into_iter().enumerate().filter_map(doors);
        let mut spots: Vec<_> = children.clone().flat_map(|(_, doors)| doors).collect();
        spots.sort_unstable_by_key(|&spot| order(spot));
        spots.dedup();
        let children = children
            .map(|(child, doors)| (child, doors.map(|door| find(&spots, door)).collect()))
            .collect();
        Self { spots, children, side }
    }

    pub fn rim(&self) -> Rim {
        let mut sets = Sets::new(self.spots.len());
        for (child, places) in &self.children {
            for (door, &place) in places.iter().enumerate() {
                // The first door of its area is enough.
                let mut first = door;
                child.each_passage(door, |other, _| first = first.min(other));
                sets.join(place as u32, places[first] as u32);
            }
        }
        let in_side = |(spot, _): &(Spot, u32)| spot.iter().any(|&at| at == 0 || at == self.side);
        self.spots.iter().copied().zip(sets.into_labels().0).filter(in_side).collect()
    }

    pub fn build(&self, doors: Vec<Spot>) -> Cluster {
        let places: Vec<_> = doors.iter().map(|&door| find(&self.spots, door)).collect();
        let mut arcs = Vec::new();
        let mut ends = Vec::new();
        for (child, places) in &self.children {
            for (door, &place) in places.iter().enumerate() {
                child.each_passage(door, |other, cost| arcs.push((places[other], cost)));
                ends.push((place, arcs.len()));
            }
        }
        Cluster::new(doors, |_, first, set| {
            let (mut costs, sources) =
                (vec![UNREACHED; self.spots.len()], first..places.len().min(first + LANES));
            sources.clone().for_each(|door| costs[places[door]][door - first] = 0.0);
            let mut visit = |nth: usize| {
                let (start, (place, end)) =
                    (nth.checked_sub(1).map_or(0, |before| ends[before].1), ends[nth]);
                let new = arcs[start..end]
                    .iter()
                    .fold(costs[place], |new, &(other, cost)| relax(new, &costs[other], cost));
                improve(&mut costs[place], new)
            };
            while (0..ends.len()).fold(false, |any, nth| visit(nth) | any)
                && (0..ends.len()).rev().fold(false, |any, nth| visit(nth) | any)
            {}
            for earlier in sources {
                for (later, &place) in places.iter().enumerate().skip(earlier + 1) {
                    set(
                        earlier,
                        later,
                        Passage { cost: costs[place][earlier - first], way: Way::UNKNOWN },
                    );
                }
            }
        })
    }
}

#[inline]
fn order([x, y]: Spot) -> u32 {
    u32::from(x) << 16 | u32::from(y)
}

fn find(spots: &[Spot], spot: Spot) -> usize {
    spots.partition_point(|&other| order(other) < order(spot))
}

/// A cluster's doors, from its own rim and those to its east, south, west and north. A neighbour
/// finds the same ones in the side that they share.
pub fn doors(rim: &Rim, neighbours: [Option<&Rim>; 4], side: u16) -> Vec<Spot> {
    let (mut doors, stretch) = (Vec::new(), side >> SHIFT);
    for (nth, theirs) in neighbours.into_iter().enumerate() {
        let (Some(theirs), across, line) = (theirs, nth % 2, if nth < 2 { side } else { 0 }) else {
            continue;
        };
        let shared =
            rim.iter().filter(|(spot, _)| spot[across] == line).filter_map(|&(spot, label)| {
                let (mut opposite, along) = (spot, spot[1 - across]);
                opposite[across] = side - line;
                let (_, their_label) = theirs
                    [theirs.binary_search_by_key(&order(opposite), |door| order(door.0)).ok()?];
                let nth = (along / stretch).min(FAN as u16 - 1);
                Some(((nth, label, their_label), along.abs_diff(nth * stretch + stretch / 2), spot))
            });
        let mut shared: Vec<_> = shared.collect();
        shared.sort_unstable();
        shared.dedup_by_key(|door| door.0);
        doors.extend(shared.into_iter().map(|door| door.2));
    }
    doors.sort_unstable();
    doors.dedup();
    doors
}
