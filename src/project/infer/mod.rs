//! Declares the custom objects and fields that code uses and no metadata describes, from how it uses them.

mod guess;
mod text;

use super::objects;
use crate::check::{Program, Unit};
use crate::name::{NameMap, intern};
use crate::schema::{Metadata, ObjectDefinition, Schema};
use crate::syntax::ast::STACK_SIZE;
use crate::syntax::{self, CodeFile, Entry, Missing, Source};
use guess::Guesser;
use rayon::prelude::*;

/// Each round uncovers what an earlier unknown name hid. Code needs a handful.
const MAX_ROUNDS: usize = 100;

/// Adds to `objects`, and says in a line each what it assumed.
pub(super) fn complete(
    objects: &mut NameMap<ObjectDefinition>,
    metadata: &Metadata,
    files: &[CodeFile],
    scripts: Vec<Source>,
) -> Vec<String> {
    // Pasted code shows its uses only once it parses.
    let mended = |source, entry| syntax::repair(source, entry).map_or(source, |repaired| repaired.source);
    let files: Vec<_> =
        files.iter().map(|file| CodeFile { source: mended(file.source, Entry::File), ..*file }).collect();
    let scripts: Vec<_> = scripts.into_iter().map(|script| mended(intern(script), Entry::Script)).collect();
    let sources = || files.iter().map(|file| file.source).chain(scripts.iter().copied());
    let texts: Vec<&str> = sources().map(|source| source.text.as_str()).collect();
    let in_strings: Vec<Missing> = texts.iter().flat_map(|text| text::in_dynamic_queries(text)).collect();
    let mut guesser =
        Guesser { objects, metadata, calls: text::Calls::in_all(&texts), assumed: NameMap::default() };
    let mut unsettled: Vec<usize> = (0..texts.len()).collect();
    for _ in 0..MAX_ROUNDS {
        let schema = Schema::new(metadata.clone(), objects::finish(guesser.objects.clone()));
        let program = Program::new(schema, files.to_vec(), crate::stdlib::library());
        let scripts = scripts.iter().map(|script| program.script(Source::new(&script.name, &script.text)));
        let units: Vec<&'static Unit> = program.units().iter().copied().chain(scripts).collect();
        let found: Vec<(usize, &Missing)> = (unsettled.par_iter())
            .flat_map_iter(|&at| {
                let diagnostics = stacker::grow(STACK_SIZE, || units[at].diagnostics_only());
                diagnostics.iter().filter_map(move |it| Some((at, it.missing.as_deref()?)))
            })
            .collect();
        unsettled = found.iter().map(|(at, _)| *at).collect();
        unsettled.dedup();
        let missing: Vec<&Missing> =
            found.into_iter().map(|(_, missing)| missing).chain(&in_strings).collect();
        if !guesser.declare_surest(schema, &missing) {
            break;
        }
    }
    guesser.assumed.into_values().collect()
}
