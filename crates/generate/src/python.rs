//! The Python package's options, with their help, and the kinds of its errors.

use wayfare::{ErrorKind, QueryOption, ValueKind};

use crate::output::Output;
use crate::text::{each, help, is_number, quoted, wrap};

pub fn outputs() -> Vec<Output> {
    let kinds = each(ErrorKind::NAMES, |name| format!("    {name:?},\n"));
    vec![
        Output::file("bindings/python/wayfare/_options.py", options()),
        Output::section(
            "bindings/python/wayfare/_error.py",
            "kinds",
            format!("ErrorKind = Literal[\n{kinds}]\n"),
        ),
    ]
}

/// `help()` shows the class's docstring, and an editor shows the docstring under each field.
fn options() -> String {
    let described = each(QueryOption::ALL, |&option| {
        wrap("    ", &format!("{option}: {}", values(option))) + &wrap("        ", &help(option))
    });
    let fields = each(QueryOption::ALL, |&option| {
        let docstring = wrap("    ", &format!(r#""""{}""""#, help(option)));
        format!("    {option}: {} | None\n{docstring}", annotation(option))
    });
    format!(
        r#"# fmt: off
"""The names, types and help of a query's options. The engine checks their values."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

from ._types import Flag, Integer, Number


class Options(TypedDict, total=False):
    """The options of a query, as keyword arguments. None gives an option its default.

{described}    """

{fields}"#
    )
}

/// A choice lists its names so that an editor can offer them. It also accepts any `str`, such as one
/// that was read from a settings file.
fn annotation(option: QueryOption) -> String {
    match option.info().value {
        ValueKind::Choice(names) => {
            let integer = if names.iter().any(|name| is_number(name)) { " | Integer" } else { "" };
            format!("Literal[{}]{integer} | str", quoted(names, ", "))
        }
        ValueKind::Choices(names) => {
            format!("Literal[{}] | str | Sequence[str]", quoted(names, ", "))
        }
        ValueKind::Number | ValueKind::Distance | ValueKind::Count => "Number".into(),
        ValueKind::Bytes => "Number | str".into(),
        ValueKind::Flag => "Flag".into(),
        ValueKind::ClassCosts | ValueKind::PointCosts | ValueKind::ArcCosts => {
            "Mapping[Any, Any]".into()
        }
        ValueKind::File => "Flag | str | PathLike[str]".into(),
    }
}

/// The values that an option takes, in words.
fn values(option: QueryOption) -> String {
    match option.info().value {
        ValueKind::Choice(names) => format!("one of {}", quoted(names, ", ")),
        ValueKind::Choices(names) => format!("one of {}, or a list of them", quoted(names, ", ")),
        ValueKind::Number => "a number".into(),
        ValueKind::Distance => "a number, in the map's units".into(),
        ValueKind::Count => "a whole number".into(),
        ValueKind::Bytes => r#"a number of bytes, or a size such as "64MB""#.into(),
        ValueKind::Flag => "True or False".into(),
        ValueKind::ClassCosts => r#"a dict from a terrain class to a number or "blocked""#.into(),
        ValueKind::PointCosts => r#"a dict from a point to a number or "blocked""#.into(),
        ValueKind::ArcCosts => r#"a dict from a pair of nodes to a number or "blocked""#.into(),
        ValueKind::File => "a file's path, or True to keep the contents in the answer".into(),
    }
}
