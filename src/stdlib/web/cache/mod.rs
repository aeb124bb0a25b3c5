//! The platform cache. A transaction's writes reach others only if it commits.

use crate::primitive::{Datetime, RecordId, Str};
use crate::runtime::{
    Args, BuiltinClass, Context, Detached, Exc, Heap, Machine, Member, Result, Value, native,
};
use crate::stdlib::core::in_apex;
use std::collections::BTreeMap;
use std::rc::Rc;

/// `Org` and `Session` have the same static methods.
macro_rules! facade {
    ($name:literal, $exceptions:literal) => {
        in_apex(
            concat!("Cache.", $name),
            concat!(
                "class ",
                $name,
                " {",
                $exceptions,
                "/** The partition with this name, such as `local.main`. */
                static Cache.",
                $name,
                "Partition getPartition(String name) { return new Cache.",
                $name,
                "Partition(name); }
                private static Cache.Partition partition(String name) { return new Cache.",
                $name,
                "Partition(name); }",
                include_str!("Facade.cls"),
                "}"
            ),
        )
    };
}

macro_rules! exception {
    ($name:literal) => {
        in_apex(concat!("Cache.", $name), concat!("class ", $name, " extends Exception {}"))
    };
}

pub static CLASSES: &[BuiltinClass] = &[
    facade!("Org", "class OrgCacheException extends Exception {}"),
    facade!(
        "Session",
        "class SessionCacheException extends Exception {}
        class SessionCacheNoSessionException extends Exception {}
        /** False in asynchronous Apex. */
        static Boolean isAvailable() { return Cache.Partition.hasSession(); }"
    ),
    BuiltinClass { name: "Cache.Partition", source: include_str!("Partition.cls"), natives: &[PARTITION] },
    in_apex(
        "Cache.OrgPartition",
        "class OrgPartition extends Cache.Partition { OrgPartition(String name) { super(name, false); } }",
    ),
    in_apex(
        "Cache.SessionPartition",
        "class SessionPartition extends Cache.Partition { SessionPartition(String name) { super(name, true); } }",
    ),
    in_apex("Cache.CacheBuilder", "interface CacheBuilder { Object doLoad(String key); }"),
    in_apex("Cache.Visibility", "enum Visibility { ALL, NAMESPACE }"),
    exception!("BulkApiKeysLimitExceededException"),
    exception!("CacheBuilderExecutionException"),
    exception!("CacheException"),
    exception!("InvalidCacheBuilderException"),
    exception!("InvalidParamException"),
    exception!("ItemSizeLimitExceededException"),
    exception!("PlatformCacheInvalidOperationException"),
];

const BYTES_COPIED_PER_STEP: usize = 4;

static PARTITION: &[Member] = &[
    native("private static String declaredName(String name)", "", declared_name),
    native("private static Boolean hasSession()", "", |m, _| {
        Ok((m.transaction.in_test || m.transaction.context == Context::Script).into())
    }),
    native("private Object load(String key)", "", |m, args| match find(m, &slot(m, args)?) {
        Some(entry) => {
            m.work(entry.size / BYTES_COPIED_PER_STEP)?;
            m.heap.working_copy(entry.value.value()).map_err(Into::into)
        }
        None => Ok(Value::Null),
    }),
    native("private Boolean holds(String key)", "", |m, args| Ok(find(m, &slot(m, args)?).is_some().into())),
    native("private Integer sizeOf(String key)", "", |m, args| {
        Ok(find(m, &slot(m, args)?).map_or(0, |entry| entry.size).into())
    }),
    native("private static Long capacityOf(String name, Boolean isSession)", "", |m, args| {
        let declared =
            m.program.schema.metadata.cache_partitions.get(&args[0].str()?).copied().unwrap_or_default();
        let megabytes = if args[1].bool()? { declared.session_capacity } else { declared.org_capacity };
        Ok((i64::from(megabytes) << 20).into())
    }),
    native("private void store(String key, Object value, Integer seconds)", "", store),
    native("private List<String> liveKeys(String first)", "", |m, args| {
        let first = slot(m, args)?;
        let all = [m.org.extensions.get::<Entries>(), m.transaction.extensions.get::<Entries>()];
        let slots = all.into_iter().flatten().flat_map(|entries| entries.0.keys());
        let count = slots.clone().count();
        let live = slots.filter(|slot| {
            (slot.user, &slot.partition) == (first.user, &first.partition) && find(m, slot).is_some()
        });
        let keys = Value::strings(live.map(|slot| slot.key.as_str()));
        m.work(count).map(|()| keys)
    }),
];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    /// Whose session it belongs to. `None` in the org cache.
    user: Option<RecordId>,
    partition: String,
    key: String,
}

/// A removal is an entry that has expired.
#[derive(Clone)]
struct Entry {
    value: Rc<Detached>,
    size: usize,
    expiry: Datetime,
}

/// The org holds what is committed, and a transaction its own writes.
#[derive(Clone, Default)]
struct Entries(BTreeMap<Slot, Entry>);

fn slot(machine: &Machine, args: Args) -> Result<Slot> {
    let partition = args.this.object()?;
    Ok(Slot {
        user: partition.field("isSession")?.bool()?.then_some(machine.org.user),
        partition: partition.field("name")?.str()?.to_string(),
        key: args[0].str()?.to_string(),
    })
}

fn find(machine: &Machine, slot: &Slot) -> Option<Entry> {
    let layers = [&machine.transaction.extensions, &machine.org.extensions];
    let entry = layers.into_iter().find_map(|layer| layer.get::<Entries>()?.0.get(slot));
    entry.filter(|entry| entry.expiry > machine.now()).cloned()
}

fn store(machine: &mut Machine, args: Args) -> Result<Value> {
    let unfit = |_| Exc("Cache.InvalidParamException").throw("Invalid value: it cannot be serialized");
    let size = Heap::size_of([&args[1]]);
    machine.work(100 + size / BYTES_COPIED_PER_STEP)?;
    let entry = Entry {
        size,
        value: Rc::new(Heap::detached_copy(&args[1]).map_err(unfit)?),
        expiry: machine.now().plus_millis(args[2].long()? * 1000),
    };
    let slot = slot(machine, args)?;
    machine.transaction.extensions.get_mut::<Entries>().0.insert(slot.clone(), entry.clone());
    machine.on_commit(|machine| _ = machine.org.extensions.get_mut::<Entries>().0.insert(slot, entry));
    Ok(Value::Null)
}

/// `local.Main` for `main` or `local.main`, and the default partition's name for null. Null if there is none.
fn declared_name(machine: &mut Machine, args: Args) -> Result<Value> {
    let metadata = &machine.program.schema.metadata;
    let namespace = metadata.namespace.as_deref().unwrap_or("local");
    let wanted: Option<Str> = args[0].present().map(Value::str).transpose()?;
    let is_wanted = |name: &str, is_default| match wanted
        .as_deref()
        .map(|text| text.split_once('.').unwrap_or(("local", text)))
    {
        None => is_default,
        Some((prefix, rest)) => {
            rest.eq_ignore_ascii_case(name)
                && ["local", namespace].iter().any(|own| own.eq_ignore_ascii_case(prefix))
        }
    };
    let found =
        metadata.cache_partitions.iter().find(|(name, partition)| is_wanted(name, partition.is_default));
    Ok(found.map(|(name, _)| format!("{namespace}.{name}")).into())
}
