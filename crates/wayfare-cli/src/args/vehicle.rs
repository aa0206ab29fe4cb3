//! The flags that describe a vehicle, and how its poses and its footprint are typed.

use clap::Args;
use wayfare::ErrorKind;
use wayfare_runtime::{Error, VehicleSettings};

#[derive(Args)]
#[command(next_help_heading = "Vehicle")]
pub struct VehicleArgs {
    /// The tightest circle that the vehicle follows; with 0 it turns on the spot
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    pub turning_radius: Option<f64>,
    /// LENGTH,WIDTH centred on the pose, or the corners of a polygon at the pose 0,0,0: X,Y,X,Y,... or "[[X, Y], ...]" [default: a point]
    #[arg(long, value_name = "SHAPE", requires = "turning_radius", allow_hyphen_values = true)]
    footprint: Option<String>,
    /// Let it drive in reverse
    #[arg(long, requires = "turning_radius")]
    reverse: bool,
    /// The factor on the cost of driving in reverse [default: 1]
    #[arg(long, value_name = "F", requires = "reverse", allow_hyphen_values = true)]
    reverse_penalty: Option<f64>,
    /// The cost of each change between forward and reverse [default: 0]
    #[arg(long, value_name = "C", requires = "reverse", allow_hyphen_values = true)]
    reversal_penalty: Option<f64>,
    /// How far its last heading may be from the goal's [default: 0]
    #[arg(long, value_name = "A", requires = "turning_radius", allow_hyphen_values = true)]
    within_degrees: Option<f64>,
}

impl VehicleArgs {
    pub fn settings(&self) -> Result<VehicleSettings, Error> {
        let mut settings = VehicleSettings::new(self.turning_radius.unwrap_or_default());
        if let Some(text) = &self.footprint {
            settings.set_footprint(&footprint(text)?)?;
        }
        settings.reverse = self.reverse;
        settings.reverse_penalty = self.reverse_penalty.unwrap_or(settings.reverse_penalty);
        settings.reversal_penalty = self.reversal_penalty.unwrap_or(settings.reversal_penalty);
        settings.within_degrees = self.within_degrees.unwrap_or(settings.within_degrees);
        Ok(settings)
    }
}

/// The poses of `--from` and `--to`.
pub fn poses(from: &str, to: &str) -> Result<[[f64; 3]; 2], Error> {
    let pose = |role: &str, text: &str| {
        numbers(text).and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
            Error::bad_input(format!(
                "the {role} {text:?} is not a pose; give x, y and a heading in degrees, such as 3.5,2,90"
            ))
        })
    };
    Ok([pose("start", from)?, pose("goal", to)?])
}

/// Where semicolons or brackets mark the corners, each must have two numbers.
fn footprint(text: &str) -> Result<Vec<f64>, Error> {
    let groups = text.split([';', ']']).map(numbers).collect::<Option<Vec<_>>>();
    let groups = Vec::from_iter(groups.into_iter().flatten().filter(|group| !group.is_empty()));
    match &groups[..] {
        [_] if text.matches('[').count() < 2 => Ok(groups.concat()),
        [_, _, _, ..] if groups.iter().all(|corner| corner.len() == 2) => Ok(groups.concat()),
        _ => Err(Error::new(
            ErrorKind::InvalidOption,
            format!(
                "footprint cannot be {text:?}; give a length and a width, such as 4,2, or three or more corners, such as \"3,0; -1,1; -1,-1\""
            ),
        )),
    }
}

/// Finite numbers, with commas, spaces or brackets around them.
fn numbers(text: &str) -> Option<Vec<f64>> {
    let words = text.split(|letter: char| letter.is_whitespace() || ",[]".contains(letter));
    let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
    words.filter(|word| !word.is_empty()).map(number).collect()
}
