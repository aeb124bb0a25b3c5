//! Making instances of classes.

use super::{Layout, Machine, Object, Result, Value};
use crate::check::{MethodRef, Type};
use std::rc::Rc;

impl Machine {
    /// An instance whose fields are null and whose constructor has not run.
    #[inline]
    pub fn allocate_object(&mut self, layout: &'static Layout) -> Result<Rc<Object>> {
        self.initialise(layout.class)?;
        self.heap.allocated += 8 + 8 * layout.field_count;
        let object = Object::blank(layout);
        if layout.is_exception {
            self.stamp_trace(&object, self.trace());
        }
        Ok(object)
    }

    /// Gives a new object's fields their initial values. Unlike in Java, a subclass's are set before any
    /// constructor runs, so that a method which the superclass's constructor calls can use them.
    #[inline]
    pub fn initialise_fields(&mut self, object: &Rc<Object>) -> Result<()> {
        for initialiser in &object.layout.initialisers {
            self.call_routine(initialiser, Some(&object.clone().into()), &[])?;
        }
        Ok(())
    }

    /// `new`, with the constructor already chosen.
    pub fn construct(&mut self, constructor: MethodRef, arguments: &[Value]) -> Result<Value> {
        let routine = self.routine(constructor);
        if routine.native.is_some() {
            return self.call_routine(routine, Some(&Type::Class(constructor.owner).into()), arguments);
        }
        let object = self.allocate_object(Layout::of(constructor.owner, self.compiler))?;
        self.initialise_fields(&object)?;
        let object = object.into();
        self.call_routine(routine, Some(&object), arguments)?;
        Ok(object)
    }

    /// An instance of a built-in class that is written in Apex, with these fields set and no constructor run.
    pub fn instance<const N: usize>(&mut self, class: &str, fields: [(&str, Value); N]) -> Result<Value> {
        let object = self.allocate_object(self.layout(class)?)?;
        for (name, value) in fields {
            object.set_field(&mut self.heap, name, value)?;
        }
        Ok(object.into())
    }
}
