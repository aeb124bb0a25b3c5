//! The iterator of a list or a set.

use crate::runtime::{Args, Exc, List, ListCursor, Machine, Member, Result, Value, native};
use std::cell::Cell;
use std::rc::Rc;

pub const CLASS: &str = "System.ListIterator";

pub static MEMBERS: &[Member] = &[
    native("Boolean hasNext()", "Whether an item is left.", |_, args| {
        let cursor = args.this.native::<ListCursor>()?;
        Ok((cursor.place.get() < cursor.list.list()?.len()).into())
    }),
    native("Object next()", "The next item.", next),
];

pub fn over(machine: &Machine, list: Rc<List>) -> Result<Value> {
    Ok(Value::new_native(machine.class(CLASS)?, ListCursor { list: list.into(), place: Cell::new(0) }))
}

fn next(_: &mut Machine, args: Args) -> Result<Value> {
    let ListCursor { list, place } = args.this.native()?;
    let item = list
        .list()?
        .get(place.get())
        .ok_or_else(|| Exc::NO_SUCH_ELEMENT.throw("Iterator has no more elements."))?;
    place.set(place.get() + 1);
    Ok(item)
}
