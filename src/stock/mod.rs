//! The rows that an org has before any Apex runs. Those that ordinary records point at are loaded at once;
//! the rest when something first reads or writes their table.

mod definitions;
mod people;
mod permissions;
mod project;
mod statuses;

pub use definitions::declared_cell;
pub use people::{ADMINISTRATOR_PROFILE, MINIMUM_PROFILE, object_access};
pub use permissions::assign_profile;
pub use project::{ROLE_GROUPS, id_named};
pub use statuses::{FORECAST_CATEGORIES, Statuses, names};

use crate::primitive::{RecordId, Time};
use crate::runtime::{Machine, Result};
use crate::schema::{FieldKind, FieldRef, ObjectKind, ObjectRef};
use crate::store::Cell;
use rustc_hash::FxHashSet;

/// Declares a struct of standard fields, so that code finds each by name once and not for every row.
macro_rules! standard_fields {
    ($visibility:vis struct $name:ident { $($member:ident: $object:ident.$field:ident),* $(,)? }) => {
        #[derive(Clone, Copy)]
        $visibility struct $name {
            $($visibility $member: $crate::schema::FieldRef),*
        }

        impl $name {
            $visibility fn find(machine: &$crate::runtime::Machine) -> $crate::runtime::Result<$name> {
                Ok($name { $($member: machine.field(stringify!($object), stringify!($field))?),* })
            }
        }
    };
}
pub(crate) use standard_fields;

/// Under `.invalid`, so that it can never reach a server.
pub const ORG_URL: &str = "https://apexbox.my.salesforce.com.invalid";

#[derive(Clone, Default)]
struct Prepared(FxHashSet<ObjectRef>);

/// Fills an empty org, and makes its administrator the running user.
pub fn seed(machine: &mut Machine) -> Result<()> {
    machine.org.user = RecordId::mint(machine.object("User")?.id_prefix, 1);
    people::load(machine)?;
    project::load_groups_and_roles(machine)?;
    let zone = zone_name(machine);
    let hours = [
        ("Name", "Default".into()),
        ("IsActive", true.into()),
        ("IsDefault", true.into()),
        ("TimeZoneSidKey", zone),
    ];
    // From midnight to midnight is how the platform says "always open".
    let times =
        machine.object("BusinessHours")?.fields().iter().filter(|field| field.kind == FieldKind::Time);
    let always = times.map(|field| (field.name.as_str(), Cell::from(Time(0))));
    load(machine, "BusinessHours", hours.into_iter().chain(always))?;
    let book =
        [("Name", "Standard Price Book".into()), ("IsActive", true.into()), ("IsStandard", true.into())];
    load(machine, "Pricebook2", book).map(drop)
}

/// Loads an object's stock rows, if it has any and they are not there yet. Call it before reading a table.
pub fn prepare(machine: &mut Machine, object: ObjectRef) -> Result<()> {
    if !machine.org.extensions.get_mut::<Prepared>().0.insert(object) {
        return Ok(());
    }
    match object.name.as_str() {
        "Group" => project::load_everyone(machine),
        "ApexClass" => project::load_classes(machine),
        "ApexTrigger" => project::load_triggers(machine),
        "ApexPage" => project::load_pages(machine),
        "StaticResource" => project::load_static_resources(machine),
        "ListView" => project::load_list_views(machine),
        "EmailTemplate" => project::load_email_templates(machine),
        "PermissionSetAssignment" => permissions::load_profile_assignments(machine),
        "CustomPermission" => project::load_custom_permissions(machine),
        "NamedCredential" => project::load_named_credentials(machine),
        "PlatformCachePartition" => project::load_cache_partitions(machine),
        "PermissionSet" => permissions::load_sets(machine, object),
        "PermissionSetGroup" => permissions::load_groups(machine),
        "PermissionSetGroupComponent" => permissions::load_group_components(machine),
        "ObjectPermissions" => permissions::load_object_permissions(machine),
        "FieldPermissions" => permissions::load_field_permissions(machine),
        "SetupEntityAccess" => permissions::load_entity_access(machine),
        "RecordType" => definitions::load_record_types(machine, object),
        "EntityDefinition" => definitions::load_objects(machine),
        "FieldDefinition" => definitions::load_all_fields(machine),
        _ if object.kind == ObjectKind::Metadata => definitions::load_custom_metadata(machine, object),
        _ => statuses::load(machine, object),
    }
}

/// Prepares the objects of a query. Custom metadata brings the few of the many field definitions that it names.
pub fn prepare_query(machine: &mut Machine, objects: &[ObjectRef]) -> Result<()> {
    let is_of_metadata = objects.first().is_some_and(|object| object.kind == ObjectKind::Metadata);
    let mut needed = objects.iter().filter(|object| !is_of_metadata || object.name != "FieldDefinition");
    needed.try_for_each(|object| prepare(machine, object))
}

/// The Id of the first row that an object was given, such as the Organization or the standard price book.
pub fn first_id(object: ObjectRef) -> RecordId {
    RecordId::mint(object.id_prefix, 1)
}

/// The Id of the `ApexClass` row of one of the user's top-level classes.
pub fn class_id(machine: &Machine, name: &str) -> Result<Option<RecordId>> {
    let prefix = machine.object("ApexClass")?.id_prefix;
    let place = machine.program.class_names().position(|known| known.eq_ignore_ascii_case(name));
    Ok(place.map(|place| RecordId::mint(prefix, place as u64 + 1)))
}

/// The running user's time zone, as the platform names it.
pub fn zone_name(machine: &Machine) -> Cell {
    machine.org.timezone.iana_name().filter(|&name| name != "UTC").unwrap_or("GMT").into()
}

/// Adds a row that the administrator made before the run.
fn load<'a>(
    machine: &mut Machine,
    object: &str,
    cells: impl IntoIterator<Item = (&'a str, Cell)>,
) -> Result<RecordId> {
    let object = machine.object(object)?;
    let cells = stamped(machine, object, cells)?;
    Ok(machine.org.store.load(object, None, cells).1)
}

/// With the audit fields of the administrator. A name that the object lacks is passed over.
fn stamped<'a, C: IntoIterator<Item = (&'a str, Cell)>>(
    machine: &Machine,
    object: ObjectRef,
    cells: C,
) -> Result<impl Iterator<Item = (FieldRef, Cell)> + use<'a, C>> {
    let now = Cell::from(machine.org.clock.whole_seconds());
    let administrator = Cell::from(first_id(machine.object("User")?));
    let dates = ["CreatedDate", "LastModifiedDate", "SystemModstamp"].map(|name| (name, now.clone()));
    let makers = ["CreatedById", "LastModifiedById"].map(|name| (name, administrator.clone()));
    let cells = dates.into_iter().chain(makers).chain(cells);
    Ok(cells.filter_map(move |(name, cell)| Some((object.field(name)?, cell))))
}
