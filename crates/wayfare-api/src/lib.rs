//! One request and one reply for any map. Options are parsed here, once for every front end.
//!
//! ```
//! use wayfare_api::{Session, StepReader};
//!
//! let map = wayfare_formats::parse("..#\n...", &Default::default())?;
//! let mut session = Session::new(map);
//! let step = StepReader::default().line(r#"{"from": [0, 0], "to": [2, 1], "moves": 4}"#)?;
//! let reply = session.step(&step.unwrap(), None)?;
//! assert_eq!(serde_json::to_value(reply).unwrap()["cost"], 3);
//! # Ok::<(), wayfare_api::Error>(())
//! ```

mod area;
mod clock;
mod edit;
mod ends;
mod explain;
mod flow;
#[doc(hidden)]
pub mod host;
mod info;
mod kind;
mod layout;
mod obstacle;
mod options;
mod places;
mod point;
mod range;
mod reply;
mod session;
mod site;
mod step;
mod survey;
mod terrain;
mod trace;
mod verdict;
mod whole;

pub use edit::Edit;
pub use explain::Explanation;
pub use flow::{Flow, FlowPoint};
pub use info::Info;
pub use obstacle::ObstacleEdit;
pub use options::Options;
pub use point::Point;
pub use range::Range;
pub use reply::{Reply, Status, Summary};
pub use session::Session;
pub use site::Site;
pub use step::{Request, Step, StepReader};
pub use trace::{TraceEvent, TraceFormat, TraceWriter, Tracer};
pub use wayfare_formats::Error;

// What is hidden serves the front ends that are released with this crate, and changes with them.
#[doc(hidden)]
pub use {info::Index, layout::layout, places::short};
