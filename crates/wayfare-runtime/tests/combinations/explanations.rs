//! Every claim of an explanation, against the oracle.

use serde_json::{Value, json};
use wayfare_runtime::Point;
use wayfare_testkit::{Position, Scene, Unit, close, for_seeds};

use crate::{Game, amount, request, spot, spots};

/// The cheapest cost from a spot to one that counts as a goal.
fn cheapest(unit: &Unit, from: Position, query: &Value) -> f64 {
    let (goals, within) = (spots(&query["to_any"]), query["within"].as_f64().unwrap_or(0.0));
    let arrives = |at: &Position| goals.iter().any(|&goal| unit.distance(*at, goal) <= within);
    let costs = unit.costs(&[from], false).into_iter().filter(|(at, _)| arrives(at));
    costs.map(|(_, cost)| cost).fold(f64::INFINITY, f64::min)
}

fn check_obstruction(unit: &Unit, from: Position, query: &Value, facts: &Value) {
    let has_path = |unit: &Unit| cheapest(unit, from, query).is_finite();
    let changed = |change: &dyn Fn(&mut Scene)| {
        let mut scene = unit.scene.clone();
        change(&mut scene);
        has_path(&Unit { scene: &scene, ..unit.clone() })
    };
    let dug = |walls: &[Position]| {
        changed(&|scene| scene.cells.extend(walls.iter().map(|&wall| (wall, '.'))))
    };
    let walls = spots(&facts["walls_to_remove"]);
    let all_walls =
        Vec::from_iter(unit.scene.cells.iter().filter(|cell| *cell.1 == '#').map(|cell| *cell.0));
    assert!(walls.iter().all(|wall| all_walls.contains(wall)));
    assert_eq!(dug(if walls.is_empty() { &all_walls } else { &walls }), !walls.is_empty());

    let causes = facts["causes"].as_array().cloned().unwrap_or_default();
    let cause = |kind: &str| causes.iter().find(|cause| cause["kind"] == kind);
    let fits = (1..unit.size).rfind(|&size| has_path(&Unit { size, ..unit.clone() }));
    assert_eq!(cause("size").map(|cause| cause["fits"].clone()), fits.map(Value::from));
    if let Some((cause, size)) = cause("size").zip(fits) {
        let small = Unit { size, ..unit.clone() };
        let gap = spot(&cause["gap"]);
        assert!(
            small.costs(&[from], false).contains_key(&gap)
                && cheapest(&small, gap, query).is_finite()
        );
    }
    let unblocked = Vec::from_iter(unit.cost.iter().copied().filter(|entry| entry.1.is_finite()));
    let back = |scene: &mut Scene| {
        scene.links.extend(unit.scene.links.keys().map(|&[a, b]| ([b, a], 1.0)))
    };
    for (kind, opens) in [
        ("profile", has_path(&Unit { cost: unblocked, ..unit.clone() })),
        ("overlay", has_path(&Unit { overlay: Default::default(), ..unit.clone() })),
        ("one_way", changed(&back)),
        ("passage", changed(&|scene| scene.forbidden_moves.clear())),
    ] {
        assert_eq!(cause(kind).is_some(), opens, "{kind}");
    }
    if let Some(cause) = cause("one_way") {
        let ([near, far], reached) =
            (["from", "to"].map(|end| spot(&cause[end])), unit.costs(&[from], false));
        assert!(
            unit.scene.links.contains_key(&[far, near])
                && reached.contains_key(&near)
                && !reached.contains_key(&far)
        );
    }
    if unit.scene.links.is_empty() && unit.scene.forbidden_moves.is_empty() {
        let size = facts["regions"]["from"]["size"].as_u64().unwrap_or(0);
        assert_eq!(size as usize, unit.costs(&[from], false).len());
    }
}

fn check_heuristic(unit: &Unit, query: &Value, check: &Value) {
    let is_named = query["heuristic"].as_str().is_some_and(|name| name != "zero");
    assert!(is_named || check.is_null() || check["consistent"] == true);
    if let Some(fault) = check["inconsistency"].as_object() {
        let cost = unit.move_cost(spot(&fault["from"]), spot(&fault["to"]));
        assert!(
            cost <= amount(&fault["cost"]) * (1.0 + 1e-8)
                && cost < amount(&fault["h"][0]) - amount(&fault["h"][1])
        );
    }
    if let Some(fault) = check["overestimate"].as_object() {
        let cost = cheapest(unit, spot(&fault["at"]), query);
        assert!(close(cost, amount(&fault["cost"])) && cost < amount(&fault["h"]));
    }
}

#[test]
fn every_claim_holds() {
    for_seeds(500, |rng| {
        let mut game = Game::edited(rng);
        for _ in 0..3 {
            let ((query, from), via) = (game.any_query(rng), game.anywhere(rng));
            let explanation =
                request(&query).explain(game.session.map(), Some(&Point::from(game.point(via))));
            let (facts, reply) = (json!(explanation.unwrap()), game.step(&query));
            let (unit, is_stepwise) = (game.unit(&query, Some(from)), query["moves"] != "any");
            let checked = std::panic::catch_unwind(|| {
                assert!(
                    ["status", "reason"].iter().all(|field| facts[field] == reply[field])
                        || query["algorithm"] == "dstar-lite"
                );
                let paid: f64 = facts["expenses"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .map(|part| amount(&part["cost"]))
                    .sum();
                assert!((paid - facts["cost"].as_f64().unwrap_or(0.0)).abs() <= 1e-8 * paid);
                let best = cheapest(&unit, from, &query);
                if is_stepwise {
                    let first =
                        unit.costs(&[from], false).get(&via).copied().unwrap_or(f64::INFINITY);
                    let onward = Unit { from: Some(via), ..unit.clone() };
                    assert!(close(
                        amount(&facts["via_cost"]),
                        first + cheapest(&onward, via, &query)
                    ));
                    assert!(close(amount(&facts["cheapest"]), best));
                }
                check_heuristic(&unit, &query, &facts["heuristic"]);
                if best.is_infinite() && facts["status"] != "incomplete" {
                    check_obstruction(&unit, from, &query, &facts);
                } else {
                    assert!(facts["walls_to_remove"].is_null() && facts["causes"].is_null());
                }
            });
            assert!(checked.is_ok(), "{query}\ngave {facts}");
        }
    });
}
