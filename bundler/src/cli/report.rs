//! Verdicts as people read them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anstyle::Style;

use super::line::{BOLD, DIM, GREEN, Line, RED, YELLOW, paint};
use super::{render, terminal};
use crate::judge::{Difference, Event, Excerpt, Grader, Outcome, Summary, Verdict};
use crate::judge::{show_decimal, show_size, show_time};
use crate::support::error::Result;
use crate::support::paths::shown;

/// How much of a text is shown. A longer input is not shown at all.
const MOST_LINES: usize = 30;
const MOST_COLUMNS: usize = 240;
const MOST_INPUT_BYTES: usize = 2000;

/// How many cases got each verdict.
pub type Tally = BTreeMap<Verdict, usize>;

fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GREEN,
        Verdict::Unjudged | Verdict::Fail => YELLOW,
        _ => RED,
    }
}

pub fn event(event: Event) {
    match event {
        Event::Compiling(name) => terminal::status(&format!("compiling {name}")),
        Event::Compiled => terminal::clear_status(),
        Event::Warning(warning) => terminal::warning(warning),
        Event::Trying { run, runs, size } => {
            terminal::status(&format!("run {run} of {runs}, size {size}"));
        }
        Event::Shrinking { bytes } => {
            terminal::status(&format!("looking for a failure of under {bytes} bytes"));
        }
    }
}

/// The solution's name and its limits.
pub fn heading(grader: &Grader) -> Result<()> {
    let toml = &grader.problem.toml;
    let mut facts = vec![
        show_time(grader.limits.time) + toml.time_limit.map_or(" (default)", |_| ""),
        show_size(grader.limits.memory) + toml.memory_limit.map_or(" (default)", |_| ""),
    ];
    facts.extend(grader.builder.compiler.judge().map(|judge| judge.name.clone()));
    facts.extend(toml.overflow_checks.then(|| "overflow checks".to_owned()));
    let title = toml.name.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
    terminal::report([paint(BOLD, &grader.solution.name) + title + ": " + facts.join(", ")])
}

/// A case's row, with the evidence under it. `file` is its input, if that is a file.
#[allow(clippy::cast_precision_loss, reason = "one decimal is shown")]
pub fn case(name: &str, file: Option<PathBuf>, outcome: &Outcome) -> Result<()> {
    let Outcome { verdict, usage, .. } = *outcome;
    let (cpu, memory) = (usage.cpu.as_millis(), usage.memory as f64 / f64::from(1 << 20));
    let mut row = Line::from("  ") + paint(style_of(verdict), format!("{verdict:4}"));
    row = row + format!(" {name} {cpu:>6} ms {memory:>6.1} MB");
    if let Some(score) = outcome.score {
        let comment = outcome.message.lines().next().map(|it| paint(DIM, format!("  {it:.80}")));
        row = row + "  score " + paint(BOLD, number(score)) + comment.unwrap_or_default();
    }
    let mut details = if verdict == Verdict::Accepted { vec![] } else { evidence(file, outcome) };
    details.extend(block("stderr", without_backtrace_advice(&outcome.stderr)));
    details.extend(outcome.notes.iter().map(|note| paint(BOLD, "note:") + " " + note));
    let details = details.into_iter().map(|line| Line::from("       ") + line);
    terminal::report([row].into_iter().chain(details))
}

/// Why the verdict is what it is, in plain text.
pub fn message(outcome: &Outcome) -> String {
    let help = outcome.help.map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    outcome.error.as_deref().map_or_else(|| outcome.message.clone() + &help, render::message)
}

fn evidence(file: Option<PathBuf>, outcome: &Outcome) -> Vec<Line> {
    let mut lines = clipped(&message(outcome));
    lines.extend(outcome.difference.iter().flat_map(difference));
    let input = &outcome.case.input;
    let is_short = input.len() <= MOST_INPUT_BYTES && input.lines().count() <= MOST_LINES;
    if is_short && input.lines().all(|line| line.len() <= MOST_COLUMNS) {
        lines.extend(block("input", input));
    } else {
        let file = file.map(|file| format!(" in {}", shown(&file).display())).unwrap_or_default();
        lines.push(paint(DIM, "input:") + " " + show_size(input.len() as u64) + file);
    }
    let output = String::from_utf8_lossy(&outcome.output);
    // A difference has shown an output of one line already, and the part that matters of a long one.
    let adds_to_difference = (2..=MOST_LINES).contains(&output.trim_end().lines().count());
    if outcome.verdict == Verdict::Unjudged && output.trim().is_empty() {
        lines.push(paint(DIM, "output:") + " nothing");
    } else if outcome.verdict == Verdict::OutputLimit {
        let start: String = output.split_inclusive('\n').take(5).collect();
        lines.extend(block("output starts", &start));
    } else if outcome.difference.is_none() || adds_to_difference {
        lines.extend(block("output", &output));
    }
    lines.extend(block("last lines (> from the solution, < to it)", &outcome.last_lines()));
    let transcript = outcome.transcript_file.as_ref().map(|path| shown(path).display());
    lines.extend(transcript.map(|path| paint(DIM, "transcript:") + " " + path));
    lines
}

fn difference(difference: &Difference) -> [Line; 2] {
    let side = |name: &str, excerpt: &Option<Excerpt>, style| {
        let text = match excerpt {
            None => paint(DIM, "(nothing more)"),
            Some(it) if it.before.is_empty() && it.word.is_empty() && it.after.is_empty() => {
                paint(DIM, "(an empty line)")
            }
            Some(it) => Line::from(&it.before) + paint(style, &it.word) + &it.after,
        };
        paint(DIM, name) + " " + text
    };
    [side("expected:", &difference.expected, GREEN), side("found:   ", &difference.found, RED)]
}

/// A panic ends with advice that does not apply, since cpkit finds the caller by itself.
fn without_backtrace_advice(stderr: &str) -> &str {
    let advice = "note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace";
    stderr.trim_end().trim_end_matches(advice).trim_start_matches('\n')
}

/// `text` indented under `title`, or nothing if it is blank.
fn block(title: &str, text: &str) -> Vec<Line> {
    let lines = clipped(text);
    let title = (!lines.is_empty()).then(|| paint(DIM, format!("{title}:")));
    title.into_iter().chain(lines.into_iter().map(|line| Line::from("  ") + line)).collect()
}

/// The lines of `text`, without the middle if they are many.
fn clipped(text: &str) -> Vec<Line> {
    let line = |line: &str| match line.char_indices().nth(MOST_COLUMNS) {
        Some((end, _)) => Line::from(&line[..end]) + "…",
        None => Line::from(line),
    };
    let lines = text.trim_end().lines();
    let hidden = lines.clone().count().saturating_sub(MOST_LINES);
    if hidden <= 1 {
        return lines.map(line).collect();
    }
    let (head, tail) = (lines.clone().take(MOST_LINES / 2), lines.skip(MOST_LINES / 2 + hidden));
    let gap = paint(DIM, format!("[{hidden} more lines]"));
    head.map(line).chain([gap]).chain(tail.map(line)).collect()
}

/// Two decimals, and more for a small number.
pub fn number(value: f64) -> String {
    show_decimal(value, if value.abs() < 10.0 { 6 } else { 2 })
}

/// `1 run`, `2 runs`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn summary(tally: &Tally, scores: Option<Summary>) -> Result<()> {
    let counts = tally.iter().map(|(&it, count)| paint(style_of(it), format!("{count} {it}")));
    let counts = counts.reduce(|all, count| all + ", " + count).unwrap_or_default();
    let mut lines = vec![Line::from("  ") + counts];
    if let Some(Summary { runs, unscored, mean, deviation, lowest, median, highest }) = scores {
        let spread = deviation.map(|deviation| {
            let [deviation, lowest, median, highest] =
                [deviation, lowest, median, highest].map(number);
            let range = format!("lowest {lowest}, median {median}, highest {highest}");
            format!(", the mean of {runs} (deviation {deviation}; {range})")
        });
        lines.push(Line::from("  score ") + paint(BOLD, number(mean)) + spread.unwrap_or_default());
        let runs = counted(unscored, "accepted run");
        let note = format!(" {runs} got no points (status 7), counted as 0");
        lines.extend((unscored > 0).then(|| Line::from("  ") + paint(BOLD, "note:") + note));
    }
    terminal::report(lines)
}

/// The verdict on a solution as a whole. An error goes to standard error, as a compiler's does.
pub fn whole(solution: &str, outcome: &Outcome) -> Result<()> {
    let line = paint(BOLD, solution) + ": " + paint(style_of(outcome.verdict), outcome.verdict);
    match &outcome.error {
        Some(error) => terminal::report([line]).map(|()| terminal::error(error)),
        None => terminal::report([line + ", " + &outcome.message]),
    }
}

pub fn overall(solutions: usize, failed: &[&str]) -> Result<()> {
    let line = if failed.is_empty() {
        paint(GREEN, format!("all {solutions} solutions passed"))
    } else {
        let count = format!("{} of {solutions} solutions did not pass", failed.len());
        paint(RED, count) + ": " + failed.join(", ")
    };
    terminal::report([Line::default(), line])
}
