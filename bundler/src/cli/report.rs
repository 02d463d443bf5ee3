//! Verdicts as people read them.

use std::collections::BTreeMap;
use std::path::Path;

use anstyle::Style;

use super::line::{BOLD, DIM, GREEN, Line, RED, YELLOW, paint};
use super::{evidence, terminal};
use crate::judge::{
    Build, DEBUG_SLOWDOWN, Event, Goal, Grader, Outcome, Role, Rule, Summary, Verdict,
};
use crate::judge::{show_decimal, show_size, show_time};
use crate::support::error::Result;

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

/// The solution's name, its limits, and whatever else bears on its verdicts.
pub fn heading(grader: &Grader) -> Result<()> {
    let Grader { builder, solution, problem, limits, .. } = grader;
    let (toml, is_debug) = (&problem.toml, builder.build == Build::Debug);
    let time = if is_debug {
        debug_limit(grader)
    } else {
        show_time(limits.time) + toml.time_limit.map_or(" (default)", |_| "")
    };
    let mut facts =
        vec![time, show_size(limits.memory) + toml.memory_limit.map_or(" (default)", |_| "")];
    facts.extend(builder.compiler.judge().map(|judge| judge.name.clone()));
    facts.extend(
        (toml.overflow_checks == Some(true) && !is_debug).then(|| "overflow checks".into()),
    );
    if !problem.has(Role::Checker) && !problem.has(Role::Interactor) {
        if let Rule::Numbers(tolerance) = problem.comparison().rule {
            facts.push(tolerance.to_string());
        }
        facts.extend(toml.ignore_case.then(|| "any capitals".to_owned()));
    }
    facts.extend((toml.goal == Some(Goal::Min)).then(|| "lower is better".to_owned()));
    facts.extend(toml.input_file.as_ref().map(|it| format!("reads {}", it.0)));
    facts.extend(toml.output_file.as_ref().map(|it| format!("writes {}", it.0)));
    let title = toml.name.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
    let name = builder.project.label_of(solution);
    terminal::report([paint(BOLD, name) + title + ": " + facts.join(", ")])
}

/// `debug build, 5 s (relaxed from 1 s)`.
pub fn debug_limit(grader: &Grader) -> String {
    let [time, usual] = [grader.limits.time, grader.limits.time / DEBUG_SLOWDOWN].map(show_time);
    format!("debug build, {time} (relaxed from {usual})")
}

/// A case's row, with the evidence under it. `file` is its input, if that is a file.
#[allow(clippy::cast_precision_loss, reason = "one decimal is shown")]
pub fn case(name: &str, file: Option<&Path>, outcome: &Outcome) -> Result<()> {
    let Outcome { verdict, usage, .. } = *outcome;
    let (cpu, memory) = (usage.cpu.as_millis(), usage.memory as f64 / f64::from(1 << 20));
    let mut row = Line::from("  ") + paint(style_of(verdict), format!("{verdict:4}"));
    row = row + format!(" {name} {cpu:>6} ms {memory:>6.1} MB");
    if let Some(score) = outcome.score {
        let comment = outcome.message.lines().next().filter(|_| verdict == Verdict::Accepted);
        let comment = comment.map(|it| paint(DIM, format!("  {it:.80}")));
        row = row + "  score " + paint(BOLD, number(score)) + comment.unwrap_or_default();
    }
    let details = evidence::lines(file, outcome).into_iter().map(|it| Line::from("       ") + it);
    terminal::report([row].into_iter().chain(details))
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
    if let Some(Summary { runs, left_out, unscored, mean, deviation, lowest, median, highest }) =
        scores
    {
        let spread = deviation.map(|deviation| {
            let [deviation, lowest, median, highest] =
                [deviation, lowest, median, highest].map(number);
            format!(" (deviation {deviation}; lowest {lowest}, median {median}, highest {highest})")
        });
        lines.push(
            Line::from("  ")
                + if left_out > 0 {
                    let rest = format!("; the other {runs} average {}", number(mean));
                    paint(BOLD, "no mean")
                        + format!(", as {left_out} failed")
                        + rest
                        + spread.unwrap_or_default()
                } else {
                    let spread = spread.map(|spread| format!(", the mean of {runs}{spread}"));
                    Line::from("score ") + paint(BOLD, number(mean)) + spread.unwrap_or_default()
                },
        );
        let runs = counted(unscored, "accepted run");
        let worth = if left_out > 0 { "failed" } else { "0" };
        let note = format!(" {runs} got no points (status 7), counted as {worth}");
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

pub fn overall(solutions: usize, failed: &[String]) -> Result<()> {
    let line = if failed.is_empty() {
        paint(GREEN, format!("all {solutions} solutions passed"))
    } else {
        let count = format!("{} of {solutions} solutions did not pass", failed.len());
        paint(RED, count) + ": " + failed.join(", ")
    };
    terminal::report([Line::default(), line])
}
