//! Files that are written whole or not at all, so that a full disk leaves none cut short.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Makes the folder if need be.
pub fn write_whole(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let draft = draft_beside(path)?;
    inherit_permissions(draft.path(), path)?;
    let mut file = BufWriter::new(draft.as_file());
    fill(&mut file)?;
    file.flush()?;
    drop(file);
    draft.persist(path)?;
    Ok(())
}

/// So that a private file stays private when `draft` is renamed over it.
pub fn inherit_permissions(draft: &Path, replaced: &Path) -> io::Result<()> {
    match replaced.metadata() {
        Ok(old) if old.is_file() && old.permissions() != draft.metadata()?.permissions() => {
            fs::set_permissions(draft, old.permissions())
        }
        _ => Ok(()),
    }
}

/// A hidden file that goes when it is dropped. Unlike other temporary files, it has the usual permissions.
pub fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    tempfile::Builder::new().prefix(".apexbox-").make_in(folder, |path| File::create_new(path))
}
