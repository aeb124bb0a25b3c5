//! Calls every built-in with ordinary values, awkward ones and nulls. Rust cannot check a native's code
//! against its Apex signature, so this does.

use super::{public_classes, public_methods};
use crate::check::{ClassRef, MethodKind, MethodRef, Origin, Type};
use crate::org::threads::{guarded, with_large_stack};
use crate::org::{Codebase, Org, Settings};
use crate::primitive::{Date, Datetime, Time};
use crate::runtime::{Cause, Context, Limits, Machine, Record, Result, Stop, Value};
use std::collections::{BTreeSet, HashMap, HashSet};

/// An instance that one pass comes by is a receiver or an argument in the next.
const PASSES: usize = 3;

#[derive(Clone, Copy)]
enum Kind {
    Ordinary,
    Empty,
    Extreme,
}

#[derive(Default)]
struct Sweep {
    instances: HashMap<ClassRef, Value>,
    called: HashSet<MethodRef>,
    faults: BTreeSet<String>,
}

#[test]
fn no_call_of_a_built_in_shows_a_bug() {
    let (codebase, mut sweep) = (Codebase::empty(), Sweep::default());
    let methods = public_classes(codebase.program).into_iter().flat_map(public_methods);
    let methods: Vec<_> = methods.filter(|method| !method.is_bodiless()).collect();
    with_large_stack(|| {
        let mut org =
            Org::new(codebase, &Settings { now: Datetime(1_800_000_000_000), ..Settings::default() })
                .unwrap();
        let swept = org.machine.transact(Context::Test, |machine| {
            for &method in methods.iter().cycle().take(PASSES * methods.len()) {
                sweep.exercise(machine, method);
            }
            sweep.instances.clear();
            Ok(())
        });
        swept.unwrap();
    });
    assert!(sweep.faults.is_empty(), "{}", Vec::from_iter(sweep.faults).join("\n"));
    assert!(
        sweep.called.len() > methods.len() / 2,
        "only {} of {} were reached",
        sweep.called.len(),
        methods.len()
    );
}

impl Sweep {
    fn exercise(&mut self, machine: &mut Machine, method: MethodRef) {
        if self.called.contains(method) {
            return;
        }
        let plain = [Kind::Ordinary, Kind::Empty, Kind::Extreme].map(|kind| (kind, None));
        for (kind, null_at) in
            plain.into_iter().chain((0..method.parameters.len()).map(|at| (Kind::Ordinary, Some(at))))
        {
            machine.limits = Limits::fresh(false, true);
            let fault = match guarded(|| self.call(machine, method, kind, null_at)) {
                Ok(Ok(result)) => self.judge(machine, method, result),
                Ok(Err(fault)) => match fault.cause() {
                    Cause::Stop(stop @ (Stop::Internal(_) | Stop::Compile(..))) => Some(format!("{stop:?}")),
                    // This is how an accessor refuses a value that is not of the type that it reads.
                    Cause::Raise(_, message) if message.contains(" to apexbox::") => Some(message.clone()),
                    _ => None,
                },
                Err(panic) => Some(panic.message),
            };
            self.faults.extend(fault.map(|fault| format!("{method:?}: {fault}")));
        }
    }

    /// Gives null, and calls nothing, while no receiver is at hand.
    fn call(
        &mut self,
        machine: &mut Machine,
        method: MethodRef,
        kind: Kind,
        null_at: Option<usize>,
    ) -> Result<Value> {
        let owner = type_of(method.owner);
        let is_constructor = method.kind == MethodKind::Constructor;
        let is_of_type = is_constructor || method.is_static();
        let this = if is_of_type { owner.into() } else { self.sample(machine, owner, kind)? };
        if this.is_null() || is_constructor && method.owner.modifiers.is_abstract() {
            return Ok(Value::Null);
        }
        self.called.insert(method);
        let mut arguments = Vec::new();
        for (at, ty) in method.parameter_types().enumerate() {
            arguments.push(if null_at == Some(at) { Value::Null } else { self.sample(machine, ty, kind)? });
        }
        match method.native() {
            Some(_) => machine.call_routine(machine.routine(method), Some(&this), &arguments),
            None if is_constructor => machine.construct(method, &arguments),
            None if is_of_type => machine.call_static(method, &arguments),
            None => machine.call_routine(machine.routine(method), Some(&this), &arguments),
        }
    }

    fn judge(&mut self, machine: &Machine, method: MethodRef, result: Value) -> Option<String> {
        let promised = if method.kind == MethodKind::Constructor {
            type_of(method.owner)
        } else {
            concrete(method.returns)
        };
        if !result.is_null() && promised != Type::Void && !result.is_instance_of(promised) {
            return Some(format!("gave a {}", machine.type_of(&result)));
        }
        let first = result.list().ok().and_then(|list| list.to_vec().into_iter().next());
        let instance = first.unwrap_or(result);
        for class in instance
            .present()
            .and_then(|value| machine.type_of(value).class())
            .iter()
            .flat_map(|class| class.lineage())
        {
            self.instances.entry(class).or_insert_with(|| instance.clone());
        }
        None
    }

    /// Null where there is none yet.
    fn sample(&self, machine: &mut Machine, ty: Type, kind: Kind) -> Result<Value> {
        fn pick<T: Copy>(kind: Kind, choices: [T; 3]) -> T {
            choices[kind as usize]
        }
        let account = machine.object("Account")?;
        let ty = concrete(ty);
        Ok(match ty {
            Type::Object | Type::String => pick(kind, ["Account", "", "é😀{0}%$\\["]).into(),
            Type::Boolean => pick(kind, [true, false, true]).into(),
            Type::Integer => pick(kind, [1, -1, i32::MAX]).into(),
            Type::Long => pick(kind, [1, -1, i64::MIN]).into(),
            Type::Double => pick(kind, [1.5, 0.0, 1e300]).into(),
            Type::Decimal => Value::from(Value::from(pick(kind, [1.5, 0.0, -1e30])).decimal()?),
            Type::Id => machine.org.user.into(),
            Type::Blob => Value::Blob(pick(kind, [&[b'a'; 16][..], b"", b"\xff\0"]).to_vec().into()),
            Type::Date => Date(pick(kind, [20_000, -1, 2_900_000])).into(),
            Type::Datetime => Datetime(pick(kind, [1_700_000_000_000, -1, 250_000_000_000_000])).into(),
            Type::Time => Time(pick(kind, [3_600_000, 0, 86_399_999])).into(),
            Type::SObject => Record::new(account, Vec::new()).into(),
            Type::Record(object) => Record::new(object, Vec::new()).into(),
            Type::List(element) => self.list(machine, *element, kind)?,
            Type::Generic((_, element)) if ty.is_builtin("System.Iterable") => {
                self.list(machine, *element, kind)?
            }
            Type::Set(_) | Type::Map(_) => {
                let constructor =
                    machine.program.class_of(ty).and_then(|class| class.constructor_without_arguments());
                machine.call_routine(machine.routine(constructor.unwrap()), Some(&ty.into()), &[])?
            }
            _ if ty.is_builtin("System.Type") => Type::String.into(),
            _ if ty.is_builtin("Schema.SObjectType") => Value::SObjectType(account),
            _ if ty.is_builtin("Schema.SObjectField") => {
                Value::SObjectField(machine.field("Account", "Industry")?)
            }
            _ => match ty.class() {
                Some(class) if let Some(value) = class.enum_values().first() => Value::Enum(value),
                class => class.and_then(|class| self.instances.get(class)).cloned().unwrap_or_default(),
            },
        })
    }

    /// Its extreme is a list that holds null.
    fn list(&self, machine: &mut Machine, element: Type, kind: Kind) -> Result<Value> {
        let items = match kind {
            Kind::Ordinary => vec![self.sample(machine, element, kind)?],
            Kind::Empty => Vec::new(),
            Kind::Extreme => vec![Value::Null],
        };
        Ok(Value::new_list(element, items))
    }
}

/// With String for each type parameter.
fn concrete(ty: Type) -> Type {
    ty.substitute([Type::String; 2])
}

fn type_of(class: ClassRef) -> Type {
    let arguments = match &class.unit.origin {
        Origin::Builtin(builtin) if class.outer.is_none() => {
            ["", "<String>", "<String, String>"][builtin.type_parameters.len()]
        }
        _ => "",
    };
    class
        .program()
        .type_named(&format!("{}{arguments}", class.qualified_name), None)
        .unwrap_or(Type::Class(class))
}
