//! The searches on a grid that need more than one goal and square moves: several goals, links,
//! passages, overlays and hexes.

use super::Cell;
use super::hexes::{HexMoves, HexSteps};
use super::indexes::Cover;
use super::jumps::{Area, Jumps};
use super::layout::Layout;
use super::moves::Rule;
use super::plan::{Method, wants_jumps};
use super::searches::Searches;
use super::steps::Steps;
use super::trail::Trail;
use crate::error::Error;
use crate::lattice::{Aims, Mover, WithLinks};
use crate::query::{Algorithm, Points, Query};
use crate::search::{LINKED, Order, Progress, Run, Visit};

/// With more goals, links and passages than this, looking out for them costs a jump more than it saves.
const MAX_STOPS: usize = 64;

#[derive(Clone, Default)]
pub struct Journey {
    from: Cell,
    stride: Stride,
    stops: Vec<Area>,
}

/// Where successors come from.
#[derive(Clone, Copy, Default)]
enum Stride {
    #[default]
    Mover,
    /// Says whether canonical moves are enough.
    Steps(Rule, bool),
    /// Says whether f rises by whole moves, and so needs no heap.
    Hexes(HexMoves, bool),
    Jumps(Rule),
}

impl Journey {
    pub fn begin(
        &mut self,
        query: &Query<Cell>,
        mover: Mover<Layout, 2>,
        (aims, order): (&Aims<2>, Order),
        searches: &mut Searches,
    ) -> Algorithm {
        let (layout, units, options, goals) =
            (mover.lattice, mover.gait.units, &query.options, &aims.goals);
        let (rule, is_derived) =
            (Cover::of(options).rule, options.heuristic_in_use().metric.is_none());
        let passages = mover.links.passage_areas(mover.gait.extent);
        // Even among specks, jumps ask a heuristic with several anchors about fewer cells.
        let has_anchors =
            options.algorithm == Algorithm::Auto && goals.sites.len() + aims.links.len() > 4;
        let can_jump = (has_anchors || wants_jumps(layout, options))
            && units.allows_jumps()
            && !query.needs_every_point()
            && goals.sites.len() + aims.links.len() + passages.len() <= MAX_STOPS;
        let (stride, method) = match mover.gait.hex {
            _ if mover.gait.overlay.is_some() => (Stride::Mover, Method::Heap),
            Some(hex) => {
                let (step, is_whole) = (
                    units.cheapest[0],
                    units.is_uniform
                        && order.is_exact()
                        && is_derived
                        && aims.links.is_empty()
                        && mover.is_plain(),
                );
                let method = if is_whole {
                    Method::Lanes([step, 2 * step, 2 * step, 2 * step, 2 * step])
                } else {
                    Method::Heap
                };
                (Stride::Hexes(HexMoves::new(hex), is_whole), method)
            }
            None if can_jump => {
                let reach = goals.within.min(f64::from(1 << 21)) as i32;
                self.stops.clear();
                self.stops.extend(
                    goals.sites.iter().map(|goal| [-reach, reach].map(|by| goal.map(|at| at + by))),
                );
                self.stops.extend(aims.links.iter().map(|&([from, _], _)| [from; 2]));
                self.stops.extend(passages);
                (Stride::Jumps(rule), Method::Jumps)
            }
            None => (Stride::Steps(rule, units.has_canonical_order() && is_derived), Method::Heap),
        };
        (self.from, self.stride) = (query.from, stride);
        searches.begin(layout, (method, order), &units, query.from);
        if method == Method::Jumps {
            Algorithm::Jps
        } else {
            options.best_first(aims.is_informed())
        }
    }

    pub fn advance(
        &self,
        mover: Mover<Layout, 2>,
        (aims, searches): (&Aims<2>, &mut Searches),
        run: Run<'_, '_, Cell>,
        points: Points,
    ) -> Result<Progress, Error> {
        let (layout, units, target) = (mover.lattice, mover.gait.units, &aims.target(mover.gait));
        match self.stride {
            Stride::Mover => run.drive(
                &mut searches.heap,
                &mut WithLinks(mover, mover),
                target,
                points,
                Visit::list,
            ),
            Stride::Steps(rule, canonical) => {
                let steps =
                    Steps::<false> { layout, moves: rule.table(canonical), units, backward: false };
                run.drive(
                    &mut searches.heap,
                    &mut WithLinks(steps, mover),
                    target,
                    points,
                    Visit::list,
                )
            }
            Stride::Hexes(moves, true) => run.drive(
                &mut searches.lanes,
                &mut HexSteps { layout, moves, units },
                target,
                points,
                Visit::list,
            ),
            Stride::Hexes(moves, false) => {
                let steps = HexSteps { layout, moves, units };
                run.drive(
                    &mut searches.heap,
                    &mut WithLinks(steps, mover),
                    target,
                    points,
                    Visit::list,
                )
            }
            Stride::Jumps(rule) => {
                let (ends, room) =
                    ([self.from, aims.goals.sites[0]], searches.room.get_or_insert_default());
                let jumps = Jumps::new(layout, rule, units.cheapest, ends, &self.stops, room);
                let (mut trail, mut is_link) = (Trail::new(rule, points), false);
                run.drive(
                    &mut searches.jumps,
                    &mut WithLinks(jumps, mover),
                    target,
                    points,
                    |path, visit| match std::mem::replace(&mut is_link, visit.heading == LINKED) {
                        true => path.push(visit.node),
                        false => trail.extend(path, visit.node, true),
                    },
                )
            }
        }
    }
}
