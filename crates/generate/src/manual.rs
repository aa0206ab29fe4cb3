//! The manual's tables of options.

use wayfare::{MapKind, QueryOption, Support, ValueKind};

use crate::output::Output;
use crate::text::{each, joined};

const PAGE: &str = "docs/reference/options.md";

pub fn outputs() -> Vec<Output> {
    let options = each(QueryOption::ALL, |option| {
        let info = option.info();
        format!("| `{option}` | {} | {} | {} |\n", info.help, values(info.value), info.default)
    });
    let maps = each(QueryOption::ALL, |option| {
        let cells = joined(MapKind::ALL, " | ", |map| support(option.info().support(map)));
        format!("| `{option}` | {cells} |\n")
    });
    let kinds = joined(MapKind::ALL, " | ", |map| format!("`{map:?}`"));
    let rule = "---|".repeat(MapKind::ALL.len());
    let heading = "| Option | What it does | Values | Default |\n|---|---|---|---|";
    vec![
        Output::section(PAGE, "options", format!("\n{heading}\n{options}\n")),
        Output::section(PAGE, "maps", format!("\n| Option | {kinds} |\n|---|{rule}\n{maps}\n")),
    ]
}

fn code(names: &[&str]) -> String {
    joined(names, ", ", |name| format!("`{name}`"))
}

fn values(kind: ValueKind) -> String {
    match kind {
        ValueKind::Choice(names) => code(names),
        ValueKind::Choices(names) => format!("One or more of {}", code(names)),
        ValueKind::Number => "A number".into(),
        ValueKind::Distance => "A number, in the map's units".into(),
        ValueKind::Count => "A whole number".into(),
        ValueKind::Bytes => "Bytes, or a size such as `64MB`".into(),
        ValueKind::Flag => "On or off".into(),
        ValueKind::ClassCosts => "A cost for each class".into(),
        ValueKind::PointCosts => "A cost for each cell".into(),
        ValueKind::ArcCosts => "A cost for each arc".into(),
        ValueKind::File => "A file name".into(),
    }
}

fn support(support: Support) -> String {
    match support {
        Support::Honoured => "yes".into(),
        Support::Ignored => "no effect".into(),
        Support::IgnoredIf(names) => format!("{}: no effect; others are refused", code(names)),
        Support::Refused { .. } => "refused".into(),
    }
}
