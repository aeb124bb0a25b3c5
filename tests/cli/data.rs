//! `--data`: files as people have them, and the rules that keep a run on them honest.

use crate::support::{Folder, Output, command_in};
use std::path::Path;

pub const ACME: &str = "0015g00000Ab1cDAAR";

/// A custom object with a key, a master, a roll-up on that master, and two fields with one label.
pub const SCHEMA: [(&str, &str); 7] = [
    (
        "src/objects/Invoice__c/Invoice__c.object-meta.xml",
        "<CustomObject><label>Invoice</label><pluralLabel>Invoices</pluralLabel><nameField><label>Invoice Number</label>\
         <type>AutoNumber</type><displayFormat>INV-{0000}</displayFormat></nameField></CustomObject>",
    ),
    (
        "src/objects/Invoice__c/fields/Account__c.field-meta.xml",
        "<CustomField><fullName>Account__c</fullName><label>Customer</label><type>MasterDetail</type>\
         <referenceTo>Account</referenceTo><relationshipName>Invoices</relationshipName></CustomField>",
    ),
    (
        "src/objects/Invoice__c/fields/Net__c.field-meta.xml",
        "<CustomField><fullName>Net__c</fullName><label>Amount</label><type>Currency</type>\
         <precision>5</precision><scale>2</scale></CustomField>",
    ),
    (
        "src/objects/Invoice__c/fields/Gross__c.field-meta.xml",
        "<CustomField><fullName>Gross__c</fullName><label>Amount</label><type>Currency</type>\
         <precision>9</precision><scale>2</scale></CustomField>",
    ),
    (
        "src/objects/Invoice__c/fields/Paid__c.field-meta.xml",
        "<CustomField><fullName>Paid__c</fullName><label>Paid</label><type>Checkbox</type></CustomField>",
    ),
    (
        "src/objects/Account/fields/Key__c.field-meta.xml",
        "<CustomField><fullName>Key__c</fullName><label>Key</label><type>Text</type><length>6</length>\
         <externalId>true</externalId><unique>true</unique></CustomField>",
    ),
    (
        "src/objects/Account/fields/Invoices__c.field-meta.xml",
        "<CustomField><fullName>Invoices__c</fullName><label>Invoices</label><type>Summary</type>\
         <summaryForeignKey>Invoice__c.Account__c</summaryForeignKey><summaryOperation>count</summaryOperation></CustomField>",
    ),
];

pub fn folder(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&SCHEMA);
    files.iter().for_each(|(name, text)| folder.write(&format!("data/{name}"), text));
    folder
}

fn query(files: &[(&str, &str)], soql: &str, flags: &[&str]) -> Output {
    folder(files).apexbox(&[&["query", soql, "src", "--data", "data", "-r", "csv"], flags].concat())
}

#[track_caller]
fn rows(files: &[(&str, &str)], soql: &str, flags: &[&str]) -> Vec<String> {
    query(files, soql, flags).exits(0).stdout.lines().skip(1).map(String::from).collect()
}

#[test]
fn every_tools_export_gives_the_same_records() {
    let exports = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/fixtures/exports");
    let folders =
        std::fs::read_dir(&exports).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let check = |path: &Path| {
        let flags = std::fs::read_to_string(path.with_extension("args")).unwrap_or_default();
        let mut arguments = vec!["run", "check.apex", "--data", path.to_str().unwrap()];
        arguments.extend(flags.split_whitespace());
        Output::of(command_in(&exports, &arguments)).exits(0);
    };
    assert_eq!(folders.inspect(|path| check(path)).count(), 10);
}

#[test]
fn a_file_saved_again_gives_the_same_records() {
    for text in [
        "Name,Amount,CloseDate\nA,1250.5,2026-04-03\nB,-7,2026-03-27\n",
        "sep=;\r\nOpportunity Name;amount;Close Date\r\nA;1.250,5 €;03.04.2026\r\n;;\r\nB;-7;27.03.2026",
        "Deals of March\n\n name \t AMOUNT \tclose_date\t\nA\t$1,250.5\t4/3/2026\t\n\nB\t(7)\t3/27/2026\t\n\nTotal\t1243.5\t\t\n",
        "Name|Amount|CloseDate\rA|1250.5|3 Apr 2026\rName|Amount|CloseDate\rB|-7|March 27, 2026\r",
        "Name,Amount,CloseDate\nA,1.2505E3,03/04/2026\nB,-7,27/03/2026\n,,\nDeals,,\nCopyright (c) 2026,,\nExample Ltd,,\n",
        "{\"name\": \"A\", \"Amount\": 1250.5, \"CloseDate\": \"2026-04-03\"}\n{\"name\": \"B\", \"Amount\": \"-7\", \"CloseDate\": \"2026-03-27\"}",
    ] {
        let found =
            rows(&[("opportunities.csv", text)], "SELECT Name, Amount, CloseDate FROM Opportunity", &[]);
        assert_eq!(found, ["A,1250.5,2026-04-03", "B,-7,2026-03-27"], "{text}");
    }
}

#[test]
fn text_that_is_not_unicode_needs_its_encoding() {
    let folder = Folder::with(&[]);
    let run = |flags: &[&str]| {
        folder.apexbox(&[&["query", "SELECT Name FROM Account", "--data", "Account.csv"], flags].concat())
    };
    folder.write("Account.csv", b"Name\nA\nCaf\xe9\n");
    run(&[]).exits(2).tells(&["Account.csv, row 3", "--encoding"]);
    run(&["--encoding", "windows-1252"]).prints(&["Café"]);
    folder.write("Account.csv", format!("Name\n{}Café\n", "A\n".repeat(70_000)));
    run(&["--encoding", "windows-1252"]).prints(&["Café"]);
    folder.write(
        "Account.csv",
        "\u{feff}Name\r\nCafé".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    run(&[]).prints(&["Café"]);
    folder.write("Account.csv", b"\xff\xfeN\0a\0m\0e\0\n\0a\0b");
    run(&[]).exits(2).tells(&["not valid UTF-16LE"]);
    folder.write("Account.csv", b"Name\na\x81 b\n");
    run(&["--encoding", "shift_jis"]).exits(2).tells(&["not valid Shift_JIS"]);
}

#[test]
fn an_ambiguity_names_its_place_and_the_flag_that_settles_it() {
    for (name, text, field, place, flags, expected) in [
        (
            "Contact",
            "LastName,Birthdate\n\nA,03/04/2026",
            "Birthdate",
            "row 3, column \"Birthdate\"",
            ["--date-order", "dmy"],
            "2026-04-03",
        ),
        (
            "Contact",
            "LastName,Birthdate\nA,3/27/84",
            "Birthdate",
            "row 2",
            ["--century-start", "1940"],
            "1984-03-27",
        ),
        (
            "Account",
            "Name;AnnualRevenue\n\"A\nB\";1\nC;1.250",
            "AnnualRevenue",
            "row 3",
            ["--decimal-mark", "comma"],
            "1250",
        ),
        ("Invoice__c", "Amount\n5", "Net__c", "row 1, column \"Amount\"", ["--column", "Amount=Net__c"], "5"),
    ] {
        let (file, soql) = (format!("{name}.csv"), format!("SELECT {field} FROM {name}"));
        query(&[(&file, text)], &soql, &[]).exits(2).tells(&[&file, place, "ambiguous", flags[0]]);
        assert_eq!(rows(&[(&file, text)], &soql, &flags).last().unwrap(), expected);
    }
}

#[test]
fn a_lone_point_is_decimal_where_commas_separate_unless_in_a_report() {
    let soql = "SELECT AnnualRevenue FROM Account";
    let exported = query(&[("Account.csv", "Name,AnnualRevenue\nA,1.250\n")], soql, &[]).prints(&["1.250"]);
    assert_eq!(exported.stderr, "");
    query(&[("Account.csv", "Account Name,Annual Revenue\nA,1.250\n")], soql, &[])
        .exits(2)
        .tells(&["--decimal-mark"]);
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    for (text, cause) in [
        ("Name,Description\nA,\"never closed\nB,x\n", "never closed"),
        ("Name,Description\nA, Inc,x\n", "this row has 3"),
        ("Name,Phone,Description\nA,1,x\nB", "this row has 1"),
        ("Name,NumberOfEmployees\nA,many\n", "not a whole number"),
        ("Name,Descripton\nA,x\n", "did you mean Description"),
        ("Name,Account Name\nA,B\n", "the same field"),
        (",Name\n0,A\n", "no header"),
        ("Id,Name\n0015g00000Ab1cD,A\n0015g00000Ab1cDAAR,B\n", "comes again"),
        ("Id,Name\n0015g00000Ab1cD,A\n0035g00000Cd1aA,B\n", "an Id of Contact"),
        ("Id,Name,ParentId\n1,A,2\n", "no Account in the data"),
        ("just,some\nwords,here\n", "names a field"),
        ("[{\"Name\": \"A\"}", "not valid JSON"),
        ("", "empty"),
        ("\"Name\", \"Phone\"\n\"A\", \"1\"\n", "remove the spaces"),
        (r#"{"status": 1, "name": "INVALID_FIELD", "message": "No such column"}"#, "an error from `sf`"),
    ] {
        query(&[("Account.csv", text)], "SELECT Id FROM Account", &[])
            .exits(2)
            .tells(&["Account.csv", cause]);
    }
}

#[test]
fn what_is_passed_over_is_told() {
    let files = [("Account.csv", "My list\nName,Remarks\nA,x\n\nGenerated today\n"), ("notes.pdf", "")];
    query(&files, "SELECT Name FROM Account", &[]).exits(0).tells(&[
        "My list",
        "Remarks",
        "Generated today",
        "notes.pdf",
    ]);
    query(&files, "SELECT Name FROM Account", &["--assume-blank"]).exits(2).tells(&["--skip-column"]);
}

#[test]
fn what_a_spreadsheet_may_have_added_or_damaged_is_told() {
    let names = |text| query(&[("Account.csv", text)], "SELECT Name FROM Account", &[]).exits(0);
    names("Name,Phone\nA,4.15556E+09\nTotal,2\n").tells(&["rounded", "row 3 was read as a record"]);
    assert_eq!(names("Name,Phone\nA,1\nTotal: 1 record\n").tells(&["footer"]).stdout, "Name\nA\n");
}

#[test]
fn reports_and_bulk_results_have_their_own_headers() {
    let accounts = format!("sf__Id,Account Name,Parent Account\n{ACME},Acme,\n0015g00000Ab2Ef,Bolt,Acme\n");
    let soql = "SELECT ParentId FROM Account WHERE Name = 'Bolt'";
    assert_eq!(rows(&[("Account.csv", &accounts)], soql, &[]), [ACME]);
    assert_eq!(
        rows(&[("Lead.csv", "Last Name,Company / Account\nA,Cog\n")], "SELECT Company FROM Lead", &[]),
        ["Cog"]
    );
}

#[test]
fn lookups_find_their_parents_in_every_way() {
    let parents = format!("Id,Name,Key__c\n{ACME},Acme,K1\nsecond,Bolt,K2\n");
    for children in [
        "LastName,AccountId\nA,second\nB,0015G00000AB1CDAAR\n",
        "LastName,Account.Key__c\nA,K2\nB,k1\n",
        "LastName,Account:Account-Key__c\nA,K2\nB,K1\n",
        "LastName,Account:Account:Key__c\nA,K2\nB,K1\n",
        "Last Name,Account Name\nA,Bolt\nB,Acme\n",
    ] {
        // The children come first, in a file whose name says little.
        let found = rows(
            &[("1 contacts.csv", children), ("2.csv", &parents)],
            "SELECT Account.Name FROM Contact",
            &[],
        );
        assert_eq!(found, ["Bolt", "Acme"], "{children}");
    }
    let twins = [("Account.csv", "Name\nAcme\nAcme\n"), ("Contact.csv", "LastName,Account.Name\nA,Acme\n")];
    query(&twins, "SELECT Id FROM Contact", &[]).exits(2).tells(&["row 2", "2 Account records"]);
}

#[test]
fn parents_and_children_inside_a_record_are_records_too() {
    let nested = r#"{"records": [{"attributes": {"type": "Account"}, "Name": "Acme", "Owner": {"Name": "Tess Example"},
        "BillingAddress": {"city": "Cork"}, "Contacts": {"records": [{"LastName": "A"}, {"LastName": "B"}]}}]}"#;
    let flat = "Name,Owner.Name,BillingAddress,Contacts.totalSize,Contacts.records.0.LastName,Contacts.records.1.LastName\n\
        Acme,Tess Example,\"{\"\"city\"\":\"\"Cork\"\"}\",2,A,B\n";
    for file in [("Account.json", nested), ("Account.csv", flat)] {
        let found =
            rows(&[file], "SELECT LastName, Account.BillingCity, Account.Owner.Name FROM Contact", &[]);
        assert_eq!(found, ["A,Cork,Tess Example", "B,Cork,Tess Example"]);
    }
}

#[test]
fn a_custom_object_keeps_the_ids_of_its_org() {
    let folder = folder(&[("Invoice__c.csv", "Id,Net__c\na3X5g00000Ab1cD,5\n")]);
    let code = "Id id = 'a3X5g00000Ab1cD'; Assert.areEqual(Invoice__c.SObjectType, id.getSObjectType());
        update new Invoice__c(Id = id, Net__c = 6);";
    assert_eq!(
        folder.json(0, &["run", "src", "--data", "data", "-e", code])["changes"]["Invoice__c"]["updated"],
        1
    );
}

#[test]
fn a_field_with_no_column_is_never_taken_for_blank() {
    let folder = folder(&[("Contact.csv", &format!("FirstName,LastName,AccountId\nTess,Example,{ACME}\n"))]);
    let run = |code: &str, flags: &[&str]| {
        folder.apexbox(&[&["run", "src", "--data", "data", "-e", code], flags].concat())
    };
    for (code, field) in [
        ("Integer n = [SELECT COUNT() FROM Contact WHERE Title = null];", "Contact.Title"),
        ("Integer n = [SELECT COUNT() FROM Contact WHERE DoNotCall = false];", "Contact.DoNotCall"),
        ("try { Object all = [SELECT Email FROM Contact]; } catch (Exception e) {}", "Contact.Email"),
        ("Object all = [SELECT MAX(CreatedDate) FROM Contact];", "Contact.CreatedDate"),
        ("Object all = [SELECT Account.Name FROM Contact];", "Contact.AccountId"),
    ] {
        run(code, &[]).exits(2).tells(&[field, "--assume-blank"]);
        run(code, &["--assume-blank"]).exits(0);
    }
    let written = "Contact c = [SELECT Name FROM Contact]; Assert.areEqual('Tess Example', c.Name);
        c.Title = null; c.DoNotCall = false; update c; Assert.isNull([SELECT Title, DoNotCall FROM Contact].Title);";
    run(written, &[]).exits(0).prints(&["Contact.AccountId in 1 row"]);
    let undone = "Contact c = [SELECT Id FROM Contact]; Savepoint before = Database.setSavepoint();
        c.Title = null; update c; Database.rollback(before); c = [SELECT Title FROM Contact];";
    run(undone, &[]).exits(2).tells(&["Contact.Title"]);
    folder.write(
        "src/Watch.trigger",
        "trigger Watch on Contact (before update) {\n System.debug(Trigger.new[0].Phone); }",
    );
    run("update [SELECT Id FROM Contact];", &[]).exits(2).tells(&["Contact.Phone", "Watch.trigger:2"]);
}

#[test]
fn a_user_of_the_data_can_run() {
    let folder = folder(&[(
        "User.csv",
        "Username,FirstName,LastName,IsActive\ntess@example.com,Tess,Example,true\nold@example.com,,Old,false\n",
    )]);
    let run = |name| {
        folder.apexbox(&["run", "--data", "data", "--user", name, "-e", "System.debug(UserInfo.getName());"])
    };
    run("tess@example.com").exits(0).prints(&["Tess Example"]);
    run("Old").exits(2).tells(&["not active"]);
    run("nobody").exits(2).tells(&["no User"]);
}
