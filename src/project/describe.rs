//! Objects from the output of `sf sobject describe --json`.

use super::objects::blank_spec;
use super::{ProjectError, Result, read_text};
use crate::name::NameMap;
use crate::primitive::{KeyPrefix, RecordId};
use crate::schema::{
    AutoNumber, FieldKind, FieldSpec, Formula, MasterDetail, ObjectDefinition, ObjectKind, OnDelete,
    PicklistValue, RecordType,
};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use std::path::{Path, PathBuf};

pub(super) fn load(paths: &[PathBuf]) -> Result<NameMap<ObjectDefinition>> {
    let mut describes = Vec::new();
    for path in paths {
        for file in json_files(path)? {
            describes.extend(read(&file)?);
        }
    }
    let mut objects: NameMap<_> = describes.iter().map(object).map(|it| (it.spec.name.clone(), it)).collect();
    // A lookup's child relationship is told only by the describe of its parent.
    for child in describes.iter().flat_map(|describe| list(describe, "childRelationships")) {
        let Some(object) = objects.get_mut(text(child, "childSObject").unwrap_or("")) else { continue };
        if let Some(field) = object.fields.iter_mut().find(|field| text(child, "field") == Some(&field.name))
        {
            field.child_relationship_name = optional(child, "relationshipName");
        }
    }
    Ok(objects)
}

fn json_files(path: &Path) -> Result<Vec<PathBuf>> {
    let Ok(entries) = path.read_dir() else { return Ok(vec![path.into()]) };
    let paths = entries.flatten().map(|entry| entry.path());
    let mut files: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))).collect();
    files.sort();
    if files.is_empty() { Err(ProjectError::new(path, "holds no .json file")) } else { Ok(files) }
}

/// One describe or a list of them, bare or inside the command's `result`.
fn read(file: &Path) -> Result<Vec<Value>> {
    let fault = |message: String| {
        ProjectError::new(file, message)
            .with_help("make it with `sf sobject describe --sobject NAME --json > NAME.json`")
    };
    let json: Value =
        serde_json::from_str(&read_text(file)?).map_err(|error| fault(format!("is not JSON: {error}")))?;
    let unwrap = |mut json: Value| json.get_mut("result").map(Value::take).unwrap_or(json);
    let describes = match unwrap(json) {
        Value::Array(items) => items.into_iter().map(unwrap).collect(),
        single => vec![single],
    };
    let is_describe = |json: &Value| {
        text(json, "name").is_some()
            && json["fields"]
                .as_array()
                .is_some_and(|fields| fields.iter().all(|it| text(it, "name").is_some()))
    };
    if describes.iter().all(is_describe) {
        Ok(describes)
    } else {
        Err(fault("does not describe an object".into()))
    }
}

fn text<'a>(json: &'a Value, key: &str) -> Option<&'a str> {
    json[key].as_str()
}

/// Also as `18.0` or `"18"`, which other tools make of it.
fn whole_number(json: &Value) -> Option<u32> {
    json.as_f64().or_else(|| json.as_str()?.parse().ok()).map(|number| number as u32)
}

fn optional(json: &Value, key: &str) -> Option<String> {
    text(json, key).map(String::from)
}

fn list<'a>(json: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    json[key].as_array().into_iter().flatten()
}

fn object(json: &Value) -> ObjectDefinition {
    let mut spec = blank_spec(text(json, "name").unwrap_or(""));
    spec.label = optional(json, "label").unwrap_or(spec.label);
    spec.plural_label = optional(json, "labelPlural").unwrap_or(spec.plural_label);
    spec.key_prefix = text(json, "keyPrefix").and_then(KeyPrefix::parse).or(spec.key_prefix);
    spec.createable = json["createable"].as_bool().unwrap_or(spec.createable);
    spec.updateable = json["updateable"].as_bool().unwrap_or(spec.updateable);
    spec.deletable = json["deletable"].as_bool().unwrap_or(spec.deletable);
    if json["customSetting"] == true {
        // Only a hierarchy can do without a name.
        let needs_name =
            list(json, "fields").any(|field| field["name"] == "Name" && field["nillable"] == false);
        spec.kind = if needs_name { ObjectKind::ListSetting } else { ObjectKind::HierarchySetting };
    }
    spec.record_types =
        list(json, "recordTypeInfos").filter(|it| it["master"] != true).filter_map(record_type).collect();
    let listed = crate::schema::standard::fields(&spec.name);
    let fields = list(json, "fields").map(|own| field(own, json, &listed)).collect();
    ObjectDefinition { spec, fields }
}

fn record_type(json: &Value) -> Option<RecordType> {
    Some(RecordType {
        id: RecordId::parse(text(json, "recordTypeId")?)?,
        developer_name: optional(json, "developerName")?,
        label: optional(json, "name")?,
        description: None,
        active: json["active"] != false,
        picklists: NameMap::default(),
    })
}

fn field(json: &Value, object: &Value, listed: &[FieldSpec]) -> FieldSpec {
    let flag = |key: &str| json[key] == true;
    let number = |key: &str| whole_number(&json[key]).unwrap_or(0);
    let name = optional(json, "name").unwrap_or_default();
    let known = listed.iter().find(|field| field.name == name);
    let controlling = controlling_values(json, object);
    let picklist: Vec<_> = list(json, "picklistValues").map(|it| picklist_value(it, &controlling)).collect();
    let custom = name.ends_with("__c");
    FieldSpec {
        label: optional(json, "label").unwrap_or_else(|| name.clone()),
        kind: FieldKind::from_describe(text(json, "type").unwrap_or("")),
        length: number("length"),
        precision: number("precision").max(number("digits")),
        scale: number("scale"),
        nillable: json["nillable"] != false,
        createable: json["createable"] != false,
        updateable: json["updateable"] != false,
        defaulted_on_create: flag("defaultedOnCreate"),
        default_value: match &json["defaultValue"] {
            Value::Null => picklist.iter().find(|it| it.default).map(|it| it.value.clone()),
            Value::String(text) => Some(text.clone()),
            other => Some(other.to_string()),
        },
        default_formula: optional(json, "defaultValueFormula"),
        id_lookup: flag("idLookup"),
        name_field: flag("nameField"),
        reference_to: list(json, "referenceTo").filter_map(Value::as_str).map(String::from).collect(),
        relationship_name: optional(json, "relationshipName"),
        child_relationship_name: known.and_then(|field| field.child_relationship_name.clone()),
        on_delete: match (flag("cascadeDelete"), flag("restrictedDelete")) {
            (_, true) => OnDelete::Restrict,
            (true, _) => OnDelete::Cascade,
            _ => known.map_or(OnDelete::SetNull, |field| field.on_delete),
        },
        restricted: flag("restrictedPicklist"),
        controller: optional(json, "controllerName"),
        unique: flag("unique"),
        case_sensitive: flag("caseSensitive"),
        external_id: flag("externalId"),
        required: custom && json["nillable"] == false && json["type"] != "boolean" && !flag("autoNumber"),
        html: flag("htmlFormatted"),
        formula: optional(json, "calculatedFormula")
            .map(|text| Formula { text, blanks_as_zero: flag("formulaTreatNullNumberAsZero") }),
        auto_number: (flag("autoNumber") && known.is_none())
            .then(|| AutoNumber { format: "{0000}".into(), start: 1 }),
        master_detail: whole_number(&json["relationshipOrder"]).map(|order| MasterDetail {
            order,
            reparentable: flag("updateable"),
            write_requires_master_read: flag("writeRequiresMasterRead"),
        }),
        compound: optional(json, "compoundFieldName").filter(|whole| whole != "Name"),
        help_text: optional(json, "inlineHelpText"),
        filtered_lookup: json["filteredLookupInfo"].is_object(),
        name,
        custom,
        picklist,
        ..FieldSpec::default()
    }
}

/// The values of the field that a dependent picklist depends on, in order.
fn controlling_values<'a>(field: &Value, object: &'a Value) -> Vec<&'a str> {
    let controller = text(field, "controllerName")
        .and_then(|name| list(object, "fields").find(|other| other["name"] == name));
    match controller {
        Some(checkbox) if checkbox["type"] == "boolean" => vec!["unchecked", "checked"],
        Some(picklist) => list(picklist, "picklistValues").filter_map(|it| text(it, "value")).collect(),
        None => Vec::new(),
    }
}

fn picklist_value(json: &Value, controlling: &[&str]) -> PicklistValue {
    // A bit for each controlling value, from the highest of the first byte.
    let bytes = text(json, "validFor").and_then(|bits| BASE64_STANDARD.decode(bits).ok()).unwrap_or_default();
    let bits = bytes.iter().flat_map(|byte| (0..8).map(move |place| byte << place >= 0x80));
    let plain = PicklistValue::plain(text(json, "value").unwrap_or(""));
    PicklistValue {
        label: optional(json, "label").unwrap_or_else(|| plain.value.clone()),
        active: json["active"] != false,
        default: json["defaultValue"] == true,
        valid_for: bits.zip(controlling).filter(|(is_set, _)| *is_set).map(|(_, it)| (*it).into()).collect(),
        ..plain
    }
}
