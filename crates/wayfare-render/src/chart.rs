//! Bar charts, as for a comparison of algorithms.

use wayfare::Monitor;
use wayfare_runtime::Error;

use crate::colours::{EXPANDED_MARK, INK, RULE};
use crate::output::{Format, font};
use crate::page::Page;
use crate::shapes::{Pen, Shape};

const WIDTH: f32 = 420.0;
const ROW: f32 = 26.0;
const TEXT: f32 = 12.5;

/// A panel of bars for each measure, with a bar for each name.
///
/// ```
/// use wayfare_render::{Chart, Format};
///
/// let chart = Chart::new("Two ways", ["astar", "jps"]).measure("Nodes", [(90.0, "90"), (7.0, "7")]);
/// assert!(chart.draw(Format::Png)?.starts_with(b"\x89PNG"));
/// # Ok::<(), wayfare_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Chart {
    title: String,
    names: Vec<String>,
    measures: Vec<(String, Vec<(f64, String)>)>,
}

impl Chart {
    /// A chart with no measure yet.
    pub fn new(
        title: impl Into<String>,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            title: title.into(),
            names: names.into_iter().map(Into::into).collect(),
            measures: Vec::new(),
        }
    }

    /// Adds a panel, given the length of each bar and the text beside it.
    pub fn measure(
        mut self,
        heading: impl Into<String>,
        bars: impl IntoIterator<Item = (f64, impl Into<String>)>,
    ) -> Self {
        self.measures.push((
            heading.into(),
            bars.into_iter().map(|(value, text)| (value, text.into())).collect(),
        ));
        self
    }

    /// The contents of a file.
    pub fn draw(&self, format: Format) -> Result<Vec<u8>, Error> {
        let captions: Vec<_> =
            self.measures.iter().map(|measure| [measure.0.clone(), String::new()]).collect();
        let page =
            Page::new(&self.title, [WIDTH, ROW * self.names.len() as f32 + 8.0], 2, &captions, &[]);
        let panels = || {
            captions.iter().cloned().zip(self.measures.iter().map(|measure| self.bars(&measure.1)))
        };
        format.write(page.size, &[], Monitor::new(), |_| page.shapes(panels()))
    }

    fn bars(&self, bars: &[(f64, String)]) -> Vec<Shape> {
        let widest = |texts: &mut dyn Iterator<Item = &String>| {
            texts.map(|text| font::width(text, TEXT)).fold(0.0, f32::max) + 8.0
        };
        let left = widest(&mut self.names.iter()).min(WIDTH / 2.0).round();
        let room = (WIDTH - left - widest(&mut bars.iter().map(|bar| &bar.1)) - 8.0).max(0.0);
        let most = bars.iter().map(|bar| bar.0).fold(f64::MIN_POSITIVE, f64::max);
        let mut shapes = vec![Shape::Stroke(
            vec![vec![[left, 0.0], [left, ROW * bars.len() as f32]]],
            Pen::new(RULE, 1.0),
        )];
        for (row, (name, (value, text))) in self.names.iter().zip(bars).enumerate() {
            let y = (row as f32 + 0.5) * ROW;
            let length = (room * (value / most) as f32).max(f32::from(*value > 0.0));
            shapes.extend([
                Shape::text(font::clipped(name, TEXT, left), [left - 8.0, y], TEXT, INK, 1.0),
                Shape::rectangle([left, y - 9.0], [length, 18.0], EXPANDED_MARK),
                Shape::text(text, [left + length + 6.0, y], TEXT, INK, 0.0),
            ]);
        }
        shapes
    }
}
