//! Voxels as D* Lite and flow fields see them.
//!
//! A page is four layers of a block. The moves into it depend on the blocks around it too, so each
//! page holds the whole version of the map that it was computed for.

use std::sync::Arc;

use super::Voxel;
use super::map::Voxels;
use super::steps::each_step;
use super::unit::Unit;
use super::volume::{SIDE, Volume, offset};
use crate::error::Error;
use crate::lattice::{
    ClearPositions, CostSummary, LatticeMetric, cells_in, check_bounds, is_inside, minus, plus,
};
use crate::query::{Corners, Moves, Profile, Query};
use crate::replan::{Distances, FlowField, FlowMap, FlowSupport, HeldLinks, PAGE, ReplanMap};
use crate::search::{Cost, NO_HEADING};
use crate::util::bits::set_bits;
use crate::util::slice::{Slice, Unfinished};

const PAGE_DEPTH: usize = PAGE / SIDE / SIDE;
const PAGES_PER_BLOCK: usize = SIDE / PAGE_DEPTH;
/// A flow field with no limit of its own may cover this many voxels, which take 2 GB.
const MAX_FIELD: u64 = 1 << 28;

#[derive(Clone)]
pub struct ReplanVoxels {
    volume: Arc<Volume>,
    unit: Unit,
    profile: Profile,
    links: HeldLinks<3>,
    metric: LatticeMetric,
    clear: ClearPositions<3>,
}

impl ReplanVoxels {
    pub fn new(volume: &Arc<Volume>, unit: Unit, query: &Query<Voxel>, is_informed: bool) -> Self {
        // Keys that were rounded in floating point cannot be corrected when the start moves.
        let metric = match is_informed && unit.movement.units.fits_every_path {
            true => LatticeMetric::of(&unit.movement, unit.cheapest, 0),
            false => LatticeMetric::default(),
        };
        let (links, profile) = (HeldLinks::new(unit.links(volume)), query.profile.clone());
        Self { volume: Arc::clone(volume), unit, profile, links, metric, clear: Default::default() }
    }

    /// Calls `each` with every move from a voxel, or with `backward` into it. `is_clear` says that
    /// no cost of an overlay is near.
    #[inline(always)]
    fn each_move(
        &self,
        voxel: Voxel,
        (backward, is_clear): (bool, bool),
        mut each: impl FnMut(Voxel, u64),
    ) {
        let Self { volume, unit, links, .. } = self;
        unit.with_rules(volume, |rules| {
            if !rules.is_free(voxel) {
                return;
            }
            let mut step = |other, cost| each(other, links.widened(cost));
            if is_clear && !rules.is_near_passage(voxel) {
                each_step((volume, unit), voxel, (NO_HEADING, backward), step);
            } else {
                rules.steps_at(voxel, backward).for_each(|(other, cost)| step(other, cost));
            }
            if links.has_links() {
                let linked = rules.links_at(voxel, backward);
                linked.for_each(|(other, cost)| each(other, links.counted(cost)));
            }
        });
    }

    fn work_at(&self, is_clear: bool) -> u64 {
        let movement = &self.unit.movement;
        let is_fast = is_clear && movement.corners == Corners::Never;
        (if movement.span == 2 { 1 } else { 3 })
            * if is_fast { 1 + movement.covered_cells() } else { 16 * movement.covered_cells() }
    }

    /// The first and the last voxel of a page, grown by one move, and by `more` at the far end.
    fn around(&self, page: usize, more: Voxel) -> [Voxel; 2] {
        let (first, size) = (self.origin(page), [SIDE, SIDE, PAGE_DEPTH].map(|side| side as i32));
        let last = |axis: usize| first[axis] + size[axis] + more[axis];
        [
            first.map(|at| (at - 1).max(0)),
            std::array::from_fn(|axis| last(axis).min(self.volume.sides[axis] - 1)),
        ]
    }

    fn origin(&self, page: usize) -> Voxel {
        let depth = (page % PAGES_PER_BLOCK * PAGE_DEPTH) as i32;
        plus(self.volume.origin(page / PAGES_PER_BLOCK), [0, 0, depth])
    }

    /// The voxels that the moves into a page depend on, as a box for each block that has changed.
    fn changed_boxes(&self, page: usize, old: &Volume) -> impl Iterator<Item = [Voxel; 2]> {
        let ([first, last], side) = (self.around(page, self.unit.movement.extent), SIDE as i32);
        let blocks = cells_in(first.map(|at| at / side), last.map(|at| at / side));
        blocks.map(move |block| block.map(|at| at * side)).filter_map(move |origin| {
            let index = old.index(origin);
            (!Arc::ptr_eq(&old.blocks[index], &self.volume.blocks[index])).then(|| {
                [
                    std::array::from_fn(|axis| origin[axis].max(first[axis])),
                    std::array::from_fn(|axis| (origin[axis] + side - 1).min(last[axis])),
                ]
            })
        })
    }
}

impl ReplanMap for ReplanVoxels {
    type Node = Voxel;
    type Cost = u64;
    type Value = u64;
    type Chunk = Volume;
    type CostKey = ([Voxel; 2], (Moves, Corners), ([f64; 2], f64), Profile, HeldLinks<3>);
    type HeuristicKey = LatticeMetric;

    fn cost_key(&self) -> Self::CostKey {
        let (movement, units) = (&self.unit.movement, &self.unit.movement.units);
        let (sizes, moves) =
            ([self.volume.sides, movement.extent], (movement.moves, movement.corners));
        (sizes, moves, (units.lengths, units.factor), self.profile.clone(), self.links.clone())
    }

    fn heuristic_key(&self) -> LatticeMetric {
        self.metric
    }

    fn pages(&self) -> usize {
        self.volume.blocks.len() * PAGES_PER_BLOCK
    }

    #[inline(always)]
    fn locate(&self, voxel: Voxel) -> (usize, usize) {
        (self.volume.index(voxel) * PAGES_PER_BLOCK + offset(voxel) / PAGE, offset(voxel) % PAGE)
    }

    fn chunk(&self, _: usize) -> &Arc<Volume> {
        &self.volume
    }

    fn may_differ(&self, page: usize, old: &Volume) -> bool {
        self.changed_boxes(page, old).next().is_some()
    }

    /// Lists each position, in the page or beside it, that is within one move of covering a changed voxel.
    fn list_changes(
        &self,
        page: usize,
        old: &Volume,
        _: impl Fn(Voxel) -> bool,
        changed: &mut Vec<Voxel>,
    ) {
        let ground = |volume: &Volume, voxel| volume.ground(volume.class(voxel));
        let voxels = self.changed_boxes(page, old).flat_map(|[first, last]| cells_in(first, last));
        let ([first, last], mut rows) =
            (self.around(page, [0; 3]), [[0; SIDE + 2]; PAGE_DEPTH + 2]);
        for voxel in voxels.filter(|&voxel| ground(old, voxel) != ground(&self.volume, voxel)) {
            let low =
                minus(minus(voxel, self.unit.movement.extent), first).map(|at| (at - 1).max(0));
            let high: Voxel =
                std::array::from_fn(|axis| (voxel[axis] + 1).min(last[axis]) - first[axis]);
            for [y, z] in cells_in([low[1], low[2]], [high[1], high[2]]) {
                rows[z as usize][y as usize] |= (2_u64 << high[0]) - (1 << low[0]);
            }
        }
        for (z, layer) in (0..).zip(rows) {
            for (y, row) in (0..).zip(layer) {
                changed.extend(set_bits(row).map(|x| plus(first, [x as i32, y, z])));
            }
        }
    }

    fn list_unwatched(&self, changed: &mut Vec<Voxel>) {
        changed.extend(self.links.links.all().map(|([from, _], _)| from));
    }

    fn is_free(&self, voxel: Voxel) -> bool {
        self.unit.with_rules(&self.volume, |rules| rules.is_free(voxel))
    }

    fn each_move_from(&self, voxel: Voxel, each: impl FnMut(Voxel, u64)) {
        self.each_move(voxel, (false, self.unit.movement.overlay.is_none()), each);
    }

    fn each_move_into(&self, voxel: Voxel, each: impl FnMut(Voxel, u64)) {
        self.each_move(voxel, (true, self.unit.movement.overlay.is_none()), each);
    }

    fn work(&self, _: Voxel) -> u64 {
        self.work_at(self.unit.movement.overlay.is_none())
    }

    fn cheapest_step(&self) -> u64 {
        let [straight, diagonal] = self.unit.movement.units.cheapest;
        self.links.widened(straight.min(diagonal))
    }

    #[inline(always)]
    fn relax(&mut self, voxel: Voxel, value: u64, field: &mut Distances<Self>) -> u64 {
        let movement = &self.unit.movement;
        let is_clear =
            movement.overlay.is_none() || self.clear.contains(movement, self.volume.sides, voxel);
        self.each_move(voxel, (true, is_clear), |before, cost| {
            field.offer(self, before, value.plus(cost))
        });
        self.work_at(is_clear)
    }

    fn straight_on(&self, from: Voxel, to: Voxel) -> Option<(Voxel, u64)> {
        let next = plus(to, minus(to, from));
        let step = self.unit.with_rules(&self.volume, |rules| rules.step(to, next));
        step.map(|cost| (next, self.links.widened(cost)))
    }

    #[inline(always)]
    fn estimate(&self, from: Voxel, to: Voxel) -> u64 {
        self.metric.between(from, to)
    }

    #[inline(always)]
    fn rank(&self, start: Voxel, voxel: Voxel, _: u64) -> u32 {
        minus(start, voxel).map(i32::unsigned_abs).into_iter().sum()
    }

    fn check(&self) -> Result<(), Error> {
        self.unit.movement.check()
    }

    #[inline]
    fn report(&self, cost: u64) -> f64 {
        self.unit.movement.units.report(self.links.narrowed(cost))
    }
}

impl FlowMap for Voxels {}

impl FlowSupport<Voxel> for Voxels {
    type ReplanMap = ReplanVoxels;

    fn world(
        &self,
        query: &Query<Voxel>,
        goals: &[Voxel],
        _: &mut Slice,
    ) -> Result<ReplanVoxels, Unfinished> {
        goals.iter().try_for_each(|&goal| check_bounds("goal", goal, self.0.sides))?;
        let limits = &query.budget.limits;
        let has_limit = limits.max_cost.is_some_and(f64::is_finite) || limits.max_memory.is_some();
        if query.options.is_any_angle() {
            let message =
                "moves cannot be any for a flow field, which leads from voxel to voxel; use 26";
            return Err(Error::invalid_option(message).into());
        } else if !has_limit && self.free_voxels() > MAX_FIELD {
            let message = "the map has more than 2^28 free voxels, which is too many for a flow field of them all; give it a max_cost or a max_memory";
            return Err(Error::invalid_option(message).into());
        }
        let mut unit =
            Unit::scaled_for(&self.0, query, |summary, links| match links.has_links() {
                true => CostSummary {
                    total: summary.total * HeldLinks::<3>::ROOM,
                    least_link: links.min_cost(),
                    ..summary
                },
                false => summary,
            })?;
        unit.movement.start = None;
        Ok(ReplanVoxels::new(&self.0, unit, query, false))
    }

    #[inline]
    fn contains(&self, voxel: Voxel) -> bool {
        is_inside(voxel, self.0.sides)
    }

    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl FlowField<Voxels> {
    /// The voxels that have a [`cost`](Self::cost), block by block. It takes time in proportion to
    /// the field, and not to the map.
    pub fn voxels(&self) -> impl Iterator<Item = Voxel> {
        let last = [SIDE, SIDE, PAGE_DEPTH].map(|side| side as i32 - 1);
        let origins = self.pages().map(|(world, page)| world.origin(page));
        let voxels = origins.flat_map(move |first| cells_in(first, plus(first, last)));
        voxels.filter(|&voxel| self.cost(voxel).is_some())
    }
}
