//! The names of platform types that apexbox may lack, which tell a gap of ours from a user's typo.

use crate::name::dotted;
use crate::schema::ObjectRef;
use std::cmp::Ordering;

/// One name a line: `Namespace.Type`, `Namespace.*` for all of a namespace, a standard object,
/// `Object.Field`, or `*.Children` for a child relationship of any standard object.
/// Sorted as if in lower case, so that a search needs no index.
const NAMES: &str = include_str!("platform_types.txt");

/// Child relationships that custom objects have too.
const COMMON_CHILDREN: [&str; 8] = [
    "AttachedContentDocuments",
    "AttachedContentNotes",
    "CombinedAttachments",
    "Feeds",
    "NotesAndAttachments",
    "ProcessSteps",
    "RecordActions",
    "RecordAssociatedGroups",
];

/// The line that is these parts with dots between them.
fn listed(parts: &[&str]) -> Option<&'static str> {
    let mut wanted = dotted(parts);
    wanted.make_ascii_lowercase();
    let (wanted, all) = (wanted.as_bytes(), NAMES.as_bytes());
    // Each line that starts from `low` and before `high` may be the one.
    let (mut low, mut high) = (0, all.len());
    while low < high {
        let middle = low.midpoint(high);
        let start = memchr::memrchr(b'\n', &all[low..middle]).map_or(low, |at| low + at + 1);
        let line = all[start..].iter().take_while(|byte| !byte.is_ascii_control());
        match line.map(u8::to_ascii_lowercase).cmp(wanted.iter().copied()) {
            Ordering::Equal => return NAMES.get(start..start + wanted.len()),
            Ordering::Less => low = middle + memchr::memchr(b'\n', &all[middle..])? + 1,
            Ordering::Greater => high = start,
        }
    }
    None
}

/// The platform's name for the type that `path` is, or lies inside.
pub(in crate::check) fn qualified_name(path: &[&str]) -> Option<String> {
    let name = match *path {
        [] => None,
        [name] => listed(path).or_else(|| listed(&["System", name])).or_else(|| listed(&["Schema", name])),
        [namespace, name]
            if namespace.eq_ignore_ascii_case("Schema")
                && let Some(object) = listed(&[name]) =>
        {
            Some(object)
        }
        [namespace, name, ..] => {
            return listed(&[namespace, name]).or_else(|| listed(&[namespace, "*"])).map(|_| path.join("."));
        }
    };
    name.map(String::from)
}

/// Completes "apexbox does not support …", if `field` is a standard one that only some orgs have.
pub fn optional_field(object: &str, field: &str) -> Option<String> {
    let is_optional = field.eq_ignore_ascii_case("CurrencyIsoCode") || listed(&[object, field]).is_some();
    is_optional.then(|| format!("{object}.{field} without --schema, since only some orgs have it"))
}

/// The same, if `relationship` leads to a standard object that the catalogue lacks.
pub fn optional_children(object: ObjectRef, relationship: &str) -> Option<String> {
    let is_known = COMMON_CHILDREN.iter().any(|name| name.eq_ignore_ascii_case(relationship))
        || !object.custom && listed(&["*", relationship]).is_some();
    is_known.then(|| format!("the relationship {}.{relationship} without --schema", object.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_name_is_found_in_any_case() {
        for name in NAMES.lines() {
            assert_eq!(listed(&[&name.to_uppercase()]), Some(name));
        }
        assert_eq!(listed(&["Acount"]), None);
    }
}
