//! Which files make up a project, and what is read from them.

use super::*;
use crate::schema::FieldKind;
use tempfile::TempDir;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    root
}

fn load(root: &TempDir, paths: &[&str]) -> Result<Project> {
    let paths: Vec<_> = paths.iter().map(|path| root.path().join(path)).collect();
    Project::load(&paths, &LoadOptions::default())
}

fn refusal(root: &TempDir, path: &str) -> String {
    load(root, &[path]).err().unwrap().to_string()
}

/// Each file's stem, with `*` if it was named.
fn names(project: &Project) -> Vec<String> {
    let name = |file: &ProjectFile| {
        format!("{}{}", file.path.file_stem().unwrap().display(), if file.named { "*" } else { "" })
    };
    project.files.iter().map(name).collect()
}

fn packages() -> TempDir {
    let json = r#"{"sourceApiVersion": "58.0", "packageDirectories": [
        {"path": "core", "package": "Core"},
        {"path": "plugins\\extra", "dependencies": [{"package": "Core@1.0"}]},
        {"path": "./checks"}]}"#;
    folder(&[
        ("sfdx-project.json", json),
        (".forceignore", "**/draft.cls"),
        ("core/classes/A.cls", "class A {}"),
        ("core/classes/A.cls-meta.xml", "<ApexClass><apiVersion>41.0</apiVersion></ApexClass>"),
        ("core/classes/Draft.cls", "class Draft {}"),
        ("core/classes/deep/B.cls", "class B {}"),
        ("core/.sfdx/Hidden.cls", "class Hidden {}"),
        ("core/setup.apex", "System.debug(1);"),
        ("plugins/extra/C.cls", "class C {}"),
        ("checks/D.cls", "class D {}"),
        ("templates/E.cls", "class %%%NAME%%% {}"),
    ])
}

#[test]
fn a_project_is_its_package_directories() {
    let project = load(&packages(), &[""]).unwrap();
    assert_eq!(names(&project), ["A*", "B*", "C*", "D*"]);
    assert!(project.scripts.is_empty());
    assert_eq!([project.files[0].code.api_version, project.files[1].code.api_version], [41, 58]);
}

#[test]
fn a_path_sees_its_project_but_not_the_extensions_of_its_package() {
    let root = packages();
    assert_eq!(names(&load(&root, &["core/classes/deep"]).unwrap()), ["B*", "A", "D"]);
    assert_eq!(names(&load(&root, &["plugins"]).unwrap()), ["C*", "A", "B", "D"]);
    assert_eq!(names(&load(&root, &["core/classes/Draft.cls"]).unwrap()), ["Draft*", "A", "B", "D"]);
}

#[test]
fn no_path_is_the_project_around_the_current_folder() {
    let root = packages();
    let options =
        LoadOptions { current_dir: Some(root.path().join("core/classes")), ..LoadOptions::default() };
    assert_eq!(names(&Project::load(&[], &options).unwrap()), ["A*", "B*", "C*", "D*"]);
}

#[test]
fn a_project_inside_a_folder_keeps_its_rules() {
    let root = folder(&[
        ("Loose.cls", "class Loose {}"),
        ("app/sfdx-project.json", r#"{"packageDirectories": [{"path": "src"}]}"#),
        ("app/src/In.cls", "class In {}"),
        ("app/Out.cls", "class Out {}"),
    ]);
    assert_eq!(names(&load(&root, &[""]).unwrap()), ["Loose*", "In*"]);
}

#[test]
fn the_old_format_is_a_project_too() {
    let root = folder(&[
        ("package.xml", "<Package/>"),
        ("README.md", "Not <metadata"),
        ("classes/A.cls", "class A {}"),
        ("objects/Bird__c.object", "<CustomObject><label>Bird</label></CustomObject>"),
    ]);
    assert_eq!(load(&root, &["classes/A.cls"]).unwrap().schema.object("bird__c").unwrap().label, "Bird");
}

#[test]
fn of_two_classes_with_one_name_the_first_is_kept() {
    let root = folder(&[("a/A.cls", "class A {}"), ("b/A.cls", "class a { }"), ("c/A.cls", "class A {}")]);
    let project = load(&root, &[""]).unwrap();
    assert_eq!(project.files.len(), 1);
    assert_eq!(project.warnings.len(), 1);
    assert!(project.warnings[0].starts_with("class a is declared twice"));
}

#[test]
fn replacements_are_applied() {
    let json = r#"{"packageDirectories": [{"path": "src"}], "replacements": [
        {"glob": "src/*.cls", "stringToReplace": "{{URL}}", "replaceWithFile": "url.txt"}]}"#;
    let root =
        folder(&[("sfdx-project.json", json), ("url.txt", "$1.example\n"), ("src/A.cls", "'{{URL}}'")]);
    assert_eq!(load(&root, &[""]).unwrap().files[0].code.source.text, "'$1.example'");
}

#[test]
fn unicode_is_read_however_it_was_saved() {
    let root = folder(&[("A.cls", "\u{feff}class A {} // é")]);
    let utf16: Vec<u8> = "\u{feff}class B {} // é".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(root.path().join("B.cls"), utf16).unwrap();
    std::fs::write(root.path().join("C.cls"), b"class C {}\n// \xe9").unwrap();
    let project = load(&root, &[""]).unwrap();
    assert_eq!(project.files[0].code.source.text, "class A {} // é");
    assert_eq!(project.files[1].code.source.text, "class B {} // é");
    assert!(project.warnings[0].contains("C.cls: line 2 is not UTF-8"));
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_ends() {
    let root = folder(&[("classes/A.cls", "class A {}")]);
    std::os::unix::fs::symlink(root.path(), root.path().join("classes/again")).unwrap();
    assert_eq!(names(&load(&root, &[""]).unwrap()), ["A*"]);
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    let root = folder(&[
        ("a/objects/A__c.object", "<CustomObject>\n<label>A</labl>"),
        ("b/objects/B__c/fields/F__c.field-meta.xml", "<CustomField><type>Txt</type></CustomField>"),
        ("c/sfdx-project.json", "{"),
        ("d/objects/D__c.object", &"<a>".repeat(100_000)),
        ("notes.txt", ""),
    ]);
    std::fs::File::create(root.path().join("Huge.cls")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(refusal(&root, "a").contains("A__c.object: line 2 is not valid XML"));
    assert!(refusal(&root, "b").contains("the field F__c has the unknown type Txt"));
    assert!(refusal(&root, "c").contains("is not a valid project file"));
    assert!(refusal(&root, "d").contains("nested too deeply"));
    assert!(refusal(&root, "notes.txt").contains("is not a class, a trigger or a script"));
    assert!(refusal(&root, "Huge.cls").contains("larger than the limit of 32 MiB"));
    assert!(refusal(&root, "absent").contains("cannot be read"));
}

#[test]
fn only_active_automations_count() {
    let flow = |status| {
        format!(
            "<Flow><status>{status}</status><start><object>Case</object><triggerType>RecordAfterSave</triggerType>\
             <recordTriggerType>Update</recordTriggerType></start></Flow>"
        )
    };
    let root = folder(&[("flows/On.flow-meta.xml", &flow("Active")), ("flows/Off.flow", &flow("Draft"))]);
    let metadata = &load(&root, &[""]).unwrap().schema.metadata;
    let [only] = &metadata.automations[..] else { panic!("{:?}", metadata.automations) };
    assert_eq!((&*only.name, &*only.object, only.on_insert, only.on_update), ("On", "Case", false, true));
    assert_eq!(metadata.flows.len(), 2);
}

#[test]
fn describes_declare_objects_and_extend_standard_ones() {
    let bird = r#"{"status": 0, "result": {"name": "Bird__c", "keyPrefix": "a7Q", "fields": [
        {"name": "Id", "type": "id"}, {"name": "Span__c", "type": "double", "precision": "4", "scale": 1.0},
        {"name": "Keeper__c", "type": "reference", "referenceTo": ["Account"], "relationshipName": "Keeper__r"}]}}"#;
    let account = r#"[{"name": "Account", "fields": [{"name": "IsPersonAccount", "type": "boolean"}],
        "childRelationships": [{"childSObject": "Bird__c", "field": "Keeper__c", "relationshipName": "Birds__r"}]}]"#;
    let root =
        folder(&[("ok/Bird.json", bird), ("ok/Account.json", account), ("bad.json", r#"{"status": 1}"#)]);
    let load = |path| {
        Project::load(&[], &LoadOptions { describes: vec![root.path().join(path)], ..LoadOptions::default() })
    };
    let schema = load("ok").unwrap().schema;
    let (bird, account) = (schema.object("Bird__c").unwrap(), schema.object("Account").unwrap());
    assert_eq!(bird.id_prefix.to_string(), "a7Q");
    assert_eq!(bird.field("Span__c").map(|span| (span.precision, span.scale)), Some((4, 1)));
    assert_eq!(account.child("Birds__r").unwrap().field, bird.field("Keeper__c").unwrap());
    assert!(account.field("IsPersonAccount").is_some() && account.field("Name").is_some());
    assert!(load("bad.json").err().unwrap().to_string().contains("does not describe an object"));
}

#[test]
fn a_described_picklist_keeps_its_dependencies() {
    let bird = r#"{"name": "Bird__c", "fields": [
        {"name": "Kind__c", "type": "picklist", "picklistValues": [{"value": "Owl"}, {"value": "Tit"}, {"value": "Jay"}]},
        {"name": "Ringed__c", "type": "boolean"},
        {"name": "Food__c", "controllerName": "Kind__c", "picklistValues": [{"value": "Mice", "validFor": "oAAA"}]},
        {"name": "Ring__c", "controllerName": "Ringed__c", "picklistValues": [{"value": "Red", "validFor": "QAAA"}]}]}"#;
    let root = folder(&[("Bird.json", bird)]);
    let options = LoadOptions { describes: vec![root.path().into()], ..LoadOptions::default() };
    let bird = Project::load(&[], &options).unwrap().schema.object("Bird__c").unwrap();
    assert_eq!(bird.field("Food__c").unwrap().picklist[0].valid_for, ["Owl", "Jay"]);
    assert_eq!(bird.field("Ring__c").unwrap().picklist[0].valid_for, ["checked"]);
}

#[test]
fn a_boolean_may_be_a_digit() {
    let xml = "<CustomField><type>Text</type><required>1</required><unique>0</unique></CustomField>";
    let root = folder(&[("objects/Bird__c/fields/Ring__c.field-meta.xml", xml)]);
    let ring = load(&root, &[""]).unwrap().schema.object("Bird__c").unwrap().field("Ring__c").unwrap();
    assert!(ring.required && !ring.unique);
}

#[test]
fn a_pattern_that_cannot_be_read_is_reported() {
    let root =
        folder(&[(".forceignore", "[z-a].cls\nB.cls"), ("A.cls", "class A {}"), ("B.cls", "class B {}")]);
    let project = load(&root, &[""]).unwrap();
    assert_eq!(names(&project), ["A*"]);
    assert!(project.warnings[0].contains(".forceignore: line 1"), "{:?}", project.warnings);
}

#[test]
fn patterns_in_utf_16_are_reported() {
    let root = packages();
    std::fs::write(root.path().join(".forceignore"), b"\xff\xfeB\0").unwrap();
    assert!(load(&root, &[""]).unwrap().warnings[0].contains(".forceignore is not UTF-8"));
}

#[test]
fn the_schema_is_inferred_from_use() {
    let code = r"
        for (Invoice__c invoice : [SELECT Total__c, Paid__c, Due_Date__c, Note__c, Account__r.Name FROM Invoice__c]) {
            System.debug('total: ' + invoice.Total__c);
            if (invoice.Paid__c && invoice.Total__c > 100) invoice.Sent__c = Datetime.now();
            for (Line__c line : invoice.Items__r) line.Rank__c++;
        }
        System.debug([SELECT Id FROM Lead].Seen__c.addHours(1));
        String key = Config__c.getOrgDefaults().Key__c;
        Database.query('SELECT Id, (SELECT Other__c FROM Notes) FROM Lead ' + 'WHERE (Stale__c = true)');";
    let options = LoadOptions { infer_schema: true, snippets: vec![code.into()], ..LoadOptions::default() };
    let Project { schema, warnings, .. } = Project::load(&[], &options).unwrap();
    let object = |name| schema.object(name).unwrap();
    let kind = |owner, name| object(owner).field(name).map(|field| field.kind);
    assert_eq!(kind("Invoice__c", "Total__c"), Some(FieldKind::Double));
    assert_eq!(kind("Invoice__c", "Paid__c"), Some(FieldKind::Boolean));
    assert_eq!(kind("Invoice__c", "Sent__c"), Some(FieldKind::Datetime));
    assert_eq!(kind("Invoice__c", "Due_Date__c"), Some(FieldKind::Date));
    assert_eq!(kind("Invoice__c", "Note__c"), Some(FieldKind::String));
    assert_eq!(kind("Line__c", "Rank__c"), Some(FieldKind::Double));
    assert_eq!(kind("Lead", "Stale__c"), Some(FieldKind::Boolean));
    assert_eq!(kind("Lead", "Seen__c"), Some(FieldKind::Datetime));
    assert_eq!(kind("Lead", "Other__c"), None);
    assert_eq!(object("Invoice__c").parent("Account__r").unwrap().targets(), [object("Account")]);
    assert_eq!(object("Invoice__c").child("Items__r").unwrap().field.object, object("Line__c"));
    assert!(warnings[0].contains("Config__c is a hierarchy custom setting"));
    assert!(warnings[0].contains("Invoice__c.Note__c is text (a guess"));
}
