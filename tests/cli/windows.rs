//! What only Windows does.

use crate::support::{Folder, words};
use std::os::windows::fs::OpenOptionsExt;

#[test]
fn wildcards_are_expanded() {
    let folder = Folder::with(&[("src/A.cls", "public class A {}"), ("src/B.cls", "public class B {}")]);
    folder.apexbox(&["check", r"src\*.cls"]).exits(0).prints(&["no errors in 2 files"]);
}

#[test]
fn a_path_is_shown_as_people_write_it() {
    let output = Folder::with(&[("sfdx-project.json", "{")]).apexbox(&["check"]).exits(2);
    assert!(!output.tells(&[r"\sfdx-project.json"]).stderr.contains(r"\\?\"));
}

#[test]
fn out_replaces_nothing_while_a_spreadsheet_holds_one_of_its_files() {
    const SHARE_READ: u32 = 1;
    let folder = Folder::with(&[("out/Account.csv", "old"), ("out/Lead.csv", "old")]);
    let run = words("run -e \"\" --generate Account=1 --generate Lead=1 --out out");
    let held = std::fs::File::options().read(true).share_mode(SHARE_READ).open(folder.path("out/Lead.csv"));
    folder.apexbox(&run).exits(2).tells(&[r"out\Lead.csv", "close the program"]);
    assert_eq!(folder.read("out/Account.csv"), "old");
    drop(held.unwrap());
    folder.apexbox(&run).exits(0);
    assert_ne!(folder.read("out/Lead.csv"), "old");
}
