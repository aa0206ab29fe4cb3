//! The sections of a `.wayfare` file, which each kind of map reads and writes for itself.

mod bytes;

pub use bytes::{Damaged, Field, Reader, Writer, require};

/// A section's name and version. Those that start with a capital are permanent: a file is refused
/// if one is unknown. The others are indexes, and one that is unknown is set aside.
pub type Kind = ([u8; 4], u32);

pub const GRID: Kind = (*b"GRID", 1);
pub const GRAPH: Kind = (*b"GRPH", 1);
pub const VOXELS: Kind = (*b"VOXL", 1);
/// A mesh in one piece, which is read but no longer written.
pub const MESH: Kind = (*b"MESH", 1);
pub const TILED_MESH: Kind = (*b"MESH", 2);
pub const LEVEL: Kind = (*b"LEVL", 1);
pub const LINKS: Kind = (*b"LINK", 1);
/// Links of which some have a class or an id.
pub const NAMED_LINKS: Kind = (*b"LINK", 2);
pub const LABELS: Kind = (*b"LABL", 1);
pub const INFLATION: Kind = (*b"INFL", 1);
/// In place of `INFLATION`, for a costmap with graded costs or masks.
pub const COSTMAP: Kind = (*b"COST", 1);
pub const METADATA: Kind = (*b"META", 1);
pub const HUB_LABELS: Kind = (*b"hubs", 1);
/// The hub labels of a uniform grid on which every subgoal has one.
pub const PACKED_LABELS: Kind = (*b"hubs", 2);
/// The hub labels of a grid's mesh.
pub const ANGLES: Kind = (*b"angl", 1);
/// It holds only a memory limit. The landmarks of a mesh are measured again when it is opened.
pub const MESH_LANDMARKS: Kind = (*b"road", 1);
pub const LANDMARKS: Kind = (*b"land", 1);
pub const VOXEL_LANDMARKS: Kind = (*b"vlnd", 1);
/// The sections of the prepared grid of a voxel map's floors.
pub const FLOORS: Kind = (*b"flrs", 1);
