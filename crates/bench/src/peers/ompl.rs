//! OMPL's RRT*, from Debian's `libompl-dev`, through the program in `ompl.cpp`.

use std::io;

use wayfare::Grid;

use super::program;

/// A start, a goal, and a length that is short enough.
pub type Trip = ([f64; 3], [f64; 3], f64);

/// The seconds that each trip took, and the length reached. The vehicle is a turning radius, a length and a width.
pub fn rrt_star(
    grid: &Grid,
    vehicle: [f64; 3],
    seconds: f64,
    trips: &[Trip],
) -> io::Result<Vec<(f64, Option<f64>)>> {
    let ([radius, length, breadth], [width, height]) = (vehicle, [grid.width(), grid.height()]);
    let mut input =
        format!("{width} {height} {radius} {length} {breadth} {seconds} {}\n", trips.len());
    for y in 0..height as i32 {
        input.extend(
            (0..width as i32)
                .map(|x| if grid.cost([x, y]).is_some_and(f64::is_finite) { '0' } else { '1' }),
        );
        input.push('\n');
    }
    for (from, to, enough) in trips {
        input.extend(from.iter().chain(to).chain([enough]).map(|number| format!("{number} ")));
    }
    let flags = ["-I/usr/include/ompl-1.5", "-I/usr/include/eigen3", "-lompl"];
    let numbers = program::run(include_str!("ompl.cpp"), &flags, &input)?;
    Ok(numbers.chunks_exact(2).map(|pair| (pair[0], (pair[1] >= 0.0).then_some(pair[1]))).collect())
}
