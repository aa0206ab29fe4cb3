//! Removing what a finished hierarchy does not need, and ordering the rest for locality.

use super::lists::{EdgeLists, Weight};
use super::{EdgeRef, Hierarchy};

/// Drops the upward edges of labelled nodes, since their labels replace them. Renumbers the
/// shortcuts still in use so that each follows its halves, so unpacking a path reads nearby memory.
pub fn compact<C: Weight>(hierarchy: &mut Hierarchy<C>) {
    let labelled = hierarchy.labelled();
    let old = std::mem::take(&mut hierarchy.shortcuts);
    // The new number of each shortcut, counting from 1. 0 means an original edge, or not yet moved.
    let (mut numbers, mut pending) = (vec![0; old.len() + 1], Vec::new());
    let mut moved = |edge_ref: EdgeRef| {
        pending.push(edge_ref / 2);
        while let Some(&number) = pending.last() {
            let is_done = |number: u32| number == 0 || numbers[number as usize] != 0;
            if is_done(number) {
                pending.pop();
                continue;
            }
            let mut shortcut = old[number as usize - 1];
            match shortcut.halves.into_iter().find(|half| !is_done(half / 2)) {
                Some(half) => pending.push(half / 2),
                None => {
                    shortcut.halves =
                        shortcut.halves.map(|half| 2 * numbers[half as usize / 2] + half % 2);
                    hierarchy.shortcuts.push(shortcut);
                    numbers[number as usize] = hierarchy.shortcuts.len() as u32;
                }
            }
        }
        2 * numbers[edge_ref as usize / 2] + edge_ref % 2
    };
    for side in &mut hierarchy.sides {
        let mut up = EdgeLists::new();
        for node in 0..side.up.len() as u32 {
            up.push(if node < labelled { &[] } else { side.up.of(node) }.iter().copied());
        }
        side.up = up;
        for edge in side.labels.edges.iter_mut().chain(&mut side.up.edges) {
            edge.edge_ref = moved(edge.edge_ref);
        }
    }
}
