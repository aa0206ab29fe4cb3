//! Best-first search, written once for every map and algorithm.

mod arena;
mod buckets;
mod budget;
mod cost;
mod fifo;
pub mod fixed;
mod heap;
mod index;
mod kernel;
mod run;
mod table;
mod traits;
mod verdict;

pub use arena::Arena;
pub use buckets::{Buckets, LengthBuckets};
pub use budget::work_allowed;
pub use cost::{Cost, Length, Sum};
pub use fifo::FifoQueues;
pub use heap::{CachedHeap, Heap};
pub use index::{DenseIndex, HashedIndex, Keyed, PairIndex};
pub use kernel::Kernel;
pub use run::{Engine, Progress, Run};
pub use table::{Rows, TableJob};
pub use traits::{
    Change, Entry, Expander, LINKED, NO_HEADING, NoGoal, Queue, Store, Target, Visit,
};
pub use verdict::{Admissibility, Order, ROUNDING, StopReason};
