//! `JSONParser`.

use super::deserialize::Reader;
use super::scalar;
use super::tokenizer::{Places, Token, Tokenizer};
use crate::check::{ClassRef, Type};
use crate::primitive::Str;
use crate::runtime::{Args, Exc, Machine, Member, Result, Value, native};
use crate::stdlib::text::required;
use std::cell::{Cell, RefCell, RefMut};

pub const CLASS: &str = "System.JSONParser";
pub const TOKEN: &str = "System.JSONToken";

pub static MEMBERS: &[Member] = &[
    native("JSONToken nextToken()", "Moves to the next token. Null at the end.", |m, args| {
        advance(m, args).and_then(|token| token_value(args, token))
    }),
    native("JSONToken nextValue()", "The same, passing over a field's name.", |m, args| {
        match advance(m, args)? {
            Some(Token::Name) => token_value(args, advance(m, args)?),
            token => token_value(args, token),
        }
    }),
    native("void skipChildren()", "Moves to the end of the object or array that starts here.", |m, args| {
        if current(args)?.is_some() {
            reading(m, args, |_, tokens| tokens.skip_children())?;
        }
        Ok(Value::Null)
    }),
    native("JSONToken getCurrentToken()", "The current token, or null.", |_, args| {
        token_value(args, current(args)?)
    }),
    native("Boolean hasCurrentToken()", "Whether there is a current token.", |_, args| {
        Ok(current(args)?.is_some().into())
    }),
    native("void clearCurrentToken()", "Forgets the current token.", |_, args| Ok(clear(args)?.into())),
    native("JSONToken getLastClearedToken()", "The token that was last forgotten.", |_, args| {
        token_value(args, parser(args)?.last_cleared.get())
    }),
    native("String getCurrentName()", "The name of the current field, or null.", |m, args| {
        let name = tokens(args)?.field_name();
        m.allocate(name.as_ref().map_or(0, |name| name.len()))?;
        Ok(name.into())
    }),
    native("String getText()", "The current token's text, or null.", |m, args| {
        m.allocate(tokens(args)?.text().len())?;
        Ok(current(args)?.and(Some(tokens(args)?.text())).into())
    }),
    native("Blob getBlobValue()", "The current string, read as Base64.", |m, args| {
        primitive(m, args, Type::Blob)
    }),
    native("Boolean getBooleanValue()", "The current token as a Boolean.", |m, args| {
        primitive(m, args, Type::Boolean)
    }),
    native("Date getDateValue()", "The current string as a Date.", |m, args| primitive(m, args, Type::Date)),
    native("Datetime getDatetimeValue()", "The current string as a Datetime.", |m, args| {
        primitive(m, args, Type::Datetime)
    }),
    native("Time getTimeValue()", "The current string as a Time.", |m, args| primitive(m, args, Type::Time)),
    native("Id getIdValue()", "The current string as an Id.", |m, args| primitive(m, args, Type::Id)),
    native("Decimal getDecimalValue()", "The current number as a Decimal.", |m, args| {
        primitive(m, args, Type::Decimal)
    }),
    native("Double getDoubleValue()", "The current number as a Double.", |m, args| {
        primitive(m, args, Type::Double)
    }),
    native("Integer getIntegerValue()", "The current number as an Integer.", |m, args| {
        primitive(m, args, Type::Integer)
    }),
    native("Long getLongValue()", "The current number as a Long.", |m, args| primitive(m, args, Type::Long)),
    native(
        "Object readValueAs(Type target)",
        "Reads the value that starts here, as `JSON.deserialize` does.",
        |m, args| read_value(m, args, false),
    ),
    native("Object readValueAsStrict(Type target)", "The same, but refuses unknown fields.", |m, args| {
        read_value(m, args, true)
    }),
];

struct Parser {
    tokens: RefCell<Tokenizer>,
    token_class: ClassRef,
    is_cleared: Cell<bool>,
    last_cleared: Cell<Option<Token>>,
}

pub fn over(machine: &Machine, text: Str) -> Result<Value> {
    let (tokens, token_class) =
        (RefCell::new(Tokenizer::new(text, Places::Bracketed)), machine.class(TOKEN)?);
    let (is_cleared, last_cleared) = Default::default();
    Ok(Value::new_native(machine.class(CLASS)?, Parser { tokens, token_class, is_cleared, last_cleared }))
}

fn parser(args: Args<'_>) -> Result<&Parser> {
    args.this.native()
}

/// Fails only for a setter that uses the parser that is calling it.
fn tokens(args: Args<'_>) -> Result<RefMut<'_, Tokenizer>> {
    parser(args)?
        .tokens
        .try_borrow_mut()
        .map_err(|_| Exc::JSON.throw("The parser is in the middle of reading a value"))
}

fn current(args: Args) -> Result<Option<Token>> {
    Ok(if parser(args)?.is_cleared.get() { None } else { tokens(args)?.current() })
}

/// Reading was paid for when the parser was made, but each error goes back over the text to find its line.
#[inline]
fn reading<T>(
    machine: &mut Machine,
    args: Args,
    read: impl FnOnce(&mut Machine, &mut Tokenizer) -> Result<T>,
) -> Result<T> {
    let mut tokens = tokens(args)?;
    read(machine, &mut tokens).or_else(|fault| machine.work(tokens.position() / 16).and(Err(fault)))
}

fn advance(machine: &mut Machine, args: Args) -> Result<Option<Token>> {
    parser(args)?.is_cleared.set(false);
    reading(machine, args, |_, tokens| tokens.next())
}

fn clear(args: Args) -> Result<()> {
    let parser = parser(args)?;
    parser.last_cleared.set(current(args)?.or(parser.last_cleared.get()));
    parser.is_cleared.set(true);
    Ok(())
}

fn token_value(args: Args, token: Option<Token>) -> Result<Value> {
    let class = parser(args)?.token_class;
    Ok(token.and_then(|token| class.enum_value(token.name())).map_or(Value::Null, Value::Enum))
}

fn primitive(machine: &mut Machine, args: Args, ty: Type) -> Result<Value> {
    let token = current(args)?;
    let value = reading(machine, args, |_, tokens| read_primitive(tokens, token, ty))?;
    machine.work(tokens(args)?.text().len() / 16)?;
    machine.work_on(&value)?;
    Ok(value)
}

fn read_primitive(tokens: &Tokenizer, token: Option<Token>, ty: Type) -> Result<Value> {
    let (accepted, refusal): (&[Token], _) = match ty {
        Type::Boolean => (&[Token::True, Token::False], "not of boolean type"),
        _ if ty.is_numeric() => {
            (&[Token::Int, Token::Float], "not numeric, can not use numeric value accessors")
        }
        _ => (&[Token::String], "not VALUE_STRING"),
    };
    let refuse = || tokens.error(format!("Current token ({}) {refusal}", token.map_or("null", Token::name)));
    let token = token.filter(|token| accepted.contains(token)).ok_or_else(refuse)?;
    scalar::read(ty, token, tokens.text())
        .ok_or_else(|| tokens.error(scalar::complaint(ty, token, tokens.text())))
}

fn read_value(machine: &mut Machine, args: Args, strict: bool) -> Result<Value> {
    if matches!(current(args)?, None | Some(Token::Name)) {
        advance(machine, args)?;
    }
    let ty = required(&args[0])?.ty()?;
    let value = reading(machine, args, |machine, tokens| Reader { machine, tokens, strict }.outermost(ty))?;
    clear(args)?;
    Ok(value)
}
