//! The locals of every call in progress.

use super::Value;

#[derive(Default)]
pub struct Stack {
    /// Null from `top` up, so that a new frame has nothing to fill in.
    slots: Vec<Value>,
    top: usize,
    /// Where the running method's frame starts.
    base: usize,
}

impl Stack {
    /// The checker has given each slot a place in the frame, so one out of range is a bug of ours.
    #[inline(always)]
    pub fn local(&self, slot: usize) -> &Value {
        &self.slots[self.base + slot]
    }

    #[inline(always)]
    pub fn set_local(&mut self, slot: usize, value: Value) {
        match self.slots.get_mut(self.base + slot) {
            Some(local) => local.assign(value),
            None => value.discard(),
        }
    }

    /// Adds to a local in place. False if it holds no Integer.
    #[inline(always)]
    pub fn advance(&mut self, slot: usize, by: i32) -> bool {
        let Some(Value::Int(number)) = self.slots.get_mut(self.base + slot) else { return false };
        *number = number.get().wrapping_add(by).into();
        true
    }

    #[inline(always)]
    pub fn height(&self) -> usize {
        self.top
    }

    /// What has been pushed since the stack was this high.
    #[inline(always)]
    pub fn above(&self, height: usize) -> &[Value] {
        self.slots.get(height..self.top).unwrap_or_default()
    }

    /// Adds a receiver or an argument of the next call.
    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        let top = self.top;
        self.top = top + 1;
        match self.slots.get_mut(top) {
            Some(null) => std::mem::forget(std::mem::replace(null, value)),
            None => self.lengthen(value),
        }
    }

    #[cold]
    #[inline(never)]
    fn lengthen(&mut self, last: Value) {
        self.slots.resize(self.top - 1, Value::Null);
        self.slots.push(last);
    }

    /// Makes what was pushed from `base` up the start of a new frame, and gives the base of the caller's.
    #[inline(always)]
    pub(super) fn open_frame(&mut self, base: usize, size: usize) -> usize {
        self.top = self.top.max(base + size);
        if self.top > self.slots.len() {
            self.lengthen(Value::Null);
        }
        std::mem::replace(&mut self.base, base)
    }

    #[inline(always)]
    pub(super) fn close_frame(&mut self, caller_base: usize) {
        let base = std::mem::replace(&mut self.base, caller_base);
        self.pop_to(base);
    }

    #[inline(always)]
    pub fn pop_to(&mut self, height: usize) {
        let top = std::mem::replace(&mut self.top, height);
        for slot in &mut self.slots[height..top] {
            slot.assign(Value::Null);
        }
    }
}
