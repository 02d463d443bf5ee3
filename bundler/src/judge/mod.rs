//! The local judge: compiles bundles, runs them under limits and gives verdicts.
//!
//! A `Builder` turns a solution into a program. A `Grader` holds that program with the problem's
//! checker and interactor, and gives each input an `Outcome`. A `Suite` feeds the grader the
//! problem's cases, and a `Stress` feeds it generated inputs. `Attached` runs the program on the
//! user's terminal instead, and judges nothing. `frames` collects what `show!` records, and `scores`
//! keeps and compares the runs of a scored problem.
//!
//! ```text
//! let builder = Builder::new(&project, profile, Build::Bundle, show_event)?;
//! let problem = Problem::load(CaseFolder::of(&project, &solution))?;
//! let suite = Suite::new(&builder, &solution, problem, selection)?;    // may be CE or FAIL
//! suite.run(jobs, |place, outcome| show(outcome))?;                    // AC, WA, TLE, ...
//! ```
//!
//! Nothing here prints, and nothing here knows one online judge from another. A judge's compiler,
//! flags and stack come from its profile, in `project/settings/judges.toml`.

mod attached;
mod builder;
mod cases;
mod checker;
mod compare;
mod convention;
mod frames;
mod grader;
mod head_and_tail;
mod helper;
mod interact;
mod jobs;
mod limits;
mod locate;
mod outcome;
mod problem;
mod problem_toml;
mod process;
mod run;
mod saved;
mod scores;
mod stress;
mod suite;
mod tester;
mod transcript;
mod units;

pub use attached::Attached;
pub use builder::{Build, Builder, DEBUG_SLOWDOWN, Event, open_project};
pub use cases::{CaseData, CaseFolder, with_last_newline};
pub use compare::{Difference, Excerpt, Row, Rule, Table};
pub use frames::Recording;
pub use grader::Grader;
pub use helper::{GeneratorArgs, LARGEST_SIZE, Role};
pub use outcome::{Fault, Outcome, Verdict};
pub use problem::{Problem, judge_of};
pub use problem_toml::{Bound, FileName, Goal, ProblemToml};
pub use process::run_if_supervisor;
pub use scores::{Comparison, History, Keeper, Run, RunName, Scores, Summary};
pub use stress::{Failure, Findings, Plan, Saved, Stress};
pub use suite::{Case, Selection, Suite, input_of};
pub use tester::run_if_tested;
pub use units::{MB, Megabytes, Seconds, show_decimal, show_size, show_time};
