//! Positions for a graph that has none, such that distances on the page follow counts of edges.
//!
//! This is stress majorization (Gansner, Koren and North, 2004), with only the terms for edges and
//! for a few far-apart pivots, so that the work grows with the size of the graph and not its square.

use std::collections::VecDeque;

use wayfare::{Graph, Node};

const MAX_PIVOTS: usize = 48;
/// The total number of stress terms to evaluate, which sets the number of iterations.
const WORK: usize = 30_000_000;

/// A node, and the edges from it to every other.
struct Pivot {
    node: usize,
    hops: Vec<f64>,
}

/// Where to draw each node, with y down. If the graph has no positions, the first of `ends` comes out
/// on the left, level with the second.
pub fn layout(graph: &Graph, ends: [Node; 2]) -> Vec<[f64; 2]> {
    let nodes = 0..graph.node_count() as Node;
    let own: Option<_> = nodes.map(|node| graph.position(node).map(|[x, y, _]| [x, -y])).collect();
    own.unwrap_or_else(|| arrange(graph, ends.map(|node| node as usize)))
}

fn arrange(graph: &Graph, ends: [usize; 2]) -> Vec<[f64; 2]> {
    let mut neighbours = vec![Vec::new(); graph.node_count()];
    for (from, to, _) in graph.edges() {
        neighbours[from as usize].push(to as usize);
        neighbours[to as usize].push(from as usize);
    }
    let pivots = pivots(&neighbours, ends[0]);
    let mut points = first_guess(&pivots);
    let terms = points.len() * pivots.len() + 2 * graph.edge_count();
    for _ in 0..(WORK / terms).clamp(3, 300) {
        for (node, near) in neighbours.iter().enumerate() {
            let far = pivots.iter().map(|pivot| (pivot.node, pivot.hops[node]));
            let terms = near.iter().map(|&other| (other, 1.0)).chain(far);
            points[node] = relaxed(&points, node, terms.filter(|&(other, _)| other != node));
        }
    }
    let [from, to] = ends.map(|node| points[node]);
    let (sin, cos) = (to[1] - from[1]).atan2(to[0] - from[0]).sin_cos();
    points.into_iter().map(|[x, y]| [x * cos + y * sin, y * cos - x * sin]).collect()
}

/// Chooses the pivots, each the node farthest from those before it. Connected components are kept
/// apart by about the radius of the largest.
fn pivots(neighbours: &[Vec<usize>], mut node: usize) -> Vec<Pivot> {
    let mut nearest = vec![f64::INFINITY; neighbours.len()];
    let next = |_| {
        let pivot = Pivot { node, hops: hops(neighbours, node) };
        nearest.iter_mut().zip(&pivot.hops).for_each(|(least, &hops)| *least = least.min(hops));
        // Isolated nodes must not take all the pivots.
        let need = |node: usize| if nearest[node].is_finite() { nearest[node] } else { 4.5 };
        node = (0..nearest.len()).max_by(|&a, &b| need(a).total_cmp(&need(b))).unwrap_or(0);
        pivot
    };
    let mut pivots: Vec<_> = (0..neighbours.len().min(MAX_PIVOTS)).map(next).collect();
    let all = pivots.iter().flat_map(|pivot| pivot.hops.iter().copied());
    let farthest = all.filter(|hops| hops.is_finite()).fold(0.0, f64::max);
    for hops in
        pivots.iter_mut().flat_map(|pivot| &mut pivot.hops).filter(|hops| hops.is_infinite())
    {
        *hops = 0.6 * farthest + 1.0;
    }
    pivots
}

fn hops(neighbours: &[Vec<usize>], source: usize) -> Vec<f64> {
    let (mut hops, mut queue) = (vec![f64::INFINITY; neighbours.len()], VecDeque::from([source]));
    hops[source] = 0.0;
    while let Some(node) = queue.pop_front() {
        for &next in &neighbours[node] {
            if hops[next].is_infinite() {
                hops[next] = hops[node] + 1.0;
                queue.push_back(next);
            }
        }
    }
    hops
}

fn first_guess(pivots: &[Pivot]) -> Vec<[f64; 2]> {
    let point = |node: usize| {
        let hops = |pivot: usize| pivots[pivot % pivots.len()].hops[node];
        // Nodes that start at the same position would never separate.
        let (sin, cos) = (node as f64).sin_cos();
        [(hops(0) - hops(1) + cos) / 2.0, (hops(2) - hops(3) + sin) / 2.0]
    };
    (0..pivots[0].hops.len()).map(point).collect()
}

/// The next position of a node: the weighted mean of where each stress term would put it.
fn relaxed(
    points: &[[f64; 2]],
    node: usize,
    terms: impl Iterator<Item = (usize, f64)>,
) -> [f64; 2] {
    let ([x, y], mut sum, mut total) = (points[node], [0.0; 2], 0.0);
    for (other, wanted) in terms {
        let [u, v] = points[other];
        let stretch = wanted / ((x - u).powi(2) + (y - v).powi(2)).sqrt().max(1e-9);
        let weight = wanted.powi(-2);
        sum[0] += weight * (u + (x - u) * stretch);
        sum[1] += weight * (v + (y - v) * stretch);
        total += weight;
    }
    if total > 0.0 { sum.map(|sum| sum / total) } else { [x, y] }
}

#[cfg(test)]
mod tests {
    use wayfare::GraphBuilder;

    use super::*;

    #[test]
    fn nodes_lie_apart_with_the_ends_from_left_to_right() {
        let mut builder = GraphBuilder::directed();
        for (from, to) in [(0, 1), (0, 2), (0, 3), (1, 4), (2, 4), (5, 6)] {
            builder.edge(from, to, 1.0).unwrap();
        }
        let points = arrange(&builder.node(7).unwrap().build(), [0, 4]);
        for (node, [x, y]) in points.iter().enumerate() {
            assert!(points[..node].iter().all(|[u, v]| (x - u).hypot(y - v) > 0.5), "{points:?}");
        }
        assert!(points[0][0] < points[4][0] && (points[0][1] - points[4][1]).abs() < 1e-9);
    }
}
