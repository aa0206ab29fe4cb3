//! Detour, from Debian's `librecast-dev`, through the program in `detour.cpp`.

use std::collections::HashMap;
use std::io;

use wayfare_testkit::mesh::Point;
use wayfare_testkit::mesh::plane::{area, distance, edges};

use super::program;

/// The most corners that Detour allows a polygon.
pub const CORNERS: usize = 6;

/// Splits a polygon into the fewest pieces that Detour accepts, along the shortest diagonals. Each piece is clockwise.
pub fn split(mut outline: Vec<Point>) -> Vec<Vec<Point>> {
    if area(&outline) > 0.0 {
        outline.reverse();
    }
    let count = outline.len();
    if count <= CORNERS {
        return vec![outline];
    }
    let halves = |(i, j): (usize, usize)| {
        [outline[i..=j].to_vec(), [&outline[j..], &outline[..=i]].concat()]
    };
    let rank = |&diagonal: &(usize, usize)| {
        let pieces = halves(diagonal).map(|half| (half.len() - 2).div_ceil(CORNERS - 2));
        (pieces[0] + pieces[1], distance(outline[diagonal.0], outline[diagonal.1]).to_bits())
    };
    let diagonals = (0..count).flat_map(|i| (i + 2..count).map(move |j| (i, j)));
    let best = diagonals
        .filter(|&diagonal| halves(diagonal).iter().all(|half| area(half) < 0.0))
        .min_by_key(rank)
        .expect("a polygon with an area");
    halves(best).into_iter().flat_map(split).collect()
}

/// The program's standard input, in the format that `detour.cpp` describes.
fn input(polygons: &[Vec<Point>], queries: &[[Point; 2]]) -> String {
    let key = |at: Point| at.map(f64::to_bits);
    let (mut numbers, mut owners, mut lines) = (HashMap::new(), HashMap::new(), Vec::new());
    for (polygon, outline) in (0_i32..).zip(polygons) {
        for [a, b] in edges(outline) {
            owners.insert([a, b].map(key), polygon);
            numbers.entry(key(a)).or_insert_with(|| {
                lines.push(format!("{} {}", a[0], a[1]));
                lines.len() - 1
            });
        }
    }
    for outline in polygons {
        lines.push(outline.len().to_string());
        lines.extend(edges(outline).map(|[a, b]| {
            format!("{} {}", numbers[&key(a)], owners.get(&[b, a].map(key)).unwrap_or(&-1))
        }));
    }
    lines.extend(queries.iter().flatten().map(|[x, y]| format!("{x} {y}")));
    format!("{} {} {}\n{}\n", numbers.len(), polygons.len(), queries.len(), lines.join("\n"))
}

/// Compiles the program and runs it on polygons from [`split`]. Returns the mean time of a query in
/// microseconds, and the length of each path, or `None` where it stops short.
pub fn run(polygons: &[Vec<Point>], queries: &[[Point; 2]]) -> io::Result<(f64, Vec<Option<f64>>)> {
    let numbers =
        program::run(include_str!("detour.cpp"), &["-lDetour"], &input(polygons, queries))?;
    let (micros, lengths) = numbers.split_first().ok_or(io::ErrorKind::UnexpectedEof)?;
    let lengths = lengths.iter().map(|&length| (length >= 0.0).then_some(length));
    Ok((micros / queries.len() as f64, lengths.collect()))
}
