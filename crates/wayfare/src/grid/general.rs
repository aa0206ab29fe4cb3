//! The search that takes every option: several goals, links, passages, overlays and hexes.

use super::Cell;
use super::index::IndexBound;
use super::jps::JumpExpander;
use super::kernels::{KernelKind, Kernels};
use super::map::UnitGrid;
use super::moves::{
    CellVisit, CornerRule, HexExpander, HexMoves, MoveTable, PathBuilder, SquareExpander, Steps,
    WithOverlay,
};
use crate::error::Error;
use crate::lattice::{GoalHeuristic, MovementModel, WithLinks};
use crate::query::{Algorithm, Points};
use crate::search::{LINKED, Order, Progress, Run, Visit};

#[derive(Clone)]
pub struct GeneralSearch {
    pub algorithm: Algorithm,
    pub successors: Successors,
    pub order: Order,
    pub start: Cell,
    pub movement: MovementModel<2>,
}

/// How the search finds the successors of a cell, apart from its links.
#[derive(Clone, Copy)]
pub enum Successors {
    /// Squares or hexes under an overlay. The table has the moves of squares where the overlay changes nothing.
    Overlay(Steps, &'static MoveTable),
    Squares(&'static MoveTable),
    JumpPoints(CornerRule),
    /// Whole blocks of squares or hexes.
    Blocks(CornerRule),
    Hexes(HexMoves),
    /// Hexes with no links, on which a move raises f by 0, 1 or 2 times its cost.
    UniformHexes(HexMoves),
}

impl GeneralSearch {
    pub fn begin(&self, grid: UnitGrid, heuristic: &GoalHeuristic<2>, kernels: &mut Kernels) {
        let (rules, units) = (grid.rules(&self.movement), &self.movement.units);
        let kind = match self.successors {
            Successors::Squares(_) | Successors::Hexes(_) => KernelKind::Buckets,
            Successors::Overlay(..) => {
                kernels.clear.clear();
                KernelKind::Buckets
            }
            Successors::UniformHexes(_) => {
                KernelKind::Fifo([1, 2, 2, 2, 2].map(|moves| moves * units.cheapest[0]))
            }
            Successors::Blocks(rule) => {
                return kernels.blocks.begin((rules, rule), heuristic, self.start);
            }
            Successors::JumpPoints(_) => {
                let radius = heuristic.goals.policy.within.min(f64::from(1 << 21)) as i32;
                let around = |goal: &Cell| [-radius, radius].map(|by| goal.map(|at| at + by));
                let stops = &mut kernels.jump_stops;
                stops.clear();
                stops.extend(heuristic.goals.targets.iter().map(around));
                stops.extend(heuristic.links.iter().map(|&([from, _], _)| [from; 2]));
                stops.extend(rules.links.passage_areas(self.movement.extent));
                KernelKind::Jumps
            }
        };
        kernels.begin(rules.lattice, kind, self.order, units, self.start);
    }

    pub fn advance(
        &self,
        grid: UnitGrid,
        (heuristic, bound): (&GoalHeuristic<2>, &IndexBound),
        Kernels { fifo, buckets, jumps, blocks, jump_scratch, jump_stops, clear, .. }: &mut Kernels,
        run: Run<'_, '_, Cell>,
        points: Points,
    ) -> Result<Progress, Error> {
        let (rules, target) = (
            grid.rules(&self.movement),
            &bound.with(heuristic.target(&self.movement), self.movement.units),
        );
        let (storage, units) = (rules.lattice, self.movement.units);
        match self.successors {
            Successors::Overlay(steps @ Steps::Squares(_), moves) => {
                let squares = SquareExpander::<false> { storage, moves, units, backward: false };
                let expander = WithOverlay::new(squares, steps, rules, clear);
                run.drive(buckets, &mut WithLinks(expander, rules), target, points, Visit::list)
            }
            Successors::Overlay(steps @ Steps::Hexes(moves), _) => {
                let hexes = HexExpander { storage, moves, units };
                let expander = WithOverlay::new(hexes, steps, rules, clear);
                run.drive(buckets, &mut WithLinks(expander, rules), target, points, Visit::list)
            }
            Successors::Squares(moves) => {
                let squares = SquareExpander::<false> { storage, moves, units, backward: false };
                run.drive(buckets, &mut WithLinks(squares, rules), target, points, Visit::list)
            }
            Successors::Hexes(moves) => {
                let hexes = HexExpander { storage, moves, units };
                run.drive(buckets, &mut WithLinks(hexes, rules), target, points, Visit::list)
            }
            Successors::UniformHexes(moves) => {
                let mut hexes = HexExpander { storage, moves, units };
                run.drive(fifo, &mut hexes, target, points, Visit::list)
            }
            Successors::Blocks(_) => blocks.advance(rules, (heuristic, bound), run, points),
            Successors::JumpPoints(rule) => {
                let ends = [self.start, heuristic.goals.targets[0]];
                let scratch = jump_scratch.get_or_insert_default();
                let expander =
                    JumpExpander::new(storage, rule, units.cheapest, ends, jump_stops, scratch);
                let (mut builder, mut is_link) = (PathBuilder::new(rule, points), false);
                // The path is listed from the goal back, and no cells lie along a link.
                let extend = |path: &mut Vec<Cell>, visit: CellVisit| {
                    if is_link {
                        path.push(visit.node)
                    } else {
                        builder.extend(path, visit.node, true)
                    }
                    is_link = visit.heading == LINKED;
                };
                run.drive(jumps, &mut WithLinks(expander, rules), target, points, extend)
            }
        }
    }
}
