//! Shows that a bundle is the program that cargo builds.
//!
//! Cargo compiles the solution and its libraries to unoptimised LLVM IR, with the judge's `cfg`s,
//! and the same rustc does that to the bundle. `compare` then walks the two programs. The IR's text
//! is no stable interface, but it is only ever compared with the same compiler's.
//!
//! ```text
//! cargo    define i32 @lib::answer() { ret i32 42 }
//! bundle   define i32 @main::lib::answer() { ret i32 41 }      =>   `lib::answer` differs
//! ```

mod compare;
mod destructors;
mod effects;
mod ir;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use super::editions::EditionMix;
use super::load::Sources;
use super::local_rustc::{LocalRustc, Source};
use super::output::{Bundle, Proof};
use super::print::source_map::Position;
use super::rustc::{BUNDLE_FILE, Compiler, start_of};
use super::syntax::{FileId, Origin, lex};
use crate::project::CargoCheck;
use crate::project::diagnostics::{self, code_of};
use crate::support::error::{Error, Kind, Result};
use crate::support::inputs::Inputs;
use compare::{Difference, Programs, differences};
use ir::Ir;

/// How far the moved copy's tokens are moved. So far that a line or a column has more digits than
/// any real one, and that no line of std's can be taken for one of the copy's.
const MOVED_BY: Position = Position(1_000_000, 1000);

/// The errors of the borrow checker that code of 2024 can meet in an older edition.
const BORROW_ERRORS: [&str; 8] =
    ["E0499", "E0502", "E0503", "E0505", "E0506", "E0597", "E0700", "E0716"];

/// Why a bundle is not cargo's program.
pub struct Rejection {
    pub error: Box<Error>,
    /// Where the temporaries are made that may be the cause, by being dropped at another time.
    pub temporaries: Vec<Origin>,
}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        Self { error: error.into(), temporaries: Vec::new() }
    }
}

pub struct Prover<'p> {
    compiler: &'p Compiler,
    cargo: &'p CargoCheck<'p>,
    inputs: &'p Inputs,
    /// The IR of cargo's build: the libraries', and then the solution's.
    reference: OnceLock<Result<Vec<String>>>,
}

impl<'p> Prover<'p> {
    pub fn new(cargo: &'p CargoCheck<'p>, compiler: &'p Compiler, inputs: &'p Inputs) -> Self {
        Self { compiler, cargo, inputs, reference: OnceLock::new() }
    }

    pub fn rustc(&self) -> LocalRustc<'p> {
        LocalRustc { cargo: self.cargo, judge: self.compiler.judge(), inputs: self.inputs }
    }

    /// The IR of cargo's build, or why there is none.
    pub fn reference(&self) -> Result<&[String], &Error> {
        self.reference.get_or_init(|| self.cargo.ir(self.inputs)).as_deref()
    }

    /// Whether cargo is known to reject the solution, so that no bundle of it can do better.
    pub fn has_found_solution_broken(&self) -> bool {
        self.reference.get().is_some_and(|it| it.as_ref().is_err_and(|it| it.kind == Kind::Compile))
    }

    /// Compiles `bundle`, and compares it with cargo's build.
    pub fn prove(
        &self,
        bundle: &Bundle,
        sources: &Sources,
        editions: EditionMix,
    ) -> Result<Proof, Rejection> {
        let Ok(reference) = self.reference() else {
            self.compiler.check(bundle, self.cargo.cache, self.inputs)?;
            return Ok(Proof::Impossible(
                "cargo cannot build the solution to compare it with".into(),
            ));
        };
        let own = self.compile(bundle, None)?;
        if !self.compiler.is_local() {
            self.compiler.check(bundle, self.cargo.cache, self.inputs)?;
        }
        if version_in(&own).is_none()
            || reference.iter().any(|it| version_in(it) != version_in(&own))
        {
            return Ok(Proof::Impossible("cargo and cpkit use different versions of rustc".into()));
        }
        // A crate that the judge provides is linked to the bundle as it is to the solution.
        let provided = &reference
            [..if bundle.provided.dependencies.is_empty() { 0 } else { reference.len() - 1 }];
        let with_provided = |own| Ir::new(provided.iter().map(String::as_str).chain([own]));
        let (cargo, own) = (Ir::new(reference.iter().map(String::as_str)), with_provided(&own));
        if !cargo.is_function(cargo.symbol(None, "@main")) {
            return Ok(Proof::Impossible("cpkit finds no `main` in this rustc's LLVM IR".into()));
        }
        let is_own = |(line, _)| line > MOVED_BY.0;
        let programs =
            Programs { cargo: &cargo, bundle: &own, moved: None, editions, is_own: &is_own };
        if differences(&programs).is_ok_and(|found| found.is_empty()) {
            return Ok(Proof::Proved);
        }
        let moved = self.compile(bundle, Some(&moved_copy(&bundle.text)))?;
        match differences(&Programs { moved: Some(&with_provided(&moved)), ..programs }) {
            Ok(found) if found.is_empty() => Ok(Proof::Proved),
            Ok(found) => Err(rejection(bundle, sources, editions, &found)),
            Err(function) => {
                Ok(Proof::Impossible(format!("`{function}` has too many paths to compare")))
            }
        }
    }

    /// The IR of `bundle`, or of its `moved` copy.
    fn compile(&self, bundle: &Bundle, moved: Option<&str>) -> Result<String, Rejection> {
        let file = if moved.is_some() { "moved_copy_of_the_bundle.rs" } else { BUNDLE_FILE };
        let (text, provided) = (moved.unwrap_or(&bundle.text), &bundle.provided);
        let flags = moved.map(|_| "-Cdebuginfo=line-tables-only");
        let run = self
            .rustc()
            .compile(&Source { file, text, edition: bundle.edition, provided }, flags.as_slice())?;
        if !run.succeeded {
            let errors = diagnostics::parse(&run.stderr);
            let spans = errors
                .iter()
                .filter(|it| BORROW_ERRORS.contains(&code_of(it)))
                .flat_map(|it| &it.spans);
            let temporaries = spans.filter_map(|span| bundle.map.origin(start_of(span)?)).collect();
            return Err(Rejection {
                error: self.compiler.failure(bundle, run.stderr.as_bytes(), self.inputs).into(),
                temporaries,
            });
        }
        Ok(run.ir()?)
    }
}

fn rejection(
    bundle: &Bundle,
    sources: &Sources,
    editions: EditionMix,
    found: &[Difference],
) -> Rejection {
    let origin = |&(line, column): &(u32, u32)| {
        bundle.map.origin(Position(line - MOVED_BY.0, column.saturating_sub(MOVED_BY.1).max(1)))
    };
    let Difference { function, position, what, .. } = &found[0];
    let mut error = Error::new(
        Kind::Difference,
        format!("the bundle differs from cargo's build in `{function}`: {what}"),
    );
    error.places.extend(position.as_ref().and_then(origin).map(|it| sources.place(it)));
    if editions != EditionMix::Same {
        error =
            error.help("editions drop a temporary at different times; give it a name with `let`");
    }
    let temporaries = found.iter().flat_map(|it| &it.temporaries).filter_map(origin).collect();
    Rejection {
        error: error.help("`cpkit bundle --no-check` gives you the bundle all the same").into(),
        temporaries,
    }
}

fn version_in(ir: &str) -> Option<&str> {
    ir.rsplit_once("!{!\"rustc version ")?.1.split('"').next()
}

/// `text` with each token moved down and to the right.
fn moved_copy(text: &str) -> String {
    let new_line = format!("\n{}", " ".repeat(MOVED_BY.1 as usize));
    let mut copy = "\n".repeat(MOVED_BY.0 as usize - 1) + &new_line;
    for token in lex(text, FileId::default()).iter().flat_map(|lexed| lexed.code.iter()) {
        copy.extend([token.lead.replace('\n', &new_line).as_str(), token.text]);
    }
    copy
}
