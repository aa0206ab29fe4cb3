//! Reads the C interface from the source of `wayfare-c`, and writes `wayfare.h`.

use cbindgen::ir::{
    Documentation, Enum, EnumVariant, Function, IntKind, ItemContainer, PrimitiveType, Struct, Type,
};
use cbindgen::{Bindings, Builder, Config};
use wayfare::{QueryOption, ValueKind};
use wayfare_runtime::Spelling;

use crate::output::{Output, in_repository};
use crate::text::{each, help, wrap};

/// The functions and types that `wayfare-c` exports.
pub struct Interface {
    header: Bindings,
    /// The functions that only the WebAssembly build has.
    pub wasm_functions: Vec<Function>,
}

/// A C type, reduced to what decides how another language passes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CType<'a> {
    Void,
    Bool,
    Byte,
    Int32,
    Int64,
    Size,
    Double,
    Pointer,
    Enum(&'a str),
    Struct(&'a str),
    /// A struct whose fields C cannot see.
    Opaque,
}

impl Interface {
    pub fn read() -> Self {
        let mut config = Config::from_file(in_repository("crates/wayfare-c/cbindgen.toml"))
            .expect("cbindgen.toml should be valid");
        config.header.get_or_insert_default().push_str(list_options().trim_end());
        let source = in_repository("crates/wayfare-c/src/lib.rs");
        let builder = Builder::new().with_config(config).with_src(source);
        let mut header = builder.generate().expect("wayfare-c should parse");
        header.functions.retain(|function| !function.extern_decl);
        let wasm_functions = header.functions.extract_if(.., |each| each.cfg.is_some()).collect();
        Self { header, wasm_functions }
    }

    pub fn functions(&self) -> &[Function] {
        &self.header.functions
    }

    pub fn enums(&self) -> impl Iterator<Item = &Enum> {
        let items = self.header.items.iter();
        items.filter_map(|item| if let ItemContainer::Enum(it) = item { Some(it) } else { None })
    }

    pub fn structs(&self) -> impl Iterator<Item = &Struct> {
        let items = self.header.items.iter();
        items.filter_map(|item| if let ItemContainer::Struct(it) = item { Some(it) } else { None })
    }

    /// Whether C has a function that gives the names of an enum's values.
    pub fn has_names(&self, item: &Enum) -> bool {
        let name = format!("{}_name", item.export_name);
        self.functions().iter().any(|function| function.path.name() == name)
    }

    /// The C enum that lists an option's choices, if there is one.
    pub fn enum_for(&self, option: QueryOption) -> Option<&Enum> {
        self.enums().find(|item| short_name(&item.export_name) == option.name())
    }

    pub fn classify<'a>(&self, ty: &'a Type) -> CType<'a> {
        match ty {
            Type::Ptr { .. } | Type::FuncPtr { .. } => CType::Pointer,
            Type::Primitive(PrimitiveType::Void) => CType::Void,
            Type::Primitive(PrimitiveType::Bool) => CType::Bool,
            Type::Primitive(PrimitiveType::Char) => CType::Byte,
            Type::Primitive(PrimitiveType::Double) => CType::Double,
            Type::Primitive(PrimitiveType::Integer { kind, .. }) => match kind {
                IntKind::B8 => CType::Byte,
                IntKind::B32 | IntKind::Int => CType::Int32,
                IntKind::B64 => CType::Int64,
                IntKind::Size | IntKind::SizeT => CType::Size,
                other => panic!("the bindings cannot pass {other:?}; add it to CType"),
            },
            Type::Path(path) => {
                let name = path.export_name();
                match self.header.items.iter().find(|item| item.deref().export_name() == name) {
                    Some(ItemContainer::Enum(_)) => CType::Enum(name),
                    Some(ItemContainer::Struct(_)) => CType::Struct(name),
                    Some(ItemContainer::OpaqueItem(_)) => CType::Opaque,
                    Some(ItemContainer::Typedef(alias))
                        if matches!(alias.aliased, Type::FuncPtr { .. }) =>
                    {
                        CType::Pointer
                    }
                    _ => panic!("the bindings cannot pass {name}; add it to CType"),
                }
            }
            other => panic!("the bindings cannot pass {other:?}; add it to CType"),
        }
    }
}

/// `wayfare_status` without its prefix.
pub fn short_name(name: &str) -> &str {
    name.trim_start_matches("wayfare_")
}

/// What C++ and C# call a type or a choice.
pub fn member_name(name: &str) -> String {
    let pascal = Spelling::Pascal.name(name);
    let irregular = [("Astar", "AStar"), ("DstarLite", "DStarLite"), ("Navmesh", "NavMesh")];
    irregular.iter().find(|(plain, _)| *plain == pascal).map_or(pascal, |(_, name)| (*name).into())
}

/// The member's name for a value of a C enum: `NoPath` for `WAYFARE_STATUS_NO_PATH`.
pub fn variant_name(item: &Enum, variant: &EnumVariant) -> String {
    let name = variant.export_name.to_lowercase();
    member_name(name.trim_start_matches(&format!("{}_", item.export_name)))
}

/// A doc comment as one line.
pub fn doc_text(documentation: &Documentation) -> String {
    documentation.doc_comment.concat().trim().to_owned()
}

/// An option's help for C, C++ and C#, which pass a file's name as text.
pub fn help_with_file_note(option: QueryOption) -> String {
    let is_file = option.info().value == ValueKind::File;
    help(option) + if is_file { r#" With "-", they are put in the answer."# } else { "" }
}

fn list_options() -> String {
    each(QueryOption::ALL, |&option| {
        let takes = match option.info().value {
            ValueKind::Choice(names) => names.join(" | "),
            ValueKind::Choices(names) => {
                format!("a comma-separated list of {}", names.join(", "))
            }
            ValueKind::Number | ValueKind::Distance => "a number".into(),
            ValueKind::Count => "a whole number".into(),
            ValueKind::Bytes => "a number of bytes, or a size such as 64MB".into(),
            ValueKind::Flag => "1 or 0".into(),
            ValueKind::ClassCosts | ValueKind::PointCosts | ValueKind::ArcCosts => {
                format!("see wayfare_options_set_{option}()")
            }
            ValueKind::File => "a file name".into(),
        };
        wrap("//   ", &format!("{option}: {takes}"))
            + &wrap("//       ", &help_with_file_note(option))
    })
}

pub fn outputs(interface: &Interface) -> Vec<Output> {
    let mut header = Vec::new();
    interface.header.write(&mut header);
    vec![Output::file("bindings/c/include/wayfare.h", String::from_utf8_lossy(&header).into())]
}
