//! Reading the object that describes an edit.

use serde_json::Value;

use super::Object;
use crate::keys::with_plain_keys;

/// The fields of a step, which are taken out as they are read.
pub struct Fields(Object);

impl Fields {
    pub fn of(value: &Value) -> Option<Self> {
        Some(Self(with_plain_keys(value.as_object()?.clone())))
    }

    /// A null counts as missing.
    pub fn take(&mut self, key: &str) -> Option<Value> {
        self.0.remove(key).filter(|value| !value.is_null())
    }

    /// `None` if the field is there and `read` refuses it.
    pub fn optional<T>(
        &mut self,
        key: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Option<Option<T>> {
        self.take(key).map_or(Some(None), |value| read(&value).map(Some))
    }

    /// `None` if any field was not read.
    pub fn finish<T>(self, result: T) -> Option<T> {
        self.0.is_empty().then_some(result)
    }
}
