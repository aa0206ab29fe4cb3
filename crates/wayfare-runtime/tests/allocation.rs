//! What the bindings' questions to a navmesh ask of the allocator. One test, so that no other thread is
//! counted.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use wayfare::Cancel;
use wayfare_runtime::Options;
use wayfare_runtime::handles::{CutData, MapHandle, Triangles};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn warm_questions_allocate_nothing_as_units_take_turns() {
    let vertices = &[0.0, 0.0, 0.0, 0.0, 0.0, 9.0, 30.0, 0.0, 9.0, 30.0, 0.0, 0.0];
    let floor = Triangles { vertices, indices: &[0, 1, 2, 0, 2, 3], areas: "" };
    let settings = [("tile_size", "8"), ("threads", "1")];
    let map = MapHandle::bake_triangles(floor, settings, &Cancel::new()).unwrap();
    let outline = &[[12.0, 0.0, -1.0], [12.0, 0.0, 10.0]];
    map.paint(CutData { outline, margin: 1.0, height: None }, "w").unwrap();
    let (swimmer, mut walker) = (Options::default(), Options::default());
    walker.set_class_cost("w", f64::INFINITY).unwrap();
    let (from, to) = ([2.0, 0.0, 4.0], [28.0, 0.0, 5.0]);
    let run = || {
        for (options, arrives) in [(&swimmer, true), (&walker, false)] {
            assert_eq!(map.raycast(from, to, options).unwrap().arrives, arrives);
            map.slide(from, to, options).unwrap();
            map.closest([12.0, 5.0, 4.0], options).unwrap();
            map.height(to, options).unwrap();
            map.random_point(from, 7, options).unwrap();
            assert!(map.take_warnings().is_empty());
        }
    };
    run();
    let region = Region::new(HEAP);
    run();
    assert_eq!((region.change().allocations, region.change().reallocations), (0, 0));
}
