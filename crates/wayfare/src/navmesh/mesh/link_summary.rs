//! What every query needs to know about all links together. It is worked out once after an edit.

use std::collections::BTreeMap;

use super::components::Components;
use super::state::MeshState;
use crate::navmesh::geometry::{Xz, distance};

/// A link from one component into another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ComponentArc {
    pub from: u32,
    pub to: u32,
    pub class: Option<char>,
}

pub struct LinkSummary {
    /// The first and the last face that has an entrance.
    pub entrance_faces: Option<[u32; 2]>,
    /// The [`polygon_bit`] of each polygon that has an entrance.
    pub entrance_mask: u64,
    /// The position and the arc of each entrance, in order of x.
    entrances: Vec<(Xz, u32)>,
    /// Each class, and the least that one of its links costs for each unit of length that it spans.
    pub cheapest: Vec<(Option<char>, f64)>,
    /// Sorted, for `MeshState::components`.
    pub component_arcs: Vec<ComponentArc>,
    /// Sorted, for `MeshState::area_components`.
    pub area_arcs: Vec<ComponentArc>,
}

impl LinkSummary {
    /// The entrances within a distance of a position, and some others.
    pub fn entrances_near(&self, [x, _]: Xz, reach: f64) -> &[(Xz, u32)] {
        let rest = &self.entrances[self.entrances.partition_point(|at| at.0[0] < x - reach)..];
        &rest[..rest.partition_point(|at| at.0[0] <= x + reach)]
    }
}

/// A mask of these bits rejects most other polygons with one test.
#[inline(always)]
pub fn polygon_bit(polygon: u32) -> u64 {
    1 << (polygon % 64)
}

impl MeshState {
    #[inline]
    pub fn link_summary(&self) -> &LinkSummary {
        self.link_summary.get_or_init(|| self.summarise_links().into())
    }

    fn summarise_links(&self) -> LinkSummary {
        let entrances = || self.links.open_arcs().flat_map(|arc| arc.entrances);
        let faces = || entrances().map(|location| location.face);
        let mut cheapest = BTreeMap::new();
        for arc in self.links.open_arcs() {
            let span = distance(arc.entrances[0].vertex.at, arc.exits[0].vertex.at);
            let least = cheapest.entry(arc.link.class).or_insert(f64::MAX);
            *least = (arc.link.cost / span).min(*least);
        }
        let entrance = |number| {
            let arc = self.links.arc(number);
            arc.exits.first().and(arc.entrances.first()).map(|at| (at.vertex.at, number))
        };
        let mut by_x: Vec<_> = self.links.arcs().filter_map(entrance).collect();
        by_x.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        LinkSummary {
            entrances: by_x,
            entrance_faces: faces().min().zip(faces().max()).map(Into::into),
            entrance_mask: entrances().fold(0, |mask, at| mask | polygon_bit(at.polygon)),
            cheapest: cheapest.into_iter().collect(),
            component_arcs: self.arcs_between(&self.components),
            area_arcs: self.area_components.iter().flat_map(|by| self.arcs_between(by)).collect(),
        }
    }

    fn arcs_between(&self, components: &Components) -> Vec<ComponentArc> {
        let mut arcs = Vec::new();
        for arc in self.links.open_arcs() {
            for (entrance, exit) in
                arc.entrances.iter().flat_map(|a| arc.exits.iter().map(move |b| (a, b)))
            {
                let [from, to] = [entrance, exit].map(|at| components.label(at.polygon));
                arcs.extend((from != to).then_some(ComponentArc {
                    from,
                    to,
                    class: arc.link.class,
                }));
            }
        }
        arcs.sort_unstable();
        arcs.dedup();
        arcs
    }
}
