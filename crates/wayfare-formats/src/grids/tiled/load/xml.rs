//! Reading the elements of an XML file.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::element::Element;
use super::location::{File, quoted};
use super::schema::rule;
use crate::error::Error;
use crate::grids::tiled::limits::{Budget, MAX_NESTING, too_deep};
use crate::input::xml::root_name;

/// The name of the outermost element, if it is one of Tiled's.
pub fn root(text: &str) -> Option<&'static str> {
    let name = root_name(text)?;
    ROOTS.iter().copied().find(|&root| root == name)
}

const ROOTS: &[&str] = &["map", "tileset", "template"];

fn named(tag: &BytesStart, names: &[&'static str]) -> Option<&'static str> {
    names.iter().copied().find(|name| name.as_bytes() == tag.local_name().as_ref())
}

pub fn parse<'a>(file: &'a File, elements: &mut Budget) -> Result<Element<'a>, Error> {
    let mut reader = Reader::from_str(&file.text);
    reader.expand_empty_elements(true);
    let mut tree = Tree { file, elements, open: Vec::new(), done: None };
    loop {
        let offset = reader.buffer_position();
        let broken = |error: &dyn ToString| {
            let cause: String = error.to_string().chars().take(200).collect();
            file.malformed(offset, format_args!("the XML is broken: {cause}"))
        };
        match reader.read_event().map_err(|error| broken(&error))? {
            Event::Start(tag) => tree.start(&tag, offset)?,
            Event::End(_) => tree.end()?,
            Event::Text(text) => tree.text(text.unescape().map_err(|error| broken(&error))?),
            Event::CData(text) => tree.text(String::from_utf8_lossy(&text).into_owned().into()),
            Event::Eof => {
                return tree.done.filter(|_| tree.open.is_empty()).ok_or_else(|| {
                    file.malformed(offset, "the file ends before its elements are closed")
                });
            }
            _ => {}
        }
    }
}

struct Tree<'a, 'b> {
    file: &'a File,
    elements: &'b mut Budget,
    /// The stack of open elements. `None` is an element that is ignored.
    open: Vec<Option<Element<'a>>>,
    done: Option<Element<'a>>,
}

impl<'a> Tree<'a, '_> {
    fn start(&mut self, tag: &BytesStart, offset: usize) -> Result<(), Error> {
        let file = self.file;
        if self.open.len() == MAX_NESTING {
            return Err(file.locate(offset, too_deep()));
        }
        let name = match self.open.last_mut() {
            None if self.done.is_some() => {
                return Err(file.malformed(offset, "a second document starts here"));
            }
            None => named(tag, ROOTS),
            Some(Some(parent))
                if matches!(parent.name, "data" | "chunk") && named(tag, &["tile"]).is_some() =>
            {
                list_tile(parent, tag, file, offset)?;
                None
            }
            Some(Some(parent)) => named(tag, rule(parent.name).children),
            Some(None) => None,
        };
        let mut element = name.map(|name| Element::new(name, offset));
        if let Some(element) = &mut element {
            self.elements.spend(1).map_err(|error| file.locate(offset, error))?;
            attributes(tag, file, offset, &mut |key, value| element.read(key, value, file))?;
        }
        self.open.push(element);
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        if let Some(Some(element)) = self.open.pop() {
            let element = element.complete(self.file)?;
            match self.open.last_mut() {
                Some(Some(parent)) => parent.children.push(element),
                _ => self.done = Some(element),
            }
        }
        Ok(())
    }

    fn text(&mut self, text: Cow<'a, str>) {
        match self.open.last_mut() {
            _ if text.trim_start().is_empty() => {}
            Some(Some(element)) if element.text.is_empty() => element.text = text,
            Some(Some(element)) => element.text.to_mut().push_str(&text),
            _ => {}
        }
    }
}

/// Adds a `<tile>` of tile data to its parent's text, as CSV.
fn list_tile(
    parent: &mut Element,
    tag: &BytesStart,
    file: &File,
    offset: usize,
) -> Result<(), Error> {
    let mut gid = Cow::from("0");
    attributes(tag, file, offset, &mut |key, value| {
        if key == "gid" {
            if super::data::gid(&value).is_none() {
                return Err(
                    file.malformed(offset, format_args!("{} is not a tile id", quoted(&value)))
                );
            }
            gid = value;
        }
        Ok(())
    })?;
    parent.text.to_mut().extend([&*gid, ","]);
    Ok(())
}

/// Takes an attribute's name and its value.
type AttributeVisitor<'v, 'a> = &'v mut dyn FnMut(&str, Cow<'a, str>) -> Result<(), Error>;

/// Calls `visit` with each attribute of the tag at `offset`.
fn attributes<'a>(
    tag: &BytesStart,
    file: &'a File,
    offset: usize,
    visit: AttributeVisitor<'_, 'a>,
) -> Result<(), Error> {
    let broken = |error: &dyn std::fmt::Display| {
        file.malformed(offset, format_args!("an attribute of this element is broken: {error}"))
    };
    // The reader's own check for repeated attributes takes quadratic time.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| broken(&error))?;
        let value = String::from_utf8_lossy(&attribute.value);
        let borrowed =
            file.offset(&value).and_then(|start| file.text.get(start..start + value.len()));
        let value = unescape(borrowed.unwrap_or_default()).map_err(|error| broken(&error))?;
        visit(&String::from_utf8_lossy(attribute.key.as_ref()), value)?;
    }
    Ok(())
}
