//! From the paths that were given to the files that make up the org.

use super::layout::{Layout, PROJECT_FILE, Package};
use super::xml::Element;
use super::{ProjectError, Result, read};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

const IGNORE_FILE: &str = ".forceignore";
/// The kinds of metadata that are read, by the suffix of their files.
const READ: [&str; 30] = [
    "object",
    "field",
    "recordType",
    "validationRule",
    "fieldSet",
    "sharingReason",
    "labels",
    "label",
    "md",
    "globalValueSet",
    "standardValueSet",
    "resource",
    "testSuite",
    "permissionset",
    "permissionsetgroup",
    "profile",
    "customPermission",
    "queue",
    "group",
    "role",
    "cachePartition",
    "namedCredential",
    "featureParameterBoolean",
    "featureParameterDate",
    "featureParameterInteger",
    "email",
    "listView",
    "flow",
    "workflow",
    "translation",
];
/// The kinds whose files are not XML.
const OTHERS: [&str; 5] = ["cls", "trigger", "page", "component", "dwl"];

pub(super) struct Found {
    absolute: PathBuf,
    /// As the user would type it.
    pub path: PathBuf,
    /// The suffix: `cls`, `object`.
    pub kind: &'static str,
    /// The file's name without its suffix.
    pub name: String,
    pub named: bool,
    pub layout: Arc<Layout>,
}

impl Found {
    pub fn is_code(&self) -> bool {
        matches!(self.kind, "cls" | "trigger")
    }

    /// The text as it would be deployed, and any fault in its encoding.
    pub fn text(&self) -> Result<(String, Option<ProjectError>)> {
        let (text, fault) = read::decode(&self.path)?;
        Ok((self.layout.replace(&self.absolute, text)?, fault))
    }

    pub fn metadata(&self) -> Result<Element> {
        if OTHERS.contains(&self.kind) {
            return Ok(Element::default());
        }
        let text = self.layout.replace(&self.absolute, read::read_text(&self.path)?)?;
        if self.kind == "translation" {
            return Ok(Element::unparsed(text));
        }
        Element::parse(&text).map_err(|message| ProjectError::new(&self.path, message))
    }

    /// `Invoice__c` for `Invoice__c/fields/Total__c.field-meta.xml`.
    pub fn owner(&self) -> Option<&str> {
        self.absolute.ancestors().nth(2)?.file_name()?.to_str()
    }

    pub fn folder(&self) -> &Path {
        self.absolute.parent().unwrap_or(&self.absolute)
    }
}

/// The name and the kind of a file that matters.
fn classify(path: &Path) -> Option<(&str, &'static str)> {
    let file = path.file_name()?.to_str()?;
    let source_format = file.strip_suffix("-meta.xml");
    let (name, suffix) = source_format.unwrap_or(file).rsplit_once('.')?;
    let kind = READ.into_iter().chain(OTHERS).find(|kind| kind.eq_ignore_ascii_case(suffix))?;
    let matters = match (kind, source_format) {
        ("resource" | "email", _) => source_format.is_some(),
        (_, Some(_)) => !OTHERS.contains(&kind),
        // In the old format only the folder tells metadata from, say, Markdown.
        ("md", None) => in_folder(path, "customMetadata") && name.contains('.'),
        (_, None) if kind.starts_with("featureParameter") => in_folder(path, "featureParameters"),
        (_, None) => OTHERS.contains(&kind) || in_folder(path, kind) || in_folder(path, &format!("{kind}s")),
    };
    matters.then_some((name, kind))
}

fn in_folder(path: &Path, folder: &str) -> bool {
    path.parent().and_then(Path::file_name).is_some_and(|name| name.eq_ignore_ascii_case(folder))
}

/// Whether a folder may hold anything that is read.
fn is_worth_entering(folder: &Path) -> bool {
    let name = folder.file_name().and_then(OsStr::to_str).unwrap_or("");
    let is_resource = || {
        in_folder(folder, "staticresources")
            && folder.with_file_name(format!("{name}.resource-meta.xml")).exists()
    };
    !matches!(name, "node_modules" | "objectTranslations") && !is_resource()
}

/// Those that are neither hidden nor listed in `.forceignore`, in order.
fn files_under(folder: &Path, warnings: &mut Vec<String>) -> Vec<PathBuf> {
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).hidden(true).parents(true).follow_links(true);
    // As the Salesforce CLI matches its patterns.
    walk.add_custom_ignore_filename(IGNORE_FILE).ignore_case_insensitive(true);
    walk.filter_entry(|entry| {
        !entry.file_type().is_some_and(|it| it.is_dir()) || is_worth_entering(entry.path())
    });
    let mut files = Vec::new();
    for entry in walk.build() {
        // A folder carries the faults of its own `.forceignore`.
        let fault = entry.as_ref().map_or_else(Some, ignore::DirEntry::error);
        warnings.extend(fault.map(|fault| format!("passed over: {fault}")));
        let file = entry.ok().filter(|entry| entry.file_type().is_some_and(|it| it.is_file()));
        files.extend(file.map(ignore::DirEntry::into_path));
    }
    // The order decides between two files of one name, so it must not depend on the system's separator.
    files.sort_by_cached_key(|file| file.to_string_lossy().replace(MAIN_SEPARATOR, "/"));
    files
}

#[derive(Default)]
pub(super) struct Search {
    /// Those under the given paths come first.
    pub found: Vec<Found>,
    pub scripts: Vec<PathBuf>,
    pub namespace: Option<String>,
    pub roots: Vec<PathBuf>,
    pub warnings: Vec<String>,
    /// Absolute paths, each with the way to write it.
    spellings: Vec<(PathBuf, PathBuf)>,
    /// The process's folder, from which other paths are written.
    here: Option<PathBuf>,
    layouts: IndexMap<PathBuf, Arc<Layout>>,
    seen: FxHashSet<PathBuf>,
}

impl Search {
    pub fn run(paths: &[PathBuf], current_dir: Option<&Path>) -> Result<Search> {
        let mut search = Search { here: Path::new(".").canonicalize().ok(), ..Search::default() };
        let mut given = Vec::new();
        for path in paths {
            let absolute = path
                .canonicalize()
                .map_err(|error| ProjectError::new(path, format_args!("cannot be read: {error}")))?;
            search.spellings.push((absolute.clone(), path.strip_prefix(".").unwrap_or(path).into()));
            search.add_given(path, &absolute)?;
            given.push(absolute);
        }
        let current_dir = current_dir.filter(|_| paths.is_empty()).and_then(|dir| dir.canonicalize().ok());
        if let Some(root) = current_dir.as_deref().and_then(Layout::root_around) {
            search.add_folder(root)?;
        }
        for layout in search.layouts.values().cloned().collect::<Vec<_>>() {
            search.add_surroundings(&layout, &given)?;
        }
        Ok(search)
    }

    fn add_given(&mut self, path: &Path, absolute: &Path) -> Result<()> {
        if absolute.is_dir() {
            return self.add_folder(absolute);
        }
        if let Some(root) = absolute.parent().filter(|_| absolute.ends_with(PROJECT_FILE)) {
            return self.add_folder(root);
        }
        let layout = self.layout_around(absolute)?;
        self.roots.push(absolute.into());
        if path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("apex")) {
            self.scripts.push(path.into());
        } else if classify(absolute).is_some() {
            self.add_file(absolute.into(), &layout, true);
        } else {
            return Err(ProjectError::new(path, "is not a class, a trigger or a script")
                .with_help("name a .cls, .trigger or .apex file, or a folder; records go after --data"));
        }
        Ok(())
    }

    /// Of a folder that holds package directories, only they count.
    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let layout = self.layout_around(folder)?;
        let mut packages =
            layout.packages.iter().filter(|package| package.folder.starts_with(folder)).peekable();
        if packages.peek().is_none() && folder != layout.root {
            return self.walk(folder, &layout, true);
        }
        packages.try_for_each(|package| self.walk(&package.folder, &layout, true))
    }

    /// Adds the rest of a project, except the packages that merely extend one in which a path was given.
    fn add_surroundings(&mut self, layout: &Arc<Layout>, given: &[PathBuf]) -> Result<()> {
        let (chosen, others): (Vec<_>, Vec<_>) = (layout.packages.iter())
            .partition(|package| given.iter().any(|path| path.starts_with(&package.folder)));
        let is_needed = |other: &&Package| {
            chosen.iter().any(|package| package.depends_on(other))
                || !chosen.iter().any(|package| other.depends_on(package))
        };
        for package in chosen.iter().copied().chain(others.into_iter().filter(is_needed)) {
            self.walk(&package.folder, layout, false)?;
        }
        Ok(())
    }

    fn layout_around(&mut self, path: &Path) -> Result<Arc<Layout>> {
        let Some(root) = Layout::root_around(path) else { return Ok(Arc::default()) };
        if let Some(known) = self.layouts.get(root) {
            return Ok(known.clone());
        }
        let layout = Arc::new(Layout::read(root)?);
        // The walk passes over such lines in silence, as the Salesforce CLI does.
        let ignored = root.join(IGNORE_FILE);
        if std::fs::read_to_string(&ignored).is_err_and(|error| error.kind() == ErrorKind::InvalidData) {
            let path = self.spelling(&ignored);
            self.warnings.push(format!("{} is not UTF-8, so it may not be obeyed", path.display()));
        }
        self.namespace = self.namespace.take().or_else(|| layout.namespace.clone());
        self.layouts.insert(root.into(), layout.clone());
        Ok(layout)
    }

    fn walk(&mut self, folder: &Path, layout: &Arc<Layout>, named: bool) -> Result<()> {
        if !self.seen.insert(folder.into()) {
            return Ok(());
        }
        if !folder.is_dir() {
            let warning = format!("the package directory {} does not exist", self.spelling(folder).display());
            self.warnings.extend(named.then_some(warning));
            return Ok(());
        }
        self.roots.push(folder.into());
        let files = files_under(folder, &mut self.warnings);
        let markers = files.iter().filter(|file| file.ends_with(PROJECT_FILE));
        let projects: Vec<PathBuf> = markers
            .filter_map(|file| file.parent())
            .filter(|root| *root != layout.root)
            .map(Into::into)
            .collect();
        for file in files.into_iter().filter(|file| !projects.iter().any(|root| file.starts_with(root))) {
            self.add_file(file, layout, named);
        }
        // A project inside the folder has its own say in what counts.
        projects.iter().filter(|_| named).try_for_each(|root| self.add_folder(root))
    }

    fn add_file(&mut self, absolute: PathBuf, layout: &Arc<Layout>, named: bool) {
        let Some((name, kind)) = classify(&absolute) else { return };
        if self.seen.insert(absolute.clone()) {
            let (name, path) = (name.into(), self.spelling(&absolute));
            self.found.push(Found { absolute, path, kind, name, named, layout: layout.clone() });
        }
    }

    fn spelling(&self, absolute: &Path) -> PathBuf {
        let typed = self.spellings.iter().find_map(|(known, typed)| {
            let rest = absolute.strip_prefix(known).ok()?;
            Some(if rest.as_os_str().is_empty() { typed.clone() } else { typed.join(rest) })
        });
        typed.unwrap_or_else(|| {
            let relative = self.here.as_ref().and_then(|here| absolute.strip_prefix(here).ok());
            relative.unwrap_or_else(|| dunce::simplified(absolute)).into()
        })
    }
}
