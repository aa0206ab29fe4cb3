//! A hierarchy as bytes.

use super::lists::{Link, Lists, Weight};
use super::{Hierarchy, Shortcut, Side, ranks_of};
use crate::file::{Damaged, Field, Reader, Writer, require};

impl<C: Weight> Field for Link<C> {
    const SIZE: usize = 8 + C::SIZE;

    fn put(self, out: &mut Writer) {
        out.put(self.node).put(self.tag).put(self.cost);
    }

    #[inline]
    fn get(bytes: &[u8]) -> Self {
        Self { node: u32::get(bytes), tag: u32::get(&bytes[4..]), cost: C::get(&bytes[8..]) }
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
            out.list(&lists.starts).list(&lists.links);
        }
    }

    /// Checks all that a lookup relies on to stay in bounds and to end: every arc leads upward, and
    /// every shortcut is made of earlier ones.
    pub fn read(input: &mut Reader, id_count: usize) -> Result<Self, Damaged> {
        let (ids, shortcuts): (Vec<u32>, Vec<Shortcut>) = (input.list()?, input.list()?);
        let is_id = |id: u32| (id as usize) < id_count;
        require(ids.len() <= id_count && ids.iter().all(|&id| is_id(id)))?;
        let is_sound = |(earlier, shortcut): (u32, &Shortcut)| {
            is_id(shortcut.middle) && shortcut.halves.iter().all(|via| via / 2 <= earlier)
        };
        require((0..).zip(&shortcuts).all(is_sound))?;
        let is_via = |via: u32| via as usize / 2 <= shortcuts.len();
        let mut sides: Vec<Side<C>> = Vec::new();
        for _ in 0..input.get::<u8>()? {
            let up = read_lists(input, |node, arc| arc.node < node && is_via(arc.tag))?;
            let labels = read_lists(input, |node, hub| hub.node <= node && is_via(hub.tag))?;
            let labelled = sides.first().map_or(labels.len(), |side| side.labels.len());
            require(up.len() == ids.len() && labels.len() == labelled && labelled <= ids.len())?;
            sides.push(Side { up, labels });
        }
        require(matches!(sides.len(), 1 | 2))?;
        Ok(Self { ranks: ranks_of(&ids, id_count), ids, sides, shortcuts })
    }
}

fn read_lists<C: Weight>(
    input: &mut Reader,
    is_sound: impl Fn(u32, &Link<C>) -> bool,
) -> Result<Lists<C>, Damaged> {
    let lists = Lists { starts: input.list()?, links: input.list()? };
    require(lists.starts.is_sorted() && lists.starts.last() == Some(&(lists.links.len() as u32)))?;
    let all_sound =
        |node| lists.of(node).iter().all(|link| link.cost <= C::CAP && is_sound(node, link));
    require((0..lists.len() as u32).all(all_sound))?;
    Ok(lists)
}
