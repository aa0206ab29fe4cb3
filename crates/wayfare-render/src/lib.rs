//! Pictures of maps and searches, as PNG or SVG, and animations as GIF.
//!
//! ```
//! use wayfare_runtime::Request;
//! use wayfare_render::{Format, Picture};
//!
//! let map = wayfare_formats::parse("S.#.\n...G", &Default::default())?;
//! let request = Request::new(None, Vec::new(), Default::default());
//! let svg = Picture::new(&map).title("A corner").query(request).draw(Format::Svg)?;
//! assert!(svg.starts_with(b"<svg"));
//! # Ok::<(), wayfare_runtime::Error>(())
//! ```

mod chart;
mod colours;
mod drive;
mod field;
mod output;
mod overlay;
mod page;
mod panel;
mod picture;
mod plan;
mod recording;
mod run;
mod shapes;
mod view;

pub use chart::Chart;
pub use drive::DrivePicture;
pub use output::Format;
pub use picture::{Picture, Show};
pub use plan::PlanPicture;
pub use run::Run;
