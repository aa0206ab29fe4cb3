use super::*;

fn found(cost: f64, quality: Quality, bound: Option<f64>, lower_bound: f64) -> Verdict {
    Verdict::Found { cost, quality, bound, lower_bound, reason: None }
}

fn exact(cost: f64) -> Verdict {
    found(cost, Quality::Exact, Some(1.0), cost)
}

fn over(lower_bound: f64) -> Verdict {
    Verdict::NoPath { reason: Reason::OverMaxCost, lower_bound: Some(lower_bound) }
}

#[test]
fn only_an_admissible_heuristic_of_weight_one_is_exact() {
    let traits = |weight, admissibility, informed| {
        let order = Order::new(weight, admissibility, informed);
        [order.is_admissible(), order.is_exact()]
    };
    assert_eq!(traits(1.0, Admissibility::within(0.5), true), [true, true]);
    assert_eq!(traits(2.0, Admissibility::ADMISSIBLE, true), [true, false]);
    assert_eq!(
        traits(1.0, Admissibility::ADMISSIBLE.max(Admissibility::within(1.5)), true),
        [false, false]
    );
    assert_eq!(traits(2.0, Admissibility::UNKNOWN, false), [true, true]);
}

#[test]
fn bound_is_the_weight_times_the_overestimate() {
    let judge = |admissibility, cost, lower_bound| {
        Order::new(3.0, admissibility, true)
            .judge(StopReason::Goal, cost, lower_bound, None)
            .unwrap()
    };
    let bounded = |lower_bound| found(12.0, Quality::Bounded, Some(6.0), lower_bound);
    assert_eq!(judge(Admissibility::within(2.0), 12.0, 1.0), bounded(2_f64.next_down()));
    assert_eq!(judge(Admissibility::within(2.0), 12.0, 7.0), bounded(7.0));
    assert_eq!(judge(Admissibility::UNKNOWN, 12.0, 7.0), found(12.0, Quality::Unproven, None, 7.0));
    assert_eq!(judge(Admissibility::UNKNOWN, 0.0, 0.0), exact(0.0));
}

#[test]
fn search_that_stops_early_claims_only_its_floor() {
    let judge = |stop_reason| Order::EXACT.judge(stop_reason, 0.0, 4.0, None).unwrap();
    let incomplete = |reason| Verdict::Incomplete { reason, lower_bound: 4.0 };
    assert_eq!(judge(StopReason::Paused), incomplete(Reason::MaxExpansions));
    assert_eq!(judge(StopReason::Spent(Reason::Cancelled)), incomplete(Reason::Cancelled));
    let none = Verdict::NoPath { reason: Reason::Unreachable, lower_bound: None };
    assert_eq!(judge(StopReason::Exhausted), none);
}

#[test]
fn limit_that_max_cost_does_not_explain_is_an_overflow() {
    let judge = |max_cost| Order::EXACT.judge(StopReason::OverLimit, 0.0, 4.0, max_cost);
    assert_eq!(judge(Some(3.0)), Ok(over(4.0)));
    for max_cost in [None, Some(4.0), Some(5.0)] {
        assert_eq!(judge(max_cost).unwrap_err().kind(), ErrorKind::Overflow);
    }
}

#[test]
fn path_found_by_other_means_is_judged_by_its_floor() {
    let judge = |cost, max_cost| Order::judge_by_lower_bound(cost, 4.0, max_cost).unwrap();
    let bounded = found(6.0, Quality::Bounded, Some(1.5_f64.next_up()), 4.0);
    assert_eq!([judge(6.0, None), judge(6.0, Some(6.0)), judge(6.0, Some(7.0))], [bounded; 3]);
    let inconclusive = Verdict::Incomplete { reason: Reason::Inconclusive, lower_bound: 4.0 };
    assert_eq!([judge(6.0, Some(5.0)), judge(6.0, Some(4.0))], [inconclusive; 2]);
    assert_eq!(judge(6.0, Some(3.0)), over(4.0));
}

#[test]
fn only_rounding_is_forgiven() {
    let judge = |cost| Order::judge_by_lower_bound(cost, 4.0, None).unwrap();
    assert_eq!(judge(4.0 + 1e-12), exact(4.0 + 1e-12));
    assert!(matches!(judge(4.0 + 1e-9), Verdict::Found { quality: Quality::Bounded, .. }));
}
