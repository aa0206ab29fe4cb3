//! An answer in one line.

use wayfare::{Quality, Reason};

use crate::{Status, Summary, short};

/// What is proven, in a sentence.
pub fn verdict(summary: &Summary, is_mesh: bool) -> String {
    let [cost, bound, floor] = [summary.cost, summary.bound, summary.lower_bound]
        .map(|number| short(number.unwrap_or_default()));
    let cost =
        summary.cost_metres.map_or(cost.clone(), |metres| format!("{cost} ({} m)", short(metres)));
    let Some(reason) = summary.reason else {
        return match summary.quality {
            Some(Quality::Exact) => format!("found: cost {cost}, exact (no path is cheaper)"),
            Some(Quality::Bounded) => {
                format!(
                    "found: cost {cost}, bounded (at most {bound} times the cheapest, which is at least {floor})"
                )
            }
            _ => format!("found: cost {cost}, unproven (the cheapest is at least {floor})"),
        };
    };
    let meaning = match reason {
        Reason::StartBlocked | Reason::GoalBlocked
            if is_mesh && summary.status == Status::NoPath =>
        {
            "it is off the mesh, or in a blocked area; --snap moves it onto the mesh".to_owned()
        }
        Reason::StartBlocked => "the unit cannot stand at the start".to_owned(),
        Reason::GoalBlocked => "the unit cannot stand at the goal".to_owned(),
        Reason::Unreachable => "no moves lead from the start to the goal".to_owned(),
        Reason::OverMaxCost if summary.status == Status::Partial => {
            "no path to the goal is within it".to_owned()
        }
        Reason::Inconclusive => {
            format!("the path found is over max_cost, and any costs at least {floor}")
        }
        Reason::OverMaxCost => format!("any path costs at least {floor}"),
        _ => format!("any path costs at least {floor}; raise the budget to learn more"),
    };
    match summary.status {
        Status::Partial => {
            format!("partial: cost {cost} to the nearest point; {reason} ({meaning})")
        }
        Status::NoPath => format!("no path: {reason} ({meaning})"),
        _ => format!("incomplete: {reason} ({meaning})"),
    }
}
