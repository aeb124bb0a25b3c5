//! Each sample prints what its `expected.txt` says. `APEXBOX_UPDATE=1` rewrites those files.

use crate::support::{Output, command_in, words};
use std::path::{Path, PathBuf};

#[test]
fn samples_print_what_is_expected() {
    let entries = std::fs::read_dir("samples").unwrap().map(|entry| entry.unwrap().path());
    let is_sample = |path: &PathBuf| path.is_dir() && !path.ends_with("lessons") && !path.ends_with("myths");
    for file in entries.filter(is_sample).map(|folder| folder.join("expected.txt")) {
        let expected = std::fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
        let command = expected.lines().next().unwrap();
        let output = Output::of(command_in(Path::new("."), &words(command)[2..])).exits(0);
        let actual = format!("{command}\n{}", output.stdout);
        match std::env::var_os("APEXBOX_UPDATE") {
            Some(_) => std::fs::write(file, actual).unwrap(),
            None => assert_eq!(actual, expected),
        }
    }
}

#[test]
fn samples_pass_their_own_tests() {
    let command = command_in(Path::new("."), &["test", "samples"]);
    Output::of(command).exits(0).prints(&["RateAccountsTest.ratesByRevenue"]);
}
