//! Verdicts as people read them.

use std::collections::BTreeMap;
use std::path::Path;

use anstyle::{AnsiColor, Style};

use crate::judge::compare::{Difference, Excerpt};
use crate::judge::limits::{show_size, show_time, trimmed};
use crate::judge::outcome::{Outcome, Verdict};
use crate::judge::referee::{Overrides, Referee};
use crate::judge::score::{Scores, Summary};
use crate::support::paths::shown;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GREEN: Style = AnsiColor::Green.on_default().bold();
const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// How much of a text is shown. A longer input is not shown at all.
const MOST_LINES: usize = 30;
const MOST_COLUMNS: usize = 240;
const MOST_INPUT_BYTES: usize = 2000;

/// How a case is referred to.
pub struct Label<'a> {
    pub name: &'a str,
    /// That of the longest name.
    pub width: usize,
    /// Its input, if that is a file.
    pub file: Option<&'a Path>,
}

fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GREEN,
        Verdict::Unjudged | Verdict::Fail => YELLOW,
        _ => RED,
    }
}

pub fn heading(referee: &Referee, overrides: Overrides) -> String {
    let keys = &referee.problem.keys;
    let origin = |given: bool| if given { "" } else { " (default)" };
    let mut facts = vec![
        show_time(referee.limits.time)
            + origin(overrides.time.is_some() || keys.time_limit.is_some()),
        show_size(referee.limits.memory)
            + origin(overrides.memory.is_some() || keys.memory_limit.is_some()),
    ];
    facts.extend(referee.builder.compiler.judge().map(|judge| judge.name.clone()));
    facts.extend(referee.options.overflow_checks.then(|| "overflow checks".to_owned()));
    let title = keys.name.as_ref().map(|name| format!(", {}", visible(name))).unwrap_or_default();
    format!("{}{title}: {}\n", paint(BOLD, &referee.solution.name), facts.join(", "))
}

pub fn progress(case: &str, done: usize, all: usize, scores: &Scores) -> String {
    let mean = scores.mean().map(|mean| format!(", mean so far {}", number(mean)));
    format!("running {} ({} of {all}){}", visible(case), done + 1, mean.unwrap_or_default())
}

#[allow(clippy::cast_precision_loss, reason = "one decimal is shown")]
pub fn case(label: &Label, outcome: &Outcome) -> String {
    let Outcome { verdict, usage, .. } = outcome;
    let mut text = format!(
        "  {} {:width$} {:>6} ms {:>6.1} MB",
        paint(style_of(*verdict), format!("{verdict:4}")),
        visible(label.name),
        usage.cpu.as_millis(),
        usage.memory as f64 / f64::from(1 << 20),
        width = label.width,
    );
    if let Some(score) = outcome.score {
        let comment = paint(
            DIM,
            format!("{:.80}", visible(outcome.message.lines().next().unwrap_or_default())),
        );
        let gap = if outcome.message.is_empty() { "" } else { "  " };
        text = format!("{text}  score {}{gap}{comment}", paint(BOLD, number(score)));
    }
    let mut details =
        if *verdict == Verdict::Accepted { Vec::new() } else { evidence(label, outcome) };
    details.extend(block("stderr", without_panic_noise(&outcome.stderr)));
    details.extend(outcome.notes.iter().map(|note| format!("{} {note}", paint(BOLD, "note:"))));
    details.iter().fold(text + "\n", |text, line| text + format!("       {line}").trim_end() + "\n")
}

fn evidence(label: &Label, outcome: &Outcome) -> Vec<String> {
    let mut lines = clipped(&outcome.message);
    lines.extend(outcome.difference.iter().flat_map(difference));
    let (line_count, bytes) = (outcome.input.lines().count(), outcome.input.len());
    let fits = |line: &str| line.len() <= MOST_COLUMNS;
    if line_count <= MOST_LINES && bytes <= MOST_INPUT_BYTES && outcome.input.lines().all(fits) {
        lines.extend(block("input", &outcome.input));
    } else {
        let file =
            label.file.map(|file| format!(" in {}", shown(file).display())).unwrap_or_default();
        lines.push(format!("{} {}{file}", paint(DIM, "input:"), show_size(bytes as u64)));
    }
    // A difference has shown an output of one line already.
    let output = String::from_utf8_lossy(&outcome.output);
    if outcome.verdict == Verdict::Unjudged && output.trim().is_empty() {
        lines.push(format!("{} nothing", paint(DIM, "output:")));
    } else if outcome.verdict == Verdict::OutputLimit {
        lines.extend(block(
            "output starts",
            &output.split_inclusive('\n').take(5).collect::<String>(),
        ));
    } else if outcome.difference.is_none()
        || (2..=MOST_LINES).contains(&output.trim_end().lines().count())
    {
        lines.extend(block("output", &output));
    }
    lines.extend(block("last lines (> from the solution, < to it)", &outcome.last_lines()));
    let transcript = outcome.transcript.as_ref().map(|path| shown(path).display());
    lines.extend(transcript.map(|path| format!("{} {path}", paint(DIM, "transcript:"))));
    lines
}

fn difference(difference: &Difference) -> [String; 2] {
    let side = |name: &str, excerpt: &Option<Excerpt>, style| {
        let text = match excerpt {
            None => paint(DIM, "(nothing more)"),
            Some(it) if it.before.is_empty() && it.word.is_empty() && it.after.is_empty() => {
                paint(DIM, "(an empty line)")
            }
            Some(it) => {
                visible(&it.before) + &paint(style, visible(&it.word)) + &visible(&it.after)
            }
        };
        format!("{} {text}", paint(DIM, name))
    };
    [side("expected:", &difference.expected, GREEN), side("found:   ", &difference.found, RED)]
}

/// Standard error without the last words of a panic, which cpkit has no use for.
fn without_panic_noise(stderr: &str) -> &str {
    let advice = "note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace";
    stderr.trim_end().trim_end_matches(advice).trim_start_matches('\n')
}

fn block(title: &str, text: &str) -> Vec<String> {
    let lines = clipped(text);
    let title = (!lines.is_empty()).then(|| paint(DIM, format!("{title}:")));
    title.into_iter().chain(lines.into_iter().map(|line| format!("  {line}"))).collect()
}

/// The lines of `text`, without the middle if they are many.
fn clipped(text: &str) -> Vec<String> {
    let line = |line: &str| match line.char_indices().nth(MOST_COLUMNS) {
        Some((end, _)) => visible(&line[..end]) + "…",
        None => visible(line),
    };
    let lines = text.trim_end().lines();
    let hidden = lines.clone().count().saturating_sub(MOST_LINES);
    if hidden <= 1 {
        return lines.map(line).collect();
    }
    let (head, tail) = (lines.clone().take(MOST_LINES / 2), lines.skip(MOST_LINES / 2 + hidden));
    head.map(line)
        .chain([paint(DIM, format!("[{hidden} more lines]"))])
        .chain(tail.map(line))
        .collect()
}

/// `text` with what cannot be seen, or would steer the terminal, spelt out.
fn visible(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let unseen =
            matches!(character, '\u{a0}' | '\u{200b}'..='\u{200f}' | '\u{3000}' | '\u{feff}');
        if unseen || (character.is_control() && character != '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Two decimals, and more for a small number.
fn number(value: f64) -> String {
    trimmed(value, if value.abs() < 10.0 { 6 } else { 2 })
}

/// `1 run`, `2 runs`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn summary(tally: &BTreeMap<Verdict, usize>, scores: Option<Summary>) -> String {
    let counts = tally
        .iter()
        .map(|(&verdict, count)| paint(style_of(verdict), format!("{count} {verdict}")));
    let counts = counts.collect::<Vec<_>>().join(", ");
    let Some(Summary { runs, unscored, mean, deviation, lowest, median, highest }) = scores else {
        return format!("  {counts}\n");
    };
    let spread = deviation.map(|deviation| {
        let [deviation, lowest, median, highest] = [deviation, lowest, median, highest].map(number);
        format!(", the mean of {runs} (deviation {deviation}; lowest {lowest}, median {median}, highest {highest})")
    });
    let note = (unscored > 0).then(|| {
        let runs = counted(unscored, "accepted run");
        format!("  {} {runs} got no points (status 7), counted as 0\n", paint(BOLD, "note:"))
    });
    let [spread, note] = [spread, note].map(Option::unwrap_or_default);
    format!("  {counts}\n  score {}{spread}\n{note}", paint(BOLD, number(mean)))
}

/// The verdict on a solution as a whole. The message of an error is left to the caller.
pub fn whole(solution: &str, outcome: &Outcome) -> String {
    let is_error = matches!(outcome.verdict, Verdict::CompileError | Verdict::Fail);
    let message = if is_error { String::new() } else { format!(", {}", outcome.message) };
    format!(
        "{}: {}{message}\n",
        paint(BOLD, solution),
        paint(style_of(outcome.verdict), outcome.verdict)
    )
}

pub fn overall(solutions: usize, failed: &[&str]) -> String {
    if failed.is_empty() {
        return format!("\n{}\n", paint(GREEN, format!("all {solutions} solutions passed")));
    }
    let count = paint(RED, format!("{} of {solutions} solutions did not pass", failed.len()));
    format!("\n{count}: {}\n", failed.join(", "))
}
