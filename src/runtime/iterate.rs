//! Reading all that an `Iterable` yields.

use super::{Machine, Result, Value};

impl Machine {
    /// The items of a list, a set or any other `Iterable`, in order.
    pub fn drain(&mut self, iterable: &Value) -> Result<Vec<Value>> {
        let items = match iterable {
            Value::List(list) => list.to_vec(),
            Value::Set(table) => table.keys(),
            other => return self.drain_through_iterator(other),
        };
        self.work(items.len())?;
        Ok(items)
    }

    fn drain_through_iterator(&mut self, iterable: &Value) -> Result<Vec<Value>> {
        let has_next = self.builtin_method("System.Iterator", "hasNext", 0)?;
        let next = self.builtin_method("System.Iterator", "next", 0)?;
        let iterator =
            self.call_virtual(self.builtin_method("System.Iterable", "iterator", 0)?, iterable, &[])?;
        let mut items = Vec::new();
        while self.call_virtual(has_next, &iterator, &[])?.bool()? {
            items.push(self.call_virtual(next, &iterator, &[])?);
            self.check_fits_heap(4 * items.len())?;
        }
        Ok(items)
    }
}
