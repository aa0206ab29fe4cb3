//! Places for the nodes of a graph that has none, so that distances on the page are like counts of edges.

use std::collections::VecDeque;

use wayfare::Graph;

/// The most nodes for which every pair is weighed.
const MAX_EXACT: usize = 400;
const ROUNDS: usize = 200;

pub fn places(graph: &Graph) -> Vec<[f64; 2]> {
    let (count, mut neighbours) = (graph.node_count(), vec![Vec::new(); graph.node_count()]);
    for (from, to, _) in graph.edges() {
        neighbours[from as usize].push(to as usize);
        neighbours[to as usize].push(from as usize);
    }
    // Four nodes that are far apart give two axes.
    let mut pivots: Vec<Vec<f64>> = Vec::new();
    for _ in 0..4 {
        let remoteness =
            |node: usize| pivots.iter().map(|hops| hops[node]).fold(f64::MAX, f64::min);
        let furthest = (0..count).rev().max_by(|&a, &b| remoteness(a).total_cmp(&remoteness(b)));
        pivots.extend(furthest.map(|node| hops(&neighbours, node)));
    }
    let rough = |node: usize| {
        // The golden angle parts the nodes that the axes do not.
        let (sin, cos) = (2.399_963 * node as f64).sin_cos();
        let reach = 0.9 * ((node + 1) as f64 / count as f64).sqrt();
        [
            pivots[0][node] - pivots[1][node] + reach * cos,
            pivots[2][node] - pivots[3][node] + reach * sin,
        ]
    };
    let mut places: Vec<_> = (0..count).map(rough).collect();
    if count <= MAX_EXACT {
        relax(&mut places, &Vec::from_iter((0..count).map(|node| hops(&neighbours, node))));
    }
    places
}

/// The edges from one node to each. One that is cut off counts as just beyond the furthest.
fn hops(neighbours: &[Vec<usize>], from: usize) -> Vec<f64> {
    let (mut hops, mut open, mut most) =
        (vec![f64::INFINITY; neighbours.len()], VecDeque::from([from]), 0.0);
    hops[from] = 0.0;
    while let Some(node) = open.pop_front() {
        most = hops[node];
        for &next in &neighbours[node] {
            if hops[next].is_infinite() {
                hops[next] = most + 1.0;
                open.push_back(next);
            }
        }
    }
    hops.into_iter().map(|count| count.min(most + 1.0)).collect()
}

/// Stress majorization (Gansner, Koren and North): each node in turn goes where the others would have it.
fn relax(places: &mut [[f64; 2]], hops: &[Vec<f64>]) {
    for node in (0..ROUNDS).flat_map(|_| 0..hops.len()) {
        let ([x, y], mut sums, mut total) = (places[node], [0.0; 2], 0.0);
        for (other, &[from_x, from_y]) in
            places.iter().enumerate().filter(|&(other, _)| other != node)
        {
            let wanted = hops[node][other].max(hops[other][node]);
            let (weight, stretch) =
                (wanted.powi(-2), wanted / (x - from_x).hypot(y - from_y).max(1e-9));
            sums = [
                sums[0] + weight * (from_x + stretch * (x - from_x)),
                sums[1] + weight * (from_y + stretch * (y - from_y)),
            ];
            total += weight;
        }
        if total > 0.0 {
            places[node] = sums.map(|sum| sum / total);
        }
    }
}
