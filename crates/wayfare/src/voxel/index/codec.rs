//! The landmarks of voxels as a section of a file.

use super::numbering::Numbering;
use super::{Index, MoveSet, Table};
use crate::file::{Damaged, Reader, VOXEL_LANDMARKS, Writer, require};
use crate::index::landmarks::Landmarks;
use crate::query::{Corners, Moves};
use crate::voxel::Voxel;
use crate::voxel::volume::Volume;

const MOVES: [Moves; 3] = [Moves::Six, Moves::Eighteen, Moves::TwentySix];
const CORNERS: [Corners; 3] = [Corners::Never, Corners::OneSide, Corners::Always];

impl Index {
    /// Writes nothing if a voxel has got cheaper. The file does not hold the map as it was prepared,
    /// so the landmarks must be lower bounds on the map as it is.
    pub fn write(&self, out: &mut Writer) {
        let Table { move_set, numbering, landmarks, links, .. } = &*self.table;
        let moves = MOVES.iter().position(|&moves| moves == move_set.0);
        let corners = CORNERS.iter().position(|&corners| corners == move_set.1);
        let (Some(moves), Some(corners), []) = (moves, corners, &self.shortcuts[..]) else {
            return;
        };
        let (ends, costs): (Vec<_>, Vec<_>) = links.iter().copied().unzip();
        out.section(VOXEL_LANDMARKS, |out| {
            out.put([moves as u8, corners as u8]).put(move_set.2).list(&ends).list(&costs);
            numbering.write(out);
            landmarks.write(out);
        });
    }

    pub fn read(input: &mut Reader, volume: &Volume) -> Result<Self, Damaged> {
        let [moves, corners] = input.get::<[u8; 2]>()?.map(usize::from);
        let (moves, corners) = MOVES.get(moves).zip(CORNERS.get(corners)).ok_or(Damaged)?;
        let move_set = MoveSet(*moves, *corners, input.get()?);
        move_set.query().check()?;
        let (ends, costs) = (input.list::<[Voxel; 2]>()?, input.list::<f64>()?);
        require(ends.len() == costs.len() && ends.is_sorted())?;
        let numbering = Numbering::read(input, volume.sides)?;
        let landmarks = Landmarks::read(input, numbering.len())?;
        let links = ends.into_iter().zip(costs).collect();
        Ok(Self::from_parts(move_set, (numbering, landmarks), links, volume.bare_copy())?)
    }
}
