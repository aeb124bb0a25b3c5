//! One field of an object.

use super::ObjectRef;
use crate::name::identified_by_address;
use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;

pub type FieldRef = &'static Field;

/// What an address may be made of. A location has only the latitude and the longitude.
pub(super) const COMPONENTS: [&str; 10] = [
    "Street",
    "City",
    "State",
    "StateCode",
    "PostalCode",
    "Country",
    "CountryCode",
    "Latitude",
    "Longitude",
    "GeocodeAccuracy",
];

/// The describe type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FieldKind {
    Address,
    AnyType,
    Base64,
    Boolean,
    Combobox,
    Currency,
    Date,
    Datetime,
    Double,
    Email,
    EncryptedString,
    Id,
    Integer,
    Location,
    Long,
    MultiPicklist,
    Percent,
    Phone,
    Picklist,
    Reference,
    #[default]
    String,
    TextArea,
    Time,
    Url,
}

impl FieldKind {
    /// Reads a type as describe spells it. The rare ones that it does not know hold text.
    pub fn from_describe(name: &str) -> FieldKind {
        match name.to_ascii_lowercase().as_str() {
            "address" => FieldKind::Address,
            "anytype" | "complexvalue" => FieldKind::AnyType,
            "base64" => FieldKind::Base64,
            "boolean" => FieldKind::Boolean,
            "combobox" => FieldKind::Combobox,
            "currency" => FieldKind::Currency,
            "date" => FieldKind::Date,
            "datetime" => FieldKind::Datetime,
            "double" => FieldKind::Double,
            "email" => FieldKind::Email,
            "encryptedstring" => FieldKind::EncryptedString,
            "id" => FieldKind::Id,
            "int" => FieldKind::Integer,
            "location" => FieldKind::Location,
            "long" => FieldKind::Long,
            "multipicklist" => FieldKind::MultiPicklist,
            "percent" => FieldKind::Percent,
            "phone" => FieldKind::Phone,
            "picklist" => FieldKind::Picklist,
            "reference" => FieldKind::Reference,
            "textarea" => FieldKind::TextArea,
            "time" => FieldKind::Time,
            "url" => FieldKind::Url,
            _ => FieldKind::String,
        }
    }

    /// Its name in `Schema.DisplayType`.
    pub fn display_type(self) -> String {
        format!("{self:?}").to_ascii_uppercase()
    }

    /// Whether Apex sees a String.
    pub fn is_text(self) -> bool {
        use FieldKind::*;
        matches!(
            self,
            Combobox | Email | EncryptedString | MultiPicklist | Phone | Picklist | String | TextArea | Url
        )
    }

    /// Whether Apex sees a Decimal.
    pub fn is_decimal(self) -> bool {
        matches!(self, FieldKind::Currency | FieldKind::Double | FieldKind::Percent)
    }

    pub fn is_number(self) -> bool {
        self.is_decimal() || matches!(self, FieldKind::Integer | FieldKind::Long)
    }

    /// Whether its value is put together from other fields.
    pub fn is_compound(self) -> bool {
        matches!(self, FieldKind::Address | FieldKind::Location)
    }

    /// Whether Apex sees an Id.
    pub fn is_id(self) -> bool {
        matches!(self, FieldKind::Id | FieldKind::Reference)
    }
}

/// What deleting a parent does to the records that point at it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnDelete {
    #[default]
    SetNull,
    Cascade,
    Restrict,
}

#[derive(Clone, Debug, Default)]
pub struct PicklistValue {
    pub value: String,
    pub label: String,
    pub active: bool,
    pub default: bool,
    /// For a dependent picklist, the controlling field's values that allow this one.
    pub valid_for: Vec<String>,
}

impl PicklistValue {
    /// An active value that is its own label.
    pub fn plain(value: &str) -> PicklistValue {
        PicklistValue { value: value.into(), label: value.into(), active: true, ..PicklistValue::default() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Formula {
    pub text: String,
    /// Whether an empty number field counts as 0.
    pub blanks_as_zero: bool,
}

#[derive(Clone, Debug, Default)]
pub struct AutoNumber {
    /// Such as `INV-{YYYY}-{0000}`.
    pub format: String,
    pub start: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollUpOperation {
    Count,
    Sum,
    Min,
    Max,
}

/// A roll-up summary. The names of fields are those of the child object, unqualified.
#[derive(Clone, Debug)]
pub struct RollUp {
    pub operation: RollUpOperation,
    pub child: String,
    /// The child's field that points at the parent.
    pub foreign_key: String,
    /// `None` for a count.
    pub summarized: Option<String>,
    /// A child counts if it meets them all.
    pub filters: Vec<FilterItem>,
}

/// One row of a filter as Setup shows it.
#[derive(Clone, Debug)]
pub struct FilterItem {
    pub field: String,
    /// As metadata spells it: `equals`, `notEqual`, `lessThan`, `greaterThan`, `lessOrEqual`,
    /// `greaterOrEqual`, `contains`, `notContain`, `startsWith`, `includes`, `excludes` or `within`.
    pub operation: String,
    /// Alternatives are separated by commas. Empty means blank.
    pub value: String,
    /// A field to compare with, in place of `value`.
    pub value_field: Option<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MasterDetail {
    /// 0, or 1 for the second master of a junction object.
    pub order: u32,
    pub reparentable: bool,
    /// Whether reading the master is enough to write the detail.
    pub write_requires_master_read: bool,
}

/// What a catalogue or a metadata file says of a field.
#[derive(Clone, Debug, Default)]
pub struct FieldSpec {
    pub name: String,
    pub label: String,
    pub kind: FieldKind,
    /// The most characters, or 0 where that is not known or does not apply.
    pub length: u32,
    /// All digits, or 0 where that is not known or does not apply.
    pub precision: u32,
    pub scale: u32,
    pub nillable: bool,
    pub createable: bool,
    pub updateable: bool,
    pub defaulted_on_create: bool,
    /// A constant default, as text.
    pub default_value: Option<String>,
    /// Usable as an upsert key.
    pub id_lookup: bool,
    pub name_field: bool,
    pub reference_to: Vec<String>,
    pub relationship_name: Option<String>,
    pub child_relationship_name: Option<String>,
    pub on_delete: OnDelete,
    pub picklist: Vec<PicklistValue>,
    /// Values outside the picklist are refused.
    pub restricted: bool,
    /// The field that a dependent picklist depends on.
    pub controller: Option<String>,
    pub custom: bool,
    pub unique: bool,
    /// Whether a unique text tells capitals from small letters.
    pub case_sensitive: bool,
    pub external_id: bool,
    /// Marked as required in its metadata, or a master-detail. See also [`FieldSpec::needs_value`].
    pub required: bool,
    /// Rich text.
    pub html: bool,
    pub formula: Option<Formula>,
    /// A default as the metadata gives it. If it is a constant, `default_value` holds it instead.
    pub default_formula: Option<String>,
    pub auto_number: Option<AutoNumber>,
    pub roll_up: Option<RollUp>,
    pub master_detail: Option<MasterDetail>,
    /// The address or location that this field is a part of.
    pub compound: Option<String>,
    pub help_text: Option<String>,
    pub track_history: bool,
    /// Whether a lookup has an active filter.
    pub filtered_lookup: bool,
}

impl FieldSpec {
    /// Whether an insert has to give it a value.
    pub fn needs_value(&self) -> bool {
        self.createable && !self.nillable && !self.defaulted_on_create && self.kind != FieldKind::Boolean
    }

    /// Whether the platform numbers it, as it does some standard fields too.
    pub fn is_auto_number(&self) -> bool {
        self.auto_number.is_some()
            || self.kind == FieldKind::String
                && !self.createable
                && !self.nillable
                && self.name.ends_with("Number")
    }

    /// Whether WHERE can use it. Long text cannot be.
    pub fn is_filterable(&self) -> bool {
        match self.kind {
            FieldKind::TextArea => self.length <= 255 || !self.custom && self.length < 32_000,
            kind => !matches!(kind, FieldKind::Base64 | FieldKind::EncryptedString),
        }
    }

    /// Whether ORDER BY can use it.
    pub fn is_sortable(&self) -> bool {
        self.is_filterable()
            && !matches!(self.kind, FieldKind::MultiPicklist | FieldKind::Address | FieldKind::Location)
    }

    /// Whether GROUP BY can use it.
    pub fn is_groupable(&self) -> bool {
        let is_continuous =
            self.kind.is_decimal() || matches!(self.kind, FieldKind::Datetime | FieldKind::Time);
        self.is_sortable() && !is_continuous && self.formula.is_none() && !self.is_auto_number()
    }

    /// Whether it says when or by whom its record was made or last changed.
    pub fn is_audit(&self) -> bool {
        matches!(self.name.as_str(), "CreatedDate" | "CreatedById" | "LastModifiedDate" | "LastModifiedById")
    }

    /// Whether field-level security applies to it.
    pub fn is_permissionable(&self) -> bool {
        const ALWAYS_VISIBLE: [&str; 11] = [
            "IsDeleted",
            "MasterRecordId",
            "RecordTypeId",
            "FirstName",
            "Salutation",
            "LastActivityDate",
            "LastViewedDate",
            "LastReferencedDate",
            "PhotoUrl",
            "IsClosed",
            "IsWon",
        ];
        if self.custom {
            return !self.required;
        }
        let is_optional = self.nillable || (self.kind == FieldKind::Boolean && self.createable);
        is_optional && !self.name_field && !ALWAYS_VISIBLE.contains(&self.name.as_str())
    }

    pub fn id() -> FieldSpec {
        FieldSpec {
            name: "Id".into(),
            label: "Record ID".into(),
            kind: FieldKind::Id,
            length: 18,
            defaulted_on_create: true,
            id_lookup: true,
            ..FieldSpec::default()
        }
    }
}

pub struct Field {
    spec: FieldSpec,
    pub object: ObjectRef,
    /// The place in the object's fields, and so the column number.
    pub index: u16,
    targets: OnceLock<Vec<ObjectRef>>,
}

impl Field {
    pub(super) fn new(object: ObjectRef, index: u16, spec: FieldSpec) -> Field {
        Field { spec, object, index, targets: OnceLock::new() }
    }

    /// The objects of the schema that a lookup may point at.
    pub fn targets(&self) -> &[ObjectRef] {
        self.targets.get_or_init(|| {
            self.reference_to.iter().filter_map(|name| self.object.schema.object(name)).collect()
        })
    }

    /// The parts of an address or a location, each under its name within the whole: `Street`, `Latitude`.
    pub fn components(&self) -> impl Iterator<Item = (&'static str, FieldRef)> {
        let parts = self.object.fields().iter().filter(|part| part.compound.as_ref() == Some(&self.name));
        parts.filter_map(|part| {
            let stem = part.name.trim_end_matches("__s");
            Some((COMPONENTS.into_iter().find(|component| stem.ends_with(component))?, part))
        })
    }

    pub fn is_polymorphic(&self) -> bool {
        self.reference_to.len() > 1
    }
}

impl Deref for Field {
    type Target = FieldSpec;

    fn deref(&self) -> &FieldSpec {
        &self.spec
    }
}

identified_by_address!(Field);

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.object.name, self.name)
    }
}
