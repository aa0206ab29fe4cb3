//! A bake reports its progress, and stops when it is cancelled.

use std::cell::{Cell, RefCell};

use wayfare::{Cancel, Error, ErrorKind, Monitor};
use wayfare_bake::{Bake, Outline};

fn assert_monitored(bake: impl Fn(Monitor) -> Result<(), Error>) {
    let shares = RefCell::new(Vec::new());
    bake(Monitor::new().progress(&|share| shares.borrow_mut().push(share))).unwrap();
    let shares = shares.into_inner();
    assert!(shares.len() > 10 && shares.is_sorted_by(|a, b| *a <= b + 1e-9), "{shares:?}");
    assert!(shares[0] == 0.0 && (shares[shares.len() - 1] - 1.0).abs() < 1e-9);
    for last in (1..=shares.len()).step_by(shares.len() / 10) {
        let (flag, reports) = (Cancel::new(), Cell::new(0));
        let count = |_| {
            reports.set(reports.get() + 1);
            if reports.get() == last {
                flag.cancel();
            }
        };
        let error = bake(Monitor::new().progress(&count).cancel(&flag)).unwrap_err();
        assert_eq!((error.kind(), reports.get()), (ErrorKind::Cancelled, last));
    }
}

#[test]
fn level_is_monitored() {
    let [a, b, c, d] = [[0., 0., 0.], [0., 0., 9.], [9., 1., 9.], [9., 0., 0.]];
    assert_monitored(|monitor| Bake::new().level_with(&[[a, b, c], [a, c, d]], monitor).map(drop));
}

#[test]
fn outline_is_monitored() {
    let outline = Outline::new([[0., 0.], [9., 0.], [9., 6.], [0., 6.]]).obstacle([
        [4., -1.],
        [5., -1.],
        [5., 4.],
        [4., 4.],
    ]);
    assert_monitored(|monitor| outline.bake_with(0.5, monitor).map(drop));
}
