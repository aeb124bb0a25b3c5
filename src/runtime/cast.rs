//! A value's runtime type: `instanceof`, casts and conversions.

use super::{Exc, Fault, List, Result, Value};
use crate::check::Type;
use crate::primitive::RecordId;

impl Value {
    /// `None` for the tokens, whose classes only the program knows: see `Machine::type_of`.
    pub fn plain_type(&self) -> Option<Type> {
        Some(match self {
            Value::Null => Type::Null,
            Value::Bool(_) => Type::Boolean,
            Value::Int(_) => Type::Integer,
            Value::Long(_) => Type::Long,
            Value::Double(_) => Type::Double,
            Value::SmallDecimal(_) | Value::BigDecimal(_) => Type::Decimal,
            Value::Str(_) => Type::String,
            Value::MintedId(_) | Value::ForeignId(_) => Type::Id,
            Value::Date(_) => Type::Date,
            Value::Datetime(_) => Type::Datetime,
            Value::Time(_) => Type::Time,
            Value::Blob(_) => Type::Blob,
            Value::Enum(value) => Type::Class(value.class),
            Value::Object(object) => Type::Class(object.class()),
            Value::Native(native) => Type::Class(native.class),
            Value::Record(record) => Type::Record(record.object),
            Value::List(list) => Type::list(list.element),
            Value::Set(table) => Type::set(table.key_type),
            Value::Map(table) => Type::map(table.key_type, table.value_type.unwrap_or(Type::Object)),
            Value::Type(_) | Value::SObjectType(_) | Value::SObjectField(_) => return None,
        })
    }

    pub(super) fn token_class(&self) -> &'static str {
        match self {
            Value::SObjectType(_) => "Schema.SObjectType",
            Value::SObjectField(_) => "Schema.SObjectField",
            _ => "System.Type",
        }
    }

    /// The type's name in the platform's error messages.
    pub fn type_label(&self) -> String {
        self.plain_type().map_or_else(|| self.token_class().into(), label)
    }

    /// `instanceof`. Null is an instance of nothing.
    #[inline]
    pub fn is_instance_of(&self, ty: Type) -> bool {
        match (self, ty) {
            (Value::Null, _) | (_, Type::Opaque(_)) => false,
            _ if self.is_plainly_of(ty) => true,
            (Value::Object(object), Type::Class(class)) => object.class().is_subclass_of(class),
            (Value::Record(record), Type::Record(object)) => record.stands_for(object),
            (Value::Str(text), Type::Id) => RecordId::parse(text).is_some(),
            (Value::SmallDecimal(_) | Value::BigDecimal(_), Type::Double) => true,
            // The platform does not look inside: a `List<SObject>` is an instance of every list of records.
            (Value::List(list), Type::List(Type::Record(_))) if list.element == Type::SObject => true,
            (Value::List(list), Type::List(element)) => list_fits(list, *element),
            (Value::List(list), Type::Generic((_, element))) => {
                ty.is_builtin("System.Iterable") && list_fits(list, *element)
            }
            (Value::Map(table), Type::Map((key, value))) => {
                table.key_type.is_same_as(*key)
                    && table.value_type.is_some_and(|held| held.is_subtype_of(*value))
            }
            // A built-in iterator does not know what it yields.
            (Value::Native(native), Type::Generic((class, _))) => native.class.is_subclass_of(class),
            _ => self
                .plain_type()
                .map_or_else(|| ty.is_builtin(self.token_class()), |own| own.is_subtype_of(ty)),
        }
    }

    /// The commonest cases in which a cast has nothing to do. Errs towards false.
    #[inline(always)]
    pub fn is_plainly_of(&self, ty: Type) -> bool {
        match (self, ty) {
            (Value::Object(object), Type::Class(class)) => object.class() == class,
            (Value::Record(record), Type::Record(object)) => record.object == object,
            (Value::Enum(value), Type::Class(class)) => value.class == class,
            (Value::List(list), Type::List(element)) => list.element == *element,
            (Value::Map(table), Type::Map((key, value))) => {
                table.key_type == *key && table.value_type == Some(*value)
            }
            (_, Type::Object)
            | (Value::Null, _)
            | (Value::Bool(_), Type::Boolean)
            | (Value::Long(_), Type::Long)
            | (Value::Double(_), Type::Double)
            | (Value::Date(_), Type::Date)
            | (Value::Datetime(_), Type::Datetime)
            | (Value::Int(_), Type::Integer)
            | (Value::Str(_), Type::String)
            | (Value::MintedId(_), Type::Id)
            | (Value::SmallDecimal(_), Type::Decimal)
            | (Value::Record(_), Type::SObject) => true,
            _ => false,
        }
    }

    /// `(ty) value`, where the value's static type says too little: converts a primitive that fits, checks
    /// anything else, and lets null through.
    #[inline]
    pub fn cast_to(self, ty: Type) -> Result<Value> {
        Ok(match (&self, ty) {
            _ if self.is_plainly_of(ty) => self,
            (Value::Int(_), Type::Long) => self.long()?.into(),
            (
                Value::Int(_) | Value::Long(_) | Value::SmallDecimal(_) | Value::BigDecimal(_),
                Type::Double,
            ) => self.double()?.into(),
            (Value::Int(_) | Value::Long(_) | Value::Double(_), Type::Decimal) => self.decimal()?.into(),
            (Value::MintedId(_) | Value::ForeignId(_), Type::String) => self.str()?.into(),
            (Value::Str(_), Type::Id) => self.id()?.into(),
            (Value::Date(_), Type::Datetime) => self.datetime()?.into(),
            (Value::List(list), Type::List(element @ Type::Record(_))) if !list_fits(list, *element) => {
                return Err(self.invalid_conversion(ty));
            }
            _ if self.is_instance_of(ty) || self.passes_unchecked(ty) => self,
            _ => return Err(self.invalid_conversion(ty)),
        })
    }

    /// Collections that the platform lets through a cast, though they are no instances of the type.
    fn passes_unchecked(&self, ty: Type) -> bool {
        match (self, ty) {
            (Value::List(list), Type::List(element)) => {
                list.element != Type::SObject && list.element.is_assignable_to(*element)
            }
            (Value::Map(table), Type::Map((key, value))) => {
                table.key_type.is_assignable_to(*key)
                    && table.value_type.is_some_and(|held| {
                        held.is_assignable_to(*value) || held == Type::SObject && value.is_sobject()
                    })
            }
            (Value::Set(table), Type::Set(element)) => table.key_type.is_assignable_to(*element),
            (Value::List(_) | Value::Set(_), Type::Generic((class, element))) => self
                .plain_type()
                .is_some_and(|own| own.arguments_as(class).any(|held| held.is_castable_to(*element))),
            (Value::Object(object), Type::Generic((class, _))) => object.class().is_subclass_of(class),
            (Value::Native(native), Type::Generic(_)) => Type::Class(native.class).is_assignable_to(ty),
            _ => false,
        }
    }

    /// A cast between two numeric types, which may drop digits.
    pub fn narrow_to(self, ty: Type) -> Result<Value> {
        Ok(match (&self, ty) {
            (Value::Long(number), Type::Integer) => (*number as i32).into(),
            (Value::Double(number), Type::Integer) => (number.get() as i32).into(),
            (Value::Double(number), Type::Long) => (number.get() as i64).into(),
            (_, Type::Integer) if self.is_decimal() => (self.decimal()?.wrapping_i64() as i32).into(),
            (_, Type::Long) if self.is_decimal() => self.decimal()?.wrapping_i64().into(),
            _ => return self.cast_to(ty),
        })
    }

    /// A value that is about to be stored in a collection of `element`s, which may be narrower than the
    /// collection's static type.
    #[inline(always)]
    pub fn stored_as(self, element: Type) -> Result<Value> {
        if self.is_plainly_of(element) { Ok(self) } else { self.converted_for_storing(element) }
    }

    #[inline(never)]
    fn converted_for_storing(self, element: Type) -> Result<Value> {
        match (&self, element) {
            (Value::Str(_), Type::Id) => self.cast_to(element),
            // Unlike a cast, this does not look at each record.
            (Value::List(_), _) if self.is_instance_of(element) => Ok(self),
            _ => self.clone().cast_to(element).map_err(|_| {
                Exc::TYPE.throw(format!(
                    "Collection store exception adding {} to List<{}>",
                    self.type_label(),
                    label(element)
                ))
            }),
        }
    }

    #[cold]
    fn invalid_conversion(&self, ty: Type) -> Fault {
        Exc::TYPE.throw(format!(
            "Invalid conversion from runtime type {} to {}",
            self.type_label(),
            label(ty)
        ))
    }
}

/// A `List<SObject>` counts as a list of the one type that all its records have.
fn list_fits(list: &List, element: Type) -> bool {
    match (list.element, element) {
        (Type::SObject, Type::Record(_)) => {
            list.items().iter().all(|item| item.is_null() || item.is_instance_of(element))
        }
        (Type::Decimal, Type::Double) => true,
        (own, _) => own.is_subtype_of(element),
    }
}

fn label(ty: Type) -> String {
    match ty {
        Type::Object => "ANY".into(),
        Type::List(element) => format!("List<{}>", label(*element)),
        Type::Set(element) => format!("Set<{}>", label(*element)),
        Type::Map((key, value)) => format!("Map<{},{}>", label(*key), label(*value)),
        other => other.to_string(),
    }
}
