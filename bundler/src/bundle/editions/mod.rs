//! Finds live code that the bundle's edition would give another meaning.

mod backport;
pub mod lints;
pub mod migration;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use crate::bundle::Bundle;
use crate::bundle::link::Linked;
use crate::bundle::load::Program;
use crate::bundle::prepare::{Preparer, canonical};
use crate::bundle::print::print;
use crate::bundle::print::source_map::Position;
use crate::bundle::resolve::Index;
use crate::bundle::rustc::diagnostics::{self, BUNDLE_FILE, code_of, with_callers};
use crate::bundle::rustc::explain;
use crate::bundle::shake::Reach;
use crate::bundle::syntax::{Code, FileId, ItemKind};
use crate::bundle::verify::{CompileError, run_on};
use crate::project::SOLUTION;
use crate::project::edition::Edition;
use crate::project::toolchain::Rustc;
use crate::support::error::Error;
use crate::support::old_cache::Slot;

/// Refuses the lines of older crates for which rustc had no fix, if they are in the bundle.
pub fn refuse_hazards(program: &Program, linked: &Linked) -> Result<()> {
    let parts = linked.libraries.iter().map(|library| (library.krate, &library.tokens));
    for (krate, tokens) in parts.chain([(SOLUTION, &linked.solution)]) {
        let hazards = &program.units[krate].migration.hazards;
        let lines: BTreeSet<_> = hazards.iter().map(|hazard| hazard.line).collect();
        for origin in
            tokens.iter().map(|token| token.origin).filter(|origin| lines.contains(&origin.line))
        {
            let file = canonical(&program.sources.path(origin.file));
            if let Some(hazard) =
                hazards.iter().find(|it| it.line == origin.line && it.file == file)
            {
                let cause = change_of_meaning(
                    program.krate(krate).edition,
                    program.edition,
                    &hazard.message,
                );
                return Err(Error::refusal(cause)
                    .at(program.sources.place(origin))
                    .help(advice(&hazard.lint))
                    .into());
            }
        }
    }
    Ok(())
}

/// Lints the bundle itself, for what no crate's own migration can show: code that is newer than
/// the bundle, and older macros that only other crates call. Fixes what it can, and refuses the rest.
pub fn keep_editions<'a>(
    index: &Index<'a>,
    reach: &Reach,
    preparer: &Preparer,
    linked: &mut Linked<'a>,
) -> Result<()> {
    let program = index.program;
    let written_in = doubtful_files(index, reach);
    if written_in.is_empty() {
        return Ok(());
    }
    let mut printed = print(program, linked, false)?;
    let places = std::mem::take(&mut printed.places);
    let bundle = Bundle::new(program, linked, printed);
    let mut parts: Vec<_> = [&mut linked.solution]
        .into_iter()
        .chain(linked.libraries.iter_mut().map(|it| &mut it.tokens))
        .collect();
    let code = Code::new(parts.iter().flat_map(|tokens| tokens.iter().copied()).collect());

    let mut insertions = Vec::new();
    for other in
        written_in.values().map(|&edition| edition.max(Edition::E2018)).collect::<BTreeSet<_>>()
    {
        for finding in lint(program, preparer, &bundle, other)? {
            let Some(&place) = finding.places.first() else { continue };
            // A macro's tokens keep the edition that they were written in.
            let at = places.partition_point(|&start| start <= place).saturating_sub(1);
            let (Some(&edition), Some(lint)) =
                (written_in.get(&code[at].origin.file), lints::named(&finding.lint))
            else {
                continue;
            };
            let (is_newer, is_in_macro) = (edition > bundle.edition, finding.places.len() > 1);
            if (edition < lint.edition) == (bundle.edition < lint.edition)
                || !(is_newer || is_in_macro)
            {
                continue;
            }
            let Some(fix) =
                backport::fix(lint.name, &code, at).filter(|_| is_newer && !is_in_macro)
            else {
                let cause = change_of_meaning(edition, bundle.edition, &finding.message);
                return Err(Error::refusal(cause)
                    .at(program.sources.place(code[at].origin))
                    .help(advice(lint.name))
                    .into());
            };
            insertions.extend(fix);
        }
    }
    let mut start = 0;
    for tokens in &mut parts {
        let range = start..start + tokens.len();
        let own = insertions
            .iter()
            .filter(|(at, _)| range.contains(at))
            .map(|&(at, text)| (at - start, text));
        backport::apply(tokens, own.collect(), program.sources);
        start = range.end;
    }
    Ok(())
}

/// The files with live code that could change its meaning unseen, and their editions.
fn doubtful_files(index: &Index, reach: &Reach) -> BTreeMap<FileId, Edition> {
    let (program, mut files) = (index.program, BTreeMap::new());
    for (id, node) in
        index.nodes.iter_enumerated().filter(|(id, node)| reach.is_live[*id] && node.is_innermost())
    {
        let (krate, code) = (program.krate(node.krate), index.code_of(id));
        let is_called_elsewhere = || {
            reach
                .sites
                .get(&id)
                .into_iter()
                .flatten()
                .any(|it| index.modules[it.module].krate != node.krate)
        };
        let may_change = || {
            ["into_iter", "else", "move", "|", "let"]
                .iter()
                .any(|word| code.has(node.item.range.clone(), word))
        };
        let is_old_macro = krate.edition < program.edition
            && node.item.kind == ItemKind::MacroRules
            && is_called_elsewhere()
            && may_change();
        if krate.package.is_some() && (krate.edition > program.edition || is_old_macro) {
            files.extend(
                code[node.item.range.clone()]
                    .iter()
                    .map(|token| (token.origin.file, krate.edition)),
            );
        }
    }
    files
}

#[derive(Deserialize, Serialize)]
struct Finding {
    lint: String,
    message: String,
    /// Its line and column in the bundle, and then those of the macro calls that led there.
    places: Vec<Position>,
}

/// The silent changes between the bundle's edition and `other`. Lints look only forward, so this
/// compiles at the older of the two, and with the local rustc, as the judge's may not know them.
fn lint(
    program: &Program,
    preparer: &Preparer,
    bundle: &Bundle,
    other: Edition,
) -> Result<Vec<Finding>> {
    let (older, newer) = (other.min(bundle.edition), other.max(bundle.edition));
    let (rustc, cache_dir) = (Rustc::local()?, &preparer.graph.build.cache_dir);
    let inputs =
        [&bundle.text, &format!("{older}{newer}"), rustc.identity(), bundle.provided.identity()];
    let slot = Slot::new(cache_dir, "bundle-editions", &inputs);
    if let Some(known) = slot.get() {
        return Ok(known);
    }
    let mut command = rustc.command();
    command.args(["-O", "--emit=metadata", "--edition", &older.to_string()]);
    command.args(lints::flags(
        lints::between(older, newer).filter(|lint| lint.silent_change.is_some()),
    ));
    preparer.add_externs(&mut command, &bundle.provided.dependencies())?;
    let (is_accepted, stderr) = run_on(command, bundle, program)?;
    if !is_accepted && older == bundle.edition {
        let mut errors = explain(&stderr, bundle);
        if errors.contains("[E0700]") {
            errors += "\nhelp: `impl Trait + '_` means the same in both editions, and an old rustc has no `use<…>`";
        }
        let message = format!(
            "the bundle, which has code of edition {newer}, does not compile in edition {older}\n{errors}"
        );
        return Err(anyhow!(CompileError(message)));
    }
    let mut findings = Vec::new();
    for found in diagnostics::parse(&stderr) {
        for span in found.spans.iter().filter(|span| span.is_primary) {
            let spans = with_callers(span).filter(|it| it.file_name == BUNDLE_FILE);
            let places = spans
                .filter_map(|it| {
                    Some(Position(it.line_start.try_into().ok()?, it.column_start.try_into().ok()?))
                })
                .collect();
            findings.push(Finding {
                lint: code_of(&found).to_owned(),
                places,
                message: found.message.clone(),
            });
        }
    }
    slot.put(&findings);
    Ok(findings)
}

fn change_of_meaning(written: Edition, bundled: Edition, detail: &str) -> String {
    format!(
        "this code is for edition {written}, and could act differently in the bundle's {bundled}: {detail}"
    )
}

fn advice(lint: &str) -> String {
    let rewrite = lints::named(lint).and_then(|lint| lint.silent_change).unwrap_or("rewrite it");
    format!("{rewrite}; or give the crate the bundle's edition")
}
