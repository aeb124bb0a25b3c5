//! Metadata XML as a tree of elements. Attributes are dropped: a nil value is an empty one.

use compact_str::CompactString;
use quick_xml::Reader;
use quick_xml::events::Event;
use std::error::Error;
use std::str::FromStr;

const MAX_DEPTH: usize = 200;

#[derive(Debug, Default)]
pub(super) struct Element {
    name: CompactString,
    pub text: CompactString,
    children: Vec<Element>,
}

impl Element {
    /// The root element. The error names the line.
    pub fn parse(text: &str) -> Result<Element, String> {
        let mut reader = Reader::from_str(text);
        read_root(&mut reader).map_err(|error| {
            let is_readers = error.is::<quick_xml::Error>();
            let at = if is_readers { reader.error_position() } else { reader.buffer_position() };
            let before = text.as_bytes().get(..at as usize).unwrap_or_default();
            format!("line {} is not valid XML: {error}", memchr::memchr_iter(b'\n', before).count() + 1)
        })
    }

    /// Holds a whole document as its text, to be parsed if it is ever needed.
    pub fn unparsed(text: String) -> Element {
        Element { text: text.into(), ..Element::default() }
    }

    pub fn all<'a>(&'a self, name: &'static str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &'static str) -> Option<&Element> {
        self.all(name).next()
    }

    /// A child's text, trimmed, unless there is none.
    pub fn get(&self, name: &'static str) -> Option<&str> {
        Some(self.child(name)?.text.trim()).filter(|text| !text.is_empty())
    }

    pub fn optional(&self, name: &'static str) -> Option<String> {
        self.get(name).map(String::from)
    }

    pub fn string(&self, name: &'static str) -> String {
        self.optional(name).unwrap_or_default()
    }

    /// The text of every child with this name.
    pub fn strings(&self, name: &'static str) -> Vec<String> {
        self.all(name).map(|child| child.text.trim().into()).collect()
    }

    /// XML Schema spells a boolean as a word or as a digit.
    pub fn boolean(&self, name: &'static str) -> Option<bool> {
        self.get(name).map(|text| text == "1" || text.eq_ignore_ascii_case("true"))
    }

    pub fn flag(&self, name: &'static str) -> bool {
        self.boolean(name) == Some(true)
    }

    pub fn number<T: FromStr>(&self, name: &'static str) -> Option<T> {
        self.get(name)?.parse().ok()
    }
}

fn read_root(reader: &mut Reader<&[u8]>) -> Result<Element, Box<dyn Error>> {
    reader.config_mut().expand_empty_elements = true;
    let mut current = Element::default();
    let mut ancestors = Vec::new();
    loop {
        match reader.read_event()? {
            Event::Start(_) if ancestors.len() == MAX_DEPTH => return Err("it is nested too deeply".into()),
            Event::Start(tag) => {
                let opened = Element { name: tag.local_name().into_inner().into(), ..Element::default() };
                ancestors.push(std::mem::replace(&mut current, opened));
            }
            Event::End(_) => {
                let closed = std::mem::replace(&mut current, ancestors.pop().unwrap_or_default());
                current.children.push(closed);
            }
            // What stands between elements is only layout.
            Event::Text(text) if current.children.is_empty() => current.text.push_str(&text.xml10_content()),
            Event::CData(text) => current.text.push_str(&text.xml10_content()),
            Event::GeneralRef(entity) => {
                current.text.push_str(&quick_xml::escape::unescape(&format!("&{};", entity.xml10_content()))?)
            }
            Event::Eof if ancestors.is_empty() => return Ok(current.children.pop().unwrap_or_default()),
            Event::Eof => return Err(format!("<{}> is never closed", current.name).into()),
            _ => {}
        }
    }
}
