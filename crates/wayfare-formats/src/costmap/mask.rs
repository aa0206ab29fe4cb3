//! The masks of Nav2's keep-out and speed filters.

use std::path::PathBuf;
use std::sync::Arc;

use wayfare::Costmap;

use crate::map::axes::Pose;

/// A mask, at one of the stages between its file and the map's cells.
#[derive(Clone, Debug)]
pub enum Mask {
    /// A YAML file that is not yet read.
    File(PathBuf),
    Image(Arc<MaskImage>),
    /// The occupancy of each cell of the map.
    Cells(Arc<[u8]>),
}

/// A mask with pixels and a pose of its own.
#[derive(Debug)]
pub struct MaskImage {
    /// The YAML file, and its image.
    pub files: [PathBuf; 2],
    pub pose: Pose,
    pub size: [usize; 2],
    /// Row by row from the top.
    pub occupancy: Vec<u8>,
}

impl MaskImage {
    /// The occupancy under the centre of each cell of a map. Off the mask it is unknown.
    pub fn sampled(&self, pose: Pose, [width, height]: [usize; 2]) -> Arc<[u8]> {
        let centres = (0..height).rev().flat_map(|up| (0..width).map(move |right| [right, up]));
        let in_metres = centres.map(|centre| pose.to_metres(centre.map(|at| at as f64 + 0.5)));
        in_metres.map(|point| self.at(point).unwrap_or(Costmap::UNKNOWN)).collect()
    }

    fn at(&self, point: [f64; 2]) -> Option<u8> {
        let ([right, up], [width, height]) = (self.pose.pixel_at(point), self.size);
        let is_inside = (0.0..width as f64).contains(&right) && (0.0..height as f64).contains(&up);
        is_inside.then(|| self.occupancy[(height - 1 - up as usize) * width + right as usize])
    }
}
