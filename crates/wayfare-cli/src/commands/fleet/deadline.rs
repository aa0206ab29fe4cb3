//! Plans for as long as still lets the whole command end in time.

use std::hint::black_box;
use std::time::Instant;

use wayfare::{Cancel, ErrorKind};
use wayfare_runtime::{Error, FleetPlanner};

use crate::HEAP;
use crate::output::Progress;
use crate::steps::agents::Agents;

/// The work between two looks at the clock.
const SLICE: u64 = 50_000;
/// Copying a point, spelling it and passing it to the reader take up to this many times as long as spelling it.
const WRITING_FACTOR: f64 = 3.0;
/// What the system takes to reclaim memory.
const SECONDS_PER_BYTE: f64 = 0.2e-9;
/// The share of the time that is kept for a busy machine, and the most seconds that this may be.
const SPARE_SHARE: f64 = 0.03;
const MAX_SPARE: f64 = 0.25;
/// Halfway, a trial takes this share of the spare time. That is long enough to show how busy the machine is.
const TRIAL_SHARE: f64 = 0.2;

pub struct Deadline {
    began: Instant,
    seconds: f64,
}

impl Deadline {
    pub fn after(seconds: f64) -> Result<Self, Error> {
        if !(0.0..f64::INFINITY).contains(&seconds) {
            let message = format!("--seconds cannot be {seconds}; use a finite number from 0 up");
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        Ok(Self { began: Instant::now(), seconds })
    }

    fn elapsed(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    /// Steps a planner until it is done or cancelled, or the time that is left is needed to give the answer.
    pub fn plan(
        &self,
        planner: &mut FleetPlanner,
        agents: &Agents,
        writes_paths: bool,
        cancel: &Cancel,
    ) -> Result<(), Error> {
        let factor = if writes_paths { WRITING_FACTOR } else { 1.0 };
        // Any short trial may be interrupted, so the quickest counts.
        let quickest = (0..5).map(|_| spelling_seconds(agents, 0.0)).fold(f64::INFINITY, f64::min);
        let mut under_load = None;
        let spare = (SPARE_SHARE * self.seconds).min(MAX_SPARE);
        Progress::during(|progress| {
            let mut last_slice = 0.0;
            while !cancel.is_cancelled() {
                // A first plan that came too late to be written would be of no use.
                let cost = match planner.cost() {
                    Some(cost) => cost,
                    None => planner.plan()?.summary().lower_bound.unwrap_or(0),
                };
                if under_load.is_none() && self.elapsed() > self.seconds / 2.0 {
                    under_load = Some(spelling_seconds(agents, TRIAL_SHARE * spare));
                }
                let writing = factor
                    * under_load.unwrap_or(quickest)
                    * (cost as f64 + agents.ends.len() as f64);
                let freeing = SECONDS_PER_BYTE * HEAP.current_usage() as f64;
                let now = self.elapsed();
                if now + last_slice + writing + freeing + spare >= self.seconds
                    || planner.step(SLICE)
                {
                    break;
                }
                last_slice = self.elapsed() - now;
                progress(now / self.seconds);
            }
            Ok(())
        })
    }
}

/// How long it takes to spell a point of this map as JSON, in a trial of at least these seconds.
fn spelling_seconds(Agents { map, ends, .. }: &Agents, seconds: f64) -> f64 {
    let sample = Vec::from_iter(ends.iter().flatten().cycle().take(500).map(|end| end.on(map)));
    let (began, mut points) = (Instant::now(), 0);
    while points == 0 || began.elapsed().as_secs_f64() < seconds {
        drop(black_box(serde_json::to_vec(&sample)));
        points += sample.len();
    }
    began.elapsed().as_secs_f64() / points as f64
}
