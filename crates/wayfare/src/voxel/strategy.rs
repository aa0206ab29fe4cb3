//! Choosing how to search voxels. This is the only place that chooses.
//!
//! A unit that keeps to one floor at a time is searched for on the grid of the floors, which makes
//! its own choice. Other queries get a best-first search of the voxels.

use super::Voxel;
use super::floors::Layout;
use super::index::{Index, MoveSet};
use super::regions::Regions;
use super::unit::{MAX_SIZE, Unit};
use super::volume::Volume;
use crate::lattice::{Goals, Links, is_inside};
use crate::query::{Moves, OptionSet, Query, QueryOption};
use crate::terrain::WALL;

/// How a search of the voxels finds successors.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Successors {
    /// Only the canonical moves, read from the volume's wall bits.
    Uniform,
    /// The same, read from the costs of the voxels around.
    Terrain,
    /// Every move that the movement rules allow. It supports every option.
    #[default]
    MoveRules,
}

/// The options of the grid of floors, and of the canonical moves. Each also limits some values.
const WITHOUT_MOVE_RULES: OptionSet = OptionSet::of(&[
    QueryOption::Moves,
    QueryOption::Corners,
    QueryOption::DiagonalCost,
    QueryOption::Size,
    QueryOption::Cost,
    QueryOption::Within,
    QueryOption::Nearest,
    QueryOption::Snap,
    QueryOption::Algorithm,
    QueryOption::Heuristic,
    QueryOption::Weight,
    QueryOption::Points,
    QueryOption::Smooth,
    QueryOption::MaxCost,
    QueryOption::MaxExpansions,
    QueryOption::MaxMemory,
]);

/// `within` reaches through floors, so the grid is given each voxel in reach as a goal. Past this
/// distance they are too many.
const MAX_WITHIN_ON_FLOORS: f64 = 2.0;

/// The layout of the floors, if their grid can answer. With `nearest`, it can only if a goal is reachable.
#[inline]
pub fn floor_layout(volume: &Volume, query: &Query<Voxel>) -> Option<Layout> {
    let options = &query.options;
    let is_supported = matches!(options.moves, Some(Moves::Eight | Moves::Four))
        && WITHOUT_MOVE_RULES.includes(query.used())
        && !query.needs_every_point()
        && options.within <= MAX_WITHIN_ON_FLOORS
        && options.size <= MAX_SIZE as u32
        // A named distance would measure across the grid, and not between the voxels.
        && options.heuristic.metric.is_none()
        // The walls between the floors must stop every unit.
        && query.profile.get(WALL).is_none();
    let layout = is_supported.then(|| Layout::of(volume))??;
    query.budget.has_room_for(layout.table_bytes(volume, query)).then_some(layout)
}

/// The index whose landmarks can guide a query.
pub fn index_for<'a>(volume: &'a Volume, query: &Query<Voxel>) -> Option<&'a Index> {
    let move_set = MoveSet::of(&query.options);
    let index = volume.derived.indexes.iter().find(|index| index.move_set() == move_set);
    index.filter(|_| query.guiding_heuristic().auto)
}

/// True if D* Lite is asked for, and can run. It needs a fixed set of goals, and no links.
pub fn uses_planner(query: &Query<Voxel>, goals: &Goals<3>, links: &Links<3>) -> bool {
    query.options.allows_planner()
        && WITHOUT_MOVE_RULES.includes(query.used())
        && !query.needs_every_point()
        && !query.options.nearest
        && goals.policy.within == 0.0
        && !links.has_links()
}

/// True if A* with canonical moves to one goal may choose to start from that goal.
pub fn may_run_backward(query: &Query<Voxel>, links: &Links<3>) -> bool {
    let options = &query.options;
    options.allows_lookup() && options.weight == 1.0 && !options.nearest && links.is_empty()
}

pub fn successors(query: &Query<Voxel>, unit: &Unit) -> Successors {
    if !WITHOUT_MOVE_RULES.includes(query.used()) || !unit.has_canonical_order() {
        Successors::MoveRules
    } else if unit.is_uniform() {
        Successors::Uniform
    } else {
        Successors::Terrain
    }
}

/// What is known of the voxels that the start can reach, before a search.
#[derive(Clone, Copy, PartialEq)]
pub enum Reachability {
    Unknown,
    /// Straight moves lead to the goal, so the map need not be labelled.
    Direct,
    Regions,
}

pub fn reachability(volume: &Volume, query: &Query<Voxel>, unit: &Unit) -> Reachability {
    let Some(&goal) = query.goals().first() else { return Reachability::Unknown };
    if query.goals().len() == 1 && can_walk_toward(volume, unit, [query.from, goal]) {
        Reachability::Direct
    } else if is_inside(unit.movement.extent, volume.sides)
        && query.budget.has_room_for(Regions::bytes_for(volume))
    {
        Reachability::Regions
    } else {
        Reachability::Unknown
    }
}

/// True if a unit arrives that always makes some straight move toward the goal.
fn can_walk_toward(volume: &Volume, unit: &Unit, [mut at, goal]: [Voxel; 2]) -> bool {
    unit.with_rules(volume, |rules| {
        if !rules.is_free(at) {
            return false;
        }
        while at != goal {
            let mut toward = (0..3).filter(|&axis| at[axis] != goal[axis]).map(|axis| {
                let mut next = at;
                next[axis] += (goal[axis] - at[axis]).signum();
                next
            });
            let Some(next) = toward.find(|&next| rules.step(at, next).is_some()) else {
                return false;
            };
            at = next;
        }
        true
    })
}
