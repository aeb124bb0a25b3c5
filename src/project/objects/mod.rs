//! Objects, put together from their files.

mod companions;
mod field;
mod system;

pub(super) use field::{picklist_value, unescaped};
pub(super) use system::{blank_spec, writable};

use super::xml::Element;
use super::{Part, ProjectError, Result};
use crate::name::NameMap;
use crate::primitive::{KeyPrefix, RecordId};
use crate::schema::{
    FieldSet, FieldSetMember, FieldSpec, Metadata, ObjectDefinition, ObjectKind, ObjectSpec, RecordType,
    SharingModel, ValidationRule, standard,
};
use rustc_hash::FxHashSet;
use std::path::Path;

/// The kinds of an object's pieces: the suffix of a file with one, and its element in the object's own file.
const PIECES: [(&str, &str); 5] = [
    ("field", "fields"),
    ("recordType", "recordTypes"),
    ("validationRule", "validationRules"),
    ("fieldSet", "fieldSets"),
    ("sharingReason", "sharingReasons"),
];

#[derive(Clone, Copy)]
struct Piece<'a> {
    kind: &'static str,
    name: &'a str,
    xml: &'a Element,
    path: &'a Path,
}

/// What all the files say of one object.
#[derive(Clone, Default)]
struct Draft<'a> {
    headers: Vec<&'a Element>,
    pieces: NameMap<Piece<'a>>,
}

impl<'a> Draft<'a> {
    fn add(&mut self, piece: Piece<'a>) {
        self.pieces.get_or_insert_with(&format!("{} {}", piece.kind, piece.name), || piece);
    }

    fn all(&self, kind: &'static str) -> impl Iterator<Item = &Piece<'a>> {
        self.pieces.values().filter(move |piece| piece.kind == kind)
    }

    fn get(&self, name: &'static str) -> Option<&'a str> {
        self.headers.iter().find_map(|header| header.get(name))
    }

    fn flag(&self, name: &'static str) -> bool {
        self.headers.iter().find_map(|header| header.boolean(name)) == Some(true)
    }
}

/// Every object that the project declares or changes, on top of those that were `described`.
pub(super) fn define(
    parts: &[Part],
    metadata: &Metadata,
    described: NameMap<ObjectDefinition>,
) -> Result<NameMap<ObjectDefinition>> {
    let drafts = drafts(parts, metadata);
    let sets = parts.iter().filter(|part| part.file.kind == "globalValueSet");
    let value_sets = sets.map(|part| (part.file.name.trim_end_matches("__gvs"), &part.xml)).collect();
    let mut objects = described;
    let mut record_types = 0;
    for (name, draft) in drafts.iter() {
        let spec = blank_spec(name);
        if !spec.custom && standard::object(name).is_none() && !objects.contains(name) {
            continue;
        }
        let object = objects.get_or_insert_with(name, || ObjectDefinition { spec, fields: Vec::new() });
        describe_object(&mut object.spec, draft, &mut record_types);
        let mut declared = Vec::new();
        for piece in draft.all("field") {
            let fields = field::read(&object.spec, piece.name, piece.xml, &value_sets);
            declared.extend(fields.map_err(|message| ProjectError::new(piece.path, message))?);
        }
        let mut fields = system::fields(&object.spec, draft, &declared);
        fields.append(&mut object.fields);
        fields.append(&mut declared);
        object.fields = fields
            .into_iter()
            .map(|field| (field.name.clone(), field))
            .collect::<NameMap<_>>()
            .into_values()
            .collect();
        for piece in draft.all("field").filter(|piece| !piece.name.contains("__")) {
            amend(&mut objects, name, piece.name, |spec| field::amend_standard(spec, piece.xml));
        }
    }
    companions::apply_standard_value_sets(&mut objects, metadata);
    settle_references(&mut objects, metadata);
    assign_prefixes(&mut objects);
    Ok(objects)
}

/// An object with nothing but the standard fields of its kind.
pub(super) fn blank_object(spec: ObjectSpec) -> ObjectDefinition {
    ObjectDefinition { fields: system::fields(&spec, &Draft::default(), &[]), spec }
}

/// Leaves out the objects and fields that no org could have. Names go into file names and CSV headers.
pub(super) fn well_named(
    objects: NameMap<ObjectDefinition>,
    warnings: &mut Vec<String>,
) -> NameMap<ObjectDefinition> {
    let mut accepts = |name: &str| {
        let is_valid =
            !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        warnings.extend(
            (!is_valid)
                .then(|| format!("passed over `{name}`: an API name has only letters, digits and `_`")),
        );
        is_valid
    };
    let keep = |mut object: ObjectDefinition| {
        object.fields.retain(|field| accepts(&field.name));
        accepts(&object.spec.name).then(|| (object.spec.name.clone(), object))
    };
    objects.into_values().filter_map(keep).collect()
}

/// Adds what follows from the objects, once they are all known.
pub(super) fn finish(mut objects: NameMap<ObjectDefinition>) -> Vec<ObjectDefinition> {
    assign_prefixes(&mut objects);
    companions::add(&mut objects);
    objects.into_values().collect()
}

fn drafts<'a>(parts: &'a [Part], metadata: &Metadata) -> NameMap<Draft<'a>> {
    let mut drafts = NameMap::<Draft>::default();
    for Part { file, xml } in parts {
        let path = file.path.as_path();
        let piece = |kind, name, xml: &'a Element| Piece {
            kind,
            name: metadata.local_name(xml.get("fullName").unwrap_or(name)),
            xml,
            path,
        };
        let is_piece = PIECES.iter().any(|(kind, _)| *kind == file.kind);
        let owner =
            if file.kind == "object" { Some(file.name.as_str()) } else { file.owner().filter(|_| is_piece) };
        let Some(owner) = owner.map(|owner| metadata.local_name(owner)) else { continue };
        let owners = if owner.eq_ignore_ascii_case("Activity") { &["Task", "Event"][..] } else { &[owner] };
        for owner in owners {
            let draft = drafts.get_or_insert_with(owner, Draft::default);
            if is_piece {
                draft.add(piece(file.kind, &file.name, xml));
                continue;
            }
            draft.headers.push(xml);
            for (kind, element) in PIECES {
                xml.all(element).for_each(|inner| draft.add(piece(kind, "", inner)));
            }
        }
    }
    drafts
}

fn describe_object(spec: &mut ObjectSpec, draft: &Draft, record_types: &mut u64) {
    if let Some(label) = draft.get("label").filter(|_| spec.custom) {
        spec.label = label.into();
        spec.plural_label = draft.get("pluralLabel").unwrap_or(label).into();
    }
    spec.kind = match draft.get("customSettingsType") {
        Some("List") => ObjectKind::ListSetting,
        Some(_) => ObjectKind::HierarchySetting,
        None => spec.kind,
    };
    spec.sharing_model = draft.get("sharingModel").map(|model| match model {
        "Private" => SharingModel::Private,
        "Read" => SharingModel::Read,
        "ControlledByParent" | "ControlledByCampaign" | "ControlledByLeadOrContact" => {
            SharingModel::ControlledByParent
        }
        _ => SharingModel::ReadWrite,
    });
    spec.allows_activities = draft.flag("enableActivities");
    spec.tracks_history = draft.flag("enableHistory");
    spec.publish_after_commit = draft.get("publishBehavior") == Some("PublishAfterCommit");
    spec.sharing_reasons = draft.all("sharingReason").map(|piece| piece.name.into()).collect();
    spec.field_sets = draft.all("fieldSet").map(field_set).collect();
    spec.validation_rules =
        draft.all("validationRule").filter(|rule| rule.xml.flag("active")).map(validation_rule).collect();
    for piece in draft.all("recordType") {
        *record_types += 1;
        if spec.record_types.iter().all(|known| known.developer_name != piece.name) {
            spec.record_types.extend(record_type(piece, *record_types));
        }
    }
}

fn record_type(&Piece { name, xml, .. }: &Piece, serial: u64) -> Option<RecordType> {
    let picklist = |it: &Element| (it.string("picklist"), it.all("values").map(picklist_value).collect());
    Some(RecordType {
        id: RecordId::mint(KeyPrefix::parse("012")?, serial),
        developer_name: name.into(),
        label: xml.get("label").unwrap_or(name).into(),
        description: xml.optional("description"),
        active: xml.flag("active"),
        picklists: xml.all("picklistValues").map(picklist).collect(),
    })
}

fn validation_rule(&Piece { name, xml, .. }: &Piece) -> ValidationRule {
    ValidationRule {
        name: name.into(),
        formula: xml.string("errorConditionFormula"),
        message: xml.string("errorMessage"),
        display_field: xml.optional("errorDisplayField"),
    }
}

fn field_set(&Piece { name, xml, .. }: &Piece) -> FieldSet {
    let member = |it: &Element| FieldSetMember { path: it.string("field"), required: it.flag("isRequired") };
    FieldSet {
        name: name.into(),
        label: xml.string("label"),
        description: xml.optional("description"),
        members: xml.all("displayedFields").map(member).collect(),
    }
}

/// A field as the project or else the catalogue has it.
fn find_field(objects: &NameMap<ObjectDefinition>, object: &str, name: &str) -> Option<FieldSpec> {
    let is_it = |field: &FieldSpec| field.name.eq_ignore_ascii_case(name);
    let declared = objects.get(object).and_then(|object| object.fields.iter().find(|field| is_it(field)));
    declared.cloned().or_else(|| standard::fields(&standard::object(object)?.name).into_iter().find(is_it))
}

/// Changes a field, if there is such a one.
fn amend(
    objects: &mut NameMap<ObjectDefinition>,
    object: &str,
    name: &str,
    change: impl FnOnce(&mut FieldSpec),
) {
    let Some(mut field) = find_field(objects, object, name) else { return };
    change(&mut field);
    let object = objects
        .get_or_insert_with(object, || ObjectDefinition { spec: blank_spec(object), fields: Vec::new() });
    match object.fields.iter_mut().find(|known| known.name == field.name) {
        Some(known) => *known = field,
        None => object.fields.push(field),
    }
}

/// Spells each lookup's target as the object does, and gives a roll-up the type of what it summarises.
fn settle_references(objects: &mut NameMap<ObjectDefinition>, metadata: &Metadata) {
    let spellings: NameMap<String> =
        objects.values().map(|it| (&it.spec.name, it.spec.name.clone())).collect();
    let mut summaries = Vec::new();
    for object in objects.values_mut() {
        for field in object.fields.iter_mut().filter(|field| field.custom) {
            for target in &mut field.reference_to {
                let known = spellings.get(metadata.local_name(target)).cloned();
                *target =
                    known.or_else(|| Some(standard::object(target)?.name)).unwrap_or_else(|| target.clone());
            }
            if let Some(roll_up) = &field.roll_up
                && let Some(source) = &roll_up.summarized
            {
                summaries.push([&object.spec.name, &field.name, &roll_up.child, source].map(String::clone));
            }
        }
    }
    // A summary of a summary of a summary is the deepest that master-detail chains allow.
    for [object, name, child, source] in summaries.iter().cycle().take(summaries.len() * 3) {
        if let Some(source) = find_field(objects, metadata.local_name(child), metadata.local_name(source)) {
            amend(objects, object, name, |field| field::summarize(field, &source));
        }
    }
}

fn assign_prefixes(objects: &mut NameMap<ObjectDefinition>) {
    let mut taken: FxHashSet<_> = objects.values().filter_map(|object| object.spec.key_prefix).collect();
    for ObjectDefinition { spec, .. } in
        objects.values_mut().filter(|it| it.spec.custom && it.spec.key_prefix.is_none())
    {
        let first = KeyPrefix::parse(match spec.kind {
            ObjectKind::Metadata => "m00",
            ObjectKind::Event => "e00",
            ObjectKind::External => "x00",
            _ => "a00",
        });
        spec.key_prefix = first.and_then(|first| {
            (0..62 * 62).map(|steps| first.plus(steps)).find(|prefix| taken.insert(*prefix))
        });
    }
}
