//! Makes workspaces, solutions and cases. Nothing here loses the user's text.
//!
//! `init` makes a whole workspace. A `Destination` is the package that takes new solutions. The
//! `Listener` receives each problem from the browser as a `Task`, and `import` saves that.
//! Only two things rewrite a file: an `Update`, which merges, and `add_snippets`, which keeps all
//! but the marked block.
//!
//! ```text
//! let destination = Destination::of(&project, manifest, None)?;
//! destination.create(facts)?;    // src/bin/boj_1000.rs and tests/cases/boj_1000/
//! import(&destination, &task)?;  // the same, with samples and a problem.toml
//! ```
//!
//! To name an online judge's problems after their addresses, add a row to `JUDGES` in `names.rs`.

mod companion;
mod destination;
mod import;
mod init;
mod names;
mod new_case;
mod package;
mod snippet_file;
mod template;
mod update;

pub use companion::{Listener, Task};
pub use destination::Destination;
pub use import::{Imported, import};
pub use init::init;
pub use new_case::NewCase;
pub use snippet_file::{FileChange, add_snippets};
pub use template::{Facts, Templates};
pub use update::{Action, Update};
