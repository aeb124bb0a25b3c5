//! `apexbox learn`.

use super::{Exit, Refusal, Result, watch};
use crate::learn::{self, Course, Folder, LearnError, Lesson, Progress, Verdict};
use crate::report::terminal::{self, BAD, GOOD, HELP, STRONG};
use crate::report::text::{self, inert, list};
use crate::report::{Notice, lesson as show, shell};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
In a lesson's folder, NAME can be left out.

Examples:
  apexbox learn
  apexbox learn why-batch
  apexbox learn why-batch --watch
  apexbox learn --course my-lessons --verify";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct LearnArgs {
    /// A lesson's name or number, to write it into a new folder [default: list the lessons]
    name: Option<String>,

    /// Run your code, and say what is still wrong
    #[arg(long, group = "action")]
    check: bool,

    /// Check again whenever you save
    #[arg(long, conflicts_with_all = ["json", "hint", "solution", "verify"])]
    watch: bool,

    /// Show one more hint
    #[arg(long, group = "action")]
    hint: bool,

    /// Print a solution, leaving your files as they are
    #[arg(long, group = "action")]
    solution: bool,

    /// Print one JSON document in place of the text
    #[arg(long)]
    pub json: bool,

    /// Take the lessons from this folder
    #[arg(long, value_name = "DIR", help_heading = "For trainers")]
    course: Option<PathBuf>,

    /// Show that each lesson's starting code fails its check and that its solution passes
    #[arg(long, group = "action", help_heading = "For trainers")]
    verify: bool,
}

/// A course, and where its learner stands.
struct Desk<'a> {
    args: &'a LearnArgs,
    course: Course,
    /// The folder of a trainer's course.
    origin: Option<PathBuf>,
    /// The lesson's folder around the current one.
    here: Option<(Folder, Progress)>,
}

pub fn learn(args: &LearnArgs) -> Result<Exit> {
    let here = Folder::around_here();
    let remembered = || match &here {
        Some((_, progress)) => progress.course.clone(),
        None => Folder::at(args.name.as_ref()?).progress()?.course,
    };
    let origin = args.course.clone().or_else(remembered);
    let course = origin.as_deref().map_or_else(Course::built_in, Course::read)?;
    let desk = Desk { args, course, origin, here };
    let named = args.name.as_ref().map(|name| desk.course.lesson(name)).transpose()?;
    let chosen = || named.map_or_else(|| desk.lesson_in_hand(), Ok);
    match named {
        _ if args.verify => desk.verify(named),
        _ if args.watch => desk.watch(chosen()?),
        _ if args.check => desk.check(chosen()?),
        _ if args.hint => desk.hint(chosen()?),
        _ if args.solution => desk.solution(chosen()?),
        Some(lesson) => desk.start(lesson),
        None => desk.list(),
    }
}

impl Desk<'_> {
    fn list(&self) -> Result<Exit> {
        let lessons: Vec<_> = self.course.lessons.iter().map(|it| (it, self.folder(it).progress())).collect();
        let entries = lessons.iter().map(|(lesson, progress)| show::entry_json(lesson, progress.as_ref()));
        let next = self.next(0);
        let document = json!({ "lessons": entries.collect::<Value>(), "next": next.map(|it| &it.name) });
        self.answer(&document, &(show::list(&lessons) + &self.onwards(next)))
    }

    fn start(&self, lesson: &Lesson) -> Result<Exit> {
        let folder = self.folder(lesson);
        let is_new = folder.progress().is_none();
        let written = folder.start(lesson, self.origin.as_deref())?;
        let files = list(written.iter().map(|file| file.display()), written.len());
        let path = folder.path().display().to_string();
        let news = match (is_new, written.is_empty()) {
            (true, _) => format!("The folder {path} now holds {files}. This page is README.md."),
            (false, true) => "You have started this lesson, so your files are left as they are. To get one \
                              afresh, delete it and repeat this command."
                .into(),
            (false, false) => format!("Wrote {files} afresh. Your other files are left as they are."),
        };
        let mut commands =
            Vec::from_iter((!folder.is_current()).then(|| ("Go there", shell::command(["cd", &path]))));
        commands.push(("Check your work", "apexbox learn --check".into()));
        commands.push(("Check at each save", "apexbox learn --watch".into()));
        commands.push(("Get a hint", "apexbox learn --hint".into()));
        let text =
            format!("{}\n{}{}", show::page(lesson.page()), show::paragraph(&news), show::commands(&commands));
        let written: Vec<_> = written.iter().map(|file| file.display().to_string()).collect();
        self.answer(&json!({ "lesson": lesson.name, "folder": path, "written": written }), &text)
    }

    fn watch(&self, lesson: &Lesson) -> Result<Exit> {
        let (folder, _) = self.started(lesson)?;
        let name = self.args.name.is_none().then_some(lesson.name.as_str());
        let once: Vec<_> = name.into_iter().chain((!self.args.check).then_some("--check")).collect();
        let is_own = |path: &Path| folder.own().canonicalize().is_ok_and(|own| path.starts_with(own));
        watch::rerun_on_change(&[folder.path().into()], is_own, &once)
    }

    fn check(&self, lesson: &Lesson) -> Result<Exit> {
        let (folder, progress) = self.started(lesson)?;
        let verdict = learn::check(lesson, &folder)?;
        folder.save(&Progress { done: verdict.setback.is_none(), ..progress })?;
        let mut text = format!("{STRONG}Lesson {}: {}{STRONG:#}\n\n", lesson.number, inert(&lesson.title));
        text += &show::verdict(&verdict);
        let errors = show::compile_errors(&verdict);
        match &verdict.setback {
            None => {
                text += &format!("\n{GOOD}Lesson done.{GOOD:#}\n{}", self.onwards(self.next(lesson.number)))
            }
            Some(_) if !errors.is_empty() => text += "\n",
            Some(setback) => {
                text += &format!(
                    "\n  To see it happen:\n    {HELP}{}{HELP:#}\n",
                    inert(&shell::command(&setback.command))
                );
                text +=
                    &format!("  For a hint:\n    {HELP}{}{HELP:#}\n", inert(&self.command(lesson, "--hint")));
            }
        }
        self.answer(&show::verdict_json(&verdict), &text)?;
        if !self.args.json {
            Notice::show_all(&errors);
        }
        Ok(match verdict.setback {
            None => Exit::Success,
            Some(_) if errors.is_empty() => Exit::ApexFailed,
            Some(_) => Exit::CouldNotRun,
        })
    }

    fn hint(&self, lesson: &Lesson) -> Result<Exit> {
        let (folder, all) = (self.folder(lesson), lesson.hints());
        let progress = folder.progress();
        let shown = all.len().min(progress.as_ref().map_or(0, |it| it.hints_seen).saturating_add(1));
        let next = match progress {
            None => ("Start the lesson", self.command(lesson, "")),
            Some(_) if shown < all.len() => ("Another hint", self.command(lesson, "--hint")),
            Some(_) => ("No more hints. A solution", self.command(lesson, "--solution")),
        };
        progress.map_or(Ok(()), |progress| folder.save(&Progress { hints_seen: shown, ..progress }))?;
        let hint = |(at, hint): (usize, &&str)| {
            format!("{STRONG}Hint {} of {}{STRONG:#}\n{}", at + 1, all.len(), show::page(hint))
        };
        let hints: Vec<_> = all.iter().take(shown).enumerate().map(hint).collect();
        let document = json!({ "hints": all.get(..shown), "remaining": all.len() - shown });
        self.answer(&document, &(hints.join("\n") + &show::commands(&[next])))
    }

    fn solution(&self, lesson: &Lesson) -> Result<Exit> {
        let file = |(path, code): (&Path, &str)| {
            format!("{STRONG}// {}{STRONG:#}\n{}", inert(&path.display().to_string()), inert(code))
        };
        let files =
            lesson.solution().map(|(path, text)| json!({ "path": path.to_string_lossy(), "text": text }));
        let text = lesson.solution().map(file).collect::<Vec<_>>().join("\n");
        self.answer(&json!({ "files": files.collect::<Value>() }), &text)
    }

    fn verify(&self, only: Option<&Lesson>) -> Result<Exit> {
        let (mut text, mut entries, mut success) = (String::new(), Vec::new(), true);
        for lesson in only.map_or(&self.course.lessons[..], std::slice::from_ref) {
            let [start, solved] = learn::verify(lesson)?;
            let is_sound = start.setback.is_some() && solved.setback.is_none();
            let (style, mark) = if is_sound { (GOOD, '✓') } else { (BAD, '✗') };
            text += &format!("{style}{mark}{style:#} {STRONG}{}{STRONG:#}\n", inert(&lesson.name));
            text += &(outcome("The starting code", &start) + &outcome("The solution", &solved));
            let [start, solved] = [start, solved].each_ref().map(show::verdict_json);
            entries.push(
                json!({ "name": lesson.name, "title": lesson.title, "start": start, "solution": solved }),
            );
            success &= is_sound;
        }
        self.answer(&json!({ "success": success, "lessons": entries }), &text)?;
        Ok(if success { Exit::Success } else { Exit::ApexFailed })
    }

    fn answer(&self, document: &Value, text: &str) -> Result<Exit> {
        match self.args.json {
            true => terminal::print(&(text::json(document) + "\n")),
            false => terminal::print(text),
        }
        Ok(Exit::Success)
    }

    fn is_here(&self, lesson: &Lesson) -> bool {
        self.here.as_ref().is_some_and(|(_, progress)| progress.lesson == lesson.name)
    }

    /// Lessons lie side by side, so from within one the others are in its parent.
    fn folder(&self, lesson: &Lesson) -> Folder {
        Folder::at(match &self.here {
            Some((folder, _)) if self.is_here(lesson) => folder.join(""),
            Some((folder, _)) => folder.join("..").join(&lesson.name),
            None => lesson.name.as_str().into(),
        })
    }

    fn started(&self, lesson: &Lesson) -> Result<(Folder, Progress)> {
        let folder = self.folder(lesson);
        let progress = folder.progress().ok_or_else(|| {
            let help =
                format!("start it with `{}`, or go to the folder where you did", self.command(lesson, ""));
            Refusal::new(format!("the lesson {} has not been started here", lesson.name), help)
        })?;
        Ok((folder, progress))
    }

    /// The lesson of the current folder, or else the only one that is under way.
    fn lesson_in_hand(&self) -> Result<&Lesson> {
        if let Some((_, progress)) = &self.here {
            return Ok(self.course.lesson(&progress.lesson)?);
        }
        let is_under_way = |lesson: &&Lesson| self.folder(lesson).progress().is_some_and(|it| !it.done);
        match self.course.lessons.iter().filter(is_under_way).collect::<Vec<_>>()[..] {
            [lesson] => Ok(lesson),
            _ => {
                let help = "name one, as in `apexbox learn 1 --check`, or go into its folder".to_owned();
                Err(Refusal::new("which lesson is meant?", help))
            }
        }
    }

    /// The first that is not done, looking first past the lesson of this number.
    fn next(&self, after: usize) -> Option<&Lesson> {
        let lessons = &self.course.lessons;
        let mut in_turn = lessons.iter().skip(after).chain(lessons.iter().take(after));
        in_turn.find(|lesson| !self.folder(lesson).progress().is_some_and(|progress| progress.done))
    }

    fn onwards(&self, next: Option<&Lesson>) -> String {
        let Some(lesson) = next else { return "\nYou have finished the course.\n".into() };
        let action = if self.folder(lesson).progress().is_some() { "--check" } else { "" };
        show::commands(&[("Next:", self.command(lesson, action))])
    }

    /// What to type in the current folder.
    fn command(&self, lesson: &Lesson, action: &str) -> String {
        let mut words = vec!["apexbox", "learn"];
        let course = self.args.course.as_ref().map(|folder| folder.to_string_lossy());
        words.extend((action.is_empty() || !self.is_here(lesson)).then_some(lesson.name.as_str()));
        words.extend((!action.is_empty()).then_some(action));
        words.extend(course.iter().flat_map(|folder| ["--course", folder]));
        shell::command(words)
    }
}

fn outcome(subject: &str, verdict: &Verdict) -> String {
    let Some(setback) = &verdict.setback else { return show::paragraph(&format!("{subject} passes.")) };
    let exception = setback.failure.iter().map(|(failure, _)| failure.to_string());
    let causes = exception.chain(show::compile_errors(verdict).into_iter().map(|error| error.message));
    let causes: String = causes.map(|cause| format!(" ({cause})")).collect();
    show::paragraph(&format!("{subject} fails \"{}\": {}{causes}", setback.trial, setback.message))
}

impl From<LearnError> for Refusal {
    fn from(error: LearnError) -> Refusal {
        Refusal::new(error.message, error.help)
    }
}
