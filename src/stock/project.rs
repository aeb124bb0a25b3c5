//! The rows that stand for a project's own code and metadata.

use super::{first_id, load, prepare};
use crate::check::Unit;
use crate::primitive::{Decimal, RecordId};
use crate::runtime::{Fault, Machine, Result};
use crate::schema::Metadata;
use crate::store::Cell;
use crate::syntax::Outline;
use crate::syntax::ast::DmlOp;
use std::rc::Rc;

/// The types of the groups that each role comes with.
pub const ROLE_GROUPS: [&str; 3] = ["Role", "RoleAndSubordinates", "RoleAndSubordinatesInternal"];

fn metadata(machine: &Machine) -> &'static Metadata {
    &machine.program.schema.metadata
}

/// The Id of the row that has a name, or null.
pub fn id_named(machine: &mut Machine, object: &str, field: &str, name: &str) -> Result<Cell> {
    let field = machine.field(object, field)?;
    prepare(machine, field.object)?;
    let store = &machine.org.store;
    Ok(store
        .rows_with(field, &name.into())
        .first()
        .map_or(Cell::Null, |&row| store.get(row, field.object.id_field())))
}

pub(super) fn load_groups_and_roles(machine: &mut Machine) -> Result<()> {
    let Metadata { groups, roles, .. } = metadata(machine);
    for group in groups {
        let cells = [
            ("Name", group.label.as_str().into()),
            ("DeveloperName", group.developer_name.as_str().into()),
            ("Type", if group.is_queue { "Queue" } else { "Regular" }.into()),
            ("Email", group.email.as_deref().into()),
            ("OwnerId", machine.org.user.into()),
        ];
        let id = load(machine, "Group", cells)?;
        for object in &group.objects {
            load(machine, "QueueSobject", [("QueueId", id.into()), ("SobjectType", object.as_str().into())])?;
        }
    }
    for role in roles {
        let prefix = machine.object("UserRole")?.id_prefix;
        let parent = roles.iter().position(|other| Some(&other.developer_name) == role.parent.as_ref());
        let cells = [
            ("Name", role.label.as_str().into()),
            ("DeveloperName", role.developer_name.as_str().into()),
            ("ParentRoleId", parent.map(|place| RecordId::mint(prefix, place as u64 + 1)).into()),
            ("PortalType", "None".into()),
        ];
        let id = load(machine, "UserRole", cells)?;
        for kind in ROLE_GROUPS {
            let name = role.developer_name.as_str().into();
            load(
                machine,
                "Group",
                [("RelatedId", id.into()), ("Type", kind.into()), ("DeveloperName", name)],
            )?;
        }
    }
    Ok(())
}

/// The group of all internal users, which share rows can name.
pub(super) fn load_everyone(machine: &mut Machine) -> Result<()> {
    let owner = first_id(machine.object("Organization")?);
    let cells = [
        ("DeveloperName", "AllInternalUsers".into()),
        ("Type", "Organization".into()),
        ("OwnerId", owner.into()),
    ];
    load(machine, "Group", cells).map(drop)
}

fn code(unit: &Unit, name: &str) -> Vec<(&'static str, Cell)> {
    let source = unit.file.source;
    let cells = [
        ("ApiVersion", Decimal::new(i64::from(unit.file.api_version) * 10, 1).into()),
        ("Status", if unit.file.active { "Active" } else { "Inactive" }.into()),
        ("IsValid", true.into()),
        ("Body", source.text.as_str().into()),
        ("LengthWithoutComments", Cell::from(source.code_length().try_into().unwrap_or(i32::MAX))),
    ];
    cells.into_iter().chain([("Name", name.into())]).collect()
}

/// In the order that `class_id` counts on.
pub(super) fn load_classes(machine: &mut Machine) -> Result<()> {
    let program = machine.program;
    let declared = program.units().iter().filter_map(|&unit| match unit.outline {
        Some(Outline::Type { name, .. }) => Some((name, unit)),
        _ => None,
    });
    let mut seen = crate::name::NameMap::default();
    for (name, unit) in declared.filter(|(name, _)| seen.insert(name, ()).is_none()) {
        load(machine, "ApexClass", code(unit, name))?;
    }
    Ok(())
}

pub(super) fn load_triggers(machine: &mut Machine) -> Result<()> {
    for &unit in machine.program.units() {
        let Some(Outline::Trigger { name, object, .. }) = unit.outline else { continue };
        let mut cells = code(unit, name);
        cells.extend([("TableEnumOrId", object.into()), ("UsageIsBulk", true.into())]);
        for event in unit.class().trigger_events().into_iter().filter_map(|(event, _)| event) {
            let [before, after] = match event.operation {
                DmlOp::Insert => ["UsageBeforeInsert", "UsageAfterInsert"],
                DmlOp::Update | DmlOp::Upsert => ["UsageBeforeUpdate", "UsageAfterUpdate"],
                DmlOp::Delete => ["UsageBeforeDelete", "UsageAfterDelete"],
                DmlOp::Undelete => ["UsageAfterUndelete"; 2],
            };
            cells.push((if event.before { before } else { after }, true.into()));
        }
        load(machine, "ApexTrigger", cells)?;
    }
    Ok(())
}

pub(super) fn load_pages(machine: &mut Machine) -> Result<()> {
    for name in metadata(machine).pages.names() {
        load(machine, "ApexPage", [("Name", name.into()), ("MasterLabel", name.into())])?;
    }
    Ok(())
}

pub(super) fn load_static_resources(machine: &mut Machine) -> Result<()> {
    for (name, resource) in metadata(machine).static_resources.iter() {
        let mut cells = vec![
            ("ContentType", resource.content_type.as_str().into()),
            ("CacheControl", resource.cache_control.as_str().into()),
            ("Description", resource.description.as_deref().into()),
        ];
        cells.extend([("Name", name.into())]);
        // A folder that stands for a zip has no bytes of its own.
        if let Ok(body) = machine.host.read(&resource.path) {
            let length =
                i32::try_from(body.len()).map_err(|_| Fault::unsupported("a static resource over 2 GB"))?;
            cells.extend([("BodyLength", length.into()), ("Body", Cell::Blob(Rc::new(body)))]);
        }
        load(machine, "StaticResource", cells)?;
    }
    Ok(())
}

pub(super) fn load_email_templates(machine: &mut Machine) -> Result<()> {
    for template in &metadata(machine).email_templates {
        let body = machine.host.read(&template.path).ok();
        let body = Cell::from(body.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()));
        let mut cells = vec![
            ("Name", template.label.as_str().into()),
            ("TemplateType", template.kind.as_str().into()),
            ("IsActive", template.available.into()),
            ("Subject", template.subject.as_deref().into()),
            ("Description", template.description.as_deref().into()),
            ("OwnerId", first_id(machine.object("User")?).into()),
        ];
        cells.extend([("DeveloperName", template.developer_name.as_str().into())]);
        match template.kind.as_str() {
            "text" => cells.push(("Body", body)),
            "visualforce" => cells.push(("Markup", body)),
            _ => cells.extend([("HtmlValue", body), ("Body", template.text_only.as_deref().into())]),
        }
        load(machine, "EmailTemplate", cells)?;
    }
    Ok(())
}

pub(super) fn load_list_views(machine: &mut Machine) -> Result<()> {
    for view in &metadata(machine).list_views {
        let texts =
            [("DeveloperName", &view.developer_name), ("Name", &view.label), ("SobjectType", &view.object)];
        let cells = texts.map(|(name, text)| (name, text.as_str().into()));
        load(machine, "ListView", cells.into_iter().chain([("IsSoqlCompatible", true.into())]))?;
    }
    Ok(())
}

pub(super) fn load_custom_permissions(machine: &mut Machine) -> Result<()> {
    for (name, label) in metadata(machine).custom_permissions.iter() {
        let cells = [("MasterLabel", label.as_str().into()), ("Language", "en_US".into())];
        load(machine, "CustomPermission", [("DeveloperName", name.into())].into_iter().chain(cells))?;
    }
    Ok(())
}

pub(super) fn load_named_credentials(machine: &mut Machine) -> Result<()> {
    for (name, credential) in metadata(machine).named_credentials.iter() {
        let cells = [
            ("MasterLabel", credential.label.as_str().into()),
            ("Endpoint", credential.url.as_deref().into()),
        ];
        load(machine, "NamedCredential", [("DeveloperName", name.into())].into_iter().chain(cells))?;
    }
    Ok(())
}

pub(super) fn load_cache_partitions(machine: &mut Machine) -> Result<()> {
    for (name, partition) in metadata(machine).cache_partitions.iter() {
        let cells = [("MasterLabel", name.into()), ("IsDefaultPartition", partition.is_default.into())];
        load(machine, "PlatformCachePartition", [("DeveloperName", name.into())].into_iter().chain(cells))?;
    }
    Ok(())
}
