//! The file formats of grids and voxels.

mod builder;
pub(crate) mod cells;
#[cfg(feature = "image")]
pub mod image;
#[cfg(feature = "ldtk")]
pub mod ldtk;
#[cfg(feature = "movingai")]
pub mod movingai;
#[cfg(feature = "npy")]
pub mod npy;
#[cfg(feature = "ros")]
pub mod ros;
#[cfg(feature = "movingai")]
pub mod scenario;
#[cfg(feature = "table")]
pub mod table;
#[cfg(feature = "text")]
pub mod text;
#[cfg(feature = "tiled")]
pub mod tiled;
#[cfg(feature = "voxel")]
pub mod voxel;

pub use cells::from_array;
