//! `WayfareAnswer`.

use godot::prelude::*;
use wayfare_runtime::handles::Answer;
use wayfare_runtime::{Status, Summary};

use super::coordinates::{Coordinates, write_numbers};
use crate::error::{Error, report};

/// What a query found, and what is proven about it.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct WayfareAnswer {
    /// `found`, `partial` (the path ends at the nearest point), `no_path` (proven), `incomplete` (a budget
    /// ran out) or `error`.
    #[var(no_set, get)]
    status: PhantomVar<StringName>,
    /// Why it is not `found`, such as `unreachable`, or the kind of the error. Otherwise it is empty.
    #[var(no_set, get)]
    reason: PhantomVar<StringName>,
    /// `exact`, `bounded` or `unproven`. It is empty if there is no path.
    #[var(no_set, get)]
    quality: PhantomVar<StringName>,
    /// What was wrong, if the status is `error`.
    #[var(no_set, get)]
    message: PhantomVar<GString>,
    /// The points of the path, with the start and the goal. It is empty if there is no path.
    #[var(no_set)]
    path: Variant,
    /// The straightened path, with the option `smooth`.
    #[var(no_set)]
    waypoints: Variant,
    /// The cost of the path. It is `INF` if there is no path.
    #[var(no_set, get)]
    cost: PhantomVar<f64>,
    /// No path is cheaper than this.
    #[var(no_set, get)]
    lower_bound: PhantomVar<f64>,
    /// The path costs at most this many times the cheapest. It is `INF` if no bound is proven.
    #[var(no_set, get)]
    bound: PhantomVar<f64>,
    /// The `index` and the `id` of each link that the path takes, from `path[index]` to the next point.
    #[var(no_set, get)]
    links: PhantomVar<Array<VarDictionary>>,
    /// The algorithm that ran, and counts of its work.
    #[var(no_set, get)]
    stats: PhantomVar<VarDictionary>,
    summary: Result<Summary, Error>,
    answer: Answer,
}

#[godot_api]
impl WayfareAnswer {
    #[func]
    fn get_status(&self) -> StringName {
        status_name(self.summary.as_ref().map_or(Status::Error, |summary| summary.status))
    }

    #[func]
    fn get_reason(&self) -> StringName {
        match &self.summary {
            Ok(summary) => summary.reason.map_or("", |reason| reason.name()).into(),
            Err(error) => error.kind().name().into(),
        }
    }

    #[func]
    fn get_quality(&self) -> StringName {
        self.field(|summary| summary.quality).map_or("", |quality| quality.name()).into()
    }

    #[func]
    fn get_message(&self) -> GString {
        self.summary
            .as_ref()
            .err()
            .map(|error| GString::from(&error.to_string()))
            .unwrap_or_default()
    }

    #[func]
    fn get_cost(&self) -> f64 {
        self.field(|summary| summary.cost).unwrap_or(f64::INFINITY)
    }

    #[func]
    fn get_lower_bound(&self) -> f64 {
        self.field(|summary| summary.lower_bound).unwrap_or(0.0)
    }

    #[func]
    fn get_bound(&self) -> f64 {
        self.field(|summary| summary.bound).unwrap_or(f64::INFINITY)
    }

    #[func]
    fn get_links(&self) -> Array<VarDictionary> {
        let links = self.answer.links.iter();
        let describe = |link: &wayfare::LinkTaken| {
            vdict! { "index" => link.index as i64, "id" => link.id.as_deref().unwrap_or_default() }
        };
        links.map(describe).collect()
    }

    #[func]
    fn get_stats(&self) -> VarDictionary {
        let Ok(Summary { algorithm, stats, micros, .. }) = self.summary else { return vdict! {} };
        vdict! {
            "algorithm" => algorithm.name(),
            "expanded" => stats.expanded as i64,
            "generated" => stats.generated as i64,
            "reopened" => stats.reopened as i64,
            "stale" => stats.stale as i64,
            "peak_open" => stats.peak_open as i64,
            "work" => stats.work as i64,
            "micros" => micros,
        }
    }

    /// True if the path reaches the goal.
    #[func]
    fn is_found(&self) -> bool {
        self.summary.as_ref().is_ok_and(|summary| summary.status == Status::Found)
    }

    /// The path in the map's own coordinates, with all their precision. Each point is three numbers, with
    /// zeros for those that it lacks.
    #[func]
    fn get_coordinates(&self) -> PackedFloat64Array {
        write_numbers(&self.answer.path, 3)
    }
}

#[godot_api]
impl IRefCounted for WayfareAnswer {
    fn to_string(&self) -> GString {
        let detail = match (&self.summary, self.field(|summary| summary.cost)) {
            (Err(error), _) => error.to_string(),
            (_, Some(cost)) => format!("cost {cost}, {}", self.get_quality()),
            (_, None) => self.get_reason().to_string(),
        };
        GString::from(&format!("{}: {detail}", self.get_status()))
    }
}

impl WayfareAnswer {
    /// The answer that some work fills in. An error is reported, and becomes an answer too.
    pub fn of(
        coordinates: &dyn Coordinates,
        work: impl FnOnce(&mut Answer) -> Result<Summary, Error>,
    ) -> Gd<Self> {
        let mut answer = Answer::default();
        let summary = work(&mut answer);
        let [path, waypoints] = [&answer.path, &answer.waypoints]
            .map(|points| coordinates.write_all(points, answer.is_whole));
        Self::new(summary, answer, [path, waypoints])
    }

    /// The answer to a query that had no map to run on.
    pub fn refused(error: Error) -> Gd<Self> {
        Self::new(Err(error), Answer::default(), [(); 2].map(|()| varray![].to_variant()))
    }

    fn new(
        summary: Result<Summary, Error>,
        answer: Answer,
        [path, waypoints]: [Variant; 2],
    ) -> Gd<Self> {
        let (status, reason, quality, message, cost, lower_bound, bound, links, stats) =
            Default::default();
        let summary = summary.map_err(report);
        Gd::from_object(Self {
            status,
            reason,
            quality,
            message,
            path,
            waypoints,
            cost,
            lower_bound,
            bound,
            links,
            stats,
            summary,
            answer,
        })
    }

    fn field<T>(&self, get: impl FnOnce(&Summary) -> Option<T>) -> Option<T> {
        self.summary.as_ref().ok().and_then(get)
    }
}

/// The name of the status of an answer or a plan.
pub fn status_name(status: Status) -> StringName {
    serde_json::json!(status).as_str().unwrap_or_default().into()
}
