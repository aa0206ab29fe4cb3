//! Reads accessors. Elements are decoded on demand, because many primitives may each use a small
//! part of one long accessor.

use std::collections::HashMap;

use super::buffers::{Buffers, Bytes};
use super::schema::{self, Integer, Root};
use super::{damaged, item};
use crate::error::Error;

/// The elements of an accessor, of `N` numbers each.
pub struct Elements<const N: usize> {
    count: usize,
    /// If it is `None`, all elements are 0 except the sparse ones.
    dense: Option<StridedView<N>>,
    sparse: HashMap<usize, [f64; N]>,
    /// The whole number that stands for 1, if they are quantized.
    one: Option<f64>,
}

impl<const N: usize> Elements<N> {
    pub fn new(root: &Root, buffers: &mut Buffers, index: Integer) -> Result<Self, Error> {
        let accessor = item(&root.accessors, index, "accessor")?;
        let unfit = || damaged(format_args!("accessor {index} does not fit its use"));
        if !matches!((N, &*accessor.shape), (1, "SCALAR") | (3, "VEC3")) {
            return Err(unfit());
        }
        let component = Component::of(accessor.component_type).ok_or_else(unfit)?;
        let (offset, count) = (accessor.byte_offset, accessor.count.get());
        let dense = accessor
            .buffer_view
            .map(|view| StridedView::new(root, buffers, (view, offset), count, component));
        let one = component.full_scale().filter(|_| accessor.normalized);
        let mut elements = Self { count, dense: dense.transpose()?, sparse: HashMap::new(), one };
        if let Some(sparse) = &accessor.sparse {
            let (indices, values, changes) = (&sparse.indices, &sparse.values, sparse.count.get());
            let index_type = Component::of(indices.component_type).ok_or_else(unfit)?;
            let start = (indices.buffer_view, indices.byte_offset);
            let indices = StridedView::new(root, buffers, start, changes, index_type)?;
            let start = (values.buffer_view, values.byte_offset);
            let values = StridedView::new(root, buffers, start, changes, component)?;
            for nth in 0..changes {
                let [position] = indices.get(nth).map(|position| position as usize);
                if position >= count {
                    return Err(unfit());
                }
                elements.sparse.insert(position, values.get(nth));
            }
        }
        Ok(elements)
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn get(&self, nth: usize) -> Option<[f64; N]> {
        (nth < self.count).then(|| {
            let dense = || self.dense.as_ref().map_or([0.0; N], |view| view.get(nth));
            let element = self.sparse.get(&nth).copied().unwrap_or_else(dense);
            self.one.map_or(element, |one| element.map(|at| (at / one).max(-1.0)))
        })
    }
}

/// Evenly spaced elements that are known to lie within their buffer.
struct StridedView<const N: usize> {
    bytes: Bytes,
    start: usize,
    stride: usize,
    component: Component,
}

impl<const N: usize> StridedView<N> {
    fn new(
        root: &Root,
        buffers: &mut Buffers,
        (index, offset): (Integer, Option<Integer>),
        count: usize,
        component: Component,
    ) -> Result<Self, Error> {
        let view = item(&root.buffer_views, index, "buffer view")?;
        let (bytes, size) = (buffers.get(view.buffer)?, N * component.size());
        let stride = view.byte_stride.map_or(0, Integer::get).max(size);
        let [start, end] = [offset.unwrap_or_default(), view.byte_length]
            .map(|at| at.get().saturating_add(view.byte_offset.map_or(0, Integer::get)));
        let needed =
            count.checked_sub(1).map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(size));
        if bytes.get(start..end).is_none_or(|held| held.len() < needed) {
            return Err(damaged(format_args!("buffer view {index} is too short for its data")));
        }
        Ok(Self { bytes, start, stride, component })
    }

    fn get(&self, nth: usize) -> [f64; N] {
        let element = &self.bytes[self.start + nth * self.stride..];
        std::array::from_fn(|at| self.component.read(&element[at * self.component.size()..]))
    }
}

/// The type of one number.
#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn of(code: Integer) -> Option<Self> {
        Some(match code.0 {
            schema::BYTE => Self::I8,
            schema::UNSIGNED_BYTE => Self::U8,
            schema::SHORT => Self::I16,
            schema::UNSIGNED_SHORT => Self::U16,
            schema::UNSIGNED_INT => Self::U32,
            schema::FLOAT => Self::F32,
            _ => return None,
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => (bytes[0] as i8).into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([0, 1, 2, 3].map(|at| bytes[at])).into(),
            Self::F32 => f32::from_le_bytes([0, 1, 2, 3].map(|at| bytes[at])).into(),
        }
    }

    /// The whole number that stands for 1 in quantized data.
    fn full_scale(self) -> Option<f64> {
        match self {
            Self::I8 => Some(i8::MAX.into()),
            Self::U8 => Some(u8::MAX.into()),
            Self::I16 => Some(i16::MAX.into()),
            Self::U16 => Some(u16::MAX.into()),
            Self::U32 | Self::F32 => None,
        }
    }
}
