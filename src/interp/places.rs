//! Reading and assigning variables, list elements and the fields of records.

use super::Builder;
use super::arithmetic::Sink;
use super::node::{Node, OrRaise, Output, node};
use super::operands::{InField, Read, Source};
use crate::check::typed::{Expr, ExprKind, Place, Slot};
use crate::check::{Type, VariableRef};
use crate::runtime::{Exc, Flow, Heap, Key, Machine, Record, Result, Value};
use crate::schema::{ChildRelationship, FieldRef};
use std::rc::Rc;

/// A place that is reached with nothing to evaluate and no way to fail.
trait Variable: Copy + Send + Sync + 'static {
    fn write(self, machine: &mut Machine, value: Value);
}

#[derive(Clone, Copy)]
struct Local(Slot);

#[derive(Clone, Copy)]
struct Static(usize);

impl Variable for Local {
    #[inline(always)]
    fn write(self, machine: &mut Machine, value: Value) {
        machine.stack.set_local(self.0, value);
    }
}

impl Variable for Static {
    #[inline(always)]
    fn write(self, machine: &mut Machine, value: Value) {
        machine.statics.replace(self.0, value).discard();
    }
}

impl Sink<Flow> for Local {
    #[inline(always)]
    fn take(self, machine: &mut Machine, number: Value) -> Flow {
        self.write(machine, number);
        Flow::Next
    }
}

impl Builder {
    pub(super) fn read<T: Output>(self, place: &'static Place, site: u32) -> Node<T> {
        match *place {
            Place::Local(slot) => node(move |m| Ok(T::from_ref(m.stack.local(slot)))),
            Place::Instance(ref holder, variable) => match (self.source(holder), variable.slot) {
                (Source::Local(holder), field) => {
                    node(move |m| InField { holder, field, site }.peek(m, T::from_ref))
                }
                (holder, field) => node(move |m| {
                    holder.peek(m, |holder| holder.peek_field(field, T::from_ref))?.or_raise(m, site)
                }),
            },
            Place::Static(variable) => node(move |m| {
                initialise(m, variable, site).or_raise(m, site)?;
                Ok(T::from_ref(m.statics.get(variable.slot)))
            }),
            Place::Element(ref list, ref index) => {
                let (list, index) = (self.source_before(list, &[index]), self.operand::<i32>(index));
                let item = |list: &Value, index| list.list()?.peek(index, T::from_ref);
                match list {
                    Source::Local(list) => node(move |m| {
                        let index = index.require(m, site)?;
                        item(m.stack.local(list), index).or_raise(m, site)
                    }),
                    Source::Node(list) => node(move |m| {
                        let (list, index) = (list(m)?, index.require(m, site)?);
                        let item = item(&list, index);
                        list.discard();
                        item.or_raise(m, site)
                    }),
                }
            }
            Place::Field(ref record, field) => self.of_record(record, site, move |record| record.read(field)),
            Place::RecordId(ref record) => {
                T::adapt(self.of_record(record, site, |record| Ok(record.id().into())))
            }
            Place::Parent(ref record, lookup) => {
                T::adapt(self.of_record(record, site, move |record| record.read_parent(lookup)))
            }
        }
    }

    pub(super) fn children(
        self,
        record: &'static Expr,
        children: ChildRelationship,
        site: u32,
    ) -> Node<Value> {
        self.of_record(record, site, move |record| match record.read_children(children) {
            Value::Null => Ok(Value::new_list(Type::Record(children.field.object), Vec::new())),
            rows => Ok(rows),
        })
    }

    /// A path through a parent that is missing gives null, as `contact.Account.Name` does.
    fn of_record<T: Output>(
        self,
        record: &'static Expr,
        site: u32,
        read: impl Fn(&Record) -> Result<Value> + Send + Sync + 'static,
    ) -> Node<T> {
        let (may_be_null, record) = (is_link_of_path(record), self.source(record));
        node(move |m| {
            let read = |record: &Value| {
                if may_be_null && record.is_null() { Ok(Value::Null) } else { read(record.record()?) }
            };
            record.peek(m, read)?.map(T::from_value).or_raise(m, site)
        })
    }

    /// An expression whose value nobody wants.
    pub(super) fn effect(self, expr: &'static Expr) -> Node<Flow> {
        match &expr.kind {
            _ if let Some(probed) = self.probed(expr) => probed,
            ExprKind::Assign(Place::Local(slot), value) => self.local_assignment(*slot, value),
            ExprKind::Assign(place, value) => self.assignment(place, value, expr.span.0),
            ExprKind::Sequence(parts) => {
                super::statements::in_turn(parts.iter().map(|part| self.effect(part)).collect())
            }
            _ => self.node(expr),
        }
    }

    fn local_assignment(self, slot: Slot, value: &'static Expr) -> Node<Flow> {
        match self.whole_operation(value) {
            Some(operation) => self.whole_arithmetic(operation, Local(slot)),
            None => self.variable_assignment(value, Local(slot)),
        }
    }

    fn variable_assignment<T: Output>(self, value: &'static Expr, variable: impl Variable) -> Node<T> {
        if let Some(append) = self.append(value) {
            return node(move |m| {
                append.evaluate(m, |m, text, tail| {
                    variable.write(m, Value::Null);
                    let copied = text.append(tail);
                    variable.write(m, text.clone().into());
                    copied
                })
            });
        }
        let value = self.source(value);
        node(move |m| {
            let value = value.get(m)?;
            let output = T::from_ref(&value);
            variable.write(m, value);
            Ok(output)
        })
    }

    pub(super) fn assignment<T: Output>(
        self,
        place: &'static Place,
        value: &'static Expr,
        site: u32,
    ) -> Node<T> {
        match *place {
            Place::Local(slot) => self.variable_assignment(value, Local(slot)),
            Place::Static(variable) => {
                let assign = self.variable_assignment(value, Static(variable.slot));
                node(move |m| {
                    initialise(m, variable, site).or_raise(m, site)?;
                    assign(m)
                })
            }
            Place::Instance(ref receiver, variable) if let Some(append) = self.append(value) => {
                let receiver = self.source(receiver);
                node(move |m| {
                    let object = receiver.get(m)?.object().cloned().or_raise(m, site)?;
                    append.evaluate(m, |m, text, tail| object.append(&mut m.heap, variable.slot, text, tail))
                })
            }
            Place::Instance(ref receiver, variable) => {
                let slot = variable.slot;
                self.member_assignment(receiver, value, site, move |heap, receiver, value| {
                    receiver.object().map(|object| object.set(heap, slot, value))
                })
            }
            Place::Element(ref list, ref index) => self.element_assignment(list, index, value, site),
            Place::Field(ref record, field) => {
                self.record_assignment(record, value, site, move |heap, record, value| {
                    record.write(heap, own_field(record, field)?, value)
                })
            }
            Place::RecordId(ref record) => {
                self.record_assignment(record, value, site, |heap, record, value| {
                    record.write(heap, record.object.id_field(), value)
                })
            }
            Place::Parent(ref record, lookup) => {
                self.record_assignment(record, value, site, move |heap, record, value| {
                    record.write_key(heap, Key::Parent(lookup.index), value)
                })
            }
        }
    }

    fn element_assignment<T: Output>(
        self,
        list: &'static Expr,
        index: &'static Expr,
        value: &'static Expr,
        site: u32,
    ) -> Node<T> {
        let list = self.source_before(list, &[index, value]);
        let (index, value) = (self.operand::<i32>(index), self.source(value));
        node(move |m| {
            let computed = if let Source::Node(list) = &list { list(m)? } else { Value::Null };
            let (index, value) = (index.require(m, site)?, value.get(m)?);
            let output = T::from_ref(&value);
            let list = if let Source::Local(slot) = list { m.stack.local(slot) } else { &computed };
            let stored =
                list.list().and_then(|list| list.set(&mut m.heap, index, value.stored_as(list.element)?));
            computed.discard();
            stored.map(|()| output).or_raise(m, site)
        })
    }

    fn record_assignment<T: Output>(
        self,
        record: &'static Expr,
        value: &'static Expr,
        site: u32,
        write: impl Fn(&mut Heap, &Rc<Record>, Value) -> Result<()> + Send + Sync + 'static,
    ) -> Node<T> {
        self.member_assignment(record, value, site, move |heap, record, value| {
            write(heap, record.record()?, value)
        })
    }

    pub(super) fn member_assignment<T: Output>(
        self,
        holder: &'static Expr,
        value: &'static Expr,
        site: u32,
        write: impl Fn(&mut Heap, &Value, Value) -> Result<()> + Send + Sync + 'static,
    ) -> Node<T> {
        match (self.source_before(holder, &[value]), self.source(value)) {
            (Source::Local(holder), value) => node(move |m| {
                let value = value.get(m)?;
                let output = T::from_ref(&value);
                write(&mut m.heap, m.stack.local(holder), value).map(|()| output).or_raise(m, site)
            }),
            (Source::Node(holder), value) => node(move |m| {
                let (holder, value) = (holder(m)?, value.get(m)?);
                let output = T::from_ref(&value);
                write(&mut m.heap, &holder, value).map(|()| output).or_raise(m, site)
            }),
        }
    }
}

#[inline(always)]
fn initialise(machine: &mut Machine, variable: VariableRef, site: u32) -> Result<()> {
    machine.site = site;
    machine.initialise(variable.owner)
}

/// Whether a record is reached through a dot, as in `contact.Account` or `this.account`. The platform reads
/// the fields of such a record as null when it is null itself.
fn is_link_of_path(record: &Expr) -> bool {
    match &record.kind {
        ExprKind::Read(Place::Parent(..)) => true,
        // A `this` that nobody wrote has an empty span.
        ExprKind::Read(Place::Instance(holder, _)) => holder.span.0 < holder.span.1,
        _ => false,
    }
}

/// Behind a polymorphic lookup, a record of any object stands where the code sees a `Name`.
#[inline]
fn own_field(record: &Record, field: FieldRef) -> Result<FieldRef> {
    if record.object == field.object || !field.object.is_stand_in() {
        return Ok(field);
    }
    let own = record.object.field(&field.name);
    own.ok_or_else(|| Exc::SOBJECT.throw(format!("Invalid field {} for {}", field.name, record.object.name)))
}
