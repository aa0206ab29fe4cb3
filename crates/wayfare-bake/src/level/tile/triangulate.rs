//! Triangulating a layer: a constrained Delaunay triangulation of its contours, to which the corner that
//! is furthest from the ground is added until none is too far (Garland and Heckbert, "Fast Polygonal
//! Approximation of Terrains and Height Fields").

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use spade::handles::{FaceHandle, FixedVertexHandle, InnerTag};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::contour::ContourEdge;
use super::sheet::{Node, Sheet, turn};

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;
type CdtFace<'a> = FaceHandle<'a, InnerTag, Point2<f64>, (), CdtEdge<()>, ()>;

/// The bits of how far a corner is from a triangle, that corner, and the triangle's vertices.
type Candidate = (u64, Node, [FixedVertexHandle; 3]);

/// The triangles run counter-clockwise. `None` if the contours cross, which they never should.
pub fn triangulate(sheet: &Sheet, contours: &[ContourEdge]) -> Option<Vec<[Node; 3]>> {
    let (mut numbers, mut points) = (FxHashMap::default(), Vec::new());
    let mut number = |at: Node| {
        *numbers.entry(at).or_insert_with(|| {
            points.push(point(at));
            points.len() - 1
        })
    };
    let edges: Vec<_> = contours.iter().map(|edge| edge.ends.map(&mut number)).collect();
    let mut has_conflict = false;
    let mut cdt = Cdt::try_bulk_load_cdt(points, edges.clone(), |_| has_conflict = true).ok()?;
    if has_conflict {
        return None;
    }
    if !sheet.is_level {
        let inside = inner_faces(&cdt, &edges)?;
        let mut open: BinaryHeap<_> =
            inside.into_iter().filter_map(|face| worst_corner(sheet, face)).collect();
        while let Some((_, at, [a, b, c])) = open.pop() {
            let apex = cdt.get_edge_from_neighbors(a, b).and_then(|edge| edge.opposite_vertex());
            if apex.is_some_and(|apex| apex.fix() == c) {
                let vertex = cdt.insert_with_hint(point(at), a).ok()?;
                let around =
                    cdt.vertex(vertex).out_edges().filter_map(|edge| edge.face().as_inner());
                open.extend(around.filter_map(|face| worst_corner(sheet, face)));
            }
        }
    }
    Some(inner_faces(&cdt, &edges)?.into_iter().map(nodes).collect())
}

fn point([x, z]: Node) -> Point2<f64> {
    Point2::new(x.into(), z.into())
}

fn nodes(face: CdtFace) -> [Node; 3] {
    face.positions().map(|at| [at.x as i32, at.y as i32])
}

/// The triangles that are on the left of the contours.
fn inner_faces<'a>(cdt: &'a Cdt, contours: &[[usize; 2]]) -> Option<Vec<CdtFace<'a>>> {
    let edge = |ends: &[usize; 2]| {
        let [from, to] = ends.map(FixedVertexHandle::from_index);
        cdt.get_edge_from_neighbors(from, to)
    };
    let mut open: Vec<_> = contours.iter().map(edge).collect::<Option<_>>()?;
    let (mut faces, mut is_found) = (Vec::new(), vec![false; cdt.num_all_faces()]);
    while let Some(edge) = open.pop() {
        let face = edge.face().as_inner()?;
        if !std::mem::replace(&mut is_found[face.index()], true) {
            faces.push(face);
            let portals =
                face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
            open.extend(portals.map(|edge| edge.rev()));
        }
    }
    Some(faces)
}

/// The corner in a triangle that is furthest from it, if that is too far. Corners on a contour do not
/// count, because the contours were simplified to within the same limits.
fn worst_corner(sheet: &Sheet, face: CdtFace) -> Option<Candidate> {
    let corners @ [a, b, c] = nodes(face);
    let [ya, yb, yc] = corners.map(|at| sheet.corner(at).height);
    let area = f64::from(turn(a, b, c));
    let slope_x = ((yb - ya) * f64::from(c[1] - a[1]) - (yc - ya) * f64::from(b[1] - a[1])) / area;
    let slope_z = ((yc - ya) * f64::from(b[0] - a[0]) - (yb - ya) * f64::from(c[0] - a[0])) / area;
    let sides = face.adjacent_edges().map(|edge| {
        (
            edge.positions().map(|at| [at.x as i32, at.y as i32]),
            i32::from(edge.is_constraint_edge()),
        )
    });
    let (mut worst, mut worst_at) = (0.0, None);
    for z in a[1].min(b[1]).min(c[1])..=a[1].max(b[1]).max(c[1]) {
        // Each side needs `turn` to be at least its margin, and `turn` is linear in x.
        let (mut first, mut last) = (0, sheet.width as i32 - 1);
        for ([from, to], margin) in sides {
            let (spare, loss) = (turn(from, to, [0, z]) - margin, to[1] - from[1]);
            match loss {
                1.. => last = last.min(spare.div_euclid(loss)),
                0 => last = if spare < 0 { -1 } else { last },
                _ => first = first.max(-spare.div_euclid(-loss)),
            }
        }
        let (row, at_zero) = (sheet.index([0, z]), ya + slope_z * f64::from(z - a[1]));
        for x in first..=last {
            let excess =
                sheet.corners[row + x as usize].excess(at_zero + slope_x * f64::from(x - a[0]));
            if excess > worst && !corners.contains(&[x, z]) {
                (worst, worst_at) = (excess, Some([x, z]));
            }
        }
    }
    Some((worst.to_bits(), worst_at?, face.vertices().map(|vertex| vertex.fix())))
}
