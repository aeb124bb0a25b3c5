//! The DOM classes and the XML streams. They are written in Apex, over one reader of events.

mod events;

use super::core::in_apex;
use crate::runtime::BuiltinClass;

pub static CLASSES: &[BuiltinClass] = &[
    BuiltinClass { name: events::SOURCE, source: "@NotSerializable class XmlSource {}", natives: &[events::MEMBERS] },
    in_apex(events::EVENT, include_str!("XmlEvent.cls")),
    in_apex("Dom.Document", include_str!("Document.cls")),
    in_apex("Dom.XmlNode", include_str!("XmlNode.cls")),
    in_apex("Dom.XmlNodeType", "enum XmlNodeType { ELEMENT, TEXT, COMMENT }"),
    in_apex("System.XmlStreamReader", include_str!("XmlStreamReader.cls")),
    in_apex("System.XmlStreamWriter", include_str!("XmlStreamWriter.cls")),
    in_apex(
        events::TAG,
        "enum XmlTag {
            START_ELEMENT, END_ELEMENT, PROCESSING_INSTRUCTION, CHARACTERS, COMMENT, SPACE, START_DOCUMENT,
            END_DOCUMENT, ENTITY_REFERENCE, ATTRIBUTE, DTD, CDATA, NAMESPACE, NOTATION_DECLARATION, ENTITY_DECLARATION
        }",
    ),
];
