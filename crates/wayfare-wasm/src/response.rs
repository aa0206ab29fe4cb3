//! The response to a command: JSON, and typed arrays for data that would be too slow as JSON.

use std::marker::PhantomData;

use serde_json::{Value, json};
use wayfare_runtime::Error;

/// A number that JavaScript has a typed array for.
pub trait Element: Copy {
    const ARRAY: &str;

    fn append_to(self, bytes: &mut Vec<u8>);
}

macro_rules! elements {
    ($($number:ty: $array:literal),+) => {$(
        impl Element for $number {
            const ARRAY: &str = $array;

            #[inline]
            fn append_to(self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }
        }
    )+};
}

elements!(u8: "Uint8Array", u32: "Uint32Array", f32: "Float32Array", f64: "Float64Array");

/// The bytes of a typed array.
#[derive(Default)]
pub struct Array<T>(Vec<u8>, PhantomData<T>);

impl<T: Element> Array<T> {
    #[inline]
    pub fn push(&mut self, element: T) {
        element.append_to(&mut self.0);
    }

    pub fn len(&self) -> usize {
        self.0.len() / size_of::<T>()
    }
}

impl<T: Element> FromIterator<T> for Array<T> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        let mut array = Self(Vec::new(), PhantomData);
        elements.into_iter().for_each(|element| array.push(element));
        array
    }
}

/// The page sees it as one object, with the JSON fields and a field for each array.
pub struct Response {
    fields: Value,
    /// The name, the JavaScript type and the bytes of each array.
    arrays: Vec<(&'static str, &'static str, Vec<u8>)>,
}

impl Response {
    pub fn new(fields: Value) -> Self {
        Self { fields, arrays: Vec::new() }
    }

    pub fn empty() -> Self {
        Self::new(json!({}))
    }

    pub fn with<T: Element>(mut self, name: &'static str, array: Array<T>) -> Self {
        self.arrays.push((name, T::ARRAY, array.0));
        self
    }

    /// The first part is JSON, which lists the arrays. Each later part is the bytes of one array.
    pub fn into_parts(self) -> Vec<Vec<u8>> {
        let (arrays, parts): (Vec<_>, Vec<_>) =
            self.arrays.into_iter().map(|(name, kind, bytes)| ([name, kind], bytes)).unzip();
        let head = json!({"fields": self.fields, "arrays": arrays});
        [head.to_string().into_bytes()].into_iter().chain(parts).collect()
    }
}

impl From<Error> for Response {
    fn from(error: Error) -> Self {
        Self::new(json!({"error": error.to_string()}))
    }
}
