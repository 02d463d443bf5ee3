//! Makes one crate out of the live code of many, with a module for each library.
//!
//! Whatever depended on the boundary between two crates must be said in another way: paths that
//! start at a crate, `pub(crate)`, the scopes of macros, features and lints.
//!
//! ```text
//! // main.rs                            fn main() { lib::f(); }
//! fn main() { lib::f(); }
//!                                       #[allow(warnings)]
//! // lib.rs                             pub mod lib {
//! pub fn f() { crate::g() }             pub fn f() { crate::lib::g() }
//! pub(crate) fn g() {}                  pub(self) fn g() {}
//! pub fn unused() {}                    }
//! ```
//!
//! `link` runs the passes, and each pass is a module. No pass changes a token. It records its
//! changes in `Edits`, so that every pass sees the code as it was indexed, and `assemble` makes
//! them all at the end. Code that no change can keep the meaning of is refused: `refusal.rs` lists
//! every reason, and says how to add one.

mod assemble;
mod crate_attributes;
mod edits;
mod import_layout;
mod linker;
mod lints;
mod macro_export;
mod macro_use;
mod module_names;
mod pasted;
mod prune;
mod refusal;
mod rewrite;
mod scopes;
#[cfg(test)]
mod tests;

use crate::bundle::load::Program;
use crate::bundle::resolve::Index;
use crate::bundle::shake::Liveness;
use crate::bundle::syntax::{FileId, MacroCall, Token};
use crate::project::CrateId;
use crate::support::error::Result;
use linker::Linker;
pub use scopes::textual_macro_at;

/// The tokens of a whole bundle.
pub struct Linked<'a> {
    pub solution: Vec<Token<'a>>,
    /// The comments that end the solution.
    pub tail: String,
    pub libraries: Vec<LibraryModule<'a>>,
}

/// The module that a library has become.
pub struct LibraryModule<'a> {
    pub krate: CrateId,
    pub name: String,
    /// The whole `mod`, from its attributes to its closing brace.
    pub tokens: Vec<Token<'a>>,
}

/// A live call of `include_str!`, `include_bytes!`, `env!` or `option_env!`, whose value the linker
/// needs. The linker reads no file or variable itself.
pub struct BuildCall<'c> {
    pub call: &'c MacroCall<'c>,
    /// The crate whose code has the call.
    pub author: CrateId,
    /// The crate whose variables it sees. In a macro's rules, that is the macro's caller.
    pub caller: CrateId,
    /// The file from which a relative path starts.
    pub file: FileId,
}

/// Gives the value of a call as a literal, or `None` if `option_env!` finds no variable.
pub type Evaluate = fn(&Program, &BuildCall) -> Result<Option<String>>;

/// `suffix` ends the name of every library's module, to keep apart snippets that share a file.
pub fn link<'a>(
    index: &'a Index<'a>,
    liveness: &Liveness<'a>,
    suffix: &str,
    evaluate: Evaluate,
) -> Result<Linked<'a>> {
    let mut linker = Linker::new(index, liveness, module_names::choose(index, liveness, suffix));
    prune::drop_dead_code(&mut linker);
    rewrite::rewrite_live_code(&mut linker, evaluate)?;
    macro_export::reexport_macros(&mut linker);
    macro_use::import_macros(&mut linker);
    crate_attributes::move_to_solution(&mut linker);
    lints::spare_library_code(&mut linker);
    let mut whole = assemble::assemble(linker);
    pasted::move_to_libraries(&mut whole, index.program.sources);
    Ok(whole)
}
