//! The warnings for a name of terrain that its map lacks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::Map;
use super::legend::{Class, named};

/// Which classes have been checked on a map and its clones, and the warnings that are waiting.
#[derive(Debug)]
pub struct AbsentClasses {
    /// By ASCII code. Each class is looked for once, since that may read the whole map.
    is_checked: [AtomicBool; 128],
    /// By index in the legend.
    is_reported: OnceLock<Box<[AtomicBool]>>,
    /// Whether `warnings` has any, so that asking after each query takes no lock.
    has_warnings: AtomicBool,
    warnings: Mutex<Vec<String>>,
}

impl Default for AbsentClasses {
    fn default() -> Self {
        let (is_reported, has_warnings, warnings) = Default::default();
        let is_checked = [const { AtomicBool::new(false) }; 128];
        Self { is_checked, is_reported, has_warnings, warnings }
    }
}

impl AbsentClasses {
    /// Whether a name is in the legend but on no cell. It is true only once for each class.
    fn is_newly_empty(&self, classes: &[Class], name: &str) -> bool {
        let is_empty = |class: &Class| class.cells == 0 && class.has_name(name);
        let Some(empty) = classes.iter().position(is_empty) else { return false };
        let flags = self.is_reported.get_or_init(|| classes.iter().map(|_| false.into()).collect());
        // The name of a layer or a group may also match classes that have cells.
        let are_all_empty = || {
            named(classes, name, |class| &class.names[..]).iter().all(|&at| classes[at].cells == 0)
        };
        flags.get(empty).is_some_and(|flag| {
            !flag.load(Ordering::Relaxed) && are_all_empty() && is_first_to_set(flag)
        })
    }

    fn warn(&self, name: &str, reason: &str) {
        let warning = format!("the cost of {name:?} has no effect, since {reason}");
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
        self.has_warnings.store(true, Ordering::Release);
    }
}

/// Sets a flag, and says whether it was clear. A flag that is already set is only read.
#[inline]
fn is_first_to_set(flag: &AtomicBool) -> bool {
    !flag.load(Ordering::Relaxed) && !flag.swap(true, Ordering::Relaxed)
}

impl Map {
    /// Queues a warning for [`take_warnings`](Self::take_warnings) if the map has no terrain of
    /// this class. Each class is reported once.
    #[inline]
    pub fn warn_if_absent(&self, name: &str) {
        let Some(absent) = self.absent() else { return };
        if absent.is_newly_empty(self.named_classes(), name) {
            absent.warn(name, "no cell of the map has this terrain; leave it out");
        }
        // A longer name is an error unless the legend has it. `#` and `.` are valid on any map.
        if let &[class] = name.as_bytes()
            && class.is_ascii_alphanumeric()
            && is_first_to_set(&absent.is_checked[usize::from(class)])
            && !self.knows(name)
        {
            let other_cases = [name.to_ascii_lowercase(), name.to_ascii_uppercase()];
            let fix = match other_cases.iter().find(|other| self.knows(other)) {
                Some(other) => format!("did you mean {other:?}?"),
                None => "check the name, or leave it out".to_owned(),
            };
            absent.warn(name, &format!("the map has no such terrain; {fix}"));
        }
    }

    /// The warnings that queries on this map or its clones have raised since the last call. Those
    /// of the reader are in [`warnings`](Self::warnings).
    #[inline]
    pub fn take_warnings(&self) -> Vec<String> {
        match self.absent() {
            Some(absent) if absent.has_warnings.load(Ordering::Acquire) => {
                let mut warnings = absent.warnings.lock().unwrap_or_else(PoisonError::into_inner);
                absent.has_warnings.store(false, Ordering::Release);
                std::mem::take(&mut warnings)
            }
            _ => Vec::new(),
        }
    }

    fn absent(&self) -> Option<&AbsentClasses> {
        match self {
            Self::Grid(map) => Some(&map.absent),
            Self::Voxels(map) => Some(&map.absent),
            Self::Mesh(map) => Some(&map.absent),
            Self::Graph(_) => None,
        }
    }

    fn named_classes(&self) -> &[Class] {
        if let Self::Grid(map) = self { &map.legend.classes } else { &[] }
    }

    /// Whether a name is in the legend, or is the character of some terrain on the map.
    pub(crate) fn knows(&self, name: &str) -> bool {
        let has_class = |class| match self {
            Self::Grid(map) => map.grid.has_class(class),
            Self::Voxels(map) => map.voxels.has_class(class),
            Self::Mesh(map) => map.mesh.has_class(class),
            Self::Graph(_) => false,
        };
        self.named_classes().iter().any(|class| class.has_name(name))
            || name.parse().is_ok_and(has_class)
    }
}
