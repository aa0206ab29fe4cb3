//! The steps that ask a navmesh for a point or a height: `raycast`, `slide`, `closest`, `height` and
//! `random_point`.

use serde_json::{Map as Object, Value, json};
use wayfare_formats::Map;

use super::merged;
use crate::points::list::Number;
use crate::query::searchers::Searchers;
use crate::{Error, MapPoint, Options, Point};

/// The name of each step, and its fields as an error shows them.
const FORMS: [(&str, &str); 5] = [
    ("raycast", r#""from": POINT, "to": POINT"#),
    ("slide", r#""from": POINT, "to": POINT"#),
    ("closest", r#""at": POINT"#),
    ("height", r#""at": POINT"#),
    ("random_point", r#""from": POINT, "seed": 7"#),
];

/// A question to a navmesh that needs no search for a path.
#[derive(Clone, Debug)]
pub struct Probe {
    question: Question,
    options: Options,
}

#[derive(Clone, Debug)]
enum Question {
    Raycast(Point, Point),
    Slide(Point, Point),
    Closest(Point),
    Height(Point),
    RandomPoint(Point, u64),
}

impl Probe {
    /// Reads a step, if it is one of these. It has the `cost` and `radius` of `options` unless it gives its own.
    pub(super) fn read(
        step: &mut Object<String, Value>,
        options: &Options,
    ) -> Option<Result<Self, Error>> {
        let (name, form) = FORMS.into_iter().find(|(name, _)| step.contains_key(*name))?;
        let unreadable = || {
            Error::bad_input(format!(
                r#"cannot read this step; write {{"{name}": {{{form}}}}}, to which you can add "cost": {{"w": "blocked"}} and "radius": 0.5"#
            ))
        };
        let Some(Value::Object(fields)) = step.remove(name) else { return Some(Err(unreadable())) };
        Some(merged(fields, std::mem::take(step)).and_then(|mut fields| {
            let mut options = options.clone();
            for name in ["cost", "radius"] {
                fields.remove(name).map(|value| options.set_json(name, &value)).transpose()?;
            }
            let question = Question::read(name, fields).ok_or_else(unreadable)?;
            Ok(Self { question, options })
        }))
    }

    /// The fields of its reply.
    pub(super) fn answer(
        &self,
        searchers: &mut Searchers,
        map: &Map,
    ) -> Result<Vec<(&'static str, Value)>, Error> {
        let spatial = searchers.spatial(map, &self.options)?;
        let point = |at: [f64; 3]| MapPoint::Position(at).on(map);
        Ok(match &self.question {
            Question::Raycast(from, to) => {
                let ray = spatial.raycast(from, to)?;
                let wall = ray.wall.map(|ends| ("wall", json!(ends.map(point))));
                let fields = [("arrives", ray.arrives.into()), ("point", json!(point(ray.end)))];
                fields.into_iter().chain(wall).collect()
            }
            Question::Slide(from, to) => vec![("point", json!(point(spatial.slide(from, to)?)))],
            Question::Closest(at) => vec![("point", json!(spatial.closest(at)?.map(point)))],
            Question::Height(at) => vec![("height", json!(spatial.height(at)?.map(Number)))],
            Question::RandomPoint(from, seed) => {
                vec![("point", json!(point(spatial.random_point(from, *seed)?)))]
            }
        })
    }
}

impl Question {
    /// `None` if a field is missing or left over.
    fn read(name: &str, mut fields: Object<String, Value>) -> Option<Self> {
        let mut point = |key| fields.remove(key).map(Point::from);
        let question = match name {
            "raycast" => Self::Raycast(point("from")?, point("to")?),
            "slide" => Self::Slide(point("from")?, point("to")?),
            "closest" => Self::Closest(point("at")?),
            "height" => Self::Height(point("at")?),
            _ => Self::RandomPoint(point("from")?, fields.remove("seed")?.as_u64()?),
        };
        fields.is_empty().then_some(question)
    }
}
