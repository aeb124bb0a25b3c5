//! The kinds of metadata that are neither code nor objects.

use super::Part;
use super::objects::{picklist_value, unescaped};
use super::xml::Element;
use crate::schema::{
    Automation, AutomationKind, CachePartition, EmailTemplate, FieldPermissions, Group, ListView, Metadata,
    NamedCredential, ObjectPermissions, PermissionSet, PermissionSetGroup, Role, StandardValue,
    StaticResource, Translation,
};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

/// Standard profiles whose files are not named as they are.
const PROFILE_NAMES: [(&str, &str); 7] = [
    ("Admin", "System Administrator"),
    ("Standard", "Standard User"),
    ("StandardAul", "Standard Platform User"),
    ("ReadOnly", "Read Only"),
    ("MarketingProfile", "Marketing User"),
    ("ContractManager", "Contract Manager"),
    ("SolutionManager", "Solution Manager"),
];

pub(super) fn collect(parts: &[Part], namespace: Option<String>) -> Metadata {
    let mut metadata = Metadata { namespace, ..Metadata::default() };
    let mut folders = FxHashMap::default();
    for part in parts {
        if part.file.kind == "resource" {
            let bodies = folders.entry(part.file.folder()).or_insert_with_key(|folder| bodies_in(folder));
            metadata.static_resources.insert(&part.file.name, static_resource(part, bodies));
        } else {
            add(&mut metadata, part);
        }
    }
    metadata
}

fn add(metadata: &mut Metadata, part: &Part) {
    let (name, xml) = (part.file.name.as_str(), &part.xml);
    match part.file.kind {
        "labels" => xml.all("labels").for_each(|label| add_label(metadata, &label.string("fullName"), label)),
        "label" => add_label(metadata, xml.get("fullName").unwrap_or(name), xml),
        "translation" => {
            metadata.label_translations.get_or_insert_with(name, Vec::new).push(translation(part))
        }
        "page" => _ = metadata.pages.insert(name, ()),
        "component" => _ = metadata.components.insert(name, ()),
        "dwl" => _ = metadata.data_weave_scripts.insert(name, ()),
        "testSuite" => _ = metadata.test_suites.insert(name, xml.strings("testClassName")),
        "permissionset" => {
            add_permissions(metadata.permission_sets.get_or_insert_with(name, Default::default), name, xml)
        }
        "profile" => {
            let renamed = PROFILE_NAMES.iter().find(|(file, _)| *file == name);
            let name = renamed.map_or_else(|| unescaped(name), |(_, shown)| (*shown).into());
            add_permissions(metadata.profiles.get_or_insert_with(&name, Default::default), &name, xml);
        }
        "permissionsetgroup" => {
            let group = PermissionSetGroup {
                label: xml.string("label"),
                permission_sets: xml.strings("permissionSets"),
            };
            metadata.permission_set_groups.insert(name, group);
        }
        "customPermission" => _ = metadata.custom_permissions.insert(name, xml.string("label")),
        "queue" | "group" => metadata.groups.push(Group {
            developer_name: name.into(),
            label: xml.string("name"),
            is_queue: part.file.kind == "queue",
            email: xml.optional("email"),
            objects: xml.all("queueSobject").map(|it| it.string("sobjectType")).collect(),
        }),
        "role" => metadata.roles.push(Role {
            developer_name: name.into(),
            label: xml.string("name"),
            parent: xml.optional("parentRole"),
        }),
        "standardValueSet" => {
            _ = metadata
                .standard_value_sets
                .insert(name, xml.all("standardValue").map(standard_value).collect())
        }
        "cachePartition" => _ = metadata.cache_partitions.insert(name, cache_partition(xml)),
        "namedCredential" => _ = metadata.named_credentials.insert(name, named_credential(xml)),
        "featureParameterBoolean" | "featureParameterDate" | "featureParameterInteger" => {
            metadata.feature_parameters.insert(name, xml.string("value"));
        }
        "listView" => {
            metadata.list_views.extend(part.file.owner().map(|object| list_view(object, name, xml)))
        }
        "object" => metadata.list_views.extend(xml.all("listViews").map(|view| list_view(name, "", view))),
        "email" => metadata.email_templates.push(email_template(part)),
        "flow" => {
            metadata.flows.insert(name, ());
            metadata.automations.extend(triggered_flow(name, xml));
        }
        "workflow" => {
            let active = xml.all("rules").filter(|rule| rule.flag("active"));
            metadata.automations.extend(active.map(|rule| workflow_rule(name, rule)));
        }
        _ => {}
    }
}

fn add_label(metadata: &mut Metadata, name: &str, label: &Element) {
    metadata.labels.get_or_insert_with(name, || label.string("value"));
}

fn list_view(object: &str, name: &str, xml: &Element) -> ListView {
    ListView {
        object: object.into(),
        developer_name: xml.get("fullName").unwrap_or(name).into(),
        label: xml.string("label"),
    }
}

fn email_template(Part { file, xml }: &Part) -> EmailTemplate {
    EmailTemplate {
        developer_name: file.name.clone(),
        label: xml.string("name"),
        kind: xml.string("type"),
        available: xml.flag("available"),
        subject: xml.optional("subject"),
        description: xml.optional("description"),
        text_only: xml.optional("textOnly"),
        path: file.folder().join(format!("{}.email", file.name)),
    }
}

fn translation(Part { file, xml }: &Part) -> Translation {
    let (path, text) = (file.path.clone(), xml.text.clone());
    Arc::new(LazyLock::new(Box::new(move || {
        let xml = Element::parse(&text).map_err(|message| format!("{}: {message}", path.display()))?;
        Ok(xml.all("customLabels").filter_map(|it| it.get("name").zip(it.optional("label"))).collect())
    })))
}

/// The files of a folder of static resources, by their names without any suffix.
fn bodies_in(folder: &Path) -> FxHashMap<OsString, PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| !path.to_string_lossy().ends_with("-meta.xml")).collect();
    // Of several with one name, the one that is sorted last counts.
    paths.sort_by_key(|path| (path.extension().is_some_and(|it| it == "resource"), Reverse(path.clone())));
    paths.into_iter().filter_map(|path| Some((path.file_prefix()?.into(), path))).collect()
}

/// The body is the file or folder of the same name, whatever its suffix.
fn static_resource(Part { file, xml }: &Part, bodies: &FxHashMap<OsString, PathBuf>) -> StaticResource {
    let absent = || file.folder().join(format!("{}.resource", file.name));
    StaticResource {
        path: bodies.get(OsStr::new(&file.name)).cloned().unwrap_or_else(absent),
        content_type: xml.string("contentType"),
        cache_control: xml.string("cacheControl"),
        description: xml.optional("description"),
    }
}

/// Several packages may each hold a piece of one set.
fn add_permissions(set: &mut PermissionSet, name: &str, xml: &Element) {
    set.label = xml.get("label").unwrap_or(name).into();
    set.description = xml.optional("description");
    set.license = xml.optional("license").or_else(|| xml.optional("userLicense"));
    for it in xml.all("objectPermissions") {
        let granted = ObjectPermissions {
            read: it.flag("allowRead"),
            create: it.flag("allowCreate"),
            edit: it.flag("allowEdit"),
            delete: it.flag("allowDelete"),
            view_all: it.flag("viewAllRecords"),
            modify_all: it.flag("modifyAllRecords"),
            view_all_fields: it.flag("viewAllFields"),
        };
        set.objects.insert(&it.string("object"), granted);
    }
    for it in xml.all("fieldPermissions") {
        let edit = it.flag("editable");
        set.fields.insert(&it.string("field"), FieldPermissions { read: edit || it.flag("readable"), edit });
    }
    for it in xml.all("recordTypeVisibilities").filter(|it| it.flag("visible")) {
        set.record_types.insert(&it.string("recordType"), it.flag("default"));
    }
    let enabled = |list, key| xml.all(list).filter(|it| it.flag("enabled")).map(move |it| it.string(key));
    set.custom_permissions.extend(enabled("customPermissions", "name"));
    set.user_permissions.extend(enabled("userPermissions", "name"));
    set.listed_permissions.extend(xml.all("userPermissions").map(|it| it.string("name")));
    set.classes.extend(enabled("classAccesses", "apexClass"));
}

fn standard_value(xml: &Element) -> StandardValue {
    StandardValue {
        entry: picklist_value(xml),
        closed: xml.flag("closed"),
        won: xml.flag("won"),
        converted: xml.flag("converted"),
        high_priority: xml.flag("highPriority"),
        probability: xml.number("probability"),
        forecast_category: xml.optional("forecastCategory"),
        category: xml.optional("groupingString"),
    }
}

fn cache_partition(xml: &Element) -> CachePartition {
    let capacity = |kind| {
        let mut types = xml.all("platformCachePartitionTypes");
        types
            .find(|it| it.get("cacheType") == Some(kind))
            .and_then(|it| it.number("allocatedCapacity"))
            .unwrap_or(0)
    };
    CachePartition {
        is_default: xml.flag("isDefaultPartition"),
        org_capacity: capacity("Organization"),
        session_capacity: capacity("Session"),
    }
}

fn named_credential(xml: &Element) -> NamedCredential {
    let parameter = xml.all("namedCredentialParameters").find(|it| it.get("parameterType") == Some("Url"));
    NamedCredential {
        label: xml.string("label"),
        url: xml.optional("endpoint").or_else(|| parameter?.optional("parameterValue")),
    }
}

fn workflow_rule(object: &str, rule: &Element) -> Automation {
    Automation {
        kind: AutomationKind::WorkflowRule,
        name: unescaped(&rule.string("fullName")),
        object: object.into(),
        on_insert: true,
        on_update: rule.get("triggerType") != Some("onCreateOnly"),
        on_delete: false,
    }
}

/// An active record-triggered flow, event-triggered flow or process.
fn triggered_flow(name: &str, xml: &Element) -> Option<Automation> {
    if xml.get("status").is_some_and(|status| status != "Active") {
        return None;
    }
    let (object, saves) = if xml.get("processType") == Some("Workflow") {
        let setting = |key| {
            let mut settings = xml.all("processMetadataValues");
            settings.find(|it| it.get("name") == Some(key))?.child("value")?.get("stringValue")
        };
        (
            setting("ObjectType")?,
            if setting("TriggerType") == Some("onCreateOnly") { "Create" } else { "CreateAndUpdate" },
        )
    } else {
        let start = xml.child("start")?;
        let saves = match start.get("triggerType")? {
            "PlatformEvent" => "Create",
            "RecordBeforeSave" | "RecordAfterSave" | "RecordBeforeDelete" => {
                start.get("recordTriggerType")?
            }
            _ => return None,
        };
        (start.get("object")?, saves)
    };
    Some(Automation {
        kind: AutomationKind::Flow,
        name: name.into(),
        object: object.into(),
        on_insert: saves.contains("Create"),
        on_update: saves.contains("Update"),
        on_delete: saves == "Delete",
    })
}
