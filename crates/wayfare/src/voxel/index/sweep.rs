//! The costs between a landmark and every voxel that has a number.

use super::numbering::Numbering;
use crate::error::Error;
use crate::lattice::{heading_of, minus};
use crate::query::Cancel;
use crate::search::{Expander, LINKED, NO_HEADING, Visit};
use crate::voxel::Voxel;
use crate::voxel::search::{VoxelKernel, fit};
use crate::voxel::steps::each_step;
use crate::voxel::unit::Unit;
use crate::voxel::volume::Volume;

/// The costs from a node or, if `backward`, to it. The volume must have no passages.
pub fn costs_from(
    (volume, unit): (&Volume, &Unit),
    numbering: &Numbering,
    node: usize,
    backward: bool,
    cancel: Option<&Cancel>,
) -> Result<Vec<f64>, Error> {
    let (mut kernel, mut costs) = (VoxelKernel::default(), vec![f64::INFINITY; numbering.len()]);
    let mut moves = MovesInBox { volume, unit, numbering, backward };
    fit(&mut kernel, volume, unit);
    let is_finished =
        kernel.sweep_until(cancel, [numbering.voxel(node)], &mut moves, None, |&voxel, g| {
            if let Some(node) = numbering.node(voxel) {
                costs[node] = unit.movement.units.report(g);
            }
        });
    if is_finished { Ok(costs) } else { Err(Error::cancelled()) }
}

struct MovesInBox<'a> {
    volume: &'a Volume,
    unit: &'a Unit,
    numbering: &'a Numbering,
    backward: bool,
}

impl Expander<Voxel, u64> for MovesInBox<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Voxel, u64>,
        mut emit: impl FnMut(Visit<Voxel, u64>),
    ) -> Result<(), Error> {
        let Self { volume, unit, numbering, backward } = *self;
        let is_pruned = unit.has_canonical_order() && from.heading != LINKED;
        let heading = if is_pruned { from.heading } else { NO_HEADING };
        each_step((volume, unit), from.node, (heading, backward), |node, cost| {
            if numbering.is_in_box(node) {
                emit(Visit { node, g: from.g + cost, heading: heading_of(minus(node, from.node)) });
            }
        });
        if volume.links.has_links() {
            unit.with_rules(volume, |rules| {
                for (node, cost) in rules.links_at(from.node, backward) {
                    emit(Visit { node, g: from.g + cost, heading: LINKED });
                }
            });
        }
        Ok(())
    }
}
