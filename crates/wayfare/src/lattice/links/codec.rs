//! Links and passages as a section of a file.

use super::edit::check_link_ends;
use super::{Links, Pair, Passage, Way};
use crate::file::{Damaged, Kind, LINKS, NAMED_LINKS, Reader, Writer, require};
use crate::lattice::coord::Coord;
use crate::query::Link;

impl<const D: usize> Links<D> {
    /// Writes the section, unless there are no links and no passages. Its second version adds
    /// classes and ids, and is used only if some link has one.
    pub fn write(&self, out: &mut Writer) {
        if self.is_empty() {
            return;
        }
        let (ends, ways): (Vec<_>, Vec<_>) = self.each_way().unzip();
        let costs: Vec<_> = ways.iter().map(|way| way.cost).collect();
        let mut forbidden: Vec<_> = self.forbidden.iter().copied().collect();
        forbidden.sort_unstable();
        let has_names = ways.iter().any(|way| way.id.is_some() || way.class.is_some());
        out.section(if has_names { NAMED_LINKS } else { LINKS }, |out| {
            out.list(&ends).list(&costs).list(&forbidden);
            for way in ways.iter().filter(|_| has_names) {
                out.put(way.class.map_or(0, |class| class as u8))
                    .list(way.id.as_deref().unwrap_or_default().as_bytes());
            }
        });
    }

    pub fn read(kind: Kind, input: &mut Reader, sides: Coord<D>) -> Result<Self, Damaged> {
        let (ends, costs) = (input.list::<Pair<D>>()?, input.list::<f64>()?);
        require(ends.len() == costs.len())?;
        let mut links = Self::default();
        for [from, to] in input.list::<Pair<D>>()? {
            let passage =
                if links.is_forbidden(to, from) { Passage::Closed } else { Passage::OneWay };
            links.set_passage(sides, [to, from], passage)?;
        }
        for (ends @ [from, to], cost) in ends.into_iter().zip(costs) {
            let mut link = Link::new(from, to, cost);
            if kind == NAMED_LINKS {
                link.class = Some(input.get::<u8>()?).filter(|&class| class != 0).map(char::from);
                let id = str::from_utf8(input.raw_list(1)?).map_err(|_| Damaged)?;
                link.id = (!id.is_empty()).then(|| id.into());
            }
            check_link_ends(ends, sides)?;
            link.check()?;
            // Only the two ways of one link share an id.
            let earlier = link.id.as_ref().and_then(|id| links.named.get(id));
            require(earlier.is_none_or(|earlier| [ends, [to, from]].contains(earlier)))?;
            links.insert(ends, Way { cost: cost.abs(), class: link.class, id: link.id });
        }
        Ok(links)
    }
}
