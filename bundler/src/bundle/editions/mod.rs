//! Keeps the meaning of code whose edition is not the bundle's.
//!
//! Cargo compiles each crate in its own edition, but a bundle is one crate. rustc's migration lints
//! find the code that would change, and this stage rewrites it or refuses it. It works twice:
//!
//! - Before loading, `migration` gets rustc's own fixes for each crate that is older than the bundle.
//! - After linking, `findings` lints the bundle itself, for the code that is newer than the bundle
//!   and for older macros that only other crates call. `backport` rewrites what it can.
//!
//! ```text
//! 2024   { let a = A; f(&B) }   =>   2021   { let a = A; let outcome = { f(&B) }; outcome }
//! ```
//!
//! No lint sees the paths of 2015, or what a macro's `pat` and `expr` fragments match. Those need
//! resolved names, so the linker rewrites them.

mod backport;
mod findings;
mod lints;
mod migration;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::link::Linked;
use super::load::{Fixes, Program};
use super::output::Bundle;
use super::print::{Style, print};
use super::resolve::Index;
use super::shake::Liveness;
use super::syntax::{Code, FileId, ItemKind, Origin};
use crate::project::edition::Edition;
use crate::project::{CargoCheck, CrateId, CrateSettings, SOLUTION};
use crate::support::error::{Error, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::canonical;
use migration::Hazard;

pub struct Editions<'e> {
    cargo: &'e CargoCheck<'e>,
    /// The bundle's.
    edition: Edition,
    inputs: &'e Inputs,
    hazards: RefCell<BTreeMap<CrateId, Vec<Hazard>>>,
}

impl<'e> Editions<'e> {
    pub fn new(cargo: &'e CargoCheck<'e>, edition: Edition, inputs: &'e Inputs) -> Self {
        Self { cargo, edition, inputs, hazards: RefCell::default() }
    }

    /// The edits that bring the files of the crate `id` up to the bundle's edition.
    pub fn fixes(&self, id: CrateId, settings: &CrateSettings) -> Result<Fixes> {
        let krate = &self.cargo.graph.crates[id];
        // The embedded library has no package, and means the same in every edition.
        if krate.edition >= self.edition || krate.package.is_none() {
            return Ok(Fixes::default());
        }
        let migration = migration::find(self.cargo, id, settings, self.edition, self.inputs)?;
        self.hazards.borrow_mut().insert(id, migration.hazards);
        Ok(migration.fixes)
    }

    /// Rewrites the live code that would still change its meaning, or refuses it.
    pub fn preserve_meaning<'a>(
        &self,
        index: &Index<'a>,
        liveness: &Liveness,
        linked: &mut Linked<'a>,
    ) -> Result<()> {
        let program = index.program;
        self.refuse_hazards(program, linked)?;
        let written_in = doubtful_files(index, liveness);
        if written_in.is_empty() {
            return Ok(());
        }
        let printed = print(program.sources, linked, "", Style::Readable)?;
        let (positions, bundle) =
            (printed.positions.clone(), Bundle::new(program, linked, printed));
        let libraries = linked.libraries.iter_mut().map(|library| &mut library.tokens);
        let mut parts = Vec::from_iter([&mut linked.solution].into_iter().chain(libraries));
        let code = Code::new(parts.iter().flat_map(|tokens| tokens.iter().copied()).collect());

        let mut insertions = Vec::new();
        for other in BTreeSet::from_iter(written_in.values().map(|&it| it.max(Edition::E2018))) {
            for finding in findings::between(&bundle, other, self.cargo, self.inputs)? {
                let at =
                    positions.partition_point(|&start| start <= finding.position).saturating_sub(1);
                // A macro's tokens keep the edition that they were written in.
                let written = written_in.get(&code[at].origin.file);
                let (Some(&written), Some(lint)) = (written, lints::named(&finding.lint)) else {
                    continue;
                };
                // Older code outside macros has had its fixes already.
                let is_migrated = written <= self.edition && !finding.is_in_macro;
                if is_migrated || (written < lint.edition) == (self.edition < lint.edition) {
                    continue;
                }
                let fix = backport::fix(lint.name, &code, at).filter(|_| !finding.is_in_macro);
                let refusal =
                    || refusal(program, code[at].origin, written, lint.name, &finding.message);
                insertions.extend(fix.ok_or_else(refusal)?);
            }
        }
        backport::apply(&mut parts, insertions, program.sources);
        Ok(())
    }

    /// Refuses the lines of older crates for which rustc had no fix, if they are in the bundle.
    fn refuse_hazards(&self, program: &Program, linked: &Linked) -> Result<()> {
        let parts = linked.libraries.iter().map(|library| (library.krate, &library.tokens));
        for (krate, tokens) in parts.chain([(SOLUTION, &linked.solution)]) {
            for hazard in self.hazards.borrow().get(&krate).into_iter().flatten() {
                let is_there = |it: &Origin| {
                    it.line as usize == hazard.line
                        && canonical(&program.sources.path(it.file)) == hazard.file
                };
                if let Some(origin) = tokens.iter().map(|token| token.origin).find(is_there) {
                    return Err(refusal(
                        program,
                        origin,
                        program.krate(krate).edition,
                        &hazard.lint,
                        &hazard.message,
                    ));
                }
            }
        }
        Ok(())
    }
}

/// The files with live code that could change its meaning unseen, and their editions. Linting the
/// bundle costs a run of rustc, which is spared when there are none.
fn doubtful_files(index: &Index, liveness: &Liveness) -> BTreeMap<FileId, Edition> {
    /// A macro with none of these has nothing that the lints look for.
    const TELLTALES: [&str; 5] = ["into_iter", "else", "move", "|", "let"];
    let (program, mut files) = (index.program, BTreeMap::new());
    let live =
        index.nodes.iter_enumerated().filter(|(id, it)| liveness.is_live[*id] && it.is_innermost());
    for (id, node) in live {
        let (krate, code, range) = (program.krate(node.krate), index.code_of(id), &node.item.range);
        let mut sites = liveness.sites.get(&id).into_iter().flatten();
        let is_old_macro = krate.edition < program.edition
            && node.item.kind == ItemKind::MacroRules
            && sites.any(|site| index.modules[site.module].krate != node.krate)
            && TELLTALES.iter().any(|word| code.has(range.clone(), word));
        if krate.package.is_some() && (krate.edition > program.edition || is_old_macro) {
            files
                .extend(code[range.clone()].iter().map(|token| (token.origin.file, krate.edition)));
        }
    }
    files
}

/// The refusal of the code at `origin`, of the edition `written`, of which `lint` says `detail`.
fn refusal(program: &Program, origin: Origin, written: Edition, lint: &str, detail: &str) -> Error {
    let bundled = program.edition;
    let rewrite = lints::named(lint).and_then(|lint| lint.silent_change).unwrap_or("rewrite it");
    Error::refusal(format!("this code is for edition {written}, and could act differently in the bundle's {bundled}: {detail}"))
        .at(program.sources.place(origin))
        .help(format!("{rewrite}; or give the crate the bundle's edition"))
}
