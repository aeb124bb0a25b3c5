//! Values, the heap, and the `Machine` that holds an org's changing state. Runs code only through
//! the compiler that it is handed, and never reads a syntax tree.

mod call;
mod cast;
mod compare;
mod email;
mod events;
mod exception;
mod fault;
mod heap;
mod host;
mod iterate;
mod job;
mod keys;
mod limits;
mod link;
mod machine;
mod native;
mod print;
mod stack;
mod transaction;
mod value;
mod watch;

pub use call::{Flow, Outcome, Unwinding};
pub use email::{Attachment, Email};
pub use events::{Event, Observer};
pub use fault::{Cause, Exc, Failure, Fault, Frame, Result, Stop};
pub use heap::{
    Detached, Entry, Heap, Key, List, Native, Object, Record, RecordError, SavedState, Table, Unserialisable,
};
pub use host::{Host, Request, Response};
pub use job::{Job, JobKind, JobRow, JobStatus, JobStep};
pub use keys::Lookup;
pub use limits::{Limit, Limits};
pub use link::{Code, Compiler, Layout, Routine, Shortcut};
pub use machine::{Extensions, Machine, OrgState};
pub use native::{
    Args, BuiltinClass, Implementation, Library, Member, NativeFn, accessor, lookup, native, operator, writer,
};
pub use stack::Stack;
pub use transaction::{Context, Savepoint, Transaction, TriggerContext};
pub use value::Value;
pub use watch::{Loss, Vigilance, Watch};
