//! Reading the steps about agents: `agent`, `order`, `remove_agent`, `finish_link`, `crowd` and `tick`.

use serde_json::{Map as Object, Value};
use wayfare::ErrorKind;

use super::merged;
use crate::keys::with_plain_keys;
use crate::{AgentSettings, Error, Options, Point};

/// The name of each step, and its value as an error shows it.
const FORMS: [(&str, &str); 6] = [
    ("agent", r#"{"id": "a", "at": POINT, "to": POINT}"#),
    ("order", r#"{"agents": ["a", "b"], "to": POINT}"#),
    ("remove_agent", r#""a""#),
    ("finish_link", r#""a""#),
    ("crowd", r#"{"planning_budget": 10000}"#),
    ("tick", r#"0.0333, "count": 30"#),
];
const AGENT_KEYS: &str = "at, to, follow, velocity, radius, size, speed, acceleration, priority, hold, kinematic, manual_links, within, nearest, cost or overlay";
/// The most ticks of one step, and the most seconds that they may last together.
const MAX_COUNT: u64 = 1_000_000;
const MAX_SECONDS: f64 = 3600.0;

/// Something for a [`Session`](crate::Session) to do with its agents.
#[derive(Clone, Debug)]
pub struct CrowdStep(pub(super) Action);

/// Each id is a string or a number.
#[derive(Clone, Debug)]
pub(super) enum Action {
    Agent(Value, Box<AgentChange>),
    Order(Vec<Value>, Point),
    Remove(Value),
    FinishLink(Value),
    PlanningBudget(Option<u64>),
    Tick { seconds: f64, count: u64 },
}

#[derive(Clone, Debug)]
pub(super) enum Goal {
    None,
    Point(Point),
    Leader(Value),
}

/// What an `agent` step gives.
#[derive(Clone, Debug)]
pub(super) struct AgentChange {
    pub at: Option<Point>,
    pub velocity: Option<Point>,
    pub goal: Option<Goal>,
    /// The options of the batch, with the step's `cost` and `overlay`. A new agent starts from these.
    pub options: Options,
    pub has_cost: bool,
    pub has_overlay: bool,
    /// The keys that are single values. They have been checked.
    values: Object<String, Value>,
}

fn invalid(name: &str, value: &Value, fix: &str) -> Error {
    Error::new(ErrorKind::InvalidOption, format!("{name} cannot be {value}; use {fix}"))
}

fn is_id(value: &Value) -> bool {
    value.is_string() || value.is_number()
}

/// A number, which may be written as text.
fn number(name: &str, value: &Value) -> Result<f64, Error> {
    let parsed = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    parsed.ok_or_else(|| invalid(name, value, "a number"))
}

fn whole(name: &str, value: &Value, range: std::ops::RangeInclusive<f64>) -> Result<f64, Error> {
    let whole =
        number(name, value).ok().filter(|number| number.fract() == 0.0 && range.contains(number));
    whole.ok_or_else(|| {
        invalid(name, value, &format!("a whole number from {} to {}", range.start(), range.end()))
    })
}

impl AgentChange {
    fn read(mut fields: Object<String, Value>, defaults: &Options) -> Result<Self, Error> {
        let mut point = |key| fields.remove(key).filter(|value| !value.is_null()).map(Point::from);
        let (at, velocity) = (point("at"), point("velocity"));
        let goal = match (fields.remove("to"), fields.remove("follow")) {
            (None, None) => None,
            (None | Some(Value::Null), None | Some(Value::Null)) => Some(Goal::None),
            (Some(to), None | Some(Value::Null)) => Some(Goal::Point(to.into())),
            (None | Some(Value::Null), Some(leader)) if is_id(&leader) => {
                Some(Goal::Leader(leader))
            }
            _ => return Err(Error::bad_input("follow is the id of another agent, in place of to")),
        };
        let mut options = defaults.clone();
        let mut take =
            |name| fields.remove(name).map(|value| options.set_json(name, &value)).transpose();
        let (has_cost, has_overlay) = (take("cost")?.is_some(), take("overlay")?.is_some());
        let change = Self { at, velocity, goal, options, has_cost, has_overlay, values: fields };
        change.apply(AgentSettings::default(), 1.0).map(|_| change)
    }

    /// The settings with this step's values. Null restores a default. `cell` is the side of one.
    pub fn apply(&self, mut settings: AgentSettings, cell: f64) -> Result<AgentSettings, Error> {
        let usual = AgentSettings::default();
        for (name, value) in &self.values {
            let given = Some(value).filter(|value| !value.is_null());
            let number = || given.map(|value| number(name, value)).transpose();
            let whole = |range| given.map(|value| whole(name, value, range)).transpose();
            let flag = || {
                given
                    .map_or(Some(false), Value::as_bool)
                    .ok_or_else(|| invalid(name, value, "true or false"))
            };
            match name.as_str() {
                "radius" => settings.radius = number()?.unwrap_or(usual.radius),
                "size" if self.values.contains_key("radius") => _ = whole(1.0..=255.0)?,
                "size" => settings.radius = cell * whole(1.0..=255.0)?.unwrap_or(1.0) / 2.0,
                "speed" => settings.speed = number()?.unwrap_or(usual.speed),
                "acceleration" => settings.acceleration = number()?,
                "within" => settings.within = number()?.unwrap_or(usual.within),
                "priority" => {
                    settings.priority = whole(-30_000.0..=30_000.0)?.unwrap_or(0.0) as i32
                }
                "hold" => settings.hold = flag()?,
                "kinematic" => settings.kinematic = flag()?,
                "manual_links" => settings.manual_links = flag()?,
                "nearest" => settings.nearest = flag()?,
                _ => {
                    let message = format!("an agent has no key {name:?}; use {AGENT_KEYS}");
                    return Err(Error::new(ErrorKind::InvalidOption, message));
                }
            }
        }
        Ok(settings)
    }
}

impl CrowdStep {
    /// Reads a step, if it is one of these.
    pub(super) fn read(
        step: &mut Object<String, Value>,
        defaults: &Options,
    ) -> Option<Result<Self, Error>> {
        let (name, form) = FORMS.into_iter().find(|(name, _)| step.contains_key(*name))?;
        let unreadable =
            || Error::bad_input(format!(r#"cannot read this step; write {{"{name}": {form}}}"#));
        let value = step.remove(name)?;
        let mut fields = with_plain_keys(value.as_object().cloned().unwrap_or_default());
        let id =
            fields.remove("id").or_else(|| (name != "agent").then(|| value.clone())).filter(is_id);
        let action = merged(fields, std::mem::take(step)).and_then(|mut fields| {
            let action = match name {
                "agent" => {
                    let id = id.ok_or_else(unreadable)?;
                    Some(Action::Agent(
                        id,
                        AgentChange::read(std::mem::take(&mut fields), defaults)?.into(),
                    ))
                }
                "order" => match (fields.remove("agents"), fields.remove("to")) {
                    (Some(Value::Array(ids)), Some(to)) if ids.iter().all(is_id) => {
                        Some(Action::Order(ids, to.into()))
                    }
                    _ => None,
                },
                "remove_agent" => id.map(Action::Remove),
                "finish_link" => id.map(Action::FinishLink),
                "crowd" => match fields.remove("planning_budget") {
                    None => None,
                    Some(Value::Null) => Some(Action::PlanningBudget(None)),
                    Some(work) => Some(Action::PlanningBudget(Some(whole(
                        "planning_budget",
                        &work,
                        0.0..=1e15,
                    )? as u64))),
                },
                _ => Some(Self::read_tick(
                    &value,
                    fields.remove("count").filter(|count| !count.is_null()),
                )?),
            };
            action.filter(|_| fields.is_empty()).ok_or_else(unreadable)
        });
        Some(action.map(Self))
    }

    fn read_tick(given: &Value, count: Option<Value>) -> Result<Action, Error> {
        let seconds = number("tick", given)?;
        let count =
            count.map_or(Ok(1.0), |count| whole("count", &count, 0.0..=MAX_COUNT as f64))?;
        if !(seconds >= 0.0 && seconds * count.max(1.0) <= MAX_SECONDS) {
            return Err(invalid(
                "tick",
                given,
                &format!("0 seconds or more, and at most {MAX_SECONDS} in one step"),
            ));
        }
        Ok(Action::Tick { seconds, count: count as u64 })
    }

    /// For a `tick`: its seconds, and its count.
    pub fn ticks(&self) -> Option<(f64, u64)> {
        if let Action::Tick { seconds, count } = self.0 { Some((seconds, count)) } else { None }
    }

    /// A single tick.
    pub fn tick(seconds: f64) -> Self {
        Self(Action::Tick { seconds, count: 1 })
    }
}
