//! What is shown under a case's verdict.

use std::path::Path;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::line::{BOLD, DIM, GREEN, Line, RED, paint};
use super::render;
use crate::judge::{Difference, Excerpt, Outcome, Row, Table, Verdict, show_size};
use crate::support::paths::shown;

/// How much of a text is shown. A longer input is not shown at all.
const MOST_LINES: usize = 30;
const MOST_COLUMNS: usize = 240;
const MOST_INPUT_BYTES: usize = 2000;

/// `input_file` is the case's, unless its input was generated.
pub fn lines(input_file: Option<&Path>, outcome: &Outcome) -> Vec<Line> {
    let mut lines = Vec::new();
    if outcome.verdict != Verdict::Accepted {
        lines.extend(clipped(&message(outcome)));
        lines.extend(outcome.difference.iter().flat_map(difference));
        lines.extend(input(&outcome.case.input, input_file));
        lines.extend(output(outcome));
        lines.extend(block("last lines (> from the solution, < to it)", &outcome.last_lines()));
        lines.extend(outcome.transcript_file.as_deref().map(|it| pointer("transcript", it)));
    }
    let stderr = without_backtrace_advice(&outcome.stderr);
    let is_cut = !fits(stderr) || outcome.long_stderr.is_some();
    lines.extend(block("stderr", stderr));
    lines.extend(
        outcome.stderr_file.as_deref().filter(|_| is_cut).map(|it| pointer("whole stderr", it)),
    );
    lines.extend(outcome.notes.iter().map(|note| paint(BOLD, "note:") + " " + note));
    lines
}

/// Why the verdict is what it is, in plain text.
pub fn message(outcome: &Outcome) -> String {
    let help = outcome.help.map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    outcome.error.as_deref().map_or_else(|| outcome.message.clone() + &help, render::message)
}

fn input(input: &str, file: Option<&Path>) -> Vec<Line> {
    if input.len() <= MOST_INPUT_BYTES && fits(input) {
        return block("input", input);
    }
    let file = file.map(|file| format!(" in {}", shown(file).display())).unwrap_or_default();
    vec![paint(DIM, "input:") + " " + show_size(input.len() as u64) + file]
}

fn output(outcome: &Outcome) -> Vec<Line> {
    let text = String::from_utf8_lossy(&outcome.output);
    let (mut lines, is_cut) = match (&outcome.table, outcome.verdict) {
        // The difference has shown all that there is.
        (Some(table), _) if table.lines <= 1 || text.trim().is_empty() => (vec![], table.is_cut),
        (Some(table), _) => (side_by_side(table), table.is_cut),
        (_, Verdict::Unjudged) if text.trim().is_empty() => {
            (vec![paint(DIM, "output:") + " nothing"], false)
        }
        (_, Verdict::OutputLimit) => {
            let start: String = text.split_inclusive('\n').take(5).collect();
            (block("output starts", &start), true)
        }
        _ => (block("output", &text), !fits(&text)),
    };
    let title =
        if outcome.verdict == Verdict::OutputLimit { "more output" } else { "whole output" };
    lines.extend(outcome.output_file.as_deref().filter(|_| is_cut).map(|it| pointer(title, it)));
    lines
}

fn difference(difference: &Difference) -> [Line; 2] {
    let side = |name: &str, excerpt: Option<&Excerpt>, style| {
        let text = match excerpt {
            None => paint(DIM, "(nothing more)"),
            Some(it) if it.before.is_empty() && it.word.is_empty() && it.after.is_empty() => {
                paint(DIM, "(an empty line)")
            }
            Some(it) => marked(it, style),
        };
        paint(DIM, name) + " " + text
    };
    let Difference { expected, found, .. } = difference;
    [side("expected:", expected.as_ref(), GREEN), side("found:   ", found.as_ref(), RED)]
}

/// ```text
/// 1 of 2 lines differs:
///        expected   found
///     1  5          5
///   ! 2  10 20 30   10 21 30
/// ```
fn side_by_side(table: &Table) -> Vec<Line> {
    const LEFT: &str = "expected";
    let cell = |excerpt: Option<&Excerpt>, style| {
        let cell = excerpt.map_or_else(|| paint(DIM, "(none)"), |it| marked(it, style));
        cell.without_tabs()
    };
    let width_of = |cell: &Line| anstream::adapter::strip_str(cell.as_str()).to_string().width();
    let left = |row: &Row| cell(row.expected.as_ref(), GREEN);
    let width = table.rows.iter().map(|row| width_of(&left(row))).fold(LEFT.len(), usize::max);
    let digits = table.rows.last().map_or(1, |row| row.line.to_string().len());

    let verb = if table.differing == 1 { "differs" } else { "differ" };
    let title = format!("{} of {} lines {verb}:", table.differing, table.lines);
    let heading = format!("    {:digits$}  {LEFT:width$}   found", "");
    let rows = table.rows.iter().map(|row| {
        let sign = if row.differs { paint(RED, "  ! ") } else { "    ".into() };
        let gap = " ".repeat(width - width_of(&left(row)) + 3);
        let number = paint(DIM, format!("{:digits$}  ", row.line));
        sign + number + left(row) + gap + cell(row.found.as_ref(), RED)
    });
    [paint(DIM, title), paint(DIM, heading)].into_iter().chain(rows).collect()
}

fn marked(excerpt: &Excerpt, style: Style) -> Line {
    Line::from(&excerpt.before) + paint(style, &excerpt.word) + &excerpt.after
}

fn pointer(title: &str, file: &Path) -> Line {
    paint(DIM, format!("{title}:")) + " " + shown(file).display()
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

/// Whether `clipped` leaves all of `text`.
fn fits(text: &str) -> bool {
    let mut lines = text.trim_end().lines();
    lines.clone().nth(MOST_LINES).is_none()
        && lines.all(|it| it.chars().nth(MOST_COLUMNS).is_none())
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
