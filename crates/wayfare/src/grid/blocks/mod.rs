//! Block A*: an exact search that expands 8x8 cells at a time, with vector instructions (after Yap et
//! al., "Block A*: Database-Driven Search with Applications in Any-Angle Path-Planning").
//!
//! A block is open while some of its cells have got cheaper and have not passed that on. The kernel's
//! node for it is the one of those cells with the lowest f. Expanding that node settles the costs in
//! the whole block, and then offers them to the blocks around it.

mod block;
mod distance;
mod expand;
mod scale;
mod search;
mod store;

pub use self::search::BlockSearch;
