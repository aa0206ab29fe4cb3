//! A search, recorded so that it can be shown at any step.

use rustc_hash::FxHashMap;
use wayfare::{Algorithm, EventKind};
use wayfare_api::{Error, Request, Session, TraceEvent};
use wayfare_formats::Map;

use crate::colours::{Colour, EXPANDED, EXPANDED_MARK, INK, OPEN, REOPENED, under};
use crate::shapes::{Pen, Shape, Xy};
use crate::sheet::Key;
use crate::stage::Stage;

const NEVER: u32 = u32::MAX;
const STATES: [(Colour, &str); 3] =
    [(OPEN, "open"), (EXPANDED, "expanded"), (REOPENED, "reopened")];

/// The step at which a node first came to each of the `STATES`.
#[derive(Clone, Copy)]
struct Fate([u32; 3]);

impl Fate {
    const UNSEEN: Self = Self([NEVER; 3]);

    fn state(self, step: u32) -> Option<usize> {
        self.0.iter().rposition(|&since| since <= step)
    }
}

/// A node of a search that leaps, or that is not one of the map's parts.
struct Dot {
    at: Xy,
    parent: Option<Xy>,
    fate: Fate,
}

#[derive(Default)]
pub struct Story {
    /// Of each part of the map, if the search goes from part to part.
    fates: Vec<Fate>,
    dots: Vec<Dot>,
}

impl Story {
    /// `algorithm` is the one that answers the request.
    pub fn record(
        map: &Map,
        stage: &dyn Stage,
        request: &Request,
        algorithm: Algorithm,
    ) -> Result<Self, Error> {
        let is_dense = matches!(map, Map::Graph(_))
            || matches!(algorithm, Algorithm::Dijkstra | Algorithm::AStar | Algorithm::DStarLite);
        let (mut story, mut places, mut step) = (Self::default(), FxHashMap::default(), 0);
        story.fates.resize(if is_dense { stage.parts() } else { 0 }, Fate::UNSEEN);
        let mut note = |event: TraceEvent| {
            let state = match event.kind {
                EventKind::Push | EventKind::Improve => 0,
                EventKind::Expand => 1,
                EventKind::Reopen => 2,
                _ => return,
            };
            step += u32::from(state == 1);
            let fate = if is_dense {
                let Some(part) = stage.part(event.node) else { return };
                &mut story.fates[part]
            } else {
                let (at, parent) =
                    (stage.at(event.node), event.parent.map(|parent| stage.at(parent)));
                let place = *places.entry(at.map(f32::to_bits)).or_insert(story.dots.len());
                story.dots.extend((place == story.dots.len()).then_some(Dot {
                    at,
                    parent,
                    fate: Fate::UNSEEN,
                }));
                &mut story.dots[place].fate
            };
            fate.0[state] = fate.0[state].min(step);
        };
        Session::new(map.clone()).query(request, Some(&mut note))?;
        Ok(story)
    }

    pub fn tint(&self, part: usize, ground: Colour, step: u32) -> Colour {
        self.fates
            .get(part)
            .and_then(|fate| fate.state(step))
            .map_or(ground, |state| under(ground, STATES[state].0))
    }

    pub fn shapes(&self, stage: &dyn Stage, step: u32) -> Vec<Shape> {
        let radius =
            (0.2 * stage.spacing()).clamp(if self.dots.len() > 3000 { 1.2 } else { 2.5 }, 7.0);
        let seen = || self.dots.iter().filter_map(|dot| Some((dot, dot.fate.state(step)?)));
        let lines = seen().filter_map(|(dot, _)| Some(vec![dot.parent?, dot.at])).collect();
        let centres = |state| seen().filter(|dot| dot.1 == state).map(|(dot, _)| dot.at).collect();
        let mut shapes = vec![Shape::Stroke(lines, Pen::new(EXPANDED_MARK, 0.3 * radius))];
        shapes.extend((0..STATES.len()).flat_map(|state| dots(centres(state), radius, state)));
        shapes
    }

    pub fn keys(&self) -> Vec<Key> {
        let occurs = |state: usize, fate: &Fate| fate.0[state] != NEVER;
        let swatch = |state: usize| {
            self.fates
                .iter()
                .any(|fate| occurs(state, fate))
                .then(|| Key::swatch(STATES[state].0, STATES[state].1))
        };
        let dot = |state: usize| {
            let key = || {
                Key(dots(vec![[0.0; 2]], 4.5, state).into(), format!("{} point", STATES[state].1))
            };
            self.dots.iter().any(|dot| occurs(state, &dot.fate)).then(key)
        };
        let parent = (self.dots.len() > 1)
            .then(|| Key::line(Pen::new(EXPANDED_MARK, 1.0), "to its parent, not a route"));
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
