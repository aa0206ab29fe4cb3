//! The enums and the methods of `Options` in `wayfare.hpp`.

use cbindgen::ir::Enum;
use wayfare::{QueryOption, ValueKind};

use crate::c::{Interface, doc_text, help_with_file_note, member_name, short_name, variant_name};
use crate::output::Output;
use crate::text::{each, is_number, joined, wrap};

const HEADER: &str = "bindings/c/include/wayfare.hpp";

pub fn outputs(interface: &Interface) -> Vec<Output> {
    let enums = interface.enums().filter(|item| interface.has_names(item));
    let options = each(QueryOption::ALL, |&option| methods(interface, option));
    vec![
        Output::section(HEADER, "enums", joined(enums, "\n", enum_class)),
        Output::section(HEADER, "options", options),
    ]
}

fn enum_class(item: &Enum) -> String {
    let (c_name, name) = (&item.export_name, member_name(short_name(&item.export_name)));
    let members =
        wrap("    ", &joined(&item.variants, ", ", |variant| variant_name(item, variant)));
    let body = format!("return {c_name}_name(static_cast<int>(value));");
    wrap("// ", &doc_text(&item.documentation))
        + &format!("enum class {name} {{\n{members}}};\n")
        + &format!("inline const char* name({name} value) {{ {body} }}\n")
}

fn methods(interface: &Interface, option: QueryOption) -> String {
    let method = |parameters: &str, call: &str| {
        format!("    WAYFARE_OPTION({option}({parameters}), {call})\n")
    };
    let setter =
        |parameter: &str, value: &str| method(parameter, &format!("set(\"{option}\", {value})"));
    let mut help = help_with_file_note(option);
    let methods = match option.info().value {
        ValueKind::Choice(_) if interface.enum_for(option).is_some() => {
            setter(&format!("{} value", member_name(option.name())), "name(value)")
        }
        ValueKind::Choice(names) | ValueKind::Choices(names) => {
            help += &format!(" Names: {}.", names.join(", "));
            let by_number =
                names.iter().any(|name| is_number(name)).then(|| setter("int value", "value"));
            setter("const char* value", "value") + &by_number.unwrap_or_default()
        }
        ValueKind::Number | ValueKind::Distance => setter("double value", "value"),
        ValueKind::Count | ValueKind::Bytes => setter("std::uint64_t value", "double(value)"),
        ValueKind::Flag => setter("bool on = true", "on"),
        ValueKind::File => setter("const char* file", "file"),
        ValueKind::ClassCosts => {
            help += " INFINITY is blocked.";
            let call = format!("apply(wayfare_options_set_{option}, terrain, value)");
            method("const char* terrain, double value", &call)
        }
        ValueKind::PointCosts => {
            help += " INFINITY is blocked.";
            let call = format!("apply_costs(wayfare_options_set_{option}, cells, costs)");
            method("Span<Point> cells, Span<double> costs", &call)
        }
        ValueKind::ArcCosts => {
            help += " INFINITY is blocked.";
            let call = format!("apply_costs(wayfare_options_set_{option}, from, to, costs)");
            method("Span<Point> from, Span<Point> to, Span<double> costs", &call)
        }
    };
    wrap("    // ", &help) + &methods
}
