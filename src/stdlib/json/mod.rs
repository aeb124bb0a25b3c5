//! `JSON`, `JSONParser` and `JSONGenerator`, all on one tokenizer and one writer.

mod deserialize;
mod generator;
mod parser;
mod scalar;
mod serialize;
mod tokenizer;
mod writer;

use super::core::in_apex;
use super::text::required;
use crate::primitive::Str;
use crate::runtime::{Args, BuiltinClass, Exc, Fault, Machine, Member, Result, Value, native};
use deserialize::Reader;
use tokenizer::Tokenizer;
use writer::Writer;

pub static CLASSES: &[BuiltinClass] = &[
    BuiltinClass { name: "System.JSON", source: "class JSON {}", natives: &[MEMBERS] },
    BuiltinClass { name: parser::CLASS, source: "@NotSerializable class JSONParser {}", natives: &[parser::MEMBERS] },
    BuiltinClass {
        name: generator::CLASS,
        source: "@NotSerializable class JSONGenerator {}",
        natives: &[generator::MEMBERS, generator::VALUE_MEMBERS],
    },
    in_apex(
        parser::TOKEN,
        "enum JSONToken {
            NOT_AVAILABLE, START_OBJECT, END_OBJECT, START_ARRAY, END_ARRAY, FIELD_NAME, VALUE_EMBEDDED_OBJECT,
            VALUE_STRING, VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT, VALUE_TRUE, VALUE_FALSE, VALUE_NULL
        }",
    ),
];

static MEMBERS: &[Member] = &[
    native("static String serialize(Object value)", "The value as JSON.", |m, args| to_text(m, args, false)),
    native(
        "static String serialize(Object value, Boolean suppressNulls)",
        "The same, leaving out null fields of Apex objects.",
        |m, args| to_text(m, args, false),
    ),
    native("static String serializePretty(Object value)", "The value as indented JSON.", |m, args| {
        to_text(m, args, true)
    }),
    native(
        "static String serializePretty(Object value, Boolean suppressNulls)",
        "The same, leaving out null fields of Apex objects.",
        |m, args| to_text(m, args, true),
    ),
    native(
        "static Object deserialize(String text, Type target)",
        "Reads a value of a type, and skips unknown fields.",
        |m, args| from_text(m, args, false),
    ),
    native(
        "static Object deserializeStrict(String text, Type target)",
        "The same, but refuses unknown fields.",
        |m, args| from_text(m, args, true),
    ),
    native(
        "static Object deserializeUntyped(String text)",
        "Reads maps, lists and primitives.",
        |m, args| {
            let mut tokens = Tokenizer::new(input(m, &args[0])?, tokenizer::Places::Bracketed);
            tokens.next()?;
            Reader { machine: m, tokens: &mut tokens, strict: false }.untyped()
        },
    ),
    native(
        "static JSONParser createParser(String text)",
        "A parser that reads a token at a time.",
        |m, args| input(m, &args[0]).and_then(|text| parser::over(m, text)),
    ),
    native(
        "static JSONGenerator createGenerator(Boolean pretty)",
        "A generator that writes a token at a time.",
        |m, args| generator::new(m, required(&args[0])?.bool()?),
    ),
];

fn to_text(machine: &mut Machine, args: Args, pretty: bool) -> Result<Value> {
    let suppress_nulls = args.values.get(1).map_or(Ok(false), |flag| required(flag)?.bool())?;
    let mut writer = Writer::new(pretty);
    serialize::write(machine, &mut writer, &args[0], suppress_nulls)?;
    Ok(writer.into_text().into())
}

fn from_text(machine: &mut Machine, args: Args, strict: bool) -> Result<Value> {
    let text = input(machine, &args[0])?;
    let mut tokens = Tokenizer::new(text, tokenizer::Places::Labelled);
    Reader { machine, tokens: &mut tokens, strict }.document(required(&args[1])?.ty()?)
}

/// Counts the text against the heap, for the values that will be made of it.
fn input(machine: &mut Machine, text: &Value) -> Result<Str> {
    let text = required(text)?.str()?;
    machine.allocate(text.len())?;
    Ok(text)
}

fn unsupported_type(name: impl std::fmt::Display) -> Fault {
    Exc::JSON.throw(format!("Apex Type unsupported in JSON: {name}"))
}
