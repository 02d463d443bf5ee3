//! `cpkit test --json`.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use super::{evidence, terminal};
use crate::judge::{Comparison, Difference, Outcome, Verdict};
use crate::project::{Project, Solution};
use crate::support::error::{OrFail, Result};

/// How much of a solution's output a line holds.
const OUTPUT_BYTES: usize = 64 << 10;

#[derive(Serialize)]
struct Record<'a> {
    solution: &'a str,
    package: &'a str,
    case: Option<&'a str>,
    verdict: String,
    cpu_ms: u128,
    wall_ms: u128,
    memory_kb: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "String::is_empty")]
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<&'a Difference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    differing_lines: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    #[serde(skip_serializing_if = "str::is_empty")]
    output: Cow<'a, str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    stderr: &'a str,
    #[serde(skip_serializing_if = "String::is_empty")]
    last_lines: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_file: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr_file: Option<Cow<'a, str>>,
}

/// Prints the line for a case, or with no case, for the solution as a whole.
pub fn print(
    project: &Project,
    solution: &Solution,
    case: Option<&str>,
    outcome: &Outcome,
) -> Result<()> {
    let accepted = outcome.verdict == Verdict::Accepted;
    let shown_bytes = if accepted { 0 } else { outcome.output.len().min(OUTPUT_BYTES) };
    let record = Record {
        solution: &solution.name,
        package: &project.package_of(solution).name,
        case,
        verdict: outcome.verdict.to_string(),
        cpu_ms: outcome.usage.cpu.as_millis(),
        wall_ms: outcome.usage.wall.as_millis(),
        memory_kb: outcome.usage.memory / 1024,
        score: outcome.score,
        message: evidence::message(outcome),
        difference: outcome.difference.as_ref(),
        differing_lines: outcome.table.as_ref().map(|table| table.differing),
        notes: &outcome.notes,
        output: String::from_utf8_lossy(&outcome.output[..shown_bytes]),
        stderr: &outcome.stderr,
        last_lines: if accepted { String::new() } else { outcome.last_lines() },
        transcript: outcome.transcript_file.as_deref().map(Path::to_string_lossy),
        output_file: outcome.output_file.as_deref().map(Path::to_string_lossy),
        stderr_file: outcome.stderr_file.as_deref().map(Path::to_string_lossy),
    };
    print_line(&record)
}

/// Prints the line that `--against` adds.
pub fn print_comparison(solution: &Solution, comparison: &Comparison) -> Result<()> {
    print_line(&serde_json::json!({ "solution": solution.name, "comparison": comparison }))
}

fn print_line(record: &impl Serialize) -> Result<()> {
    // JSON allows DEL and the control characters after it as they are, but a terminal obeys them.
    let escaped = |it: char| match it {
        '\u{7f}'..='\u{9f}' => format!("\\u{:04x}", u32::from(it)),
        _ => it.to_string(),
    };
    let json = serde_json::to_string(record).or_fail("cannot write JSON")?;
    terminal::data(&(json.chars().map(escaped).collect::<String>() + "\n"))
}
