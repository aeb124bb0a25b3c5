//! The dispatch over kinds of expression, and those that need no file of their own.

use super::Builder;
use super::arithmetic::ToParent;
use super::node::{Node, OrRaise, Output, node};
use super::operands::{Read, get_all};
use crate::check::typed::{Constant, Expr, ExprKind, RecordMember, TriggerVariable, deeper};
use crate::check::{ClassRef, TriggerEvent, Type};
use crate::primitive::{Decimal, PushWith, rarely};
use crate::runtime::{Entry, Exc, Fault, Key, Machine, Record, Result, Stop, Table, Value};
use crate::schema::ObjectRef;
use crate::syntax::ast::DmlOp;
use crate::{dml, soql};
use std::sync::atomic::Ordering;

const RECORDS_CHECKED_PER_STEP: usize = 16;

impl Builder {
    /// A node that gives its result as a `T`. The hot kinds of expression make one directly.
    pub(super) fn node<T: Output>(self, expr: &'static Expr) -> Node<T> {
        let site = expr.span.0;
        deeper(|| match &expr.kind {
            _ if let Some(probed) = self.probed(expr) => probed,
            ExprKind::Read(place) => self.read(place, site),
            ExprKind::Constant(Constant::Int(number)) => node(|_| Ok(T::from_value((*number).into()))),
            _ if let Some(operation) = self.whole_operation(expr) => {
                self.whole_arithmetic(operation, ToParent)
            }
            ExprKind::Call(method, dispatch, arguments) => self.call(method, *dispatch, arguments, site),
            ExprKind::Cast(operand) => self.cast(operand, expr.ty, site),
            ExprKind::Conditional(test, then, otherwise) => {
                let (test, then, otherwise) = (self.condition(test), self.node(then), self.node(otherwise));
                node(move |m| if test.holds(m)? { then(m) } else { otherwise(m) })
            }
            ExprKind::Sequence(parts) if let [only] = &parts[..] => self.node(only),
            ExprKind::Sequence(parts) if let Some((last, before)) = parts.split_last() => {
                let (before, last) =
                    (before.iter().map(|part| self.effect(part)).collect::<Vec<_>>(), self.node(last));
                node(move |m| {
                    before.iter().try_for_each(|effect| effect(m).map(drop))?;
                    last(m)
                })
            }
            _ => T::adapt(self.value(expr)),
        })
    }

    fn value(self, expr: &'static Expr) -> Node<Value> {
        let (site, ty) = (expr.span.0, expr.ty);
        match &expr.kind {
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::Assign(place, value) => self.assignment(place, value, site),
            ExprKind::Children(record, children) => self.children(record, *children, site),
            ExprKind::Arithmetic(op, left, right) => self.other_arithmetic(*op, left, right, site),
            ExprKind::Negate(operand) => self.mapped(operand, site, super::arithmetic::negate),
            ExprKind::Concat(parts) => self.concatenation(parts, site),
            ExprKind::Compare(..)
            | ExprKind::Not(_)
            | ExprKind::And(..)
            | ExprKind::Or(..)
            | ExprKind::InstanceOf(..) => {
                let test = self.condition(expr);
                node(move |m| Ok(test.holds(m)?.into()))
            }
            ExprKind::Coalesce(first, second) => {
                let (first, second) = (self.source(first), self.source(second));
                node(move |m| match first.get(m)? {
                    Value::Null => second.get(m),
                    value => Ok(value),
                })
            }
            ExprKind::SingleRow { rows, optional } => {
                self.mapped(rows, site, |rows| single_row(&rows, *optional))
            }
            ExprKind::New(constructor, arguments) => self.construction(constructor, arguments, site),
            ExprKind::NewRecord(object, members) => self.new_record(object, members, site),
            ExprKind::NewCollection(items) => {
                self.gathered(items, site, move |m, items| new_collection(m, ty, items))
            }
            ExprKind::NewArray(size) => {
                self.gathered([&**size], site, move |m, size| new_array(m, ty, &size))
            }
            ExprKind::Query(query, usage, binds) => {
                self.gathered(binds, site, move |m, binds| soql::run(m, query, *usage, &binds))
            }
            ExprKind::Dml(statement) => self.gathered(&statement.operands, site, |m, operands| {
                dml::statement(m, statement.action, statement.mode, &operands).map(Value::from)
            }),
            ExprKind::Trigger(variable) => self.gathered([], site, |m, _| trigger_variable(m, *variable)),
            ExprKind::FinalAssigned => self.gathered([], site, |_, _| {
                Err(Exc::FINAL.fatal("Final variable has already been initialized"))
            }),
            ExprKind::Unsupported(message) => {
                self.gathered([], site, |_, _| Err(Stop::Unsupported(message.clone()).into()))
            }
            ExprKind::ConnectCall(message) => {
                self.gathered([], site, |m, _| Err(connect_refusal(m, message)))
            }
            ExprKind::Invalid(class) => self.gathered([], site, |_, _| Err(broken(*class))),
            ExprKind::Sequence(parts) if parts.is_empty() => node(|_| Ok(Value::Null)),
            ExprKind::Read(_)
            | ExprKind::Call(..)
            | ExprKind::Cast(_)
            | ExprKind::Conditional(..)
            | ExprKind::Sequence(_) => self.node(expr),
        }
    }

    fn cast<T: Output>(self, operand: &'static Expr, ty: Type, site: u32) -> Node<T> {
        match (operand.ty, ty) {
            (Type::Integer, Type::Long) => self.widening(operand, Value::Long),
            (Type::Integer | Type::Long, Type::Decimal) => {
                self.widening(operand, |whole| Decimal::from(whole).into())
            }
            (Type::Integer | Type::Long, Type::Double) => {
                self.widening(operand, |whole| (whole as f64).into())
            }
            (from, _) if from.is_numeric() => {
                T::adapt(self.mapped(operand, site, move |value| value.narrow_to(ty)))
            }
            _ => {
                let operand = self.source(operand);
                node(move |m| {
                    let value = operand.get(m)?;
                    if value.is_plainly_of(ty) {
                        return Ok(T::from_value(value));
                    }
                    rarely(|| checked_cast(m, value, ty)).map(T::from_value).or_raise(m, site)
                })
            }
        }
    }

    fn widening<T: Output>(
        self,
        whole: &'static Expr,
        widen: impl Fn(i64) -> Value + Send + Sync + 'static,
    ) -> Node<T> {
        let whole = self.operand::<i64>(whole);
        node(move |m| Ok(T::from_value(whole.get(m)?.map_or(Value::Null, &widen))))
    }

    fn new_record(
        self,
        object: ObjectRef,
        members: &'static [(RecordMember, Expr)],
        site: u32,
    ) -> Node<Value> {
        let members: Vec<_> = members.iter().map(|(member, value)| (*member, self.source(value))).collect();
        node(move |m| {
            // The spare place is for the Id that an insert gives it.
            let mut entries = Vec::with_capacity(members.len() + 1);
            for (member, value) in &members {
                let value = value.get(m)?;
                let key = match *member {
                    RecordMember::Field(field) => {
                        Record::check_fits(field, &value).or_raise(m, site)?;
                        Key::Field(field.index)
                    }
                    RecordMember::Parent(lookup) => Key::Parent(lookup.index),
                };
                entries.push_with(|| Entry::assigned(key, value));
            }
            m.allocate(8 * (members.len() + 1)).or_raise(m, site)?;
            Ok(Record::new(object, entries).into())
        })
    }

    fn mapped(
        self,
        operand: &'static Expr,
        site: u32,
        map: impl Fn(Value) -> Result<Value> + Send + Sync + 'static,
    ) -> Node<Value> {
        let operand = self.source(operand);
        node(move |m| {
            let value = operand.get(m)?;
            m.work_on(&value).and_then(|()| map(value)).or_raise(m, site)
        })
    }

    /// Evaluates the operands, and hands them to code that knows nothing of nodes.
    pub(super) fn gathered(
        self,
        operands: impl IntoIterator<Item = &'static Expr>,
        site: u32,
        run: impl Fn(&mut Machine, Vec<Value>) -> Result<Value> + Send + Sync + 'static,
    ) -> Node<Value> {
        let operands = self.sources(operands);
        node(move |m| {
            let values = get_all(&operands, m)?;
            m.site = site;
            run(m, values).or_raise(m, site)
        })
    }

    pub(super) fn constant(self, constant: &'static Constant) -> Node<Value> {
        match *constant {
            Constant::Null => node(|_| Ok(Value::Null)),
            Constant::Bool(flag) => node(move |_| Ok(flag.into())),
            Constant::Int(number) => node(move |_| Ok(number.into())),
            Constant::Long(number) => node(move |_| Ok(number.into())),
            Constant::Double(number) => node(move |_| Ok(number.into())),
            Constant::Decimal(ref digits) => self.literal(|| Decimal::parse(digits).into()),
            Constant::Str(ref text) => self.literal(|| text.as_str().into()),
            Constant::Enum(value) => node(move |_| Ok(Value::Enum(value))),
            Constant::Type(ref ty) => node(move |_| Ok(Value::Type(ty))),
            Constant::Object(object) => node(move |_| Ok(object.into())),
            Constant::Field(field) => node(move |_| Ok(field.into())),
        }
    }

    /// A constant that is counted by reference, so that each machine makes its own, once.
    fn literal(self, make: impl Fn() -> Value + Send + Sync + 'static) -> Node<Value> {
        let number = self.interpreter.literals_numbered.fetch_add(1, Ordering::Relaxed);
        node(move |m| match m.literals.get(number) {
            Some(made) if !made.is_null() => Ok(made.clone()),
            _ => rarely(|| {
                m.literals.resize(m.literals.len().max(number + 1), Value::Null);
                m.literals[number] = make();
                Ok(m.literals[number].clone())
            }),
        })
    }
}

/// A `List<SObject>` is cast by looking at each record.
fn checked_cast(machine: &mut Machine, value: Value, ty: Type) -> Result<Value> {
    if let (Value::List(list), Type::List(Type::Record(_))) = (&value, ty) {
        machine.work(list.len() / RECORDS_CHECKED_PER_STEP)?;
    }
    value.cast_to(ty)
}

fn single_row(rows: &Value, optional: bool) -> Result<Value> {
    match &*rows.present().map(Value::list).transpose()?.map(|rows| rows.to_vec()).unwrap_or_default() {
        [row] => Ok(row.clone()),
        [] if optional || rows.is_null() => Ok(Value::Null),
        [] => Err(Exc::QUERY.throw("List has no rows for assignment to SObject")),
        _ => Err(Exc::QUERY.throw("List has more than 1 row for assignment to SObject")),
    }
}

fn new_collection(machine: &mut Machine, ty: Type, items: Vec<Value>) -> Result<Value> {
    machine.allocate(8 * (items.len() + 1))?;
    let table = match ty {
        Type::List(element) => return Ok(Value::new_list(*element, items)),
        Type::Set(element) => Table::new_set(*element),
        Type::Map((key, value)) => Table::new_map(*key, *value),
        other => return Err(Fault::unsupported(other)),
    };
    table.reserve(items.len() / (1 + usize::from(table.value_type.is_some())));
    let mut items = items.into_iter();
    while let Some(key) = items.next() {
        let value = table.value_type.and_then(|_| items.next()).unwrap_or_default();
        machine.table_put(&table, &key, value)?;
    }
    Ok(table.into())
}

fn new_array(machine: &mut Machine, ty: Type, operands: &[Value]) -> Result<Value> {
    let size = operands.first().unwrap_or(&Value::Null).int()?;
    let size =
        usize::try_from(size).map_err(|_| Exc::LIST.throw("Initial list capacity must not be negative"))?;
    machine.allocate(4 * size)?;
    Ok(Value::new_list(ty.arguments()[0], vec![Value::Null; size]))
}

fn trigger_variable(machine: &Machine, variable: TriggerVariable) -> Result<Value> {
    use TriggerVariable::*;
    let Some(trigger) = machine.transaction.triggers.last() else {
        return Ok(match variable {
            IsExecuting => false.into(),
            Size => 0.into(),
            _ => Value::Null,
        });
    };
    let TriggerEvent { before, operation } = trigger.event;
    Ok(match variable {
        New => trigger.new.clone(),
        Old => trigger.old.clone(),
        NewMap => trigger.new_map.clone(),
        OldMap => trigger.old_map.clone(),
        Size => trigger.size.into(),
        IsExecuting => true.into(),
        IsBefore => before.into(),
        IsAfter => (!before).into(),
        Is(asked) => (operation == asked).into(),
        OperationType => {
            let operation = if operation == DmlOp::Upsert { DmlOp::Update } else { operation };
            let name = format!("{}_{operation:?}", if before { "BEFORE" } else { "AFTER" });
            return machine.enum_value("System.TriggerOperation", &name);
        }
    })
}

/// The code is sound in itself, but names a member of a class that is not.
fn broken(class: Option<ClassRef>) -> Fault {
    let lineage = class.into_iter().flat_map(|class| class.lineage());
    let cause = lineage
        .into_iter()
        .find_map(|class| Some(Stop::Compile(class.unit.file.source, class.unit.errors()?)));
    cause.map_or_else(
        || {
            Fault::refused(
                "this code depends on a class that does not compile",
                "run `apexbox check` to see why",
            )
        },
        Fault::from,
    )
}

fn connect_refusal(machine: &Machine, gap: &str) -> Fault {
    let test = machine.frames().last().map(|frame| frame.method).filter(|_| machine.transaction.in_test);
    let is_siloed = test.is_some_and(|test| {
        let marks = [&test.modifiers, &test.owner.modifiers].map(|modifiers| modifiers.annotation("IsTest"));
        !marks.into_iter().flatten().any(|mark| mark.flag("SeeAllData"))
    });
    if !is_siloed {
        return Stop::Unsupported(gap.into()).into();
    }
    Exc("System.UnsupportedOperationException").throw(
        "ConnectApi methods are not supported in data siloed tests. Please use @IsTest(SeeAllData=true).",
    )
}
