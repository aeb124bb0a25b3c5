//! How a built-in is declared: its signature, its documentation and its code, in one place.

use super::{Exc, Fault, Heap, Lookup, Machine, Result, Value};
use crate::check::{Builtins, NativeId};
use crate::primitive::WholeOp;
use std::ops::Index;

pub type NativeFn = fn(&mut Machine, Args) -> Result<Value>;

/// The arguments of a native call, already converted to the types of its signature. Any may be null.
#[derive(Clone, Copy)]
pub struct Args<'a> {
    /// The receiver, which is never null in an instance method. A constructor, and a static method of a
    /// generic class, gets the type here.
    pub this: &'a Value,
    pub values: &'a [Value],
}

impl<'a> Args<'a> {
    /// An argument that the platform checks for null before it does anything else.
    #[inline]
    pub fn required(self, index: usize) -> Result<&'a Value> {
        self.values.get(index).and_then(Value::present).ok_or_else(|| match self.values.len() {
            1 => Fault::null_argument(),
            _ => Exc::NULL_POINTER.throw(format!("Argument {} cannot be null", index + 1)),
        })
    }
}

/// An argument past the last reads as null, so that one function can serve several overloads.
impl Index<usize> for Args<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, index: usize) -> &Value {
        self.values.get(index).unwrap_or(&Value::Null)
    }
}

#[derive(Clone, Copy)]
pub enum Implementation {
    Values(NativeFn),
    /// A static function of two Integers or two Longs, which the interpreter treats as an operator.
    Operator(WholeOp),
    /// A method with no arguments that only reads its receiver, which the interpreter need not copy.
    Accessor(fn(&Value) -> Result<Value>),
    /// A void method that stores its one argument in its receiver, and so needs a copy of neither.
    Writer(fn(&mut Heap, &Value, Value) -> Result<()>),
    Lookup(Lookup),
}

/// A method or constructor written in Rust. A constructor returns the new value.
pub struct Member {
    /// As Apex declares it, without `public` or a body: `static Integer abs(Integer number)`.
    pub signature: &'static str,
    /// One sentence for the table of what is supported.
    pub doc: &'static str,
    pub implementation: Implementation,
}

pub const fn native(signature: &'static str, doc: &'static str, code: NativeFn) -> Member {
    Member { signature, doc, implementation: Implementation::Values(code) }
}

pub const fn operator(signature: &'static str, doc: &'static str, op: WholeOp) -> Member {
    Member { signature, doc, implementation: Implementation::Operator(op) }
}

pub const fn accessor(
    signature: &'static str,
    doc: &'static str,
    code: fn(&Value) -> Result<Value>,
) -> Member {
    Member { signature, doc, implementation: Implementation::Accessor(code) }
}

pub const fn writer(
    signature: &'static str,
    doc: &'static str,
    code: fn(&mut Heap, &Value, Value) -> Result<()>,
) -> Member {
    Member { signature, doc, implementation: Implementation::Writer(code) }
}

pub const fn lookup(signature: &'static str, doc: &'static str, wanted: Lookup) -> Member {
    Member { signature, doc, implementation: Implementation::Lookup(wanted) }
}

/// A built-in class, interface or enum.
pub struct BuiltinClass {
    /// Qualified, with any type parameters: `System.Map<K,V>`.
    pub name: &'static str,
    /// Its declaration in Apex, with the members that need no Rust. Members are public unless marked, and
    /// built-ins see each other's private ones. A method with no body type-checks, and stops a run that
    /// calls it. `@NotSerializable` bars instances from a job's state; `@Partial` says that the platform's
    /// class has members that are not listed.
    pub source: &'static str,
    /// Added to the declaration. A large class has a list for each topic.
    pub natives: &'static [&'static [Member]],
}

impl BuiltinClass {
    pub fn members(&self) -> impl Iterator<Item = &'static Member> + use<> {
        self.natives.iter().copied().flatten()
    }
}

/// Every built-in class.
pub struct Library {
    pub classes: Vec<&'static BuiltinClass>,
}

impl Library {
    pub(super) fn implementation(&self, NativeId(class, member): NativeId) -> Option<Implementation> {
        Some(self.classes.get(class)?.members().nth(member)?.implementation)
    }
}

impl Builtins for Library {
    fn names(&self) -> Vec<&'static str> {
        self.classes.iter().map(|class| class.name).collect()
    }

    fn declaration(&self, index: usize) -> (String, Vec<u32>) {
        let Some(class) = self.classes.get(index) else { return Default::default() };
        let mut text = class.source.trim_end().strip_suffix('}').unwrap_or(class.source).to_owned();
        let mut offsets = Vec::new();
        for member in class.members() {
            text.push('\n');
            offsets.push(text.len() as u32);
            text.push_str(member.signature);
            text.push_str(" {}");
        }
        text.push_str("\n}");
        (text, offsets)
    }
}
