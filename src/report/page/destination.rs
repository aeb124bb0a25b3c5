//! Where a report may be written.

use crate::org::files::draft_beside;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Near the top of every report. No other file is replaced, so no input ever is.
const MARK: &[u8] = br#"<meta name="generator" content="apexbox report">"#;
const MARK_WITHIN: u64 = 256;

/// Makes the folder, and leaves no file in it.
pub fn check_destination(path: &Path) -> io::Result<()> {
    let extension = path.extension().unwrap_or_default();
    if !["html", "htm"].iter().any(|allowed| extension.eq_ignore_ascii_case(allowed)) {
        return Err(io::Error::other("its name does not end in .html"));
    }
    if path.try_exists()? && !is_replaceable(path)? {
        return Err(io::Error::other("it exists, and is not a report of apexbox"));
    }
    draft_beside(path).map(drop)
}

fn is_replaceable(path: &Path) -> io::Result<bool> {
    if !path.is_file() {
        return Ok(false);
    }
    let mut head = Vec::new();
    File::open(path)?.take(MARK_WITHIN).read_to_end(&mut head)?;
    Ok(memchr::memmem::find(&head, MARK).is_some())
}
