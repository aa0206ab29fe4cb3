//! Building a cluster of a higher level, from those below it.
//!
//! It keeps few of their entrances: in each section of a side, one for each pair of connected
//! components that the side joins. So whatever was connected stays connected.

use std::sync::Arc;

use super::cluster::{
    Cluster, IntraEdge, LANES, LocalCell, StoredPath, UNREACHED, improve, relax, sort_key,
};
use crate::util::disjoint_sets::DisjointSets;

/// A cluster is `1 << FAN_SHIFT` times as wide as its children.
pub const FAN_SHIFT: u32 = 2;
pub const FAN: usize = 1 << FAN_SHIFT;

/// The clusters inside one, row by row. Those off the map are `None`.
pub type Children<'a> = [Option<&'a Arc<Cluster>>; FAN * FAN];

/// The children's entrances that lie in a cluster's sides, sorted. Each has the label of its
/// connected component inside the cluster.
pub type Border = Vec<(LocalCell, u32)>;

/// The graph of the children's entrances and edges.
pub struct ChildGraph<'a> {
    /// Sorted.
    cells: Vec<LocalCell>,
    /// Each child, with the index in `cells` of each of its entrances.
    children: Vec<(&'a Cluster, Vec<usize>)>,
    side: u16,
}

impl<'a> ChildGraph<'a> {
    /// `side` is the width of the cluster.
    pub fn new(children: Children<'a>, side: u16) -> Self {
        let entrances = |(nth, child): (usize, Option<&'a Arc<Cluster>>)| {
            let [left, top] = [nth % FAN, nth / FAN].map(|at| at as u16 * (side >> FAN_SHIFT));
            child.map(|child| {
                (&**child, child.entrances.iter().map(move |[x, y]| [left + x, top + y]))
            })
        };
        let children = children.into_iter().enumerate().filter_map(entrances);
        let mut cells: Vec<_> = children.clone().flat_map(|(_, entrances)| entrances).collect();
        cells.sort_unstable_by_key(|&local| sort_key(local));
        cells.dedup();
        let children = children
            .map(|(child, entrances)| {
                (child, entrances.map(|entrance| find(&cells, entrance)).collect())
            })
            .collect();
        Self { cells, children, side }
    }

    pub fn border(&self) -> Border {
        let mut sets = DisjointSets::new(self.cells.len());
        for (child, nodes) in &self.children {
            for (entrance, &node) in nodes.iter().enumerate() {
                // Joining it to the first entrance of its component is enough.
                let mut first = entrance;
                child.each_edge(entrance, |other, _| first = first.min(other));
                sets.join(node as u32, nodes[first] as u32);
            }
        }
        let in_side =
            |(local, _): &(LocalCell, u32)| local.iter().any(|&at| at == 0 || at == self.side);
        self.cells.iter().copied().zip(sets.into_labels().0).filter(in_side).collect()
    }

    pub fn build(&self, entrances: Vec<LocalCell>) -> Cluster {
        let nodes: Vec<_> = entrances.iter().map(|&entrance| find(&self.cells, entrance)).collect();
        let mut arcs = Vec::new();
        let mut ends = Vec::new();
        for (child, nodes) in &self.children {
            for (entrance, &node) in nodes.iter().enumerate() {
                child.each_edge(entrance, |other, cost| arcs.push((nodes[other], cost)));
                ends.push((node, arcs.len()));
            }
        }
        Cluster::new(entrances, |_, first, set| {
            let (mut costs, sources) =
                (vec![UNREACHED; self.cells.len()], first..nodes.len().min(first + LANES));
            sources.clone().for_each(|entrance| costs[nodes[entrance]][entrance - first] = 0.0);
            let mut visit = |nth: usize| {
                let (start, (node, end)) =
                    (nth.checked_sub(1).map_or(0, |before| ends[before].1), ends[nth]);
                let new = arcs[start..end]
                    .iter()
                    .fold(costs[node], |new, &(other, cost)| relax(new, &costs[other], cost));
                improve(&mut costs[node], new)
            };
            while (0..ends.len()).fold(false, |any, nth| visit(nth) | any)
                && (0..ends.len()).rev().fold(false, |any, nth| visit(nth) | any)
            {}
            for earlier in sources {
                for (later, &node) in nodes.iter().enumerate().skip(earlier + 1) {
                    let cost = costs[node][earlier - first];
                    set(earlier, later, IntraEdge { cost, path: StoredPath::UNKNOWN });
                }
            }
        })
    }
}

fn find(cells: &[LocalCell], local: LocalCell) -> usize {
    cells.partition_point(|&other| sort_key(other) < sort_key(local))
}

/// Chooses a cluster's entrances from its own border and from those to its east, south, west and
/// north. A neighbour chooses the same ones in the side that they share.
pub fn choose_entrances(
    border: &Border,
    neighbours: [Option<&Border>; 4],
    side: u16,
) -> Vec<LocalCell> {
    let (mut entrances, section) = (Vec::new(), side >> FAN_SHIFT);
    for (nth, theirs) in neighbours.into_iter().enumerate() {
        let (Some(theirs), across, line) = (theirs, nth % 2, if nth < 2 { side } else { 0 }) else {
            continue;
        };
        // Sorted by group and then by distance from the middle of the section, the best come first.
        let candidate = |&(local, label): &(LocalCell, u32)| {
            let (mut opposite, along) = (local, local[1 - across]);
            opposite[across] = side - line;
            let at =
                theirs.binary_search_by_key(&sort_key(opposite), |their| sort_key(their.0)).ok()?;
            let nth = (along / section).min(FAN as u16 - 1);
            let off_centre = along.abs_diff(nth * section + section / 2);
            Some(((nth, label, theirs[at].1), off_centre, local))
        };
        let in_side = border.iter().filter(|(local, _)| local[across] == line);
        let mut shared: Vec<_> = in_side.filter_map(candidate).collect();
        shared.sort_unstable();
        shared.dedup_by_key(|entrance| entrance.0);
        entrances.extend(shared.into_iter().map(|entrance| entrance.2));
    }
    entrances.sort_unstable();
    entrances.dedup();
    entrances
}
