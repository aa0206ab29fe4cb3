//! Holding a reply to all that it claims.

use std::collections::HashMap;

use serde_json::Value;
use wayfare_testkit::{Position, Unit, at_most, close};

use crate::{amount, spot, spots};

/// `costs` are the oracle's, from the query's start.
pub fn check(unit: &Unit, costs: &HashMap<Position, f64>, query: &Value, reply: &Value) {
    let (from, goals, within) =
        (spot(&query["from"]), spots(&query["to_any"]), query["within"].as_f64().unwrap_or(0.0));
    let (status, reason) = (reply["status"].as_str().unwrap(), reply["reason"].as_str());
    let (most, is_any) = (amount(&query["max_cost"]), unit.moves == "any");
    if costs.is_empty() {
        return assert_eq!((status, reason), ("no_path", Some("start_blocked")));
    }
    let gap = |at: Position| {
        goals.iter().map(|&goal| unit.distance(at, goal)).fold(f64::INFINITY, f64::min)
    };
    let reached: Vec<_> = costs.iter().map(|(&at, &cost)| (gap(at), cost)).collect();
    let cheapest_within = |reach: f64| {
        reached
            .iter()
            .filter(|spot| spot.0 <= reach)
            .fold(f64::INFINITY, |least, spot| least.min(spot.1))
    };
    let mut cheapest = cheapest_within(within);
    let is_blocked =
        || !unit.scene.cells.keys().any(|&at| gap(at) <= within && unit.entry_cost(at).is_finite());
    let is_true = match reason {
        Some("goal_blocked") => is_blocked(),
        Some("unreachable") => !is_blocked() && cheapest.is_infinite(),
        Some("inconclusive") => is_any && most.is_finite(),
        Some("over_max_cost") => !is_blocked() && cheapest > most,
        Some(reason) => reason == "max_expansions" && query[reason] == reply["stats"]["expanded"],
        None => status == "found",
    };
    assert!(is_true, "the reason, where the cheapest is {cheapest}");
    let (path, mut reach) = (spots(&reply["path"]), within);
    if status == "partial" {
        reach = reached
            .iter()
            .filter(|spot| spot.1 <= most)
            .map(|spot| spot.0)
            .fold(f64::INFINITY, f64::min);
        cheapest = cheapest_within(reach);
    }
    assert!(
        at_most(reply["lower_bound"].as_f64().unwrap_or(0.0), cheapest),
        "the lower bound on {cheapest}"
    );
    assert!(status != if query["nearest"] == true { "no_path" } else { "partial" });
    let Some(cost) = reply["cost"].as_f64() else { return assert!(path.is_empty()) };
    assert!(path[0] == from && gap(path[path.len() - 1]) <= reach && cost <= most, "the ends");
    if reply["algorithm"] == "polyanya" || reply["algorithm"] == "corridor" {
        assert!(is_any);
        return check_on_mesh(unit, query, reply, cheapest);
    }
    let link = |hop: &[Position]| {
        unit.scene.links.get(&[hop[0], hop[1]]).copied().unwrap_or(f64::INFINITY)
    };
    let hop = |hop: &[Position]| {
        if is_any {
            unit.segment_cost(hop[0], hop[1]).min(link(hop))
        } else {
            unit.move_cost(hop[0], hop[1])
        }
    };
    let walked = path.windows(2).map(hop).sum::<f64>();
    // A weighted jump may walk where a link between neighbours is cheaper.
    let costliest = |hop: &[Position]| unit.move_costs(hop[0], hop[1]).fold(0.0, f64::max);
    let is_walkable =
        || at_most(walked, cost) && at_most(cost, path.windows(2).map(costliest).sum());
    assert!(
        close(walked, cost)
            || reply["algorithm"] == "jps" && reply["quality"] != "exact" && is_walkable(),
        "the path costs {walked}"
    );
    assert!(
        at_most(cost, reply["bound"].as_f64().map_or(cost, |bound| bound * cheapest)),
        "the bound on {cheapest}"
    );
    let is_aimed_safely =
        query["weight"].is_null() && query["heuristic"].is_null() && reply["algorithm"] != "hpa";
    if is_any && !unit.scene.has_voxels {
        cheapest = unit.cost_to_follow_moves(from, |at| gap(at) <= reach);
    }
    assert!(
        !is_aimed_safely || at_most(cost, cheapest) && (is_any || reply["quality"] == "exact"),
        "the cheapest is {cheapest}"
    );

    let waypoints = spots(&reply["waypoints"]);
    assert_eq!(
        waypoints.first().zip(waypoints.last()),
        path.first().zip(path.last()).filter(|_| query["smooth"] == true)
    );
    for leg in waypoints.windows(2).filter(|leg| !path.windows(2).any(|hop| hop == *leg)) {
        let [first, last] =
            [leg[0], leg[1]].map(|end| path.iter().position(|&point| point == end).unwrap());
        let costliest = |spots: &[Position]| {
            spots.iter().map(|&spot| unit.entry_cost(spot)).fold(0.0, f64::max)
        };
        assert!(
            costliest(&unit.segment(leg[0], leg[1]).expect("a legal leg"))
                <= costliest(&path[first + 1..=last]),
            "{leg:?}"
        );
    }
}

/// Checks a path whose bends are between cells, given what some path costs. The engine's own tests hold
/// it to an any-angle oracle.
fn check_on_mesh(unit: &Unit, query: &Value, reply: &Value, achieved: f64) {
    let (cost, path) = (amount(&reply["cost"]), reply["path"].as_array().unwrap());
    let leg_cost = |(index, leg): (usize, &[Value])| {
        let [from, to] = [0, 1].map(|end| [0, 1].map(|axis| amount(&leg[end][axis])));
        match reply["links"].as_array().into_iter().flatten().any(|link| link["index"] == index) {
            true => unit.scene.links[&[spot(&leg[0]), spot(&leg[1])]],
            false => unit.line_cost(from, to),
        }
    };
    let paid: f64 = path.windows(2).enumerate().map(leg_cost).sum();
    assert!(close(paid, cost), "the path costs {paid}");
    let is_good = match reply["algorithm"] == "polyanya" {
        true => reply["quality"] == "exact" && at_most(cost, achieved),
        false => cost <= 1.05 * achieved,
    };
    assert!(is_good || !query["weight"].is_null(), "a path costs {achieved}");
}
