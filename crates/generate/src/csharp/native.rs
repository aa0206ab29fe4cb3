//! The functions and structs of `wayfare.h`, declared in C#.

use cbindgen::ir::{Function, PrimitiveType, Struct, Type};

use super::{block, enum_name};
use crate::c::{CType, Interface, member_name, short_name};
use crate::text::{each, joined};

/// These are public, so they are written by hand.
const PUBLIC_STRUCTS: [&str; 6] = [
    "wayfare_agent_event",
    "wayfare_agent_info",
    "wayfare_fleet_agent_info",
    "wayfare_point",
    "wayfare_stats",
    "wayfare_vehicle_pose",
];

pub fn class(interface: &Interface) -> String {
    let functions = interface.functions().iter().map(|item| function(interface, item));
    let structs = interface.structs().filter(|item| !PUBLIC_STRUCTS.contains(&&*item.export_name));
    let members = functions.chain(structs.map(|item| structure(interface, item)));
    block("internal static partial class Native", &joined(members, "\n", |text| text))
}

fn function(interface: &Interface, item: &Function) -> String {
    let parameters = joined(&item.args, ", ", |argument| {
        // The @ lets a parameter have the name of a keyword.
        let name = argument.name.as_deref().unwrap_or("_").replace("object", "@object");
        format!("{} {name}", parameter_type(interface, &argument.ty))
    });
    let (result, name) = (value_type(interface, &item.ret), item.path.name());
    format!(
        "[DllImport(Library, CallingConvention = Cdecl)]\npublic static extern {result} {name}({parameters});\n"
    )
}

fn structure(interface: &Interface, item: &Struct) -> String {
    let fields = each(&item.fields, |field| {
        format!("public {} {};\n", value_type(interface, &field.ty), field.name)
    });
    block(
        &format!("[StructLayout(LayoutKind.Sequential)]\npublic struct {}", item.export_name),
        &fields,
    )
}

/// A blittable type with the same layout. Integers are signed, as is usual in C#.
fn value_type(interface: &Interface, ty: &Type) -> String {
    match interface.classify(ty) {
        CType::Void => "void".into(),
        CType::Bool | CType::Byte => "byte".into(),
        CType::Int32 => "int".into(),
        CType::Int64 => "long".into(),
        CType::Size => "nint".into(),
        CType::Double => "double".into(),
        CType::Pointer => "IntPtr".into(),
        CType::Enum(name) => enum_name(name),
        CType::Struct(name) if PUBLIC_STRUCTS.contains(&name) => member_name(short_name(name)),
        CType::Struct(name) => name.into(),
        CType::Opaque => unreachable!("C only has pointers to an opaque struct"),
    }
}

fn parameter_type(interface: &Interface, ty: &Type) -> String {
    let Type::Ptr { ty: target, is_const, .. } = ty else { return value_type(interface, ty) };
    match (&**target, interface.classify(target)) {
        (Type::Primitive(PrimitiveType::Char), _) => "byte[]?".into(),
        // An output that the caller must free. One that is only lent is const.
        (Type::Ptr { is_const: false, .. }, _) => "out Handle".into(),
        (_, CType::Opaque) => "Handle".into(),
        (_, CType::Void) => "IntPtr".into(),
        _ if *is_const => format!("ref {}", value_type(interface, target)),
        _ => format!("out {}", value_type(interface, target)),
    }
}
