//! Adds and removes links, and lists those that a path takes.

use std::ffi::c_char;
use std::ptr::null;

use wayfare::LinkTaken;
use wayfare_runtime::handles::LinkData;

use crate::arguments::{text, wayfare_point};
use crate::error::{guard, wayfare_code};
use crate::map::{editable, wayfare_map};

/// A leg of a path that takes a link.
#[repr(C)]
pub struct wayfare_link_taken {
    /// The link leads from the point of the path at this index to the next.
    pub index: usize,
    /// NULL if the link has no id.
    pub id: *const c_char,
}

/// The links of an answer as C sees them. The next answer reuses the memory.
#[derive(Default)]
pub struct LinkList {
    links: Vec<wayfare_link_taken>,
    /// Each id, with a zero after it.
    ids: Vec<u8>,
}

impl LinkList {
    pub fn fill(&mut self, links: &[LinkTaken]) -> &[wayfare_link_taken] {
        self.ids.clear();
        let ids = links.iter().filter_map(|link| link.id.as_deref());
        self.ids.extend(ids.flat_map(|id| id.bytes().chain([0])));
        let mut rest = &self.ids[..];
        self.links.clear();
        self.links.extend(links.iter().map(|link| {
            let id = link.id.as_ref().and_then(|id| rest.split_off(..=id.len()));
            wayfare_link_taken { index: link.index, id: id.map_or(null(), |id| id.as_ptr().cast()) }
        }));
        &self.links
    }
}

/// Sets a one-way link, such as a teleporter, or an arc of a graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_link(
    map: *mut wayfare_map,
    from: wayfare_point,
    to: wayfare_point,
    cost: f64,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    unsafe { wayfare_map_add_link(map, from, to, cost, null(), null(), false) }
}

/// Adds a link, or replaces the one that has its id. The id and the class are optional, and a graph takes
/// neither. The class is one letter, such as "l". A query's cost for it multiplies the link's, or blocks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_add_link(
    map: *mut wayfare_map,
    from: wayfare_point,
    to: wayfare_point,
    cost: f64,
    id: *const c_char,
    link_class: *const c_char,
    both_ways: bool,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    let optional = |first: *const c_char, name| unsafe {
        (!first.is_null()).then(|| text(first, name)).transpose()
    };
    guard(|| {
        let (id, class) = (optional(id, "id")?, optional(link_class, "link_class")?);
        let data = LinkData { id, class, both_ways };
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map)?.add_link([from.xyz(), to.xyz()], cost, data) }
    })
}

/// Removes the link that has this id, if it exists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_remove_link(
    map: *mut wayfare_map,
    id: *const c_char,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map)?.remove_link(text(id, "id")?) }
    })
}

/// Removes the links or the arc from one point to another, if there are any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_unlink(
    map: *mut wayfare_map,
    from: wayfare_point,
    to: wayfare_point,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map)?.unlink([from.xyz(), to.xyz()]) }
    })
}
