//! Colours over a whole map: its regions, a range or a flow field.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use wayfare::MeshFlowField;
use wayfare_runtime::{Error, Flow, MapPoint, Options, Range, short};

use crate::colours::{BANDS, Colour, INK, REGIONS, WHITE};
use crate::overlay::{self, Overlay};
use crate::page::LegendEntry;
use crate::shapes::{Pen, Shape, Xy, along, distance};
use crate::view::MapView;

/// The most regions that are numbered.
const MAX_NUMBERED: usize = 12;
/// The minimum space for an arrow, in pixels.
const ARROW_ROOM: f32 = 19.0;
const MESH_ARROW_ROOM: f32 = 26.0;

pub struct ColourField {
    /// The colour of each element of the map.
    pub colours: Vec<Option<Colour>>,
    /// On a navmesh, the bands of cost, which cut across its polygons.
    pub bands: Vec<Shape>,
    pub overlay: Overlay,
    pub caption: String,
}

impl ColourField {
    pub fn regions(view: &dyn MapView, options: &Options) -> Result<Self, Error> {
        let numbers = view.regions(options)?;
        let colour = |number: u32| REGIONS[(number as usize - 1) % REGIONS.len()];
        let mut members = FxHashMap::<u32, Vec<usize>>::default();
        (0..numbers.len())
            .filter(|&element| numbers[element] > 0)
            .for_each(|element| members.entry(numbers[element]).or_default().push(element));
        let mut largest: Vec<_> = members.iter().collect();
        largest.sort_unstable_by_key(|&(number, elements)| (Reverse(elements.len()), number));
        let mut overlay = Overlay::default();
        for (rank, &(&number, elements)) in largest.iter().take(MAX_NUMBERED).enumerate() {
            let at = middle(elements.iter().map(|&element| view.centre(element)));
            let text_size = if number < 100 { 11.0 } else { 7.5 };
            overlay.shapes.extend([
                Shape::Dots(vec![at], 10.0, INK),
                Shape::Dots(vec![at], 9.0, WHITE),
                Shape::text(number.to_string(), at, text_size, INK, 0.5),
            ]);
            if rank < REGIONS.len() {
                let meaning = format!("region {number} (size {})", elements.len());
                overlay.legend.push(LegendEntry::swatch(colour(number), meaning));
            }
        }
        let colours = numbers.iter().map(|&number| (number > 0).then(|| colour(number))).collect();
        Ok(Self {
            colours,
            bands: Vec::new(),
            overlay,
            caption: format!("regions: {}", members.len()),
        })
    }

    pub fn range(view: &dyn MapView, range: &Range) -> Self {
        if let Some(mesh) = range.on_mesh() {
            let field = Self::of_outlines(view, range.costs(), |cost| mesh.outlines_within(cost));
            return Self { caption: "the ground in range".to_owned(), ..field };
        }
        let caption = format!("points in range: {}", range.costs().len());
        Self { caption, ..Self::of_costs(view, || range.points().zip(range.costs())) }
    }

    /// If the points are too dense for an arrow each, the map is divided into squares, and the
    /// point nearest to each square's centre gets one.
    pub fn flow(view: &dyn MapView, flow: &Flow) -> Self {
        if let Some(mesh) = flow.on_mesh() {
            let costs = flow.points().map(|point| point.cost);
            let mut field = Self::of_outlines(view, costs, |cost| mesh.outlines_within(cost));
            field.overlay.add(overlay::arrows(
                mesh_steps(view, mesh),
                0.62 * MESH_ARROW_ROOM,
                "next step",
            ));
            return Self { caption: "the ground that reaches a goal".to_owned(), ..field };
        }
        let mut field = Self::of_costs(view, || flow.points().map(|point| (point.at, point.cost)));
        let (room, mut chosen) =
            (view.spacing() * (ARROW_ROOM / view.spacing()).ceil(), FxHashMap::default());
        for (at, next) in flow.points().filter_map(|point| Some((point.at, point.next?))) {
            let line = [at, next].map(|point| view.at(point));
            let line =
                if matches!(at, MapPoint::Node(_)) { [along(line, 0.3), line[1]] } else { line };
            let side = if room > view.spacing() { room } else { 1.0 };
            let square = line[0].map(|at| (at / side) as i32);
            let gap = distance([line[0], square.map(|at| (at as f32 + 0.5) * side)]);
            let best = chosen.entry(square).or_insert((gap, line));
            if gap < best.0 {
                *best = (gap, line);
            }
        }
        let mut lines: Vec<_> = chosen.into_iter().collect();
        lines.sort_unstable_by_key(|line| line.0);
        field.overlay.add(overlay::arrows(
            lines.into_iter().map(|line| line.1.1),
            (0.62 * room).min(26.0),
            "next step",
        ));
        Self { caption: format!("points that reach a goal: {}", flow.points().count()), ..field }
    }

    fn of_costs<I: Iterator<Item = (MapPoint, f64)>>(
        view: &dyn MapView,
        costs: impl Fn() -> I,
    ) -> Self {
        let scale = Scale::new(costs().map(|(_, cost)| cost));
        let (mut colours, mut bands) = (vec![None; view.elements()], 0);
        for (point, cost) in costs() {
            view.element(point)
                .into_iter()
                .for_each(|element| colours[element] = Some(BANDS[scale.band(cost)]));
            bands = bands.max(scale.band(cost) + 1);
        }
        Self { colours, bands: Vec::new(), overlay: scale.legend(bands), caption: String::new() }
    }

    /// Cheaper bands are drawn over costlier ones, so where floors overlap the cheapest shows.
    fn of_outlines(
        view: &dyn MapView,
        costs: impl Iterator<Item = f64>,
        within: impl Fn(f64) -> Vec<Vec<[f64; 3]>>,
    ) -> Self {
        let scale = Scale::new(costs);
        let (count, pixel) = (scale.band(scale.most) + 1, |&at: &[f64; 3]| view.at(at.into()));
        let fill = |band: usize| {
            let limit =
                if band + 1 == count { f64::INFINITY } else { (band + 1) as f64 * scale.step };
            let closed =
                |outline: &Vec<_>| outline.iter().chain(outline.first()).map(pixel).collect();
            let outlines: Vec<Vec<Xy>> = within(limit).iter().map(closed).collect();
            // The stroke hides the seams that antialiasing leaves between neighbours.
            [
                Shape::Fill(outlines.clone(), BANDS[band]),
                Shape::Stroke(outlines, Pen::new(BANDS[band], 0.6)),
            ]
        };
        let bands = (0..count).rev().flat_map(fill).chain(view.walls()).collect();
        // The costliest point may lie between the vertices, so the last band has no known end.
        let mut overlay = scale.legend(count - 1);
        let last = format!("cost from {}", short((count - 1) as f64 * scale.step));
        overlay.legend.push(LegendEntry::swatch(BANDS[count - 1], last));
        Self { colours: vec![None; view.elements()], bands, overlay, caption: String::new() }
    }
}

/// Equal bands of cost.
struct Scale {
    step: f64,
    most: f64,
}

impl Scale {
    fn new(costs: impl Iterator<Item = f64>) -> Self {
        let most = costs.fold(0.0, f64::max);
        Self { step: round_up(most / BANDS.len() as f64), most }
    }

    fn band(&self, cost: f64) -> usize {
        ((cost / self.step).ceil() as usize).clamp(1, BANDS.len()) - 1
    }

    fn legend(&self, bands: usize) -> Overlay {
        let entry = |band: usize| {
            let limit = ((band + 1) as f64 * self.step).min((self.most * 100.0).ceil() / 100.0);
            LegendEntry::swatch(BANDS[band], format!("cost up to {}", short(limit)))
        };
        Overlay { shapes: Vec::new(), legend: (0..bands).map(entry).collect() }
    }
}

/// The next step at each point of a lattice of pixels, on the cheapest floor there.
fn mesh_steps(
    view: &dyn MapView,
    flow: &MeshFlowField<3>,
) -> impl Iterator<Item = [Xy; 2]> + use<> {
    let mut steps = BTreeMap::new();
    for outline in flow.outlines_within(f64::INFINITY) {
        for triangle in outline[1..].windows(2).map(|side| [outline[0], side[0], side[1]]) {
            for (square, at) in lattice_points(view, triangle) {
                let Some((cost, Some(next))) = flow.step(at).map(|step| (step.cost, step.next))
                else {
                    continue;
                };
                if steps.get(&square).is_none_or(|&(known, _)| cost < known) {
                    steps.insert(square, (cost, [at, next].map(|point| view.at(point.into()))));
                }
            }
        }
    }
    steps.into_values().map(|(_, line)| line)
}

/// The squares of that lattice whose centres are in a triangle, each with the triangle's point there.
fn lattice_points(
    view: &dyn MapView,
    triangle: [[f64; 3]; 3],
) -> impl Iterator<Item = ([i32; 2], [f64; 3])> + use<> {
    let [a, b, c] = triangle
        .map(|corner| view.at(corner.into()).map(|at| f64::from(at / MESH_ARROW_ROOM) - 0.5));
    let [columns, rows] = [0, 1].map(|axis| {
        a[axis].min(b[axis]).min(c[axis]).ceil() as i32
            ..=a[axis].max(b[axis]).max(c[axis]).floor() as i32
    });
    let area = |p: [f64; 2], q: [f64; 2], r: [f64; 2]| {
        (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])
    };
    let squares = rows.flat_map(move |row| columns.clone().map(move |column| [column, row]));
    squares.filter_map(move |square| {
        let weights = [[b, c], [c, a], [a, b]]
            .map(|[p, q]| area(p, q, square.map(f64::from)) / area(a, b, c));
        let point = [0, 1, 2]
            .map(|axis| (0..3).map(|corner| weights[corner] * triangle[corner][axis]).sum());
        weights.iter().all(|&weight| weight >= 0.0).then_some((square, point))
    })
}

/// Rounds up to one significant digit.
fn round_up(number: f64) -> f64 {
    let unit = 10_f64.powf(number.log10().floor());
    if number > 0.0 { (number / unit).ceil() * unit } else { 1.0 }
}

/// The point that is nearest to the mean of them all.
fn middle(points: impl ExactSizeIterator<Item = Xy> + Clone) -> Xy {
    let mean = [0, 1].map(|axis| {
        (points.clone().map(|point| f64::from(point[axis])).sum::<f64>() / points.len() as f64)
            as f32
    });
    points.min_by_key(|&point| distance([point, mean]).to_bits()).unwrap_or(mean)
}
