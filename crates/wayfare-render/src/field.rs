//! Colours over a whole map: its regions, a range or a flow field.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use wayfare_runtime::{Error, Flow, MapPoint, Options, Range, short};

use crate::colours::{BANDS, Colour, INK, REGIONS, WHITE};
use crate::overlay::{self, Overlay};
use crate::page::LegendEntry;
use crate::shapes::{Shape, Xy, along, distance};
use crate::view::MapView;

/// The most regions that are numbered.
const MAX_NUMBERED: usize = 12;
/// The minimum space for an arrow, in pixels.
const ARROW_ROOM: f32 = 19.0;

pub struct ColourField {
    /// The colour of each element of the map.
    pub colours: Vec<Option<Colour>>,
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
        Ok(Self { colours, overlay, caption: format!("regions: {}", members.len()) })
    }

    pub fn range(view: &dyn MapView, range: &Range) -> Self {
        let caption = format!("points in range: {}", range.costs().len());
        Self { caption, ..Self::of_costs(view, || range.points().zip(range.costs())) }
    }

    /// If the points are too dense for an arrow each, the map is divided into squares, and the
    /// point nearest to each square's centre gets one.
    pub fn flow(view: &dyn MapView, flow: &Flow) -> Self {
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
        let most = costs().map(|(_, cost)| cost).fold(0.0, f64::max);
        let step = round_up(most / BANDS.len() as f64);
        let (mut colours, mut bands) = (vec![None; view.elements()], 0);
        for (point, cost) in costs() {
            let band = ((cost / step).ceil() as usize).clamp(1, BANDS.len());
            view.element(point)
                .into_iter()
                .for_each(|element| colours[element] = Some(BANDS[band - 1]));
            bands = bands.max(band);
        }
        let entry = |band: usize| {
            let limit = ((band + 1) as f64 * step).min((most * 100.0).ceil() / 100.0);
            LegendEntry::swatch(BANDS[band], format!("cost up to {}", short(limit)))
        };
        Self {
            colours,
            overlay: Overlay { shapes: Vec::new(), legend: (0..bands).map(entry).collect() },
            caption: String::new(),
        }
    }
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
