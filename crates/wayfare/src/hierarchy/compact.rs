//! Dropping what a finished hierarchy does not need, and putting the rest in reading order.

use super::lists::{Lists, Weight};
use super::{Hierarchy, Via};

/// Labels stand in for the arcs of their nodes. The shortcuts that are still used are renumbered so
/// that each follows its parts, which a path then unpacks from neighbouring memory.
pub fn compact<C: Weight>(hierarchy: &mut Hierarchy<C>) {
    let labelled = hierarchy.labelled();
    let old = std::mem::take(&mut hierarchy.shortcuts);
    // By old number, counting from 1, the new one. 0 is the graph's own arcs, or not yet moved.
    let (mut numbers, mut pending) = (vec![0; old.len() + 1], Vec::new());
    let mut moved = |via: Via| {
        pending.push(via / 2);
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
        2 * numbers[via as usize / 2] + via % 2
    };
    for side in &mut hierarchy.sides {
        let mut up = Lists::new();
        for node in 0..side.up.len() as u32 {
            up.push(if node < labelled { &[] } else { side.up.of(node) }.iter().copied());
        }
        side.up = up;
        side.labels
            .links
            .iter_mut()
            .chain(&mut side.up.links)
            .for_each(|link| link.tag = moved(link.tag));
    }
}
