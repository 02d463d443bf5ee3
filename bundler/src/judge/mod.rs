//! The local judge: compiles bundles, runs them under limits and gives verdicts.
//!
//! A `Builder` turns a solution into a program. A `Grader` holds that program with the problem's
//! checker and interactor, and gives each input an `Outcome`. A `Suite` feeds the grader the
//! problem's cases, and a `Stress` feeds it generated inputs.
//!
//! ```text
//! let builder = Builder::new(&project, profile, show_event)?;
//! let problem = Problem::load(CaseFolder::of(&project, &solution))?;
//! let suite = Suite::new(&builder, &solution, problem, selection)?;    // may be CE or FAIL
//! for case in &suite.cases {
//!     let outcome = suite.judge(case)?;                                // AC, WA, TLE, ...
//! }
//! ```
//!
//! Nothing here prints, and nothing here knows one online judge from another. A judge's compiler,
//! flags and stack come from its profile, in `project/settings/judges.toml`.

mod builder;
mod cases;
mod compare;
mod grader;
mod head_and_tail;
mod helper;
mod interact;
mod limits;
mod locate;
mod outcome;
mod problem;
mod problem_toml;
mod process;
mod run;
mod score;
mod stress;
mod suite;
mod testlib;
mod transcript;
mod units;

pub use builder::{Builder, Event, open_project};
pub use cases::{CaseData, CaseFolder};
pub use compare::{Difference, Excerpt};
pub use grader::Grader;
pub use helper::{GeneratorArgs, LARGEST_SIZE};
pub use outcome::{Fault, Outcome, Verdict};
pub use problem::{Problem, judge_of};
pub use problem_toml::ProblemToml;
pub use process::run_if_supervisor;
pub use score::{Scores, Summary};
pub use stress::{Failure, Findings, Plan, Saved, Stress};
pub use suite::{Selection, Suite};
pub use units::{MB, Megabytes, Seconds, show_decimal, show_size, show_time};
