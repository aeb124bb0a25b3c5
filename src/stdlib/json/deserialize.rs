//! JSON to Apex values. Each method starts at a value's first token and ends at its last.

use super::tokenizer::{Token, Tokenizer};
use super::{scalar, unsupported_type};
use crate::check::{ClassKind, ClassRef, Type};
use crate::runtime::{Exc, Fault, Key, Layout, Machine, Record, Result, Table, Value};
use crate::schema::{FieldRef, ObjectKind, ObjectRef};

pub struct Reader<'a> {
    pub machine: &'a mut Machine,
    pub tokens: &'a mut Tokenizer,
    /// Refuses a field that an Apex class lacks.
    pub strict: bool,
}

fn no_content() -> Fault {
    Exc::JSON.throw("No content to map to Object due to end of input")
}

fn malformed(ty: Type) -> Fault {
    Exc::JSON.throw(match ty {
        Type::List(_) | Type::Set(_) => "Malformed JSON: Expected '[' at the beginning of List/Set",
        _ => "Malformed JSON: Expected '{' at the beginning of object",
    })
}

fn opening_token(ty: Type) -> Option<Token> {
    match ty {
        Type::List(_) | Type::Set(_) => Some(Token::StartArray),
        _ if ty.is_primitive() || ty.is_enum() || ty == Type::Object => None,
        _ => Some(Token::StartObject),
    }
}

impl Reader<'_> {
    /// The first value of the input. The platform ignores whatever follows it.
    pub fn document(&mut self, ty: Type) -> Result<Value> {
        if opening_token(ty).is_some() && self.tokens.is_before_string() {
            return Err(malformed(ty));
        }
        self.tokens.next()?;
        self.outermost(ty)
    }

    pub fn outermost(&mut self, ty: Type) -> Result<Value> {
        let token = self.token()?;
        match opening_token(ty) {
            Some(opening) if token != opening && token != Token::Null => Err(malformed(ty)),
            _ if ty == Type::Object => self.untyped(),
            _ => self.typed(ty),
        }
    }

    #[inline]
    fn token(&self) -> Result<Token> {
        self.tokens.current().ok_or_else(no_content)
    }

    #[inline]
    fn nested(&mut self, read: impl FnOnce(&mut Reader) -> Result<Value>) -> Result<Value> {
        let (tokens, strict) = (&mut *self.tokens, self.strict);
        self.machine.nested(|machine| read(&mut Reader { machine, tokens, strict }))
    }

    /// A very long number takes more time to read than its length tells.
    #[inline]
    fn counted(&mut self, value: Value) -> Result<Value> {
        self.machine.work_on(&value).map(|()| value)
    }

    /// Moves to the next field's name, unless the object ends.
    #[inline]
    fn next_field(&mut self) -> Result<bool> {
        Ok(self.tokens.next()? == Some(Token::Name))
    }

    fn skip_field(&mut self) -> Result<()> {
        self.tokens.next()?;
        self.tokens.skip_children()
    }

    fn items(&mut self, read: impl Fn(&mut Self) -> Result<Value>) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        while self.tokens.next()?.is_some_and(|token| token != Token::EndArray) {
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn map(
        &mut self,
        (key, value): (Type, Type),
        read: impl Fn(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        let table = Table::new_map(key, value);
        while self.next_field()? {
            let key = self.scalar(key, Token::String)?;
            self.tokens.next()?;
            let value = read(self)?;
            self.machine.table_put(&table, &key, value)?;
        }
        Ok(table.into())
    }

    pub fn untyped(&mut self) -> Result<Value> {
        match self.token()? {
            Token::StartObject => {
                self.nested(|reader| reader.map((Type::String, Type::Object), Reader::untyped))
            }
            Token::StartArray => {
                self.nested(|reader| Ok(Value::new_list(Type::Object, reader.items(Reader::untyped)?)))
            }
            token @ (Token::Int | Token::Float) => scalar::untyped_number(token, self.tokens.text())
                .ok_or_else(|| self.tokens.error("Invalid numeric value"))
                .and_then(|number| self.counted(number)),
            token @ (Token::True | Token::False) => Ok((token == Token::True).into()),
            Token::Null => Ok(Value::Null),
            _ => Ok(self.tokens.text().into()),
        }
    }

    fn typed(&mut self, ty: Type) -> Result<Value> {
        let token = self.token()?;
        match opening_token(ty) {
            _ if token == Token::Null => Ok(Value::Null),
            None => self.scalar(ty, token).and_then(|value| self.counted(value)),
            Some(opening) if token == opening => self.nested(|reader| reader.container(ty)),
            Some(_) => Err(self.tokens.error(format!("Expected {ty} but found {}", self.tokens.text()))),
        }
    }

    #[inline]
    fn scalar(&self, ty: Type, token: Token) -> Result<Value> {
        let text = self.tokens.text();
        match ty {
            _ if ty.is_primitive() => scalar::read(ty, token, text)
                .ok_or_else(|| self.tokens.error(scalar::complaint(ty, token, text))),
            Type::Class(class) if class.kind == ClassKind::Enum => match class.enum_value(text) {
                None if self.strict || token.opens() => {
                    Err(self.tokens.error(format!("The type {ty} does not have an enum value {text}")))
                }
                found => Ok(found.map_or(Value::Null, Value::Enum)),
            },
            _ => Err(unsupported_type(ty)),
        }
    }

    fn container(&mut self, ty: Type) -> Result<Value> {
        match ty {
            Type::List(&element) => Ok(Value::new_list(element, self.items(|reader| reader.typed(element))?)),
            Type::Set(&element) => {
                let table = Table::new_set(element);
                for item in self.items(|reader| reader.typed(element))? {
                    self.machine.table_add(&table, &item)?;
                }
                Ok(table.into())
            }
            Type::Map(&(key, value)) => self.map((key, value), |reader| reader.typed(value)),
            Type::Record(object) => self.record(object),
            Type::SObject => {
                let missing = "Nested object for polymorphic foreign key must have an attributes field before any other fields.";
                self.stated_object()?
                    .ok_or_else(|| Exc::JSON.throw(missing))
                    .and_then(|object| self.record(object))
            }
            Type::Class(class) if class.kind == ClassKind::Class && !class.modifiers.is_abstract() => {
                self.object(class)
            }
            Type::Opaque(name) => Err(Fault::unsupported(name)),
            _ => Err(Exc::JSON.throw(format!("Cannot deserialize JSON as abstract type: {ty}"))),
        }
    }

    /// As on the platform, neither a constructor nor an initialiser runs.
    fn object(&mut self, class: ClassRef) -> Result<Value> {
        if class.is_builtin() && class.members().instance_variables.is_empty() {
            return Err(Fault::unsupported(format!("reading a {} from JSON", class.qualified_name)));
        }
        let object = self.machine.allocate_object(Layout::of(class, self.machine.compiler))?;
        while self.next_field()? {
            let name = self.tokens.text();
            let Some(variable) = class.variable(name).filter(|variable| !variable.modifiers.is_static())
            else {
                if self.strict {
                    return Err(Exc::JSON.throw(format!("Unknown field: {}.{name}", class.qualified_name)));
                }
                self.skip_field()?;
                continue;
            };
            self.tokens.next()?;
            // Tests build results by joining text to an Id that may be null.
            let is_null_id = class.is_builtin() && variable.ty == Type::Id && self.tokens.text() == "null";
            let value = if is_null_id { Value::Null } else { self.typed(variable.ty)? };
            match variable.setter {
                Some(setter) => {
                    self.machine.call_routine(
                        self.machine.routine(setter),
                        Some(&object.clone().into()),
                        &[value],
                    )?;
                }
                None => object.set(&mut self.machine.heap, variable.slot, value),
            }
        }
        Ok(object.into())
    }

    /// The type that the record's `attributes` name, wherever among its fields they stand.
    fn stated_object(&mut self) -> Result<Option<ObjectRef>> {
        let mut ahead = Reader { machine: self.machine, tokens: &mut self.tokens.clone(), strict: false };
        let is_stated = ahead.find_field("attributes")?
            && ahead.token()? == Token::StartObject
            && ahead.find_field("type")?;
        ahead.machine.work((ahead.tokens.position() - self.tokens.position()) / 16)?;
        if !is_stated {
            return Ok(None);
        }
        let name = ahead.tokens.text();
        let object = ahead.machine.program.schema.object(name);
        object.map(Some).ok_or_else(|| {
            Exc::JSON.throw(format!("Cannot deserialize instance of {name}: no such sObject type"))
        })
    }

    /// Moves to the value of a field of the open object, or else to its end.
    fn find_field(&mut self, name: &str) -> Result<bool> {
        while self.next_field()? {
            if self.tokens.text() == name {
                return self.tokens.next().map(|_| true);
            }
            self.skip_field()?;
        }
        Ok(false)
    }

    /// Any field can be given, which is how tests fake formulas, audit fields and children.
    fn record(&mut self, object: ObjectRef) -> Result<Value> {
        let record = Record::new(object, Vec::new());
        while self.next_field()? {
            let name = self.tokens.text();
            let (key, value) = if let Some(field) = object.field(name) {
                (Key::Field(field.index), self.field(field).and_then(|value| self.counted(value))?)
            } else if let Some(lookup) = object.parent(name) {
                (Key::Parent(lookup.index), self.parent(lookup)?)
            } else if let Some(children) = (name != "attributes").then(|| object.child(name)).flatten() {
                (Key::Children(children.index), self.children(children.field.object)?)
            } else {
                self.skip_field()?;
                continue;
            };
            record.put(&mut self.machine.heap, key, value);
        }
        Ok(record.into())
    }

    fn field(&mut self, field: FieldRef) -> Result<Value> {
        self.tokens.next()?;
        let (ty, token, text) = (self.machine.program.field_type(field), self.token()?, self.tokens.text());
        match ty {
            Type::Object => self.untyped(),
            _ if !ty.is_primitive() => self.typed(ty),
            _ if token == Token::Null || text.is_empty() && ty != Type::String => Ok(Value::Null),
            // Tests link custom metadata by name.
            Type::Id if field.custom && field.object.kind == ObjectKind::Metadata => {
                Ok(scalar::read(ty, token, text).unwrap_or_else(|| text.into()))
            }
            _ => scalar::read(ty, token, text).ok_or_else(|| {
                self.tokens.error(format!(
                    "Cannot deserialize instance of {} from {} value {text} or request may be missing a required field",
                    format!("{:?}", field.kind).to_lowercase(),
                    token.name()
                ))
            }),
        }
    }

    fn parent(&mut self, lookup: FieldRef) -> Result<Value> {
        self.tokens.next()?;
        self.typed(match lookup.targets() {
            &[only] => Type::Record(only),
            _ => Type::SObject,
        })
    }

    /// A child query's result, of which only `records` counts.
    fn children(&mut self, child: ObjectRef) -> Result<Value> {
        match self.tokens.next()? {
            Some(Token::Null) => return Ok(Value::Null),
            Some(Token::StartObject) => {}
            _ => return Err(Exc::JSON.throw("QueryResult must start with '{'")),
        }
        let mut records = Value::Null;
        while self.find_field("records")? {
            records = self.typed(Type::list(Type::Record(child)))?;
        }
        Ok(records)
    }
}
