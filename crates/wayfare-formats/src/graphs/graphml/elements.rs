//! A cursor over the elements of an XML file. It builds no tree, and every error has a location.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::error::Error;
use crate::input::lines::line_and_column;

const MAX_NESTING: usize = 64;

pub struct Elements<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// The number of elements that are open.
    depth: usize,
    /// True after a tag such as `<node/>`, whose end is not in the text.
    is_in_empty: bool,
}

pub struct Element<'a> {
    tag: BytesStart<'a>,
    pub offset: usize,
}

impl Element<'_> {
    /// Its name without the prefix of a namespace.
    pub fn name(&self) -> &[u8] {
        self.tag.local_name().into_inner()
    }
}

/// Each element that `child` gives must be read to its end: by `child` until that gives `None`, by
/// `text` or by `skip`.
impl<'a> Elements<'a> {
    pub fn new(text: &'a str) -> Self {
        // The reader does not count a byte-order mark in its offsets.
        let text = text.trim_start_matches('\u{feff}');
        Self { text, reader: Reader::from_str(text), depth: 0, is_in_empty: false }
    }

    /// Opens the next element inside the current one, or closes the current one.
    pub fn child(&mut self) -> Result<Option<Element<'a>>, Error> {
        self.advance(|_| Ok(()))
    }

    /// Closes the current element.
    pub fn skip(&mut self) -> Result<(), Error> {
        while self.child()?.is_some() {
            self.skip()?;
        }
        Ok(())
    }

    /// Closes the current element, and gives the text that is directly inside it.
    pub fn text(&mut self) -> Result<Cow<'a, str>, Error> {
        let mut all = Cow::Borrowed("");
        let mut collect = |event| {
            let piece = match event {
                Event::Text(text) => text.unescape()?,
                Event::CData(text) => String::from_utf8_lossy(&text).into_owned().into(),
                _ => return Ok(()),
            };
            all += piece;
            Ok(())
        };
        while self.advance(&mut collect)?.is_some() {
            self.skip()?;
        }
        Ok(all)
    }

    /// The values of some attributes of an element.
    pub fn attributes<const N: usize>(
        &self,
        element: &Element<'a>,
        names: [&str; N],
    ) -> Result<[Option<Cow<'a, str>>; N], Error> {
        let mut values = [const { None }; N];
        let broken = |error: &dyn ToString| self.broken(error, element.offset);
        // The reader's own check for repeated attributes takes quadratic time.
        for attribute in element.tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| broken(&error))?;
            if let Some(at) = names.iter().position(|name| name.as_bytes() == attribute.key.0) {
                let start = attribute.value.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
                let value =
                    self.text.get(start..).and_then(|rest| rest.get(..attribute.value.len()));
                let value = unescape(value.unwrap_or_default()).map_err(|error| broken(&error))?;
                if values[at].replace(value).is_some() {
                    return Err(broken(&format_args!("{} is given twice", names[at])));
                }
            }
        }
        Ok(values)
    }

    pub fn locate(&self, error: impl Into<Error>, offset: usize) -> Error {
        let [line, column] = line_and_column(self.text, offset);
        error.into().at(line, column)
    }

    pub fn line(&self, offset: usize) -> usize {
        line_and_column(self.text, offset)[0]
    }

    /// Reads up to the next tag. `other` gets the text and the comments before it.
    fn advance(
        &mut self,
        mut other: impl FnMut(Event<'a>) -> quick_xml::Result<()>,
    ) -> Result<Option<Element<'a>>, Error> {
        if std::mem::take(&mut self.is_in_empty) {
            self.depth -= 1;
            return Ok(None);
        }
        loop {
            let offset = self.reader.buffer_position();
            let event = self.reader.read_event().map_err(|error| self.broken(&error, offset))?;
            self.is_in_empty = matches!(event, Event::Empty(_));
            match event {
                Event::Start(_) | Event::Empty(_) if self.depth == MAX_NESTING => {
                    let message =
                        format!("elements are nested more than {MAX_NESTING} deep; flatten them");
                    return Err(self.locate(Error::bad_input(message), offset));
                }
                Event::Start(tag) | Event::Empty(tag) => {
                    self.depth += 1;
                    return Ok(Some(Element { tag, offset }));
                }
                // The reader accepts a last tag that is cut short.
                Event::End(_)
                    if self.depth == 1
                        && !self.text.bytes().skip(offset).any(|byte| byte == b'>') =>
                {
                    return Err(self.broken(&"it ends inside its last tag", offset));
                }
                Event::End(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                Event::Eof if self.depth == 0 => return Ok(None),
                Event::Eof => {
                    return Err(self.broken(&"it ends before its elements are closed", offset));
                }
                event => other(event).map_err(|error| self.broken(&error, offset))?,
            }
        }
    }

    fn broken(&self, cause: &dyn ToString, offset: usize) -> Error {
        let cause: String = cause.to_string().chars().take(200).collect();
        let message = format!("the XML is broken: {cause}; write the file again from its source");
        self.locate(Error::bad_input(message), offset)
    }
}
