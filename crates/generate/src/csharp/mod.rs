//! The generated files of the C# package.

mod native;
mod options;

use cbindgen::ir::Enum;

use crate::c::{Interface, doc_text, member_name, short_name, variant_name};
use crate::output::Output;
use crate::text::{each, joined};

pub fn outputs(interface: &Interface) -> Vec<Output> {
    let usings = "using System;\nusing System.Runtime.InteropServices;\n";
    let file = |path, body: String| {
        Output::file(path, block(&format!("#nullable enable\n{usings}\nnamespace Wayfare"), &body))
    };
    let enums = interface.enums().map(c_enum).chain(options::enums(interface));
    vec![
        file("bindings/csharp/Runtime/Enums.cs", joined(enums, "\n", |text| text)),
        file("bindings/csharp/Runtime/Native.Functions.cs", native::class(interface)),
        file("bindings/csharp/Runtime/Options.Properties.cs", options::class()),
    ]
}

/// What C# calls a C enum.
fn enum_name(c_name: &str) -> String {
    match short_name(c_name) {
        "code" => "ErrorKind".into(),
        "kind" => "MapKind".into(),
        other => member_name(other),
    }
}

fn c_enum(item: &Enum) -> String {
    let members = each(&item.variants, |variant| {
        let name = variant_name(item, variant);
        let name = if name == "Ok" { "None" } else { &name };
        summary(&doc_text(&variant.documentation)) + name + ",\n"
    });
    let name = enum_name(&item.export_name);
    let access = if name == "Spelling" { "internal" } else { "public" };
    summary(&doc_text(&item.documentation)) + &block(&format!("{access} enum {name}"), &members)
}

fn summary(text: &str) -> String {
    format!("/// <summary>{}</summary>\n", text.replace('&', "&amp;").replace('<', "&lt;"))
}

fn block(heading: &str, body: &str) -> String {
    format!("{heading}\n{{\n{}}}\n", indent(body))
}

fn indent(text: &str) -> String {
    each(text.lines(), |line| if line.is_empty() { "\n".into() } else { format!("    {line}\n") })
}
