//! Colours over a whole map: its regions, a range or a flow field.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use wayfare_api::{Error, Flow, Options, Range, Site, short};

use crate::colours::{BANDS, Colour, INK, PAPER, REGIONS};
use crate::marks::{self, Layer};
use crate::shapes::{Shape, Xy, along, distance};
use crate::sheet::Key;
use crate::stage::Stage;

/// The most regions that are numbered.
const MAX_NUMBERED: usize = 12;
/// The least room for an arrow, in pixels.
const ARROW_ROOM: f32 = 19.0;

pub struct Field {
    /// Of each part of the map.
    pub colours: Vec<Option<Colour>>,
    pub layer: Layer,
    pub caption: String,
}

impl Field {
    pub fn regions(stage: &dyn Stage, options: &Options) -> Result<Self, Error> {
        let numbers = stage.regions(options)?;
        let colour = |number: u32| REGIONS[(number as usize - 1) % REGIONS.len()];
        let mut members = FxHashMap::<u32, Vec<usize>>::default();
        (0..numbers.len())
            .filter(|&part| numbers[part] > 0)
            .for_each(|part| members.entry(numbers[part]).or_default().push(part));
        let mut largest: Vec<_> = members.iter().collect();
        largest.sort_unstable_by_key(|&(number, parts)| (Reverse(parts.len()), number));
        let mut layer = Layer::default();
        for (rank, &(&number, parts)) in largest.iter().take(MAX_NUMBERED).enumerate() {
            let at = middle(parts.iter().map(|&part| stage.centre(part)));
            layer.shapes.extend([
                Shape::Dots(vec![at], 10.0, INK),
                Shape::Dots(vec![at], 9.0, PAPER),
                Shape::text(
                    number.to_string(),
                    at,
                    if number < 100 { 11.0 } else { 7.5 },
                    INK,
                    0.5,
                ),
            ]);
            layer.keys.extend((rank < REGIONS.len()).then(|| {
                Key::swatch(colour(number), format!("region {number} (size {})", parts.len()))
            }));
        }
        let colours = numbers.iter().map(|&number| (number > 0).then(|| colour(number))).collect();
        Ok(Self { colours, layer, caption: format!("regions: {}", members.len()) })
    }

    pub fn range(stage: &dyn Stage, range: &Range) -> Self {
        let caption = format!("points in range: {}", range.costs().len());
        Self { caption, ..Self::of_costs(stage, || range.sites().zip(range.costs())) }
    }

    /// Where points are too close for an arrow each, it is the one nearest the middle of a square that has it.
    pub fn flow(stage: &dyn Stage, flow: &Flow) -> Self {
        let mut field = Self::of_costs(stage, || flow.sites().map(|point| (point.at, point.cost)));
        let (room, mut chosen) =
            (stage.spacing() * (ARROW_ROOM / stage.spacing()).ceil(), FxHashMap::default());
        for (at, next) in flow.sites().filter_map(|point| Some((point.at, point.next?))) {
            let line = [at, next].map(|site| stage.at(site));
            let line = if matches!(at, Site::Node(_)) { [along(line, 0.3), line[1]] } else { line };
            let side = if room > stage.spacing() { room } else { 1.0 };
            let square = line[0].map(|at| (at / side) as i32);
            let gap = distance([line[0], square.map(|at| (at as f32 + 0.5) * side)]);
            let best = chosen.entry(square).or_insert((gap, line));
            if gap < best.0 {
                *best = (gap, line);
            }
        }
        let mut lines: Vec<_> = chosen.into_iter().collect();
        lines.sort_unstable_by_key(|line| line.0);
        field.layer.add(marks::arrows(
            lines.into_iter().map(|line| line.1.1),
            (0.62 * room).min(26.0),
            "next step",
        ));
        Self { caption: format!("points that reach a goal: {}", flow.sites().count()), ..field }
    }

    fn of_costs<I: Iterator<Item = (Site, f64)>>(stage: &dyn Stage, costs: impl Fn() -> I) -> Self {
        let most = costs().map(|(_, cost)| cost).fold(0.0, f64::max);
        let step = round_up(most / BANDS.len() as f64);
        let (mut colours, mut bands) = (vec![None; stage.parts()], 0);
        for (site, cost) in costs() {
            let band = ((cost / step).ceil() as usize).clamp(1, BANDS.len());
            stage.part(site).into_iter().for_each(|part| colours[part] = Some(BANDS[band - 1]));
            bands = bands.max(band);
        }
        let key = |band: usize| {
            Key::swatch(
                BANDS[band],
                format!(
                    "cost up to {}",
                    short(((band + 1) as f64 * step).min((most * 100.0).ceil() / 100.0))
                ),
            )
        };
        Self {
            colours,
            layer: Layer { shapes: Vec::new(), keys: (0..bands).map(key).collect() },
            caption: String::new(),
        }
    }
}

/// The least round number that is no less.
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
