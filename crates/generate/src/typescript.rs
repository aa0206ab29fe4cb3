//! The generated files of the JavaScript package: the types of options, and the declarations of the C interface.

use cbindgen::ir::{Function, Struct, Type};
use wayfare::{ErrorKind, Quality, QueryOption, Reason, ValueKind};
use wayfare_runtime::Spelling;

use crate::c::{CType, Interface, short_name, variant_name};
use crate::output::Output;
use crate::text::{each, help, joined, quoted, wrap};

pub fn outputs(interface: &Interface) -> Vec<Output> {
    vec![
        Output::file("bindings/js/src/types.ts", types()),
        Output::file("bindings/js/src/native.ts", native(interface)),
    ]
}

fn camel(name: &str) -> String {
    Spelling::Camel.name(name)
}

fn types() -> String {
    let choices = QueryOption::ALL.iter().filter_map(|option| match option.info().value {
        ValueKind::Choice(names) | ValueKind::Choices(names) => Some((option.name(), names)),
        _ => None,
    });
    let others =
        [("error_kind", ErrorKind::NAMES), ("quality", Quality::NAMES), ("reason", Reason::NAMES)];
    let unions = each(choices.chain(others), |(name, names)| {
        format!("export type {} = {};\n", Spelling::Pascal.name(name), quoted(names, " | "))
    });
    let options = each(QueryOption::ALL, |&option| property(option));
    format!(
        "\n{unions}export type Cost = number | \"blocked\";\n\n\
         /** The options of a query on a map whose points are P. */\n\
         export interface Options<P = readonly number[]> {{\n{options}}}\n"
    )
}

fn property(option: QueryOption) -> String {
    let (mut help, choice) = (help(option), Spelling::Pascal.name(option.name()));
    let ty = match option.info().value {
        ValueKind::Choice(_) => choice,
        ValueKind::Choices(_) => format!("{choice} | readonly {choice}[]"),
        ValueKind::Number | ValueKind::Distance | ValueKind::Count => "number".into(),
        ValueKind::Bytes => {
            help += r#" A size such as "64MB" works too."#;
            "number | string".into()
        }
        ValueKind::Flag => "boolean".into(),
        ValueKind::ClassCosts => {
            "Readonly<Record<string, Cost>> | ReadonlyMap<string, Cost>".into()
        }
        ValueKind::PointCosts => "Iterable<readonly [P, Cost]>".into(),
        ValueKind::ArcCosts => "Iterable<readonly [from: P, to: P, cost: Cost]>".into(),
        ValueKind::File => {
            help += " JavaScript writes no file: with true, they are put in the answer.";
            "boolean".into()
        }
    };
    format!("  /**\n{}   */\n  {}?: {ty};\n", wrap("   * ", &help), camel(option.name()))
}

fn native(interface: &Interface) -> String {
    let functions = interface.functions().iter().chain(&interface.wasm_functions);
    let functions = each(functions, |item| function(interface, item));
    let structs = each(interface.structs(), |item| {
        let Layout { offsets, size, .. } = Layout::of_struct(interface, item);
        let fields = each(item.fields.iter().zip(offsets), |(field, at)| {
            format!("{}: {at}, ", camel(&field.name))
        });
        format!("  {}: {{ {fields}sizeOf: {size} }},\n", camel(short_name(&item.export_name)))
    });
    let enums = each(interface.enums().filter(|item| !interface.has_names(item)), |item| {
        let values = joined(item.variants.iter().enumerate(), ", ", |(value, variant)| {
            format!("{}: {value}", variant_name(item, variant))
        });
        format!("  {}: {{ {values} }},\n", short_name(&item.export_name))
    });
    format!(
        "\n/** The functions of wayfare.h. A pointer is a number, and a struct is passed by its address. */\n\
         export interface Native {{\n{functions}}}\n\n\
         /** The offset of each field in the structs of wayfare.h, in bytes. */\n\
         export const layout = {{\n{structs}}} as const;\n\n\
         /** The values of the enums that have no function to give their names. */\n\
         export const enums = {{\n{enums}}} as const;\n"
    )
}

fn function(interface: &Interface, item: &Function) -> String {
    let type_name = |ty| match interface.classify(ty) {
        CType::Void => "void",
        CType::Int64 => "bigint",
        _ => "number",
    };
    let parameters = joined(&item.args, ", ", |argument| {
        format!("{}: {}", camel(argument.name.as_deref().unwrap_or("_")), type_name(&argument.ty))
    });
    format!("  {}({parameters}): {};\n", item.path.name(), type_name(&item.ret))
}

/// How a C type is laid out in 32-bit WebAssembly.
struct Layout {
    size: usize,
    alignment: usize,
    /// Of each field, if it is a struct.
    offsets: Vec<usize>,
}

impl Layout {
    fn of(interface: &Interface, ty: &Type) -> Self {
        let size = match interface.classify(ty) {
            CType::Bool | CType::Byte => 1,
            CType::Int32 | CType::Size | CType::Pointer | CType::Enum(_) => 4,
            CType::Int64 | CType::Double => 8,
            CType::Struct(name) => {
                let item = interface.structs().find(|item| item.export_name == name);
                return Self::of_struct(interface, item.expect("classify found it"));
            }
            CType::Void | CType::Opaque => unreachable!("no field has such a type"),
        };
        Self { size, alignment: size, offsets: Vec::new() }
    }

    fn of_struct(interface: &Interface, item: &Struct) -> Self {
        let (mut end, mut alignment, mut offsets) = (0_usize, 1, Vec::new());
        for field in item.fields.iter().map(|field| Self::of(interface, &field.ty)) {
            let offset = end.next_multiple_of(field.alignment);
            offsets.push(offset);
            end = offset + field.size;
            alignment = alignment.max(field.alignment);
        }
        Self { size: end.next_multiple_of(alignment), alignment, offsets }
    }
}
