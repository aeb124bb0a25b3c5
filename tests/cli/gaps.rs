//! What an export lacks is never taken for blank: fields, parents and children.

use crate::data::{ACME, folder};
use crate::support::{Folder, Output};
use serde_json::json;

const TESS: &str = "0035g00000Cd1aA";

fn run(folder: &Folder, code: &str, flags: &[&str]) -> Output {
    folder.apexbox(&[&["run", "src", "--data", "data", "-e", code], flags].concat())
}

/// Each piece of code stops on the gap that goes with it, and runs under `--assume-blank`.
#[track_caller]
fn assert_stops(folder: &Folder, cases: &[(&str, &str)], flags: &[&str]) {
    for (code, gap) in cases {
        run(folder, code, flags).exits(2).tells(&[gap, "--assume-blank"]);
        run(folder, code, &[flags, &["--assume-blank"]].concat()).exits(0);
    }
}

#[test]
fn children_with_no_file_are_not_taken_to_be_none() {
    let folder = folder(&[("Account.csv", &format!("Id,Name,Invoices__c\n{ACME},Acme,7\n"))]);
    let invoice = format!("insert new Invoice__c(Account__c = '{ACME}');");
    let cases = [
        ("Object all = [SELECT (SELECT Id FROM Contacts) FROM Account];", "no file of Contact"),
        (
            "delete [SELECT Id FROM Account WHERE Id NOT IN (SELECT AccountId FROM Contact)];",
            "no file of Contact",
        ),
        (&invoice, "no file of Invoice__c"),
    ];
    assert_stops(&folder, &cases, &[]);
    let own = "Account own = new Account(Name = 'Own'); insert own; insert new Invoice__c(Account__c = own.Id);
        Assert.areEqual(1, [SELECT Invoices__c, (SELECT Id FROM Contacts) FROM Account WHERE Id = :own.Id].Invoices__c);";
    run(&folder, own, &[]).exits(0);
    run(&folder, "Object all = [SELECT Id FROM Contact];", &[])
        .prints(&["Contact was queried, but has no file"]);
    run(&folder, cases[0].0, &["--generate", "Contact=1"]).exits(0);
    folder.write("data/Contact.json", r#"{"totalSize": 0, "records": []}"#);
    run(&folder, cases[0].0, &[]).exits(0);
}

#[test]
fn a_total_that_was_not_exported_stays_unknown() {
    let folder = folder(&[("Account.csv", &format!("Id,Name\n{ACME},Acme\n"))]);
    let invoice = format!("insert new Invoice__c(Account__c = '{ACME}');");
    run(&folder, &invoice, &[]).exits(0);
    assert_stops(
        &folder,
        &[(&(invoice + "Object all = [SELECT Invoices__c FROM Account];"), "Invoices__c")],
        &[],
    );
}

#[test]
fn searches_keys_and_cascades_need_their_columns() {
    let folder = folder(&[("Account.csv", "Name\nAcme\n"), ("Invoice__c.csv", "Net__c\n5\n")]);
    let cases = [
        ("Object all = [FIND 'acme' IN PHONE FIELDS RETURNING Account];", "Account.Phone"),
        ("upsert new Account(Name = 'Acme', Key__c = 'K1') Key__c;", "Account.Key__c"),
        (
            "Database.insert(new Contact(LastName = 'A', Account = new Account(Key__c = 'K1')), false);",
            "Account.Key__c",
        ),
        ("delete [SELECT Id FROM Account];", "Invoice__c.Account__c"),
        ("Object all = [SELECT Id FROM Account USING SCOPE mine];", "Account.OwnerId"),
    ];
    assert_stops(&folder, &cases, &[]);
    run(&folder, "Assert.areEqual(1, [FIND 'acme' IN NAME FIELDS RETURNING Account][0].size());", &[])
        .exits(0);
}

#[test]
fn a_triggers_record_does_not_pass_for_whole() {
    let folder = folder(&[("Account.csv", "Name\nAcme\n")]);
    let update = "update [SELECT Id FROM Account];";
    let watch = |code: &str| {
        folder.write("src/Watch.trigger", format!("trigger Watch on Account (after update) {{ {code} }}"))
    };
    for code in ["JSON.serialize(Trigger.new);", "Trigger.new[0].getPopulatedFieldsAsMap();"] {
        watch(code);
        assert_stops(&folder, &[(update, "no column for Account.")], &[]);
    }
    watch("System.debug(Trigger.new[0]); insert Trigger.new[0].clone();");
    run(&folder, update, &[]).exits(0).prints(&["(other fields not loaded)}"]);
    run(
        &folder,
        &format!("{update} Object copy = [SELECT Site FROM Account ORDER BY Id DESC LIMIT 1];"),
        &[],
    )
    .exits(2);
}

#[test]
fn what_a_save_copies_from_an_unknown_value_is_unknown() {
    let folder = folder(&[
        ("Contact.csv", &format!("Id,LastName,Phone\n{TESS},Example,555\n")),
        ("Lead.csv", "FirstName,LastName,Company,OwnerId\nAda,Example,Bolt,0055g00000Ef1aA\n"),
        ("User.csv", "Id,Username\n0055g00000Ef1aA,ada@example.com\n"),
        ("Contract.csv", "StartDate,EndDate\n2026-01-01,2026-12-31\n"),
    ]);
    let case = format!("insert new Case(ContactId = '{TESS}', OwnerId = '0055g00000Ef1aA');");
    run(
        &folder,
        &format!("{case} Assert.areEqual('555', [SELECT ContactPhone FROM Case].ContactPhone);"),
        &[],
    )
    .exits(0);
    let convert =
        "Database.LeadConvert lead = new Database.LeadConvert(); lead.setLeadId([SELECT Id FROM Lead].Id);
        lead.setConvertedStatus('Closed - Converted'); Database.convertLead(lead);";
    let cases = [
        (&*format!("{case} Object all = [SELECT AccountId FROM Case];"), "Case.AccountId"),
        (
            &format!("insert new Task(WhoId = '{TESS}'); Object all = [SELECT AccountId FROM Task];"),
            "Task.AccountId",
        ),
        (&format!("{convert} Object all = [SELECT Phone FROM Account];"), "Account.Phone"),
        (
            "update new Contract(Id = [SELECT Id FROM Contract].Id, StartDate = Date.newInstance(2026, 2, 1));",
            "ContractTerm",
        ),
    ];
    for (code, gap) in cases {
        run(&folder, code, &[]).exits(2).tells(&[gap]);
    }
}

#[test]
fn sharing_needs_the_owner() {
    let folder = folder(&[
        ("Account.csv", "Name\nAcme\n"),
        ("User.csv", "Username,IsActive,Profile.Name\nada@example.com,true,Standard User\n"),
    ]);
    let (read, user) =
        ("Object all = [SELECT Name FROM Account WITH USER_MODE];", ["--user", "ada@example.com"]);
    run(&folder, read, &user).exits(0);
    let private = "<CustomObject><sharingModel>Private</sharingModel></CustomObject>";
    folder.write("src/objects/Account/Account.object-meta.xml", private);
    assert_stops(&folder, &[(read, "Account.OwnerId")], &user);
    run(&folder, "", &user).exits(0).tells(&["AccountShare has no file"]);
}

#[test]
fn dangling_lookups_are_in_the_summary() {
    let folder = folder(&[("Contact.csv", &format!("LastName,AccountId\nExample,{ACME}\n"))]);
    let code = format!("Database.update(new Account(Id = '{ACME}'), false);");
    run(&folder, &code, &[]).prints(&["Contact.AccountId in 1 row", "your org may have it"]);
    assert_eq!(
        folder.json(0, &["run", "--data", "data", "-e", ""])["dangling"],
        json!({"Contact.AccountId": 1})
    );
}

#[test]
fn a_check_that_a_save_could_not_make_is_in_the_summary() {
    let folder = folder(&[
        ("Account.csv", "Name\nAcme\n"),
        ("Lead.csv", "LastName,Company\nExample,Bolt\n"),
        ("Opportunity.csv", "Name,StageName,CloseDate\nDeal,Prospecting,2026-03-14\n"),
        ("User.csv", "Id,Username\n0055g00000Ef1aA,ada@example.com\n"),
    ]);
    for (code, fields) in [
        ("update [SELECT Id FROM Lead];", json!(["Lead.IsConverted"])),
        ("insert new Account(Name = 'A', Key__c = 'K1');", json!(["Account.Key__c"])),
        ("insert new Account(Name = 'A', OwnerId = '0055g00000Ef1aA');", json!(["User.IsActive"])),
        (
            "update new Opportunity(Id = [SELECT Id FROM Opportunity].Id, Amount = 5);",
            json!(["Opportunity.HasOpportunityLineItem"]),
        ),
        ("insert new Lead(LastName = 'A', Company = 'B'); update [SELECT Id FROM Account];", json!([])),
    ] {
        assert_eq!(
            folder.json(0, &["run", "src", "--data", "data", "-e", code])["unchecked"],
            fields,
            "{code}"
        );
    }
    run(&folder, "update [SELECT Id FROM Lead];", &[]).prints(&["Lead.IsConverted has no column"]);
}

#[test]
fn children_that_do_not_add_up_to_a_loaded_total_get_a_warning() {
    for (total, is_warned) in [(7, true), (2, false)] {
        let folder = folder(&[
            ("Account.csv", &format!("Id,Name,Invoices__c\n{ACME},Acme,{total}\n")),
            ("Invoice__c.csv", &format!("Account__c\n{ACME}\n{ACME}\n")),
        ]);
        let told = run(&folder, "", &[]).exits(0).stderr;
        assert_eq!(told.contains("Account.Invoices__c does not add up"), is_warned, "{told}");
    }
}

#[test]
fn the_history_of_an_unknown_value_is_unknown() {
    let folder = folder(&[("Account.csv", "Name\nAcme\n")]);
    let tracked = "<CustomField><fullName>Tier__c</fullName><type>Text</type><length>9</length>\
        <trackHistory>true</trackHistory></CustomField>";
    folder.write("src/objects/Account/fields/Tier__c.field-meta.xml", tracked);
    let change = "update new Account(Id = [SELECT Id FROM Account].Id, Tier__c = 'Gold');";
    run(&folder, change, &["-e", "System.debug([SELECT NewValue FROM AccountHistory].NewValue);"])
        .prints(&["Gold"]);
    run(&folder, change, &["-e", "Object all = [SELECT OldValue FROM AccountHistory];"])
        .exits(2)
        .tells(&["OldValue"]);
}

#[test]
fn query_and_rehearse_name_an_object_that_has_no_file() {
    let folder = folder(&[("Lead.csv", "LastName\nExample\n")]);
    let said = ["Account was queried, but has no file"];
    folder.apexbox(&["query", "SELECT Id FROM Account", "--data", "data"]).exits(0).tells(&said);
    folder.write("RateAccounts.cls", std::fs::read("samples/plain/RateAccounts.cls").unwrap());
    folder.apexbox(&["rehearse", "RateAccounts.cls", "--data", "data"]).prints(&said);
}

#[test]
fn an_empty_result_is_of_the_object_that_was_named() {
    let folder = folder(&[("Account.csv", "Name\nAcme\n")]);
    folder.write("none.json", r#"{"totalSize": 0, "records": []}"#);
    run(
        &folder,
        "Object all = [SELECT (SELECT Id FROM Contacts) FROM Account];",
        &["--data", "Contact=none.json"],
    )
    .exits(0);
}

#[test]
fn a_gap_that_stops_generating_is_told_in_words() {
    let folder = folder(&[
        ("Opportunity.csv", "Id,Name\n0065g00000Ab1cD,Deal\n"),
        ("OpportunityLineItem.csv", "OpportunityId\n0065g00000Ab1cD\n"),
    ]);
    run(&folder, "", &["--generate", "OpportunityLineItem=2"])
        .exits(2)
        .tells(&["× the data has no column", "help: add"]);
}
