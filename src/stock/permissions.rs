//! Permission sets, their groups, and the rows that say what each grants.

use super::people::object_access;
use super::project::id_named;
use super::{class_id, load, prepare};
use crate::runtime::{Machine, Result};
use crate::schema::{ObjectPermissions, ObjectRef, PermissionSet};
use crate::store::Cell;

/// The names of the flags for some system permissions, such as `PermissionsViewAllData`.
pub(super) fn flags<'a>(
    object: ObjectRef,
    permissions: impl IntoIterator<Item = &'a str>,
) -> Vec<(&'static str, Cell)> {
    let fields = permissions.into_iter().filter_map(|name| object.field(&format!("Permissions{name}")));
    fields.map(|field| (field.name.as_str(), true.into())).collect()
}

/// One for each profile, which keeps its permissions there, and then the project's.
pub(super) fn load_sets(machine: &mut Machine, sets: ObjectRef) -> Result<()> {
    let Some(profiles) = machine.org.store.table(machine.object("Profile")?).cloned() else { return Ok(()) };
    let held: Vec<_> = profiles.used_fields().filter(|field| field.name.starts_with("Permissions")).collect();
    for row in profiles.live_rows() {
        let id = profiles.id(row);
        let cells = [
            ("Name", format!("X{}", id.to_15()).into()),
            ("Label", id.to_15().into()),
            ("ProfileId", id.into()),
            ("IsOwnedByProfile", true.into()),
            ("Type", "Profile".into()),
        ];
        let held = held.iter().map(|&field| (field.name.as_str(), profiles.get(row, field)));
        load(machine, "PermissionSet", cells.into_iter().chain(held.filter(|(_, cell)| cell.is_true())))?;
    }
    for (name, set) in machine.program.schema.metadata.permission_sets.iter() {
        let cells = [
            ("Name", name.into()),
            ("Label", set.label.as_str().into()),
            ("Description", set.description.as_deref().into()),
            ("IsCustom", true.into()),
            ("Type", "Regular".into()),
        ];
        let held = flags(sets, set.user_permissions.iter().map(String::as_str));
        load(machine, "PermissionSet", cells.into_iter().chain(held))?;
    }
    Ok(())
}

/// Assigns a new user the permission set of a profile, as part of the save.
pub fn assign_profile(machine: &mut Machine, user: Cell, profile: &Cell) -> Result<()> {
    let Some(cells) = profile_assignment(machine, user, profile)? else { return Ok(()) };
    let assignments = machine.object("PermissionSetAssignment")?;
    let cells = super::stamped(machine, assignments, cells)?;
    machine.org.store.insert(assignments, cells);
    Ok(())
}

/// `None` if the assignments are yet to be loaded.
fn profile_assignment(
    machine: &mut Machine,
    user: Cell,
    profile: &Cell,
) -> Result<Option<[(&'static str, Cell); 3]>> {
    let (assignments, owner) =
        (machine.object("PermissionSetAssignment")?, machine.field("PermissionSet", "ProfileId")?);
    if profile.is_null() || !machine.org.extensions.get_mut::<super::Prepared>().0.contains(&assignments) {
        return Ok(None);
    }
    prepare(machine, owner.object)?;
    let store = &machine.org.store;
    let set = store.rows_with(owner, profile).first().map(|&row| store.get(row, owner.object.id_field()));
    Ok(Some([("AssigneeId", user), ("PermissionSetId", set.into()), ("IsActive", true.into())]))
}

pub(super) fn load_profile_assignments(machine: &mut Machine) -> Result<()> {
    let profile = machine.field("User", "ProfileId")?;
    let Some(users) = machine.org.store.table(profile.object).cloned() else { return Ok(()) };
    for row in users.live_rows() {
        if let Some(cells) = profile_assignment(machine, users.id(row).into(), &users.get(row, profile))? {
            load(machine, "PermissionSetAssignment", cells)?;
        }
    }
    Ok(())
}

pub(super) fn load_groups(machine: &mut Machine) -> Result<()> {
    for (name, group) in machine.program.schema.metadata.permission_set_groups.iter() {
        let cells = [("DeveloperName", name), ("MasterLabel", &group.label), ("Status", "Updated")];
        load(machine, "PermissionSetGroup", cells.map(|(field, text)| (field, text.into())))?;
    }
    Ok(())
}

pub(super) fn load_group_components(machine: &mut Machine) -> Result<()> {
    for (name, group) in machine.program.schema.metadata.permission_set_groups.iter() {
        let id = id_named(machine, "PermissionSetGroup", "DeveloperName", name)?;
        for set in &group.permission_sets {
            let set = id_named(machine, "PermissionSet", "Name", set)?;
            load(
                machine,
                "PermissionSetGroupComponent",
                [("PermissionSetGroupId", id.clone()), ("PermissionSetId", set)],
            )?;
        }
    }
    Ok(())
}

/// A permission set's row, with the name of the profile that owns it and what the project says it grants.
struct Holder {
    id: Cell,
    profile: Cell,
    declared: Option<&'static PermissionSet>,
}

fn holders(machine: &mut Machine) -> Result<Vec<Holder>> {
    let (name, owner) =
        (machine.field("PermissionSet", "Name")?, machine.field("PermissionSet", "ProfileId")?);
    let profile_name = machine.field("Profile", "Name")?;
    prepare(machine, name.object)?;
    let (store, metadata) = (&machine.org.store, &machine.program.schema.metadata);
    let holder = |row| {
        let profile = store.field_of(&store.get(row, owner), profile_name);
        let declared = match &profile {
            Cell::Text(profile) => metadata.profiles.get(profile),
            _ => store.get(row, name).as_text().and_then(|name| metadata.permission_sets.get(name)),
        };
        Holder { id: store.get(row, name.object.id_field()), profile, declared }
    };
    Ok(store.table(name.object).into_iter().flat_map(|table| table.live_rows()).map(holder).collect())
}

pub(super) fn load_object_permissions(machine: &mut Machine) -> Result<()> {
    for Holder { id, profile, declared } in holders(machine)? {
        let mut granted = declared.map(|set| set.objects.clone()).unwrap_or_default();
        for object in machine.program.schema.objects() {
            let Some(letters) = profile.as_text().and_then(|profile| object_access(profile, object)) else {
                continue;
            };
            let [create, read, edit, delete] = ['C', 'R', 'U', 'D'].map(|letter| letters.contains(letter));
            granted.get_or_insert_with(&object.name, || ObjectPermissions {
                create,
                read,
                edit,
                delete,
                ..Default::default()
            });
        }
        for (object, may) in granted.iter().filter(|(_, may)| may.read) {
            let cells = [
                ("ParentId", id.clone()),
                ("SobjectType", object.into()),
                ("PermissionsCreate", may.create.into()),
                ("PermissionsRead", true.into()),
                ("PermissionsEdit", may.edit.into()),
                ("PermissionsDelete", may.delete.into()),
                ("PermissionsViewAllRecords", may.view_all.into()),
                ("PermissionsModifyAllRecords", may.modify_all.into()),
                ("PermissionsViewAllFields", may.view_all_fields.into()),
            ];
            load(machine, "ObjectPermissions", cells)?;
        }
    }
    Ok(())
}

pub(super) fn load_field_permissions(machine: &mut Machine) -> Result<()> {
    for Holder { id, declared, .. } in holders(machine)? {
        for (field, may) in declared.iter().flat_map(|set| set.fields.iter()).filter(|(_, may)| may.read) {
            let cells = [
                ("ParentId", id.clone()),
                ("SobjectType", field.split('.').next().into()),
                ("Field", field.into()),
                ("PermissionsRead", true.into()),
                ("PermissionsEdit", may.edit.into()),
            ];
            load(machine, "FieldPermissions", cells)?;
        }
    }
    Ok(())
}

pub(super) fn load_entity_access(machine: &mut Machine) -> Result<()> {
    for Holder { id, declared, .. } in holders(machine)? {
        let Some(set) = declared else { continue };
        let mut entities = Vec::new();
        for name in &set.custom_permissions {
            entities
                .push(("CustomPermission", id_named(machine, "CustomPermission", "DeveloperName", name)?));
        }
        for name in &set.classes {
            entities.push(("ApexClass", class_id(machine, name)?.into()));
        }
        for (kind, entity) in entities.into_iter().filter(|(_, entity)| !entity.is_null()) {
            let cells =
                [("ParentId", id.clone()), ("SetupEntityId", entity), ("SetupEntityType", kind.into())];
            load(machine, "SetupEntityAccess", cells)?;
        }
    }
    Ok(())
}
