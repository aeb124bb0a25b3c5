//! The learner's copy of a lesson, and how far they have got with it.

use super::course::{PAGE, START};
use super::{LearnError, Lesson, Result};
use crate::org::files::write_whole;
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

/// All that apexbox ever replaces lies in here. It is hidden, so no run takes its files for the learner's.
const OWN: &str = ".apexbox";
const PROGRESS: &str = "progress.json";
const TRIAL: &str = "trial";

pub struct Folder {
    /// From the current folder, and so empty for that one.
    path: PathBuf,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Progress {
    pub lesson: String,
    /// The folder of a trainer's course.
    pub course: Option<PathBuf>,
    pub hints_seen: usize,
    /// Whether the last check passed.
    pub done: bool,
}

impl Folder {
    pub fn at(path: impl Into<PathBuf>) -> Folder {
        Folder { path: path.into() }
    }

    /// The lesson's folder that is, or holds, the current one.
    pub fn around_here() -> Option<(Folder, Progress)> {
        let depth = std::env::current_dir().ok()?.ancestors().count();
        let mut folders = (0..depth).map(|steps| Folder::at(PathBuf::from_iter(vec![".."; steps])));
        folders.find_map(|folder| folder.progress().map(|progress| (folder, progress)))
    }

    pub fn is_current(&self) -> bool {
        self.path.as_os_str().is_empty()
    }

    /// As a command takes it.
    pub fn path(&self) -> &Path {
        if self.is_current() { Path::new(".") } else { &self.path }
    }

    pub fn join(&self, file: impl AsRef<Path>) -> PathBuf {
        self.path.join(file)
    }

    /// What a check writes to, which is no change by the learner.
    pub fn own(&self) -> PathBuf {
        self.join(OWN)
    }

    /// Absent until the lesson is started.
    pub fn progress(&self) -> Option<Progress> {
        serde_json::from_slice(&fs::read(self.own().join(PROGRESS)).ok()?).ok()
    }

    pub fn save(&self, progress: &Progress) -> Result<()> {
        let path = self.own().join(PROGRESS);
        write(&path, &serde_json::to_string(progress).map_err(|error| LearnError::at(&path, error))?)
    }

    /// Writes those of the lesson's files that are not there, and gives their paths.
    pub fn start(&self, lesson: &Lesson, course: Option<&Path>) -> Result<Vec<PathBuf>> {
        let is_vacant = self.path().read_dir().map_or(!self.path().exists(), |mut it| it.next().is_none());
        if !is_vacant && !self.own().is_dir() {
            let message = format!("{} already exists, and is not a lesson's folder", self.path().display());
            return Err(LearnError::new(
                message,
                "rename it, or take the course in another folder".to_owned(),
            ));
        }
        if self.progress().is_none() {
            let course = course.and_then(|folder| dunce::canonicalize(folder).ok());
            self.save(&Progress { lesson: lesson.name.clone(), course, ..Progress::default() })?;
        }
        let files = [(Path::new(PAGE), lesson.page())].into_iter().chain(lesson.inside(START));
        let absent = files.filter(|(file, _)| self.join(file).symlink_metadata().is_err());
        absent.map(|(file, text)| write(&self.join(file), text).map(|()| file.into())).collect()
    }

    /// Where a file that `lesson.json` names is during a trial. One under `start` is the learner's own.
    pub(super) fn locate(&self, input: &Path) -> PathBuf {
        match input.strip_prefix(START) {
            Ok(file) => self.join(file),
            Err(_) => self.own().join(TRIAL).join(input.strip_prefix("check").unwrap_or(input)),
        }
    }

    /// Replaces the inputs of the last trial. Those of one that fails stay, so that its command can be run.
    pub(super) fn stage<'a>(&self, lesson: &Lesson, inputs: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
        let folder = self.own().join(TRIAL);
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(|error| LearnError::at(&folder, error))?;
        }
        let files = inputs.flat_map(|input| lesson.under(input));
        let mut hidden = files.filter(|(file, _)| !file.starts_with(START));
        hidden.try_for_each(|(file, text)| write(&self.locate(file), text))
    }
}

pub(super) fn write(path: &Path, text: &str) -> Result<()> {
    let written = write_whole(path, |file| file.write_all(text.as_bytes()));
    written.map_err(|error| LearnError::at(path, format_args!("cannot be written: {error}")))
}
