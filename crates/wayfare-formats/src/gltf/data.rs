//! The numbers in a model's buffers.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::buffer::View;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Root};
use percent_encoding::percent_decode_str;

use super::{damaged, item};
use crate::error::Error;

/// The most elements in an accessor that has no buffer to limit it.
const MAX_SPARSE: u64 = 1 << 24;

pub struct Data<'a> {
    root: &'a Root,
    folder: Option<&'a Path>,
    /// Each is loaded when it is first needed, since some hold only textures.
    buffers: Vec<Option<Vec<u8>>>,
}

/// Where a run of elements is, and how it is stored.
#[derive(Clone, Copy)]
struct Run {
    view: Index<View>,
    offset: u64,
    count: u64,
    component: ComponentType,
}

impl<'a> Data<'a> {
    pub fn new(root: &'a Root, blob: Option<Vec<u8>>, folder: Option<&'a Path>) -> Self {
        let mut buffers = vec![None; root.buffers.len()];
        if root.buffers.first().is_some_and(|buffer| buffer.uri.is_none()) {
            buffers[0] = blob;
        }
        Self { root, folder, buffers }
    }

    /// The elements of an accessor, which must have `N` numbers each.
    pub fn read<const N: usize>(&mut self, index: Index<Accessor>) -> Result<Vec<[f64; N]>, Error> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        let unfit = || damaged(format_args!("accessor {index} does not fit its use"));
        let (Valid(GenericComponentType(component)), Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err(unfit());
        };
        let (offset, count) = (accessor.byte_offset.unwrap_or_default().0, accessor.count.0);
        let mut elements = match accessor.buffer_view {
            _ if shape.multiplicity() != N => return Err(unfit()),
            Some(view) => self.run(Run { view, offset, count, component })?,
            None if count <= MAX_SPARSE => vec![[0.0; N]; count as usize],
            None => return Err(unfit()),
        };
        if let Some(sparse) = &accessor.sparse {
            let (places, values, count) = (&sparse.indices, &sparse.values, sparse.count.0);
            let Valid(IndexComponentType(whole)) = places.component_type else {
                return Err(unfit());
            };
            let (view, offset) = (places.buffer_view, places.byte_offset.0);
            let places = self.run(Run { view, offset, count, component: whole })?;
            let (view, offset) = (values.buffer_view, values.byte_offset.0);
            for ([place], value) in
                places.into_iter().zip(self.run(Run { view, offset, count, component })?)
            {
                *elements.get_mut(place as usize).ok_or_else(unfit)? = value;
            }
        }
        if let Some(one) = full_scale(component).filter(|_| accessor.normalized) {
            elements.as_flattened_mut().iter_mut().for_each(|at| *at = (*at / one).max(-1.0));
        }
        Ok(elements)
    }

    fn run<const N: usize>(&mut self, run: Run) -> Result<Vec<[f64; N]>, Error> {
        let view = item(&self.root.buffer_views, run.view, "buffer view")?;
        let short = || damaged(format_args!("buffer view {} is too short for its data", run.view));
        let size = run.component.size();
        let stride = view.byte_stride.map_or(0, |stride| stride.0).max(N * size);
        let whole = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        let bytes = self
            .buffer(view.buffer)?
            .get(whole(view.byte_offset.unwrap_or_default().0)..)
            .and_then(|bytes| bytes.get(whole(run.offset)..whole(view.byte_length.0)))
            .ok_or_else(short)?;
        let elements: Vec<_> = bytes
            .chunks(stride)
            .take(whole(run.count))
            .filter(|element| element.len() >= N * size)
            .map(|element| std::array::from_fn(|at| number(&element[at * size..], run.component)))
            .collect();
        if elements.len() == whole(run.count) { Ok(elements) } else { Err(short()) }
    }

    fn buffer(&mut self, index: Index<gltf::json::Buffer>) -> Result<&[u8], Error> {
        let uri = &item(&self.root.buffers, index, "buffer")?.uri;
        let slot = &mut self.buffers[index.value()];
        if let (None, Some(uri)) = (&slot, uri) {
            *slot = Some(load(uri, self.folder)?);
        }
        slot.as_deref().ok_or_else(|| damaged(format_args!("buffer {index} has no data")))
    }
}

fn load(uri: &str, folder: Option<&Path>) -> Result<Vec<u8>, Error> {
    if let Some((_, encoded)) = uri.strip_prefix("data:").and_then(|uri| uri.split_once(";base64,"))
    {
        return BASE64_STANDARD_NO_PAD
            .decode(encoded.trim_end_matches('='))
            .map_err(|_| damaged("an embedded buffer is not base64"));
    }
    let name = percent_decode_str(uri).decode_utf8_lossy();
    let is_relative = !name.contains(':') && Path::new(&*name).is_relative();
    let file = folder.filter(|_| is_relative).map(|folder| folder.join(&*name));
    match file.filter(|file| file.is_file()) {
        Some(file) => std::fs::read(&file).map_err(|error| Error::io(&file, &error)),
        None => Err(Error::bad_input(format!(
            "its buffer {name:.200} is not a file beside it; put it there, or export the model as .glb"
        ))),
    }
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
