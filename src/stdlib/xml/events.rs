//! Reads a document an event at a time, up to its first fault. No DTD is read and no entity is fetched.

use crate::primitive::Str;
use crate::runtime::{Args, Machine, Member, Result, Value, native};
use crate::stdlib::text::required;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::error::Error;
use std::io::Cursor;

pub const SOURCE: &str = "Internal.XmlSource";
pub const EVENT: &str = "Internal.XmlEvent";
pub const TAG: &str = "System.XmlTag";

/// The platform's limit.
const DEEPEST: usize = 50;
const STEPS_PER_EVENT: usize = 4;

pub static MEMBERS: &[Member] = &[
    native("static Internal.XmlSource open(String xml)", "", open),
    native("Internal.XmlEvent next()", "", next),
];

type Outcome<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Step {
    /// A name in `XmlTag`, or none for a fault.
    tag: Option<&'static str>,
    name: Option<String>,
    text: Option<String>,
    attributes: Vec<String>,
    /// The byte offset at which it ends.
    end: usize,
}

impl Step {
    fn new(tag: &'static str) -> Step {
        Step { tag: Some(tag), ..Step::default() }
    }

    fn named(tag: &'static str, name: &str) -> Step {
        Step { name: Some(name.into()), ..Step::new(tag) }
    }

    fn with_text(self, text: impl Into<String>) -> Step {
        Step { text: Some(text.into()), ..self }
    }
}

struct Document {
    xml: Str,
    reader: Reader<Cursor<Vec<u8>>>,
    /// Read and not yet given. The last one may still change, until the document has ended.
    steps: VecDeque<Step>,
    has_ended: bool,
    depth: usize,
    has_root: bool,
    /// Where the last step that was given ends: the byte offset, the line and the column.
    place: (usize, i32, i32),
}

impl Document {
    fn new(xml: Str) -> Document {
        let mut reader = Reader::from_reader(Cursor::new(xml.as_bytes().to_vec()));
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().check_comments = true;
        let steps = [Step::new("START_DOCUMENT")].into();
        Document { xml, reader, steps, has_ended: false, depth: 0, has_root: false, place: (0, 1, 1) }
    }

    /// `None` after the end of the document, or after a fault.
    fn next(&mut self) -> Option<Step> {
        let mut buffer = Vec::new();
        while self.steps.len() < 2 && !self.has_ended {
            buffer.clear();
            let step = self
                .read(&mut buffer)
                .unwrap_or_else(|problem| Some(Step::default().with_text(problem.to_string())));
            if let Some(step) = step {
                self.has_ended = matches!(step.tag, None | Some("END_DOCUMENT"));
                self.steps.push_back(Step { end: self.reader.buffer_position() as usize, ..step });
            }
        }
        let step = self.steps.pop_front()?;
        let (read, line, column) = &mut self.place;
        for character in self.xml.get(*read..step.end).unwrap_or_default().chars() {
            (*line, *column) = if character == '\n' { (*line + 1, 1) } else { (*line, *column + 1) };
        }
        *read = step.end;
        Some(step)
    }

    /// `None` for what is no event of its own.
    fn read(&mut self, buffer: &mut Vec<u8>) -> Outcome<Option<Step>> {
        Ok(Some(match self.reader.read_event_into(buffer)? {
            Event::Eof if self.depth > 0 || !self.has_root => return Err("Premature end of file.".into()),
            Event::Eof => Step::new("END_DOCUMENT"),
            Event::Decl(declaration) => {
                let start = self.steps.back_mut().filter(|step| step.tag == Some("START_DOCUMENT"));
                let start = start.ok_or("The XML declaration may only appear at the very beginning.")?;
                start.name = Some(declaration.version()?.into());
                return Ok(None);
            }
            Event::Start(start) | Event::Empty(start) => self.open(&start)?,
            Event::End(end) => {
                self.depth = self.depth.saturating_sub(1);
                Step::named("END_ELEMENT", end.name().0)
            }
            Event::Text(text) if self.depth == 0 && text.trim().is_empty() => return Ok(None),
            Event::Text(text) => self.characters(&text.xml10_content())?,
            Event::CData(text) => self.characters(&text.xml10_content())?,
            Event::GeneralRef(entity) => self.characters(&unescape(&format!("&{};", &*entity))?)?,
            Event::Comment(text) => Step::new("COMMENT").with_text(text.xml10_content()),
            Event::DocType(text) => Step::new("DTD").with_text(text.xml10_content()),
            Event::PI(instruction) => Step::named("PROCESSING_INSTRUCTION", instruction.target())
                .with_text(instruction.content().trim_start()),
        }))
    }

    fn open(&mut self, start: &BytesStart) -> Outcome<Step> {
        if self.depth == 0 && self.has_root {
            return Err("The markup in the document following the root element must be well-formed.".into());
        }
        if self.depth == DEEPEST {
            return Err(format!("Nested XML content is more than {DEEPEST} nodes deep.").into());
        }
        (self.depth, self.has_root) = (self.depth + 1, true);
        let mut step = Step::named("START_ELEMENT", checked(start.name().0)?);
        for attribute in start.attributes() {
            let attribute = attribute?;
            if attribute.value.contains('<') {
                return Err("The value of an attribute must not contain the '<' character.".into());
            }
            step.attributes.extend([
                checked(attribute.key.0)?.into(),
                attribute.normalized_value(XmlVersion::Implicit1_0)?.into(),
            ]);
        }
        Ok(step)
    }

    /// Joined to any text just before it.
    fn characters(&mut self, text: &str) -> Outcome<Step> {
        if self.depth == 0 {
            return Err(format!(
                "Content is not allowed in {}.",
                if self.has_root { "trailing section" } else { "prolog" }
            )
            .into());
        }
        let before = self.steps.pop_back_if(|step| step.tag == Some("CHARACTERS")).and_then(|step| step.text);
        Ok(Step::new("CHARACTERS").with_text(before.unwrap_or_default() + text))
    }
}

/// quick-xml takes anything for a name.
fn checked(name: &str) -> Outcome<&str> {
    let starts = |sign: char| sign.is_ascii_alphabetic() || matches!(sign, '_' | ':' | '\u{b7}'..);
    let continues = |sign: char| starts(sign) || matches!(sign, '0'..='9' | '-' | '.');
    if name.starts_with(starts) && name.chars().all(continues) {
        Ok(name)
    } else {
        Err(format!("\"{name}\" is not a name that XML allows.").into())
    }
}

fn open(machine: &mut Machine, args: Args) -> Result<Value> {
    let xml = required(&args[0])?.str()?;
    machine.allocate(xml.len())?;
    Ok(Value::new_native(machine.class(SOURCE)?, RefCell::new(Document::new(xml))))
}

fn next(machine: &mut Machine, args: Args) -> Result<Value> {
    let (step, (_, line, column)) = {
        let mut document = args.this.native::<RefCell<Document>>()?.borrow_mut();
        (document.next(), document.place)
    };
    let Some(Step { tag, name, text, attributes, .. }) = step else { return Ok(Value::Null) };
    machine.work(STEPS_PER_EVENT + attributes.len())?;
    let fields = [
        ("tag", tag.map(|tag| machine.enum_value(TAG, tag)).transpose()?.into()),
        ("name", name.into()),
        ("text", text.into()),
        ("attributes", (tag == Some("START_ELEMENT")).then(|| Value::strings(attributes)).into()),
        ("line", Value::from(line)),
        ("column", Value::from(column)),
    ];
    machine.instance(EVENT, fields)
}
