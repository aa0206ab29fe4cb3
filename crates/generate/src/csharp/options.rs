//! The properties of `Options` in C#, and the enums of their choices.

use wayfare::{QueryOption, ValueKind};
use wayfare_runtime::Spelling;

use super::{block, summary};
use crate::c::{Interface, help_with_file_note, member_name};
use crate::text::{each, joined};

/// The choices that are released, in the order of their values in C#: the name, the member and its summary.
/// A choice that is not listed gets the next value.
fn released(option: QueryOption) -> &'static [(&'static str, &'static str, &'static str)] {
    match option {
        QueryOption::Moves => &[
            ("4", "Four", "Straight moves only."),
            ("8", "Eight", "Straight and diagonal moves."),
            ("6", "Six", "To voxels that share a face."),
            ("18", "Eighteen", "To voxels that share a face or an edge."),
            ("26", "TwentySix", "To voxels that share a face, an edge or a corner."),
            ("any", "Any", "Straight legs at any angle."),
            ("hex-odd-r", "HexOddR", "Hexes, with odd rows shifted right."),
            ("hex-even-r", "HexEvenR", "Hexes, with even rows shifted right."),
            ("hex-odd-q", "HexOddQ", "Hexes, with odd columns shifted down."),
            ("hex-even-q", "HexEvenQ", "Hexes, with even columns shifted down."),
        ],
        QueryOption::Corners => &[
            ("never", "Never", "Both side cells must be free."),
            ("one-side", "OneSide", "One free side cell is enough."),
            ("always", "Always", "Even between two walls."),
        ],
        QueryOption::Heuristic => &[
            ("auto", "Auto", "Derived from the map. It never overestimates."),
            ("zero", "Zero", "No estimate."),
            ("manhattan", "Manhattan", "The sum of the distances along each axis."),
            ("octile", "Octile", "The distance by straight and diagonal moves."),
            ("chebyshev", "Chebyshev", "The largest distance along one axis."),
            ("euclidean", "Euclidean", "The straight-line distance."),
            ("given", "Given", "The h of a graph's nodes."),
            ("landmarks", "Landmarks", "From the landmarks of a prepared map."),
        ],
        QueryOption::Points => &[
            ("cells", "Cells", "Every point."),
            ("corners", "Corners", "The ends and the turning points."),
            ("none", "None", "No points: only the cost is wanted."),
        ],
        _ => &[],
    }
}

/// A member of an option's enum.
struct Choice {
    /// The engine's name for it, as a C# expression.
    name: String,
    member: String,
    summary: String,
}

/// The first choice has the value 0, so it is the default.
fn choices(option: QueryOption, names: &[&str]) -> Vec<Choice> {
    let choice = |name, member: &str, summary: &str| Choice {
        name,
        member: member.into(),
        summary: summary.into(),
    };
    let (released, default) = (released(option), option.info().default);
    let unset =
        (names[0] != default).then(|| choice("null".into(), "Default", &format!("{default}.")));
    let old =
        released.iter().map(|(name, member, summary)| choice(format!("{name:?}"), member, summary));
    let new = names.iter().filter(|&name| released.iter().all(|(known, ..)| known != name));
    let new = new.map(|name| {
        choice(format!("{name:?}"), &member_name(name), &format!("The choice {name:?}."))
    });
    unset.into_iter().chain(old).chain(new).collect()
}

/// The enums of the options whose choices have no enum in C.
pub fn enums(interface: &Interface) -> impl Iterator<Item = String> {
    let options = QueryOption::ALL.iter().filter(|&&option| interface.enum_for(option).is_none());
    options.filter_map(|&option| {
        let (names, is_flags) = match option.info().value {
            ValueKind::Choice(names) => (names, false),
            ValueKind::Choices(names) => (names, true),
            _ => return None,
        };
        let members = each(choices(option, names).iter().enumerate(), |(at, choice)| {
            let value = if is_flags { (1 << at) / 2 } else { at };
            summary(&choice.summary) + &format!("{} = {value},\n", choice.member)
        });
        let attribute = if is_flags { "[Flags]\n" } else { "" };
        let heading = format!("{attribute}public enum {}", member_name(option.name()));
        Some(summary(option.info().help) + &block(&heading, &members))
    })
}

pub fn class() -> String {
    block(
        "public sealed partial class Options",
        &joined(QueryOption::ALL, "\n", |&option| member(option)),
    )
}

fn member(option: QueryOption) -> String {
    let (name, help) = (Spelling::Pascal.name(option.name()), help_with_file_note(option));
    let property = |ty: &str, value: &str| {
        let field = Spelling::Camel.name(option.name());
        let accessors =
            format!("get => {field};\nset {{ Set(\"{option}\", {value}); {field} = value; }}\n");
        summary(&help)
            + &block(&format!("public {ty} {name}"), &accessors)
            + &format!("private {ty} {field};\n")
    };
    let method = |parameters: &str, body: &str| {
        let heading = format!("public Options {name}({parameters})");
        summary(&format!("{help} Infinity is blocked."))
            + &block(&heading, &format!("{body}.Check();\nreturn this;\n"))
    };
    let in_order = |names| joined(choices(option, names), ", ", |choice| choice.name);
    match option.info().value {
        ValueKind::Choice(names) => {
            let arms = each(choices(option, names), |choice| {
                format!("{name}.{} => {},\n", choice.member, choice.name)
            });
            let heading = format!("private static string? NameOf({name} value) => value switch");
            let name_of = block(&heading, &(arms + "_ => throw Undefined(value),\n"));
            property(&name, "NameOf(value)") + name_of.trim_end() + ";\n"
        }
        ValueKind::Choices(names) => {
            property(&name, &format!("NamesOf((int)value, {})", in_order(names)))
        }
        ValueKind::Number | ValueKind::Distance => property("double?", "value"),
        // It was released as an int.
        ValueKind::Count if option == QueryOption::Size => property("int?", "value"),
        ValueKind::Count | ValueKind::Bytes => property("long?", "value"),
        ValueKind::Flag => property("bool", "value ? 1 : 0"),
        ValueKind::File => property("string?", "value"),
        ValueKind::ClassCosts => method(
            "string terrain, double cost",
            &format!("Native.wayfare_options_set_{option}(handle, Interop.Utf8(terrain), cost)"),
        ),
        ValueKind::ArcCosts => method(
            "ReadOnlySpan<Point> from, ReadOnlySpan<Point> to, ReadOnlySpan<double> costs",
            &format!(
                "Native.wayfare_options_set_{option}(handle, ref from.First(), ref to.First(), ref costs.First(), SameLength(from, to, costs))"
            ),
        ),
        ValueKind::PointCosts => method(
            "ReadOnlySpan<Point> cells, ReadOnlySpan<double> costs",
            &format!(
                "Native.wayfare_options_set_{option}(handle, ref cells.First(), ref costs.First(), SameLength(cells, costs))"
            ),
        ),
    }
}
