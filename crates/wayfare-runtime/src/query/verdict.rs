//! An answer in one line.

use wayfare::{Quality, Reason};

use crate::points::list::PointList;
use crate::{Status, Summary, short};

/// What is proven, in a sentence.
pub fn verdict(summary: &Summary, path: PointList) -> String {
    let is_mesh = matches!(path, PointList::Positions(..));
    let unit = if path.axes().is_some_and(|axes| axes.is_in_metres()) { " m" } else { "" };
    let [cost, lower_bound] =
        [summary.cost, summary.lower_bound].map(|cost| short(cost.unwrap_or_default()) + unit);
    let Some(reason) = summary.reason else {
        return found(summary.quality, summary.bound, &cost, &lower_bound);
    };
    let meaning = match reason {
        Reason::StartBlocked | Reason::GoalBlocked
            if is_mesh && summary.status == Status::NoPath =>
        {
            "it is off the mesh, in a blocked area, or nearer a wall than --radius; --snap moves it onto the mesh".to_owned()
        }
        Reason::StartBlocked => "the unit cannot stand at the start".to_owned(),
        Reason::GoalBlocked => "the unit cannot stand at the goal".to_owned(),
        Reason::Unreachable => "no moves lead from the start to the goal".to_owned(),
        Reason::OverMaxCost if summary.status == Status::Partial => {
            "no path to the goal is within it".to_owned()
        }
        Reason::Inconclusive => {
            format!("the path found is over max_cost, and any costs at least {lower_bound}")
        }
        Reason::OverMaxCost => format!("any path costs at least {lower_bound}"),
        Reason::MaxExpansions | Reason::MaxMemory | Reason::Cancelled => {
            format!("any path costs at least {lower_bound}; raise the budget to learn more")
        }
    };
    match summary.status {
        Status::Partial => {
            format!("partial: cost {cost} to the nearest point; {reason} ({meaning})")
        }
        Status::NoPath => format!("no path: {reason} ({meaning})"),
        Status::Incomplete
        | Status::Found
        | Status::Edited
        | Status::Done
        | Status::Ticked
        | Status::Error => {
            format!("incomplete: {reason} ({meaning})")
        }
    }
}

/// What is proven about a path that was found.
pub fn found(
    quality: Option<Quality>,
    bound: Option<f64>,
    cost: &str,
    lower_bound: &str,
) -> String {
    let bound = short(bound.unwrap_or_default());
    match quality {
        Some(Quality::Exact) => format!("found: cost {cost}, exact (no path is cheaper)"),
        Some(Quality::Bounded) => {
            format!(
                "found: cost {cost}, bounded (at most {bound} times the cheapest, which is at least {lower_bound})"
            )
        }
        Some(Quality::Unproven) | None => {
            format!("found: cost {cost}, unproven (the cheapest is at least {lower_bound})")
        }
    }
}
