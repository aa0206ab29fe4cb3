//! Where each voxel lies in the grid of the floors.

use crate::grid::{Cell, Grid};
use crate::query::Query;
use crate::terrain::Ground;
use crate::voxel::Voxel;
use crate::voxel::volume::{FIRST_CUSTOM, Volume};

/// The most cells in the grid. Open space takes no memory as voxels, but does as cells.
const MAX_CELLS: u64 = 1 << 27;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layout {
    /// The columns from one floor to the next: its own, and one of walls.
    pitch: u32,
    size: [u32; 2],
}

impl Layout {
    /// `None` if the floors are too large for a grid.
    #[inline]
    pub fn of(volume: &Volume) -> Option<Self> {
        let [width, height, floors] = volume.sides.map(|side| side as u64);
        let size = [u32::try_from((width + 1) * floors - 1).ok()?, height as u32];
        let layout = Self { pitch: width as u32 + 1, size };
        let fits = layout.cells() <= MAX_CELLS
            && Grid::check_size(layout.size()[0], layout.size()[1]).is_ok();
        fits.then_some(layout)
    }

    pub fn size(self) -> [usize; 2] {
        self.size.map(|side| side as usize)
    }

    /// The number of cells, with each side rounded up to whole chunks.
    fn cells(self) -> u64 {
        self.size.iter().map(|&side| u64::from(side).next_multiple_of(64)).product()
    }

    /// About the memory that the grid counts toward a query's `max_memory`. A prepared one is part of the map.
    #[inline]
    pub fn table_bytes(self, volume: &Volume, query: &Query<Voxel>) -> usize {
        if query.budget.limits.max_memory.is_none() || volume.prepared_floors().is_some() {
            return 0;
        }
        let custom = &volume.palette[usize::from(FIRST_CUSTOM)..];
        self.cells() as usize * if custom.iter().any(|entry| entry.0 > 0) { 12 } else { 4 }
    }

    #[inline(always)]
    pub fn cell(self, [x, y, z]: Voxel) -> Cell {
        [x + z * self.pitch as i32, y]
    }

    #[inline(always)]
    pub fn voxel(self, [x, y]: Cell) -> Voxel {
        [(x as u32 % self.pitch) as i32, y, (x as u32 / self.pitch) as i32]
    }

    /// Lists the voxel of each cell. Only a change of floor needs a division.
    pub fn list_voxels(self, cells: &[Cell], voxels: &mut Vec<Voxel>) {
        let (mut left, mut floor) = (0, 0);
        voxels.clear();
        voxels.extend(cells.iter().map(|&cell @ [x, y]| {
            if (x - left) as u32 >= self.pitch {
                floor = self.voxel(cell)[2];
                left = self.cell([0, 0, floor])[0];
            }
            [x - left, y, floor]
        }));
    }

    /// The terrain of a cell of the grid.
    #[inline(always)]
    pub fn ground(self, volume: &Volume, cell: Cell) -> Ground {
        match self.voxel(cell) {
            voxel if voxel[0] < volume.sides[0] => volume.ground(volume.class(voxel)),
            _ => Ground::WALL,
        }
    }
}
