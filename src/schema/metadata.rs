//! What a project holds besides code and objects.

use super::PicklistValue;
use crate::name::NameMap;
use crate::primitive::RecordId;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

/// The labels of one translation file, or what is wrong with it.
pub type TranslatedLabels = Result<NameMap<String>, String>;

/// Parsed on first use, since these files are large and seldom needed.
pub type Translation = Arc<LazyLock<TranslatedLabels, Box<dyn FnOnce() -> TranslatedLabels + Send>>>;

#[derive(Clone, Debug, Default)]
pub struct Metadata {
    /// The project's namespace, which code may put before its own names.
    pub namespace: Option<String>,
    /// Each custom label's text.
    pub labels: NameMap<String>,
    /// The translations of labels, by language.
    pub label_translations: NameMap<Vec<Translation>>,
    /// The names of Visualforce pages.
    pub pages: NameMap<()>,
    /// The names of Visualforce components.
    pub components: NameMap<()>,
    pub static_resources: NameMap<StaticResource>,
    pub custom_metadata: Vec<MetadataRecord>,
    pub permission_sets: NameMap<PermissionSet>,
    pub permission_set_groups: NameMap<PermissionSetGroup>,
    /// By the name that the Profile object has: the file `Admin` is `System Administrator`.
    pub profiles: NameMap<PermissionSet>,
    /// Each custom permission's label.
    pub custom_permissions: NameMap<String>,
    /// Public groups and queues.
    pub groups: Vec<Group>,
    pub roles: Vec<Role>,
    /// By the set's name, such as `OpportunityStage`. The fields that use a set have its values already.
    pub standard_value_sets: NameMap<Vec<StandardValue>>,
    /// The class names in each suite.
    pub test_suites: NameMap<Vec<String>>,
    pub cache_partitions: NameMap<CachePartition>,
    pub named_credentials: NameMap<NamedCredential>,
    /// Each feature parameter's first value, as text.
    pub feature_parameters: NameMap<String>,
    pub list_views: Vec<ListView>,
    pub email_templates: Vec<EmailTemplate>,
    /// The active flows, processes and workflow rules that a save starts.
    pub automations: Vec<Automation>,
    /// The names of all flows.
    pub flows: NameMap<()>,
    /// The names of DataWeave scripts.
    pub data_weave_scripts: NameMap<()>,
}

impl Metadata {
    /// Whether a profile or a permission set lists a system permission, enabled or not. Some, such as
    /// `CreateAuditFields`, exist only in an org that has turned their feature on.
    pub fn lists_permission(&self, permission: &str) -> bool {
        let sets = self.profiles.values().chain(self.permission_sets.values());
        sets.flat_map(|set| &set.listed_permissions).any(|listed| listed == permission)
    }

    pub(crate) fn local_name<'a>(&self, name: &'a str) -> &'a str {
        let after_own = self.namespace.as_ref().and_then(|own| {
            let (prefix, rest) = name.split_at_checked(own.len())?;
            rest.strip_prefix("__").filter(|_| prefix.eq_ignore_ascii_case(own))
        });
        after_own.filter(|rest| rest.contains("__")).unwrap_or(name)
    }
}

#[derive(Clone, Debug, Default)]
pub struct StaticResource {
    /// The file with its body, or a folder that stands for a zip. Read it through `Host`.
    pub path: PathBuf,
    pub content_type: String,
    pub cache_control: String,
    pub description: Option<String>,
}

#[derive(Clone, Debug)]
pub struct ListView {
    pub object: String,
    pub developer_name: String,
    pub label: String,
}

#[derive(Clone, Debug)]
pub struct EmailTemplate {
    pub developer_name: String,
    pub label: String,
    /// `text`, `html`, `custom` or `visualforce`.
    pub kind: String,
    pub available: bool,
    pub subject: Option<String>,
    pub description: Option<String>,
    /// The plain version of one that is HTML.
    pub text_only: Option<String>,
    /// The file with its body. Read it through `Host`.
    pub path: PathBuf,
}

/// A row of a custom metadata type.
#[derive(Clone, Debug)]
pub struct MetadataRecord {
    /// With its `__mdt`.
    pub object: String,
    pub id: RecordId,
    /// Each field and its value as text, `DeveloperName` and `MasterLabel` among them.
    pub values: NameMap<Option<String>>,
}

/// A permission set or a profile.
#[derive(Clone, Debug, Default)]
pub struct PermissionSet {
    pub label: String,
    pub description: Option<String>,
    pub license: Option<String>,
    pub objects: NameMap<ObjectPermissions>,
    /// By `Object.Field`.
    pub fields: NameMap<FieldPermissions>,
    /// The custom permissions that it enables.
    pub custom_permissions: Vec<String>,
    /// The system permissions that it enables, such as `ViewAllData`.
    pub user_permissions: Vec<String>,
    /// Those, and the ones that it lists as disabled.
    pub listed_permissions: Vec<String>,
    /// The Apex classes that it enables.
    pub classes: Vec<String>,
    /// The visible record types as `Object.Type`, and whether each is the default.
    pub record_types: NameMap<bool>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ObjectPermissions {
    pub read: bool,
    pub create: bool,
    pub edit: bool,
    pub delete: bool,
    pub view_all: bool,
    pub modify_all: bool,
    pub view_all_fields: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FieldPermissions {
    pub read: bool,
    pub edit: bool,
}

#[derive(Clone, Debug, Default)]
pub struct PermissionSetGroup {
    pub label: String,
    pub permission_sets: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub developer_name: String,
    pub label: String,
    pub is_queue: bool,
    pub email: Option<String>,
    /// The objects whose records a queue may own.
    pub objects: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Role {
    pub developer_name: String,
    pub label: String,
    pub parent: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct StandardValue {
    pub entry: PicklistValue,
    pub closed: bool,
    pub won: bool,
    pub converted: bool,
    pub high_priority: bool,
    pub probability: Option<u32>,
    pub forecast_category: Option<String>,
    /// The status category of a contract's or an order's status.
    pub category: Option<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CachePartition {
    pub is_default: bool,
    /// In megabytes.
    pub org_capacity: u32,
    pub session_capacity: u32,
}

#[derive(Clone, Debug, Default)]
pub struct NamedCredential {
    pub label: String,
    pub url: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AutomationKind {
    Flow,
    WorkflowRule,
}

/// Something declarative that acts on a save. A platform event's flow is `on_insert`.
#[derive(Clone, Debug)]
pub struct Automation {
    pub kind: AutomationKind,
    pub name: String,
    pub object: String,
    pub on_insert: bool,
    pub on_update: bool,
    pub on_delete: bool,
}

/// `flow Assign_Owner`.
impl std::fmt::Display for Automation {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let kind = if self.kind == AutomationKind::Flow { "flow" } else { "workflow rule" };
        write!(f, "{kind} {}", self.name)
    }
}
