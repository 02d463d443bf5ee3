//! A cargo project as cargo sees it, with cpkit's settings, the judges and the compilers.
//!
//! `Project` is the workspace and its solutions. `Graph` is the crates of one program, and
//! `CargoCheck` finds out what only a build of them can tell.

mod artifacts;
mod cargo;
mod check;
mod choice;
mod configuration;
mod debug;
pub mod diagnostics;
pub mod edition;
pub mod embedded;
mod environment;
mod features;
mod graph;
mod lockfile;
mod lone;
pub mod macros;
mod overwrite;
mod packages;
mod provided;
mod recording;
mod served;
pub mod settings;
mod solution;
mod stand_in;
pub mod toolchain;
mod unit;
mod workspace;
mod wrapper;

pub use cargo::{BUNDLE_CFG, SHOW_CFG, ir_flags};
pub use check::{CargoCheck, CrateSettings};
pub use choice::Matches;
pub use debug::DebugBuild;
pub use features::Role;
pub use graph::{Crate, CrateId, Graph, SOLUTION};
pub use lone::settings_outside_project;
pub use provided::ProvidedCrates;
pub use solution::Solution;
pub use workspace::Project;
pub use wrapper::run_if_wrapper;
