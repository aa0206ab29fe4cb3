//! A search, recorded so that it can be shown at any step.

use rustc_hash::FxHashMap;
use wayfare::{Algorithm, EventKind};
use wayfare_formats::Map;
use wayfare_runtime::{Error, MapPoint, Request, Session, TraceEvent};

use crate::colours::{Colour, EXPANDED, EXPANDED_MARK, INK, OPEN, REOPENED, under};
use crate::page::LegendEntry;
use crate::shapes::{Pen, Shape, Xy};
use crate::view::MapView;

const NEVER: u32 = u32::MAX;
const STATES: [(Colour, &str); 3] =
    [(OPEN, "open"), (EXPANDED, "expanded"), (REOPENED, "reopened")];

/// The first step at which a node had each of the `STATES`.
#[derive(Clone, Copy)]
struct NodeHistory([u32; 3]);

impl NodeHistory {
    const UNSEEN: Self = Self([NEVER; 3]);

    fn state(self, step: u32) -> Option<usize> {
        self.0.iter().rposition(|&since| since <= step)
    }
}

/// A search node that is drawn as a dot, such as a jump point or a navmesh vertex.
struct Dot {
    at: Xy,
    parent: Option<Xy>,
    history: NodeHistory,
}

#[derive(Default)]
pub struct SearchRecording {
    /// The history of each element of the map, if the search moves between adjacent elements.
    histories: Vec<NodeHistory>,
    dots: Vec<Dot>,
}

impl SearchRecording {
    /// `algorithm` is the one that answers the request.
    pub fn record(
        map: &Map,
        view: &dyn MapView,
        request: &Request,
        algorithm: Algorithm,
    ) -> Result<Self, Error> {
        let has_blocks = algorithm == Algorithm::BlockAStar && matches!(map, Map::Grid(_));
        let is_dense = matches!(map, Map::Graph(_))
            || has_blocks
            || matches!(algorithm, Algorithm::Dijkstra | Algorithm::AStar | Algorithm::DStarLite);
        let (mut recording, mut places, mut step) = (Self::default(), FxHashMap::default(), 0);
        recording.histories.resize(if is_dense { view.elements() } else { 0 }, NodeHistory::UNSEEN);
        let mut note = |event: TraceEvent| {
            let state = match event.kind {
                EventKind::Push | EventKind::Improve => 0,
                EventKind::Expand => 1,
                EventKind::Reopen => 2,
                EventKind::Stale | EventKind::Goal => return,
            };
            step += u32::from(state == 1);
            if let (true, MapPoint::Cell(cell)) = (has_blocks, event.node) {
                for element in
                    block_around(cell).filter_map(|cell| view.element(MapPoint::Cell(cell)))
                {
                    let first = &mut recording.histories[element].0[state];
                    *first = step.min(*first);
                }
                return;
            }
            let history = if is_dense {
                let Some(element) = view.element(event.node) else { return };
                &mut recording.histories[element]
            } else {
                let (at, parent) =
                    (view.at(event.node), event.parent.map(|parent| view.at(parent)));
                let place = *places.entry(at.map(f32::to_bits)).or_insert(recording.dots.len());
                recording.dots.extend((place == recording.dots.len()).then_some(Dot {
                    at,
                    parent,
                    history: NodeHistory::UNSEEN,
                }));
                &mut recording.dots[place].history
            };
            history.0[state] = history.0[state].min(step);
        };
        Session::new(map.clone()).query(request, Some(&mut note))?;
        Ok(recording)
    }

    pub fn tint(&self, element: usize, ground: Colour, step: u32) -> Colour {
        self.histories
            .get(element)
            .and_then(|history| history.state(step))
            .map_or(ground, |state| under(ground, STATES[state].0))
    }

    pub fn shapes(&self, view: &dyn MapView, step: u32) -> Vec<Shape> {
        let radius =
            (0.2 * view.spacing()).clamp(if self.dots.len() > 3000 { 1.2 } else { 2.5 }, 7.0);
        let seen = || self.dots.iter().filter_map(|dot| Some((dot, dot.history.state(step)?)));
        let lines = seen().filter_map(|(dot, _)| Some(vec![dot.parent?, dot.at])).collect();
        let centres = |state| seen().filter(|dot| dot.1 == state).map(|(dot, _)| dot.at).collect();
        let mut shapes = vec![Shape::Stroke(lines, Pen::new(EXPANDED_MARK, 0.3 * radius))];
        shapes.extend((0..STATES.len()).flat_map(|state| dots(centres(state), radius, state)));
        shapes
    }

    pub fn legend(&self) -> Vec<LegendEntry> {
        let occurs = |state: usize, history: &NodeHistory| history.0[state] != NEVER;
        let swatch = |state: usize| {
            self.histories
                .iter()
                .any(|history| occurs(state, history))
                .then(|| LegendEntry::swatch(STATES[state].0, STATES[state].1))
        };
        let dot = |state: usize| {
            let entry = || {
                LegendEntry(
                    dots(vec![[0.0; 2]], 4.5, state).into(),
                    format!("{} point", STATES[state].1),
                )
            };
            self.dots.iter().any(|dot| occurs(state, &dot.history)).then(entry)
        };
        let parent = (self.dots.len() > 1)
            .then(|| LegendEntry::line(Pen::new(EXPANDED_MARK, 1.0), "to its parent, not a route"));
        [1, 0, 2]
            .into_iter()
            .filter_map(|state| swatch(state).or_else(|| dot(state)))
            .chain(parent)
            .collect()
    }
}

fn dots(centres: Vec<Xy>, radius: f32, state: usize) -> [Shape; 2] {
    let colour = if STATES[state].0 == EXPANDED { EXPANDED_MARK } else { STATES[state].0 };
    [Shape::Dots(centres.clone(), 1.2 * radius, INK), Shape::Dots(centres, radius, colour)]
}

/// The cells that Block A* expands together with this one. Some may be off the map.
fn block_around(cell: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    const SIDE: i32 = 8;
    let [left, top] = cell.map(|at| at / SIDE * SIDE);
    (0..SIDE * SIDE).map(move |at| [left + at % SIDE, top + at / SIDE])
}
