//! The numbers in a model's buffers. They are decoded one element at a time, since many primitives
//! may each use a few of one long accessor's.

use std::collections::HashMap;

use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::buffer::View;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Root};

use super::buffers::{Buffers, Bytes};
use super::{damaged, item};
use crate::error::Error;

/// The elements of an accessor, of `N` numbers each.
pub struct Elements<const N: usize> {
    count: usize,
    /// Without it they are all 0.
    dense: Option<Run<N>>,
    sparse: HashMap<usize, [f64; N]>,
    /// The whole number that stands for 1, if they are quantized.
    one: Option<f64>,
}

impl<const N: usize> Elements<N> {
    pub fn new(root: &Root, buffers: &mut Buffers, index: Index<Accessor>) -> Result<Self, Error> {
        let accessor = item(&root.accessors, index, "accessor")?;
        let unfit = || damaged(format_args!("accessor {index} does not fit its use"));
        let component = match (accessor.component_type, accessor.type_) {
            (Valid(GenericComponentType(component)), Valid(shape)) if shape.multiplicity() == N => {
                component
            }
            _ => return Err(unfit()),
        };
        let (offset, count) = (accessor.byte_offset.unwrap_or_default().0, whole(accessor.count.0));
        let dense = accessor
            .buffer_view
            .map(|view| Run::new(root, buffers, (view, offset), count, component));
        let one = full_scale(component).filter(|_| accessor.normalized);
        let mut elements = Self { count, dense: dense.transpose()?, sparse: HashMap::new(), one };
        if let Some(sparse) = &accessor.sparse {
            let (places, values, changes) =
                (&sparse.indices, &sparse.values, whole(sparse.count.0));
            let Valid(IndexComponentType(place_type)) = places.component_type else {
                return Err(unfit());
            };
            let start = (places.buffer_view, places.byte_offset.0);
            let places = Run::new(root, buffers, start, changes, place_type)?;
            let start = (values.buffer_view, values.byte_offset.0);
            let values = Run::new(root, buffers, start, changes, component)?;
            for nth in 0..changes {
                let [place] = places.get(nth).map(|place| place as usize);
                if place >= count {
                    return Err(unfit());
                }
                elements.sparse.insert(place, values.get(nth));
            }
        }
        Ok(elements)
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn get(&self, nth: usize) -> Option<[f64; N]> {
        (nth < self.count).then(|| {
            let dense = || self.dense.as_ref().map_or([0.0; N], |run| run.get(nth));
            let element = self.sparse.get(&nth).copied().unwrap_or_else(dense);
            self.one.map_or(element, |one| element.map(|at| (at / one).max(-1.0)))
        })
    }
}

/// Evenly spaced elements that are known to lie within their buffer.
struct Run<const N: usize> {
    bytes: Bytes,
    start: usize,
    stride: usize,
    component: ComponentType,
}

impl<const N: usize> Run<N> {
    fn new(
        root: &Root,
        buffers: &mut Buffers,
        (index, offset): (Index<View>, u64),
        count: usize,
        component: ComponentType,
    ) -> Result<Self, Error> {
        let view = item(&root.buffer_views, index, "buffer view")?;
        let (bytes, size) = (buffers.get(view.buffer)?, N * component.size());
        let stride = view.byte_stride.map_or(0, |stride| stride.0).max(size);
        let [start, end] = [offset, view.byte_length.0]
            .map(|at| whole(at.saturating_add(view.byte_offset.unwrap_or_default().0)));
        let needed =
            count.checked_sub(1).map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(size));
        if bytes.get(start..end).is_none_or(|held| held.len() < needed) {
            return Err(damaged(format_args!("buffer view {index} is too short for its data")));
        }
        Ok(Self { bytes, start, stride, component })
    }

    fn get(&self, nth: usize) -> [f64; N] {
        let element = &self.bytes[self.start + nth * self.stride..];
        std::array::from_fn(|at| number(&element[at * self.component.size()..], self.component))
    }
}

fn whole(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

fn number(bytes: &[u8], component: ComponentType) -> f64 {
    match component {
        ComponentType::I8 => (bytes[0] as i8).into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U32 => u32::from_le_bytes([0, 1, 2, 3].map(|at| bytes[at])).into(),
        ComponentType::F32 => f32::from_le_bytes([0, 1, 2, 3].map(|at| bytes[at])).into(),
    }
}

/// The whole number that stands for 1 in quantized data.
fn full_scale(component: ComponentType) -> Option<f64> {
    match component {
        ComponentType::I8 => Some(i8::MAX.into()),
        ComponentType::U8 => Some(u8::MAX.into()),
        ComponentType::I16 => Some(i16::MAX.into()),
        ComponentType::U16 => Some(u16::MAX.into()),
        ComponentType::U32 | ComponentType::F32 => None,
    }
}
