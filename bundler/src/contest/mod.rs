//! Makes workspaces, solutions and cases. Nothing here loses the user's text.
//!
//! `init` makes a whole workspace. A `Destination` is the package that takes new solutions. The
//! `Listener` receives each problem from the browser as a `Task`, and `import` saves that.
//! `add_snippets` is the one function that rewrites a file, and it keeps all but the marked block.
//!
//! ```text
//! let destination = Destination::of(&project, manifest, None)?;
//! destination.create("boj_1000", &[])?;    // src/bin/boj_1000.rs and tests/cases/boj_1000/
//! import(&destination, &task)?;            // the same, with samples and a problem.toml
//! ```
//!
//! To name an online judge's problems after their addresses, add a row to `JUDGES` in `names.rs`.

mod companion;
mod destination;
mod import;
mod init;
mod names;
mod package;
mod snippet_file;

pub use companion::{Listener, Task};
pub use destination::Destination;
pub use import::{Imported, import};
pub use init::init;
pub use snippet_file::{FileChange, add_snippets};
