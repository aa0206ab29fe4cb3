//! The public benchmark for multi-agent pathfinding.

use wayfare::Quality;
use wayfare_fleet::Planner;
use wayfare_testkit::data;

use crate::common::squares;

#[test]
fn plans_for_the_public_maps_are_valid_and_cheap() {
    let Some(folder) = data::folder("fleets on the public maps") else { return };
    for (name, count, effort, most) in [
        ("random-32-32-20", 15, 1.0, 1.0),
        ("random-32-32-20", 400, 0.3, 2.4),
        ("empty-32-32", 500, 0.2, 1.8),
        ("maze-32-32-2", 333, 0.0, 4.0),
        ("room-64-64-8", 1000, 0.0, 6.0),
        ("warehouse-10-20-10-2-1", 1000, 0.0, 4.0),
        ("warehouse-20-40-10-2-2", 1000, 0.4, 1.05),
        ("den520d", 300, 0.2, 1.02),
        ("brc202d", 1000, 0.0, 1.4),
    ] {
        let read =
            |suffix| std::fs::read_to_string(folder.join(format!("mapf/{name}{suffix}"))).unwrap();
        let rows =
            Vec::from_iter(read(".map").lines().skip(4).map(|row| row.replace(|c| c != '.', "#")));
        let (grid, floor) = squares(&rows.join("\n"));
        let ends = |row: &str| {
            let number = |column| row.split('\t').nth(column).unwrap().parse().unwrap();
            ([number(4), number(5)], [number(6), number(7)])
        };
        let agents = Vec::from_iter(read("-random-1.scen").lines().skip(1).take(count).map(ends));
        let mut planner = Planner::new(&grid, &agents).unwrap();
        planner.set_effort(Some(effort)).unwrap();
        _ = planner.step(u64::MAX);
        let plan = planner.plan().unwrap();
        assert_eq!(floor.check_plan(&agents, plan.paths().unwrap()).ok(), plan.cost(), "{name}");
        assert!(
            agents.len() == count && plan.bound().unwrap() <= most,
            "{name}: {:?}",
            plan.bound()
        );
        assert_eq!(plan.quality() == Some(Quality::Exact), most == 1.0);
    }
}
