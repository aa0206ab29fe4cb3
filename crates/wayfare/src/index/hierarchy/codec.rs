//! Reading and writing a hierarchy in a map file.

use super::lists::{Edge, EdgeLists, Weight};
use super::{Hierarchy, Shortcut, UpwardGraph, ranks_of};
use crate::file::{Damaged, Field, Reader, Writer, require};

impl<C: Weight> Field for Edge<C> {
    const SIZE: usize = 8 + C::SIZE;

    fn put(self, out: &mut Writer) {
        out.put(self.node).put(self.edge_ref).put(self.cost);
    }

    #[inline]
    fn get(bytes: &[u8]) -> Self {
        Self { node: u32::get(bytes), edge_ref: u32::get(&bytes[4..]), cost: C::get(&bytes[8..]) }
    }
}

impl Field for Shortcut {
    const SIZE: usize = 12;

    fn put(self, out: &mut Writer) {
        out.put(self.halves).put(self.middle);
    }

    #[inline]
    fn get(bytes: &[u8]) -> Self {
        Self { halves: Field::get(bytes), middle: u32::get(&bytes[8..]) }
    }
}

impl<C: Weight> Hierarchy<C> {
    pub fn write(&self, out: &mut Writer) {
        out.list(&self.ids).list(&self.shortcuts).put(self.sides.len() as u8);
        for lists in self.sides.iter().flat_map(|side| [&side.up, &side.labels]) {
            out.list(&lists.starts).list(&lists.edges);
        }
    }

    /// Checks everything that keeps a lookup in bounds and finite: every edge leads upward, and
    /// every shortcut is made of earlier ones.
    pub fn read(input: &mut Reader, id_count: usize) -> Result<Self, Damaged> {
        let (ids, shortcuts): (Vec<u32>, Vec<Shortcut>) = (input.list()?, input.list()?);
        let is_id = |id: u32| (id as usize) < id_count;
        require(ids.len() <= id_count && ids.iter().all(|&id| is_id(id)))?;
        let is_valid = |(earlier, shortcut): (u32, &Shortcut)| {
            is_id(shortcut.middle) && shortcut.halves.iter().all(|edge_ref| edge_ref / 2 <= earlier)
        };
        require((0..).zip(&shortcuts).all(is_valid))?;
        let is_edge_ref = |edge_ref: u32| edge_ref as usize / 2 <= shortcuts.len();
        let mut sides: Vec<UpwardGraph<C>> = Vec::new();
        for _ in 0..input.get::<u8>()? {
            let up =
                read_lists(input, |node, edge| edge.node < node && is_edge_ref(edge.edge_ref))?;
            let labels =
                read_lists(input, |node, hub| hub.node <= node && is_edge_ref(hub.edge_ref))?;
            let labelled = sides.first().map_or(labels.len(), |side| side.labels.len());
            require(up.len() == ids.len() && labels.len() == labelled && labelled <= ids.len())?;
            sides.push(UpwardGraph { up, labels });
        }
        require(matches!(sides.len(), 1 | 2))?;
        Ok(Self { ranks: ranks_of(&ids, id_count), ids, sides, shortcuts })
    }
}

fn read_lists<C: Weight>(
    input: &mut Reader,
    is_valid: impl Fn(u32, &Edge<C>) -> bool,
) -> Result<EdgeLists<C>, Damaged> {
    let lists = EdgeLists { starts: input.list()?, edges: input.list()? };
    require(lists.starts.is_sorted() && lists.starts.last() == Some(&(lists.edges.len() as u32)))?;
    let all_valid =
        |node| lists.of(node).iter().all(|edge| edge.cost <= C::MAX_COST && is_valid(node, edge));
    require((0..lists.len() as u32).all(all_valid))?;
    Ok(lists)
}
