//! A checked TMX element, whether it was read from XML or from JSON.

use std::borrow::Cow;
use std::fmt;

use super::location::{File, quoted};
use super::schema::{Kind, Value, rule};
use crate::error::Error;

pub struct Element<'a> {
    pub name: &'static str,
    /// Where it starts in its file.
    pub offset: usize,
    attributes: Vec<(&'static str, Value<'a>)>,
    pub children: Vec<Element<'a>>,
    /// Tile data, or a property's value of several lines.
    pub text: Cow<'a, str>,
}

impl<'a> Element<'a> {
    pub fn new(name: &'static str, offset: usize) -> Self {
        Self { name, offset, attributes: Vec::new(), children: Vec::new(), text: "".into() }
    }

    pub fn takes(&self, key: &str) -> bool {
        rule(self.name).attributes.iter().any(|(known, _)| *known == key)
    }

    /// Validates and stores an attribute. One that is not in the schema is ignored.
    pub fn read(&mut self, key: &str, text: Cow<'a, str>, file: &File) -> Result<(), Error> {
        let known = rule(self.name).attributes.iter().find(|(known, _)| *known == key);
        let Some(&(key, kind)) = known else { return Ok(()) };
        if text.is_empty() && matches!(kind, Kind::Word(_)) {
            return Ok(());
        }
        let offset = file.offset(&text).unwrap_or(self.offset);
        if self.get(key).is_some() {
            return Err(file.malformed(offset, format_args!("{key} is given twice")));
        }
        let value = kind.parse(text.clone()).ok_or_else(|| {
            let message = format!("{key} cannot be {}; use {}", quoted(&text), kind.expected());
            file.locate(offset, Error::bad_input(message))
        })?;
        self.attributes.push((key, value));
        Ok(())
    }

    /// Checks that the element has its required attributes.
    pub fn complete(self, file: &File) -> Result<Self, Error> {
        let rule = rule(self.name);
        match rule.attributes[..rule.required].iter().find(|(key, _)| self.get(key).is_none()) {
            Some((key, _)) => {
                Err(file.malformed(self.offset, format_args!("this {} has no {key}", self.name)))
            }
            None => Ok(self),
        }
    }

    fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.attributes.iter().find(|(own, _)| *own == key).map(|(_, value)| value)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        match self.get(key)? {
            Value::Number(number) => Some(*number),
            Value::Text(_) => None,
        }
    }

    pub fn word(&self, key: &str) -> Option<&str> {
        match self.get(key)? {
            Value::Text(text) => Some(text),
            Value::Number(_) => None,
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.attributes.retain(|(own, _)| *own != key);
    }

    pub fn set(&mut self, key: &'static str, value: impl ToString) {
        self.remove(key);
        self.attributes.push((key, Value::Text(value.to_string().into())));
    }

    /// Sets those of the attributes that are missing to 0.
    pub fn fill(&mut self, keys: &[&'static str]) {
        for key in keys {
            if self.get(key).is_none() {
                self.attributes.push((key, Value::Number(0.0)));
            }
        }
    }

    /// Removes and returns the children that have this name.
    pub fn take(&mut self, name: &str) -> Vec<Self> {
        self.children.extract_if(.., |child| child.name == name).collect()
    }
}

/// As XML, without its text.
impl fmt::Display for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}", self.name)?;
        for (key, value) in &self.attributes {
            match value {
                Value::Number(number) => write!(f, " {key}=\"{number}\"")?,
                Value::Text(text) => write!(f, " {key}=\"{}\"", quick_xml::escape::escape(text))?,
            }
        }
        // An empty element must close itself: the crate mistakes the end tag of a tileset reference
        // for the end of the map.
        if self.children.is_empty() {
            return f.write_str("/>");
        }
        f.write_str(">")?;
        self.children.iter().try_for_each(|child| child.fmt(f))?;
        write!(f, "</{}>", self.name)
    }
}
