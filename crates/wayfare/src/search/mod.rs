//! Best-first search, written once for every map and algorithm.

mod arena;
mod buckets;
mod budget;
mod cost;
mod heap;
mod index;
mod kernel;
mod lanes;
mod run;
mod traits;
mod verdict;

pub use arena::Arena;
pub use buckets::Buckets;
pub use budget::work_allowed;
pub use cost::{Cost, Length, Sum};
pub use heap::{Eager, Heap};
pub use index::{DenseIndex, HashedIndex, Keyed, PairIndex};
pub use kernel::Kernel;
pub use lanes::Lanes;
pub use run::{Engine, Progress, Run};
pub use traits::{Change, Entry, Expander, LINKED, NO_HEADING, Queue, Store, Target, Visit};
pub use verdict::{Claim, Ending, Order, ROUNDING};
