//! Turns measurements into Markdown tables, a plot and the performance page.

mod markdown;
mod page;
pub mod plot;
mod summary;

pub use markdown::Markdown;
pub use page::Page;
