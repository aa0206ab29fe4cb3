//! The flags of the query options, made from the engine's table.

use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use wayfare::{OptionGroup, OptionValue, QueryOption, ValueKind};
use wayfare_runtime::{Error, Options, Spelling, TraceFormat};

use crate::output::Progress;

/// The options that a command takes.
pub trait Takes {
    fn takes(option: QueryOption) -> bool;
}

macro_rules! takes {
    ($($(#[$doc:meta])* $name:ident: $($group:ident)|+ $(, $option:ident)*;)+) => {$(
        $(#[$doc])*
        pub struct $name;

        impl Takes for $name {
            fn takes(option: QueryOption) -> bool {
                matches!(option.info().group, $(OptionGroup::$group)|+) $(|| option == QueryOption::$option)*
            }
        }
    )+};
}

takes! {
    ForInfo: Moves;
    ForPrepare: Moves | Prepare;
    ForCosts: Moves | Unit, Snap;
    ForRange: Moves | Unit, MaxCost, Snap;
    ForFlow: Moves | Unit, MaxCost, MaxMemory, Snap;
    ForPaths: Moves | Unit | Goal | Search | Budget;
}

pub struct ForFleet;

impl Takes for ForFleet {
    fn takes(option: QueryOption) -> bool {
        use QueryOption::{Corners, Cost, MaxMemory, Moves};
        matches!(option, Moves | Corners | Cost | MaxMemory)
    }
}

pub struct ForDrive;

impl Takes for ForDrive {
    fn takes(option: QueryOption) -> bool {
        use QueryOption::{Cost, MaxExpansions, MaxMemory, Within};
        matches!(option, Cost | Within | MaxExpansions | MaxMemory)
    }
}

pub struct ForKPaths;

impl Takes for ForKPaths {
    fn takes(option: QueryOption) -> bool {
        use QueryOption::{ArcOverlay, MaxCost, MaxExpansions, MaxMemory, Snap};
        matches!(option, ArcOverlay | MaxCost | MaxExpansions | MaxMemory | Snap)
    }
}

/// The flags that were given, as text. `Options` reads and checks them, as it does for a step.
pub struct OptionFlags<T>(Vec<(QueryOption, String)>, PhantomData<T>);

impl<T: Takes> OptionFlags<T> {
    /// The command's options, except the overlay, which is too long for a flag.
    fn all() -> impl Iterator<Item = QueryOption> {
        let has_flag = |option: &QueryOption| option.info().value != ValueKind::PointCosts;
        QueryOption::ALL.iter().copied().filter(has_flag).filter(|&option| T::takes(option))
    }

    pub fn options(&self) -> Result<Options, Error> {
        self.options_but(None)
    }

    fn options_but(&self, left_out: Option<QueryOption>) -> Result<Options, Error> {
        let mut options = Options::default().with_progress(Progress::on_build_progress);
        for (option, text) in self.0.iter().filter(|given| Some(given.0) != left_out) {
            let set = options.set(*option, Some(OptionValue::Text(text)));
            set.map_err(|error| Spelling::Flag.error(error))?;
        }
        Ok(options)
    }
}

fn flag(option: QueryOption) -> Arg {
    let info = option.info();
    let heading = match info.group {
        OptionGroup::Moves => "Moves on a grid",
        OptionGroup::Unit => "Unit",
        OptionGroup::Goal => "Goal",
        OptionGroup::Search => "Search",
        OptionGroup::Budget => "Budgets",
        OptionGroup::Prepare => "Indexes",
    };
    let long: &'static str = info.name.replace('_', "-").leak();
    let arg = Arg::new(info.name).long(long).help_heading(heading);
    let (value_name, form) = match info.value {
        ValueKind::Flag => return arg.action(ArgAction::SetTrue).help(info.help),
        ValueKind::Choice(names) => ("NAME", format!(" One of {}.", names.join(", "))),
        ValueKind::Choices(names) => {
            ("NAMES", format!(" Any of {}, with commas.", names.join(", ")))
        }
        ValueKind::Number => ("NUMBER", String::new()),
        ValueKind::Distance => ("DISTANCE", String::new()),
        ValueKind::Count => ("N", String::new()),
        ValueKind::Bytes => ("BYTES", " Such as 65536 or 64MB.".to_owned()),
        ValueKind::ClassCosts | ValueKind::PointCosts => (
            "CLASS=COST",
            " Such as w=5 or f=blocked, or a layer, value or colour of the map; repeat it."
                .to_owned(),
        ),
        ValueKind::ArcCosts => {
            ("FROM:TO=COST", " Such as A:B=5 or A:B=blocked; repeat it.".to_owned())
        }
        ValueKind::File => ("FILE", String::new()),
    };
    let default = if info.default == "none" {
        String::new()
    } else {
        format!(" [default: {}]", info.default)
    };
    let is_number = matches!(
        info.value,
        ValueKind::Number | ValueKind::Distance | ValueKind::Count | ValueKind::Bytes
    );
    arg.value_name(value_name)
        .help(format!("{}{form}{default}", info.help))
        .allow_hyphen_values(is_number)
        .action(if matches!(info.value, ValueKind::ClassCosts | ValueKind::ArcCosts) {
            ArgAction::Append
        } else {
            ArgAction::Set
        })
}

impl<T: Takes> Args for OptionFlags<T> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::all().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Takes> FromArgMatches for OptionFlags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let text = |option: QueryOption| match option.info().value == ValueKind::Flag {
            true => matches.get_flag(option.name()).then(|| "true".to_owned()),
            false => Some(
                Vec::from_iter(matches.get_many::<String>(option.name())?.map(String::as_str))
                    .join(","),
            ),
        };
        Ok(Self(
            Self::all().filter_map(|option| Some((option, text(option)?))).collect(),
            PhantomData,
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// Every option of a path query.
#[derive(Args)]
pub struct QueryArgs {
    #[command(flatten)]
    flags: OptionFlags<ForPaths>,
    /// jsonl, table (a row for each pop) or posthoc (for that visualiser); without --trace, path and explain print it [default: jsonl]
    #[arg(long, value_name = "FORMAT", help_heading = "Search")]
    trace_format: Option<String>,
}

impl QueryArgs {
    pub fn options(&self) -> Result<Options, Error> {
        self.flags.options()
    }

    /// For a command whose `--algorithm` may name several: that text, and the other options.
    pub fn algorithms_and_options(&self) -> Result<(Option<&str>, Options), Error> {
        let algorithms = self.flags.0.iter().find(|given| given.0 == QueryOption::Algorithm);
        Ok((
            algorithms.map(|given| &*given.1),
            self.flags.options_but(Some(QueryOption::Algorithm))?,
        ))
    }

    /// The first option that was given, but that another command does not take.
    pub fn not_taken_by<T: Takes>(&self) -> Option<QueryOption> {
        self.flags.0.iter().map(|given| given.0).find(|&option| !T::takes(option))
    }

    pub fn trace_format(&self) -> Result<Option<TraceFormat>, Error> {
        self.trace_format.as_deref().map(str::parse).transpose()
    }
}
