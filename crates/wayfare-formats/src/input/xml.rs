//! Telling one kind of XML from another.

use quick_xml::Reader;
use quick_xml::events::Event;

/// The name of the outermost element without its prefix, if the text begins as XML does.
pub fn root_name(text: &str) -> Option<String> {
    let mut reader = text.trim_start().starts_with('<').then(|| Reader::from_str(text))?;
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                return Some(String::from_utf8_lossy(tag.local_name().as_ref()).into_owned());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}
