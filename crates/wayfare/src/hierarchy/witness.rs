//! Finding which shortcuts the removal of a node needs.
//!
//! This is the inner loop of preparation. It needs no parents, budgets or verdicts, and may give up
//! at any time, which only costs a needless shortcut. So it is not an instance of the kernel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lists::{Link, Weight};

#[derive(Clone, Copy)]
struct Mark<C> {
    best: C,
    /// The cost by way of the removed node, while nothing as cheap is known. Otherwise 0.
    to_beat: C,
}

#[derive(Default)]
pub struct Witness<C: Weight> {
    marks: Vec<Mark<C>>,
    touched: Vec<u32>,
    open: BinaryHeap<Reverse<(C, u32)>>,
}

impl<C: Weight> Witness<C> {
    /// Calls `needed` with each of `onward` that the way in by `first` has no equal to. The search
    /// looks at about `effort` arcs and passes only nodes that are `usable`.
    pub fn search(
        &mut self,
        arcs: &[Vec<Link<C>>],
        first: &Link<C>,
        onward: &[Link<C>],
        usable: impl Fn(u32) -> bool,
        mut effort: usize,
        mut needed: impl FnMut(&Link<C>),
    ) {
        let blank = Mark { best: C::INFINITE, to_beat: C::ZERO };
        self.marks.resize(arcs.len(), blank);
        let (mut unbeaten, mut limit) = (0, C::ZERO);
        for next in onward {
            let cost = first.cost.and(next.cost);
            if next.node != first.node && cost <= C::CAP {
                self.marks[next.node as usize].to_beat = cost;
                (unbeaten, limit) = (unbeaten + 1, limit.max(cost));
            }
        }
        self.marks[first.node as usize].best = C::ZERO;
        self.touched.push(first.node);
        self.open.push(Reverse((C::ZERO, first.node)));
        while let (1.., Some(Reverse((g, node)))) = (unbeaten, self.open.pop()) {
            if g > self.marks[node as usize].best {
                continue;
            }
            let links = &arcs[node as usize];
            let Some(left) = effort.checked_sub(links.len()).filter(|_| g < limit) else { break };
            effort = left;
            let before = unbeaten;
            for link in links {
                let (cost, mark) = (g.and(link.cost), &mut self.marks[link.node as usize]);
                if cost < mark.best && cost <= limit && usable(link.node) {
                    mark.best = cost;
                    if cost <= mark.to_beat {
                        mark.to_beat = C::ZERO;
                        unbeaten -= 1;
                    }
                    self.touched.push(link.node);
                    self.open.push(Reverse((cost, link.node)));
                }
            }
            if unbeaten < before {
                let costs = onward.iter().map(|next| self.marks[next.node as usize].to_beat);
                limit = costs.fold(C::ZERO, C::max);
            }
        }
        for next in onward {
            if std::mem::replace(&mut self.marks[next.node as usize].to_beat, C::ZERO) != C::ZERO {
                needed(next);
            }
        }
        self.open.clear();
        self.touched.drain(..).for_each(|node| self.marks[node as usize] = blank);
    }
}
