//! Random convex partitions of a lattice.

use super::plane::{Point, distance, edges, side, twice_area};
use crate::Rng;

/// Two triangles for each cell of a lattice whose points are moved by up to `jitter`, below 1/4.
pub fn lattice(rng: &mut Rng, [width, height]: [usize; 2], jitter: f64) -> Vec<Vec<Point>> {
    let mut moved = |at: usize| at as f64 + jitter * (2.0 * rng.f64() - 1.0);
    let points: Vec<Vec<Point>> =
        (0..=height).map(|y| (0..=width).map(|x| [moved(x), moved(y)]).collect()).collect();
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let halves = |(x, y): (usize, usize)| {
        let mut ring = [points[y][x], points[y][x + 1], points[y + 1][x + 1], points[y + 1][x]];
        ring.rotate_left(rng.usize(..2));
        let [a, b, c, d] = ring;
        [vec![a, b, c], vec![c, d, a]]
    };
    cells.flat_map(halves).collect()
}

/// Picks two neighbours at random. Also returns the outline of their union, which begins at an end of their shared edge.
fn random_pair(rng: &mut Rng, polygons: &[Vec<Point>]) -> Option<([usize; 2], Vec<Point>)> {
    let one = rng.usize(..polygons.len());
    let mut ring = polygons[one].clone();
    ring.rotate_left(rng.usize(..polygons[one].len()));
    let shared = [ring[0], ring[ring.len() - 1]];
    let (other, first) = polygons.iter().enumerate().find_map(|(other, outline)| {
        edges(outline).position(|edge| edge == shared).map(|first| (other, first))
    })?;
    let rest = &polygons[other];
    ring.extend((2..rest.len()).map(|step| rest[(first + step) % rest.len()]));
    Some(([one, other], ring))
}

/// Flips random edges. That makes long triangles, but none that is thinner than `thinnest`.
pub fn flip(rng: &mut Rng, triangles: &mut [Vec<Point>], tries: usize, thinnest: f64) {
    let is_wide = |t: &Vec<Point>| {
        edges(t).all(|[a, b]| twice_area(t[0], t[1], t[2]) > thinnest * distance(a, b))
    };
    for _ in 0..tries {
        let Some(([one, other], ring)) = random_pair(rng, triangles) else { continue };
        let flipped = [vec![ring[1], ring[2], ring[3]], vec![ring[3], ring[0], ring[1]]];
        if flipped.iter().all(is_wide) {
            [triangles[one], triangles[other]] = flipped;
        }
    }
}

/// Joins random neighbours whose union is convex. It keeps every corner, collinear or not.
pub fn join(rng: &mut Rng, polygons: &mut Vec<Vec<Point>>, tries: usize) {
    for _ in 0..tries {
        let Some(([one, other], ring)) = random_pair(rng, polygons) else { continue };
        let is_convex = edges(&ring).all(|[a, b]| ring.iter().all(|&c| side(a, b, c).is_ge()));
        if is_convex && (1..ring.len()).all(|i| !ring[..i].contains(&ring[i])) {
            polygons[one] = ring;
            polygons.swap_remove(other);
        }
    }
}
