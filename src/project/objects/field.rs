//! A custom field, from its metadata.

use super::system::writable;
use crate::name::NameMap;
use crate::project::xml::Element;
use crate::schema::{
    AutoNumber, FieldKind, FieldSpec, FilterItem, Formula, MasterDetail, ObjectKind, ObjectSpec, OnDelete,
    PicklistValue, RollUp, RollUpOperation,
};

/// The field and, after an address or a location, its parts. Nothing for a file that only amends a field.
pub(super) fn read(
    object: &ObjectSpec,
    name: &str,
    xml: &Element,
    value_sets: &NameMap<&Element>,
) -> Result<Vec<FieldSpec>, String> {
    let (Some(stem), Some(type_name)) = (name.strip_suffix("__c"), xml.get("type")) else {
        return Ok(Vec::new());
    };
    let (kind, length) = kind_and_length(type_name)
        .ok_or_else(|| format!("the field {name} has the unknown type {type_name}"))?;
    let required = xml.flag("required") || type_name == "MasterDetail";
    let mut field = FieldSpec {
        length: xml.number("length").unwrap_or(length),
        precision: xml.number("precision").unwrap_or(if kind.is_decimal() { 18 } else { 0 }),
        scale: xml.number("scale").unwrap_or(0),
        nillable: !required && kind != FieldKind::Boolean,
        updateable: !matches!(object.kind, ObjectKind::Event | ObjectKind::Big),
        id_lookup: xml.flag("externalId") || xml.flag("unique"),
        custom: true,
        unique: xml.flag("unique"),
        case_sensitive: xml.flag("caseSensitive"),
        external_id: xml.flag("externalId"),
        html: type_name == "Html",
        required,
        ..writable(name, xml.get("label").unwrap_or(name), kind, length)
    };
    amend_standard(&mut field, xml);
    add_picklist(&mut field, xml, value_sets);
    add_default(&mut field, xml.get("defaultValue"));
    match type_name {
        "Lookup" | "MasterDetail" | "Hierarchy" | "MetadataRelationship" => {
            add_relationship(&mut field, stem, type_name, xml)
        }
        "AutoNumber" => number_automatically(&mut field, xml),
        "Summary" => {
            field.roll_up = Some(roll_up(xml).ok_or_else(|| {
                format!("the roll-up {name} lacks its summaryOperation or summaryForeignKey")
            })?)
        }
        _ => {}
    }
    if let Some(text) = xml.optional("formula") {
        field.formula =
            Some(Formula { text, blanks_as_zero: xml.get("formulaTreatBlanksAs") == Some("BlankAsZero") });
        field.length = if kind.is_text() { 1300 } else { 0 };
        (field.default_value, field.defaulted_on_create) = (None, false);
    }
    let parts = components(&field, stem);
    if field.formula.is_some() || field.roll_up.is_some() || !parts.is_empty() {
        (field.createable, field.updateable) = (false, false);
    }
    Ok(std::iter::once(field).chain(parts).collect())
}

fn kind_and_length(type_name: &str) -> Option<(FieldKind, u32)> {
    use FieldKind::*;
    Some(match type_name {
        "Text" | "ExternalLookup" | "IndirectLookup" => (String, 255),
        "AutoNumber" => (String, 30),
        "TextArea" => (TextArea, 255),
        "LongTextArea" | "Html" => (TextArea, 32_768),
        "EncryptedText" => (EncryptedString, 175),
        "Email" => (Email, 80),
        "Phone" => (Phone, 40),
        "Url" => (Url, 255),
        "Checkbox" => (Boolean, 0),
        "Number" | "Summary" => (Double, 0),
        "Integer" => (Integer, 0),
        "Long" => (Long, 0),
        "Currency" => (Currency, 0),
        "Percent" => (Percent, 0),
        "Date" => (Date, 0),
        "DateTime" => (Datetime, 0),
        "Time" => (Time, 0),
        "Picklist" => (Picklist, 255),
        "MultiselectPicklist" => (MultiPicklist, 4099),
        "Lookup" | "MasterDetail" | "Hierarchy" | "MetadataRelationship" => (Reference, 18),
        "Location" => (Location, 0),
        "Address" => (Address, 0),
        "File" => (Base64, 0),
        _ => return None,
    })
}

/// What a project may also say of a standard field.
pub(super) fn amend_standard(field: &mut FieldSpec, xml: &Element) {
    field.help_text = xml.optional("inlineHelpText");
    field.track_history = xml.flag("trackHistory");
    field.filtered_lookup = xml.child("lookupFilter").is_some_and(|filter| filter.flag("active"));
}

pub(super) fn number_automatically(field: &mut FieldSpec, xml: &Element) {
    let format = xml.get("displayFormat").unwrap_or("{0}").into();
    field.auto_number = Some(AutoNumber { format, start: xml.number("startingNumber").unwrap_or(1) });
    (field.createable, field.updateable, field.nillable, field.defaulted_on_create) =
        (false, false, false, true);
}

/// Metadata writes some signs in names as `%2F` and the like.
pub(in crate::project) fn unescaped(name: &str) -> String {
    let as_form = name.replace('+', "%2B").replace('&', "%26").replace('=', "%3D");
    form_urlencoded::parse(as_form.as_bytes()).next().map(|(name, _)| name.into_owned()).unwrap_or_default()
}

pub(in crate::project) fn picklist_value(xml: &Element) -> PicklistValue {
    let value = unescaped(&xml.string("fullName"));
    PicklistValue {
        label: xml.optional("label").unwrap_or_else(|| value.clone()),
        active: xml.boolean("isActive") != Some(false),
        default: xml.flag("default"),
        valid_for: xml.strings("controllingFieldValues"),
        value,
    }
}

fn add_picklist(field: &mut FieldSpec, xml: &Element, value_sets: &NameMap<&Element>) {
    // `picklist` is how API 37 and earlier wrote it.
    let Some(set) = xml.child("valueSet").or_else(|| xml.child("picklist")) else { return };
    let global = set.get("valueSetName").and_then(|name| value_sets.get(name.trim_end_matches("__gvs")));
    let own = set
        .all("valueSetDefinition")
        .flat_map(|definition| definition.all("value"))
        .chain(set.all("picklistValues"));
    field.picklist =
        own.chain(global.into_iter().flat_map(|set| set.all("customValue"))).map(picklist_value).collect();
    // The values of a global set that the project lacks are unknown, so none can be refused.
    field.restricted = !field.picklist.is_empty()
        && (global.is_some() || set.flag("restricted") || set.flag("restrictedPicklist"));
    field.controller = set.optional("controllingField");
    for setting in set.all("valueSettings") {
        let name = unescaped(&setting.string("valueName"));
        if let Some(entry) = field.picklist.iter_mut().find(|entry| entry.value == name) {
            entry.valid_for = setting.strings("controllingFieldValue");
        }
    }
}

fn add_default(field: &mut FieldSpec, formula: Option<&str>) {
    let chosen: Vec<_> =
        field.picklist.iter().filter(|entry| entry.default).map(|entry| entry.value.as_str()).collect();
    field.default_value = match formula {
        Some(formula) => constant(field.kind, formula),
        None if field.kind == FieldKind::Boolean => Some("false".into()),
        None => (!chosen.is_empty()).then(|| chosen.join(";")),
    };
    field.default_formula = formula.filter(|_| field.default_value.is_none()).map(String::from);
    field.defaulted_on_create = field.default_value.is_some() || formula.is_some();
}

/// The value of a formula that is one plain literal. A percentage's is a fraction, so it is left to the formula.
fn constant(kind: FieldKind, formula: &str) -> Option<String> {
    match kind {
        FieldKind::Boolean => Some(formula.eq_ignore_ascii_case("true").to_string()),
        FieldKind::Double | FieldKind::Currency => {
            let is_plain = formula.bytes().all(|byte| byte.is_ascii_digit() || b".-".contains(&byte));
            (is_plain && formula.parse::<f64>().is_ok()).then(|| formula.into())
        }
        _ if kind.is_text() => ['"', '\''].into_iter().find_map(|quote| {
            let text = formula.strip_prefix(quote)?.strip_suffix(quote)?;
            (!text.is_empty() && !text.contains([quote, '\\'])).then(|| text.into())
        }),
        _ => None,
    }
}

fn add_relationship(field: &mut FieldSpec, stem: &str, type_name: &str, xml: &Element) {
    let target = xml.get("referenceTo").unwrap_or("User");
    field.reference_to = vec![target.into()];
    field.relationship_name = Some(format!("{stem}__r"));
    field.child_relationship_name = xml.get("relationshipName").map(|name| format!("{name}__r"));
    field.on_delete = match xml.get("deleteConstraint") {
        Some("Restrict") => OnDelete::Restrict,
        Some("Cascade") => OnDelete::Cascade,
        _ => OnDelete::SetNull,
    };
    if type_name == "MasterDetail" {
        let reparentable = xml.flag("reparentableMasterDetail");
        let (order, write_requires_master_read) =
            (xml.number("relationshipOrder").unwrap_or(0), xml.flag("writeRequiresMasterRead"));
        field.master_detail = Some(MasterDetail { order, reparentable, write_requires_master_read });
        (field.on_delete, field.updateable) = (OnDelete::Cascade, reparentable);
    }
    // These point at a definition by its DurableId, which is text.
    if matches!(target, "EntityDefinition" | "FieldDefinition" | "EntityParticle") {
        (field.kind, field.length, field.child_relationship_name) = (FieldKind::String, 255, None);
        field.controller = xml.get("metadataRelationshipControllingField").map(unqualified);
    }
}

/// `Amount` of `Opportunity.Amount`.
fn unqualified(field: &str) -> String {
    field.rsplit('.').next().unwrap_or(field).into()
}

fn roll_up(xml: &Element) -> Option<RollUp> {
    let (child, foreign_key) = xml.get("summaryForeignKey")?.split_once('.')?;
    let filter = |it: &Element| FilterItem {
        field: unqualified(&it.string("field")),
        operation: it.string("operation"),
        value: it.string("value"),
        value_field: it.get("valueField").map(unqualified),
    };
    Some(RollUp {
        operation: match xml.get("summaryOperation")?.to_ascii_lowercase().as_str() {
            "count" => RollUpOperation::Count,
            "sum" => RollUpOperation::Sum,
            "min" => RollUpOperation::Min,
            "max" => RollUpOperation::Max,
            _ => return None,
        },
        child: child.into(),
        foreign_key: foreign_key.into(),
        summarized: xml.get("summarizedField").map(unqualified),
        filters: xml.all("summaryFilterItems").map(filter).collect(),
    })
}

/// Gives a roll-up the type of the field that it summarises.
pub(super) fn summarize(field: &mut FieldSpec, source: &FieldSpec) {
    field.kind = if source.kind == FieldKind::Integer { FieldKind::Double } else { source.kind };
    field.precision = if field.kind.is_decimal() { 18 } else { 0 };
    field.scale = source.scale;
}

fn components(whole: &FieldSpec, stem: &str) -> Vec<FieldSpec> {
    const PARTS: [(&str, FieldKind, u32); 8] = [
        ("Latitude", FieldKind::Double, 0),
        ("Longitude", FieldKind::Double, 0),
        ("Street", FieldKind::TextArea, 255),
        ("City", FieldKind::String, 40),
        ("PostalCode", FieldKind::String, 20),
        ("StateCode", FieldKind::Picklist, 10),
        ("CountryCode", FieldKind::Picklist, 10),
        ("GeocodeAccuracy", FieldKind::Picklist, 40),
    ];
    let (parts, scale) = match whole.kind {
        FieldKind::Location => (&PARTS[..2], whole.scale),
        FieldKind::Address => (&PARTS[..], 15),
        _ => return Vec::new(),
    };
    let part = |&(name, kind, length): &(&str, FieldKind, u32)| FieldSpec {
        precision: if kind.is_decimal() { scale.saturating_add(3) } else { 0 },
        scale: if kind.is_decimal() { scale } else { 0 },
        custom: true,
        compound: Some(whole.name.clone()),
        ..writable(&format!("{stem}__{name}__s"), &format!("{} ({name})", whole.label), kind, length)
    };
    parts.iter().map(part).collect()
}
