//! Values, the heap, and the `Machine` that holds an org's changing state. Runs code only through
//! the compiler that it is handed, and never reads a syntax tree.

mod call;
mod cast;
mod compare;
mod construct;
mod email;
mod events;
mod exception;
mod extensions;
mod fault;
mod frames;
mod heap;
mod host;
mod iterate;
mod job;
mod keys;
mod limits;
mod link;
mod machine;
mod meter;
mod native;
mod print;
mod stack;
mod statics;
mod transaction;
mod unloaded;
mod value;
mod watch;

pub use call::{Flow, Outcome, Unwinding};
pub use email::{Attachment, Email};
pub use events::{Event, Observer};
pub use extensions::Extensions;
pub use fault::{Cause, Exc, Failure, Fault, Frame, Result, Stop};
pub use heap::{
    Detached, Entry, Heap, Key, List, ListCursor, Native, Object, Record, RecordError, SavedState, Table,
    Unserialisable,
};
pub use host::{Host, Request, Response};
pub use job::{Job, JobKind, JobRow, JobStatus, JobStep};
pub use keys::Lookup;
pub use limits::{Limit, Limits};
pub use link::{Code, Compiler, Layout, Routine, Shortcut};
pub use machine::{Machine, OrgState};
pub use native::{
    Args, BuiltinClass, Implementation, Library, Member, NativeFn, accessor, lookup, native, operator, writer,
};
pub use stack::Stack;
pub use transaction::{Context, Savepoint, Transaction, TriggerContext};
pub use value::Value;
pub use watch::{Loss, Vigilance, Watch};
