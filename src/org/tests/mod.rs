//! A job's state is journalled in a run and deep-copied in a test. Both must give the same.

use crate::interp::Probes;
use crate::jobs::{self, Options};
use crate::org::{Codebase, Org, Settings};
use crate::project::{LoadOptions, Project};
use crate::runtime::{Context, Event, Machine, Observer};
use crate::syntax::Source;

const SEEDS: u32 = 150;

#[derive(Default)]
struct Outcome {
    final_state: String,
    failed_chunks: Vec<usize>,
}

impl Observer for Outcome {
    fn observe(&mut self, event: &Event, _: &Machine) {
        match event {
            Event::Debug { text, .. } => self.final_state = text.to_string(),
            Event::StepEnding { step, failure: Some(failure) } => {
                assert_eq!(failure.type_name, "RandomJob.ChunkException", "{failure}");
                self.failed_chunks.push(step.chunk);
            }
            _ => {}
        }
    }
}

#[test]
fn random_jobs_end_as_under_the_deep_copy_oracle() {
    let project = Project::load(&["src/org/tests/RandomJob.cls".into()], &LoadOptions::default()).unwrap();
    let codebase = Codebase::of(&project, Probes::default());
    let settings =
        Settings { jobs: Options { multi_chunk: true, ..Options::default() }, ..Settings::default() };
    let mut org = Org::new(codebase, &settings).unwrap();
    let mut failed_chunks = 0;
    for seed in 1..=SEEDS {
        let code = format!("Database.executeBatch(new RandomJob({seed}), 1);");
        let script = codebase.program.script(Source::new("script", code));

        org.add_observer(Outcome::default());
        org.run(script).unwrap();
        let journalled: Outcome = org.take_observer().unwrap();

        org.add_observer(Outcome::default());
        let test = org.machine.transact(Context::Test, |machine| {
            machine.call_static(script.class().members().entry.unwrap(), &[])?;
            jobs::finish_test(machine)
        });
        let copied: Outcome = org.take_observer().unwrap();

        assert_eq!(test.is_ok(), copied.failed_chunks.is_empty(), "seed {seed}");
        assert_eq!(journalled.failed_chunks, copied.failed_chunks, "seed {seed}");
        assert_eq!(journalled.final_state, copied.final_state, "seed {seed}");
        assert!(copied.final_state.starts_with('('), "seed {seed}");
        failed_chunks += copied.failed_chunks.len();
    }
    assert!(failed_chunks > SEEDS as usize);
}
