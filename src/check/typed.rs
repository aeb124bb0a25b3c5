//! The typed tree: code in which every name is resolved and every conversion is spelt out.
//!
//! Compound assignment, `?.` and the like arrive here as simpler nodes and temporary locals.

use super::query::Query;
use super::{ClassRef, EnumValue, MethodRef, Type, VariableRef};
use crate::schema::{ChildRelationship, FieldRef, ObjectRef};
use crate::syntax::ast::{AccessMode, BinOp, DmlOp};
use crate::syntax::{Diagnostic, Span};

/// A local's place in its frame. `this` comes first, then the parameters.
pub type Slot = usize;

/// Takes a walk one level down, on a fresh stack if a tall tree has used this one up.
pub fn deeper<T>(walk: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 16 << 20, walk)
}

pub struct Body {
    pub statements: Vec<Stmt>,
    pub frame_size: usize,
    pub locals: Vec<Local>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A named local, for dynamic SOQL and for showing a frame.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub name: &'static str,
    pub slot: Slot,
    pub ty: Type,
    pub is_final: bool,
    /// The stretch of source that can see it.
    pub visible: Span,
}

pub struct Stmt {
    pub kind: StmtKind,
    /// Absent for a statement that nobody wrote.
    pub span: Option<Span>,
}

pub enum StmtKind {
    Block(Vec<Stmt>),
    Expr(Expr),
    If(Expr, Box<Stmt>, Option<Box<Stmt>>),
    Loop(Box<Loop>),
    ForEach(Box<ForEach>),
    Switch(Expr, Vec<Arm>),
    Try(Box<Try>),
    Return(Option<Expr>),
    Throw(Expr),
    Break,
    Continue,
    RunAs(Expr, Box<Stmt>),
}

pub struct Loop {
    pub condition: Option<Expr>,
    /// False for `do … while`.
    pub tests_first: bool,
    pub body: Stmt,
    pub step: Vec<Expr>,
}

pub struct ForEach {
    pub variable: Slot,
    /// A List or a Set. Other iterables arrive as a `Loop`.
    pub items: Expr,
    /// The variable takes lists of 200 records, as in `for (List<Account> some : [SELECT …])`.
    pub in_batches: bool,
    pub body: Stmt,
}

pub struct Arm {
    pub pattern: Pattern,
    pub body: Stmt,
}

pub enum Pattern {
    Values(Vec<Constant>),
    Record(ObjectRef, Slot),
    Else,
}

pub struct Try {
    pub body: Stmt,
    pub catches: Vec<(Type, Slot, Stmt)>,
    pub finally: Option<Stmt>,
}

#[derive(Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Null,
    Bool(bool),
    Int(i32),
    Long(i64),
    Double(f64),
    /// Its digits, known to be valid.
    Decimal(String),
    Str(String),
    Enum(&'static EnumValue),
    Type(Type),
    Object(ObjectRef),
    Field(FieldRef),
}

/// Something that can be read and assigned.
#[derive(Clone)]
pub enum Place {
    Local(Slot),
    /// The storage itself. Accessors arrive as calls.
    Instance(Box<Expr>, VariableRef),
    Static(VariableRef),
    Element(Box<Expr>, Box<Expr>),
    Field(Box<Expr>, FieldRef),
    /// `Id` on a record of any type.
    RecordId(Box<Expr>),
    /// The record behind a lookup field.
    Parent(Box<Expr>, FieldRef),
}

#[derive(Clone)]
pub enum ExprKind {
    Constant(Constant),
    Read(Place),
    Assign(Place, Box<Expr>),
    /// Evaluates each, and gives the last.
    Sequence(Vec<Expr>),
    Children(Box<Expr>, ChildRelationship),
    /// Both operands have the expression's type, except for the count of a shift.
    Arithmetic(BinOp, Box<Expr>, Box<Expr>),
    Negate(Box<Expr>),
    Concat(Vec<Expr>),
    /// An equality, identity or ordering operator.
    Compare(BinOp, Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    Coalesce(Box<Expr>, Box<Expr>),
    /// To the expression's type, converting primitives and checking everything else.
    Cast(Box<Expr>),
    /// The one record of a query's result. If `optional`, no rows gives null.
    SingleRow {
        rows: Box<Expr>,
        optional: bool,
    },
    InstanceOf(Box<Expr>, Type),
    /// The receiver, if there is one, is the first argument.
    Call(MethodRef, Dispatch, Vec<Expr>),
    New(MethodRef, Vec<Expr>),
    NewRecord(ObjectRef, Vec<(RecordMember, Expr)>),
    /// A List or Set literal, or a Map literal with keys and values in turn.
    NewCollection(Vec<Expr>),
    NewArray(Box<Expr>),
    Query(&'static Query, QueryUse, Vec<Expr>),
    Dml(Box<Dml>),
    Trigger(TriggerVariable),
    /// Throws, because a `final` variable that has a value was to be assigned.
    FinalAssigned,
    /// Stops the run with this message.
    Unsupported(String),
    /// A call of a ConnectApi service, which a test cannot make unless it sees all data. Else as `Unsupported`.
    ConnectCall(String),
    /// Stands for code that has been reported, here or in the class that it names.
    Invalid(Option<ClassRef>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatch {
    /// To the method named, unless the receiver is a stub.
    Direct,
    Virtual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordMember {
    Field(FieldRef),
    Parent(FieldRef),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueryUse {
    Result,
    /// The source of a `for` loop, whose rows do not all count against the heap.
    Loop,
    /// The argument of `Database.getQueryLocator`.
    Locator,
}

#[derive(Clone)]
pub struct Dml {
    pub action: DmlAction,
    pub mode: AccessMode,
    /// The records, and for a merge then the duplicates.
    pub operands: Vec<Expr>,
}

#[derive(Clone, Copy, Debug)]
pub enum DmlAction {
    /// With the key field of an upsert, if one is named.
    Save(DmlOp, Option<FieldRef>),
    Merge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriggerVariable {
    New,
    Old,
    NewMap,
    OldMap,
    Size,
    OperationType,
    IsExecuting,
    IsBefore,
    IsAfter,
    Is(DmlOp),
}
