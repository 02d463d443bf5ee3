//! Keeps the meaning of code whose edition is not the bundle's.
//!
//! Cargo compiles each crate in its own edition, but a bundle is one crate. This stage works twice:
//!
//! - Before loading, `migration` gets rustc's own fixes for each crate that is older than the bundle.
//! - After linking, `backport` rewrites the code of 2024 whose temporaries an older bundle would
//!   drop too late. The proof says where that is. Without a proof, `findings` asks rustc's lints.
//!
//! ```text
//! 2024   { let a = A; f(&B) }   =>   2021   { let a = A; let outcome = f(&B); outcome }
//! ```
//!
//! A lint says only that code could differ, so nothing is refused for one.
//!
//! No lint sees the paths of 2015, or what a macro's `pat` and `expr` fragments match. Those need
//! resolved names, so the linker rewrites them.

mod backport;
mod findings;
mod lints;
mod migration;

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::link::Linked;
use super::load::{Preparation, Program, Toolchain};
use super::output::Bundle;
use super::print::{Style, print};
use super::resolve::Index;
use super::shake::Liveness;
use super::syntax::{FileId, ItemKind, Origin, Token};
use crate::project::edition::Edition;
use crate::project::macros::Call;
use crate::project::{CargoCheck, CrateId, SOLUTION};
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

impl Toolchain for Editions<'_> {
    /// The fixes are those that bring the crate's files up to the bundle's edition.
    fn prepare(&self, id: CrateId) -> Result<Preparation> {
        let (krate, settings) =
            (&self.cargo.graph.crates[id], self.cargo.settings(id, self.inputs)?);
        // The embedded library has no package, and means the same in every edition.
        if krate.edition >= self.edition || krate.package.is_none() {
            return Ok(Preparation { settings, ..Preparation::default() });
        }
        let migration = migration::find(self.cargo, id, self.edition, self.inputs)?;
        self.hazards.borrow_mut().insert(id, migration.hazards);
        Ok(Preparation { settings, fixes: migration.fixes })
    }

    fn procedural_macros(&self, id: CrateId) -> Result<Vec<String>> {
        self.cargo.procedural_macros(id, self.inputs)
    }

    fn macro_calls(&self, id: CrateId) -> Result<Vec<Call>> {
        self.cargo.macro_calls(id, self.inputs)
    }
}

impl<'e> Editions<'e> {
    pub fn new(cargo: &'e CargoCheck<'e>, edition: Edition, inputs: &'e Inputs) -> Self {
        Self { cargo, edition, inputs, hazards: RefCell::default() }
    }

    /// Whether the lints doubt that the live code keeps its meaning, or could if they were run.
    pub fn is_in_doubt(&self, index: &Index, liveness: &Liveness, linked: &Linked) -> bool {
        !self.live_hazards(index.program, linked).is_empty()
            || !doubtful_files(index, liveness).is_empty()
    }

    /// For when no proof can be had. Rewrites what the lints find, and gives a warning for each
    /// finding that has no rewrite.
    pub fn follow_lints<'a>(
        &self,
        index: &Index<'a>,
        liveness: &Liveness,
        linked: &mut Linked<'a>,
    ) -> Result<Vec<Error>> {
        let (program, written_in) = (index.program, doubtful_files(index, liveness));
        let (mut warnings, mut temporaries) = (self.live_hazards(program, linked), Vec::new());
        let others: BTreeSet<_> = written_in.values().map(|&it| it.max(Edition::E2018)).collect();
        for other in others {
            let bundle =
                Bundle::new(program, linked, print(program.sources, linked, "", Style::Readable)?);
            for finding in findings::between(&bundle, other, self.cargo, self.inputs)? {
                let Some(origin) = bundle.map.origin(finding.position) else { continue };
                // A macro's tokens keep the edition that they were written in.
                let (Some(&written), Some(lint)) =
                    (written_in.get(&origin.file), lints::named(&finding.lint))
                else {
                    continue;
                };
                // Older code outside macros has had its fixes already.
                let is_migrated = written <= self.edition && !finding.is_in_macro;
                if is_migrated || (written < lint.edition) == (self.edition < lint.edition) {
                    continue;
                }
                if matches!(lint.name, "if_let_rescope" | "tail_expr_drop_order")
                    && !finding.is_in_macro
                {
                    temporaries.push(origin);
                } else {
                    warnings.push(doubt(program, origin, written, lint.name, &finding.message));
                }
            }
        }
        backport(program, linked, &temporaries)?;
        Ok(warnings)
    }

    /// A warning for each line in the bundle for which rustc had no fix.
    fn live_hazards(&self, program: &Program, linked: &Linked) -> Vec<Error> {
        let mut warnings = Vec::new();
        for (krate, tokens) in parts_of(linked) {
            for hazard in self.hazards.borrow().get(&krate).into_iter().flatten() {
                let is_there = |it: &Origin| {
                    it.line as usize == hazard.line
                        && canonical(&program.sources.path(it.file)) == hazard.file
                };
                let origin = tokens.iter().map(|token| token.origin).find(is_there);
                let written = program.krate(krate).edition;
                warnings.extend(
                    origin.map(|it| doubt(program, it, written, &hazard.lint, &hazard.message)),
                );
            }
        }
        warnings
    }
}

/// How the editions of the linked crates stand to the bundle's.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum EditionMix {
    Same,
    OnlyOlder,
    SomeNewer,
}

impl EditionMix {
    /// With mixed editions the proof does not see which variable goes where. So if a macro may have
    /// mixed up two, this gives `Same`, and no difference is excused.
    pub fn of(program: &Program, linked: &Linked) -> Self {
        if parts_of(linked).any(|(krate, _)| program.units[krate].may_have_lost_hygiene) {
            return Self::Same;
        }
        let each = parts_of(linked).map(|(krate, _)| {
            match program.krate(krate).edition.cmp(&program.edition) {
                Ordering::Equal => Self::Same,
                Ordering::Less => Self::OnlyOlder,
                Ordering::Greater => Self::SomeNewer,
            }
        });
        each.max().unwrap_or(Self::Same)
    }
}

/// Rewrites the code of edition 2024 that makes `temporaries`, so that the bundle's older edition
/// drops them when 2024 does. Says whether there was anything to rewrite.
pub fn backport<'a>(
    program: &Program<'a>,
    linked: &mut Linked<'a>,
    temporaries: &[Origin],
) -> Result<bool> {
    if temporaries.is_empty() || program.edition >= Edition::E2024 {
        return Ok(false);
    }
    let printed = print(program.sources, linked, "", Style::Readable)?;
    let tokens =
        parts_of(linked).flat_map(|(krate, tokens)| tokens.iter().map(move |it| (krate, it)));
    let mut positions = BTreeMap::new();
    for ((krate, token), &position) in tokens.zip(&printed.positions) {
        // Added tokens have the origin of the one that follows them, so the last is the real one.
        if let Some(number) = temporaries.iter().position(|it| *it == token.origin)
            && program.krate(krate).edition >= Edition::E2024
        {
            positions.insert(number, position);
        }
    }
    let edits = backport::edits(&printed.text, &positions.into_values().collect());
    let (has_edits, libraries) =
        (!edits.is_empty(), linked.libraries.iter_mut().map(|it| &mut it.tokens));
    let mut parts: Vec<_> = [&mut linked.solution].into_iter().chain(libraries).collect();
    backport::apply(&mut parts, &printed.positions, edits, program.sources);
    Ok(has_edits)
}

/// Each crate's tokens, in the order in which they are printed.
fn parts_of<'l, 'a>(linked: &'l Linked<'a>) -> impl Iterator<Item = (CrateId, &'l Vec<Token<'a>>)> {
    let libraries = linked.libraries.iter().map(|library| (library.krate, &library.tokens));
    [(SOLUTION, &linked.solution)].into_iter().chain(libraries)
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

/// A warning about the code at `origin`, of the edition `written`, of which `lint` says `detail`.
fn doubt(program: &Program, origin: Origin, written: Edition, lint: &str, detail: &str) -> Error {
    let bundled = program.edition;
    let message = format!(
        "this code is for edition {written}, and could act differently in the bundle's {bundled}: {detail}"
    );
    let warning = Error::refusal(message).at(program.sources.place(origin));
    let is_published = program.graph.crates.iter().any(|it| {
        it.is_published()
            && it.root.parent().is_some_and(|folder| warning.places[0].file.starts_with(folder))
    });
    match lints::named(lint).and_then(|lint| lint.silent_change) {
        Some(rewrite) if !is_published => {
            warning.help(format!("{rewrite}; or give the crate the bundle's edition"))
        }
        _ => warning,
    }
}
