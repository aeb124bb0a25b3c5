//! An Apex value.

use super::{Fault, List, Native, Object, Record, Result, Table};
use crate::check::{ClassRef, EnumValue, Type};
use crate::primitive::{Date, Datetime, Decimal, RecordId, Str, Time, Word, counted_enum};
use crate::schema::{FieldRef, ObjectRef};
use crate::store::Cell;
use std::any::Any;
use std::fmt::Write;
use std::rc::Rc;

/// Two words, which travel in registers.
///
/// Make one with `into`, and read it through the accessors: a Decimal and an Id each have two forms, and covariance
/// lets a value be narrower than its static type, so `decimal` also takes an Integer, `str` an Id and `datetime` a Date.
#[derive(Default)]
pub enum Value {
    // These own nothing. They come first so that `owns_nothing` is one comparison.
    #[default]
    Null,
    Bool(Word<bool>),
    Int(Word<i32>),
    Long(i64),
    Double(Word<f64>),
    SmallDecimal(Word<Decimal>),
    MintedId(Word<RecordId>),
    Date(Word<Date>),
    Datetime(Datetime),
    Time(Word<Time>),
    Enum(&'static EnumValue),
    Type(&'static Type),
    SObjectType(ObjectRef),
    SObjectField(FieldRef),
    /// Only one that does not fit a word.
    BigDecimal(Rc<Decimal>),
    /// Only one that does not fit a word, as an Id from a real org does not.
    ForeignId(Rc<RecordId>),
    Str(Str),
    Blob(Rc<Vec<u8>>),
    Native(Rc<Native>),
    Object(Rc<Object>),
    List(Rc<List>),
    /// Shares its table with the map when it comes from `keySet()`.
    Set(Rc<Table>),
    Map(Rc<Table>),
    Record(Rc<Record>),
}

counted_enum!(Value {
    plain: Bool Int Long Double SmallDecimal MintedId Date Datetime Time Enum Type SObjectType SObjectField;
    counted: BigDecimal ForeignId Str Blob Native Object List Set Map Record;
});

const _: () = assert!(size_of::<Value>() == 16 && size_of::<Result<Value>>() == 16);

/// Defines accessors that give the payload, or the exception for a null.
macro_rules! accessors {
    ($($name:ident -> $output:ty { $($pattern:pat => $result:expr),+ })*) => {$(
        #[inline]
        pub fn $name(&self) -> Result<$output> {
            match self {
                $($pattern => Ok($result),)+
                other => Err(other.mismatch(stringify!($name))),
            }
        }
    )*};
}

/// Out of line, which keeps `Value::str` small enough to inline.
#[inline(never)]
fn id_text(id: RecordId) -> Str {
    Str::build(|text| _ = write!(text, "{id}"))
}

impl Value {
    accessors! {
        bool -> bool { Value::Bool(flag) => flag.get() }
        int -> i32 { Value::Int(number) => number.get() }
        long -> i64 { Value::Long(number) => *number, Value::Int(number) => number.get().into() }
        double -> f64 {
            Value::Double(number) => number.get(),
            Value::Int(number) => number.get().into(),
            Value::Long(number) => *number as f64,
            Value::SmallDecimal(number) => number.get().to_f64(),
            Value::BigDecimal(number) => number.to_f64()
        }
        decimal -> Decimal {
            Value::SmallDecimal(number) => number.get(),
            Value::BigDecimal(number) => Decimal::clone(number),
            Value::Int(number) => number.get().into(),
            Value::Long(number) => (*number).into(),
            Value::Double(number) => Decimal::from_f64(number.get()).ok_or_else(Fault::not_finite)?
        }
        str -> Str {
            Value::Str(text) => text.clone(),
            Value::MintedId(id) => id_text(id.get()),
            Value::ForeignId(id) => id_text(**id)
        }
        id -> RecordId {
            Value::MintedId(id) => id.get(),
            Value::ForeignId(id) => **id,
            Value::Str(text) => RecordId::parse(text).ok_or_else(|| Fault::invalid_id(text))?
        }
        blob -> &[u8] { Value::Blob(bytes) => bytes }
        date -> Date { Value::Date(date) => date.get() }
        datetime -> Datetime { Value::Datetime(instant) => *instant, Value::Date(date) => date.get().midnight_gmt() }
        time -> Time { Value::Time(time) => time.get() }
        enum_value -> &'static EnumValue { Value::Enum(value) => *value }
        ty -> Type { Value::Type(ty) => **ty }
        sobject_type -> ObjectRef { Value::SObjectType(object) => *object }
        sobject_field -> FieldRef { Value::SObjectField(field) => *field }
        object -> &Rc<Object> { Value::Object(object) => object }
        list -> &Rc<List> { Value::List(list) => list }
        table -> &Rc<Table> { Value::Map(table) => table, Value::Set(table) => table }
        record -> &Rc<Record> { Value::Record(record) => record }
    }

    /// The Rust data behind an instance of a built-in class.
    pub fn native<T: Any>(&self) -> Result<&T> {
        let data = if let Value::Native(native) = self { native.data.downcast_ref() } else { None };
        data.ok_or_else(|| self.mismatch(std::any::type_name::<T>()))
    }

    #[cold]
    fn mismatch(&self, wanted: &str) -> Fault {
        if self.is_null() {
            return Fault::null_pointer();
        }
        // Reached through a collection that was cast to hold something else.
        super::Exc::TYPE
            .throw(format!("Invalid conversion from runtime type {} to {wanted}", self.type_label()))
    }

    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Value::Bool(flag) if flag.get())
    }

    #[inline]
    pub fn is_decimal(&self) -> bool {
        matches!(self, Value::SmallDecimal(_) | Value::BigDecimal(_))
    }

    /// `None` for any other type, even an Id.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        if let Value::Str(text) = self { Some(text) } else { None }
    }

    /// `None` for any other type, even a String that spells an Id.
    #[inline]
    pub fn as_id(&self) -> Option<RecordId> {
        match self {
            Value::MintedId(id) => Some(id.get()),
            Value::ForeignId(id) => Some(**id),
            _ => None,
        }
    }

    /// `None` for null, so that `args[0].present().map(Value::str).transpose()?` reads an optional argument.
    #[inline]
    pub fn present(&self) -> Option<&Value> {
        (!self.is_null()).then_some(self)
    }

    /// Whether it is a mutable holder of other values.
    #[inline]
    pub fn is_container(&self) -> bool {
        matches!(self, Value::Object(_) | Value::List(_) | Value::Set(_) | Value::Map(_) | Value::Record(_))
    }

    /// Looks at an object's field without copying it. `None` if this is null.
    #[inline(always)]
    pub fn peek_field<T>(&self, slot: usize, look: impl FnOnce(&Value) -> T) -> Option<T> {
        if let Value::Object(object) = self { Some(object.peek(slot, look)) } else { None }
    }

    /// `*self = value`, with no call if the old value needs no dropping.
    #[inline(always)]
    pub fn assign(&mut self, value: Value) {
        std::mem::replace(self, value).discard();
    }

    /// The address that `===` compares, for a value that has one.
    pub fn address(&self) -> Option<usize> {
        Some(match self {
            Value::Object(object) => Rc::as_ptr(object).addr(),
            Value::List(list) => Rc::as_ptr(list).addr(),
            Value::Set(table) | Value::Map(table) => Rc::as_ptr(table).addr(),
            Value::Record(record) => Rc::as_ptr(record).addr(),
            Value::Native(native) => Rc::as_ptr(native).addr(),
            _ => return None,
        })
    }

    pub fn new_list(element: Type, items: Vec<Value>) -> Value {
        Value::List(List::new(element, items))
    }

    /// A `List<String>`.
    pub fn strings<S: Into<Str>>(items: impl IntoIterator<Item = S>) -> Value {
        Value::new_list(Type::String, items.into_iter().map(|text| Value::Str(text.into())).collect())
    }

    pub fn new_native(class: ClassRef, data: impl Any) -> Value {
        Value::Native(Rc::new(Native { class, data: Box::new(data) }))
    }

    /// As the store holds it. `None` for what no field can hold.
    #[inline(always)]
    pub fn to_cell(&self) -> Option<Cell> {
        Some(match self {
            Value::Null => Cell::Null,
            Value::Bool(flag) => Cell::Bool(*flag),
            Value::Int(number) => Cell::Int(*number),
            Value::Long(number) => Cell::Long(*number),
            Value::Double(number) => Decimal::from_f64(number.get())?.into(),
            Value::SmallDecimal(number) => Cell::SmallDecimal(*number),
            Value::BigDecimal(number) => Cell::BigDecimal(number.clone()),
            Value::Str(text) => Cell::Text(text.clone()),
            Value::MintedId(id) => Cell::MintedId(*id),
            Value::ForeignId(id) => Cell::ForeignId(id.clone()),
            Value::Date(date) => Cell::Date(*date),
            Value::Datetime(instant) => Cell::Datetime(*instant),
            Value::Time(time) => Cell::Time(*time),
            Value::Blob(bytes) => Cell::Blob(bytes.clone()),
            _ => return None,
        })
    }
}

macro_rules! conversions {
    ($($from:ty: $input:pat => $value:expr,)*) => {$(
        impl From<$from> for Value {
            #[inline]
            fn from($input: $from) -> Value {
                $value
            }
        }
    )*};
}

conversions! {
    (): () => Value::Null,
    bool: flag => Value::Bool(flag.into()),
    i32: number => Value::Int(number.into()),
    usize: count => i32::try_from(count).unwrap_or(i32::MAX).into(),
    i64: number => Value::Long(number),
    f64: number => Value::Double(number.into()),
    Decimal: number => Word::<Decimal>::packing(&number).map_or_else(|| Value::BigDecimal(Rc::new(number)), Value::SmallDecimal),
    Str: text => Value::Str(text),
    &str: text => Value::Str(text.into()),
    String: text => Value::Str(text.into()),
    Vec<u8>: bytes => Value::Blob(Rc::new(bytes)),
    RecordId: id => Word::<RecordId>::packing(id).map_or_else(|| Value::ForeignId(Rc::new(id)), Value::MintedId),
    Date: date => Value::Date(date.into()),
    Datetime: instant => Value::Datetime(instant),
    Time: time => Value::Time(time.into()),
    Type: ty => Value::Type(ty.interned()),
    ObjectRef: object => Value::SObjectType(object),
    FieldRef: field => Value::SObjectField(field),
    Rc<Object>: object => Value::Object(object),
    Rc<List>: list => Value::List(list),
    Rc<Record>: record => Value::Record(record),
    Rc<Table>: table => if table.value_type.is_some() { Value::Map(table) } else { Value::Set(table) },
    Cell: cell => match cell {
        Cell::Null => Value::Null,
        Cell::Bool(flag) => Value::Bool(flag),
        Cell::Int(number) => Value::Int(number),
        Cell::Long(number) => Value::Long(number),
        Cell::SmallDecimal(number) => Value::SmallDecimal(number),
        Cell::BigDecimal(number) => Value::BigDecimal(number),
        Cell::Text(text) => Value::Str(text),
        Cell::MintedId(id) => Value::MintedId(id),
        Cell::ForeignId(id) => Value::ForeignId(id),
        Cell::Date(date) => Value::Date(date),
        Cell::Datetime(instant) => Value::Datetime(instant),
        Cell::Time(time) => Value::Time(time),
        Cell::Blob(bytes) => Value::Blob(bytes),
    },
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}
