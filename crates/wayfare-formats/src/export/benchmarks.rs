//! Writing the Moving AI formats, which hold only walls.

use wayfare::{Grid, Voxels};

use crate::grids::cells::positions;

pub fn grid(grid: &Grid) -> String {
    let (width, height) = (grid.width(), grid.height());
    let mut text = format!("type octile\nheight {height}\nwidth {width}\nmap\n");
    for y in 0..height as i32 {
        text.extend((0..width as i32).map(|x| if grid.cost([x, y]).is_some() { '.' } else { '@' }));
        text.push('\n');
    }
    text
}

pub fn voxels(voxels: &Voxels) -> String {
    let [width, height, depth] = voxels.size();
    let walls = each_voxel(voxels).filter(|&voxel| voxels.cost(voxel).is_none());
    let rows = walls.map(|[x, y, z]| format!("{x} {y} {z}\n"));
    [format!("voxel {width} {height} {depth}\n")].into_iter().chain(rows).collect()
}

pub fn each_voxel(voxels: &Voxels) -> impl Iterator<Item = [i32; 3]> + use<> {
    positions(voxels.size()).map(|at| at.map(|at| at as i32))
}
