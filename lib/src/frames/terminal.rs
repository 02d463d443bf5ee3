//! Prints frames for `cpkit run`. A changed cell has brackets, and any other marked one parentheses.
//!
//! ```text
//! frame 2, src/bin/a.rs:7: step 1
//! maze
//!     0  1  2
//!  0  . [#] .
//!  1  . (.) .
//! robot: (1, 1) →
//! ```

use std::collections::HashSet;
use std::env;
use std::io::{IsTerminal, Write, stderr};
use std::ops::Range;

use super::marks::Point;
use super::{Frame, Output, Panel};

const MOST_FRAMES: usize = 1000;
/// A larger board is cut to this many rows and columns around its first change or mark.
const MOST_SIDE: usize = 40;
/// How many of a mark's cells are listed.
const MOST_POINTS: usize = 8;

const BOLD: &str = "1";
const DIM: &str = "2";
const CHANGED: &str = "1;7";
const MARKED: &str = "1;36";

pub(super) struct Terminal {
    frames: usize,
    has_colour: bool,
}

impl Terminal {
    pub fn new() -> Self {
        let is_plain = env::var_os("NO_COLOR").is_some_and(|it| !it.is_empty());
        Self { frames: 0, has_colour: stderr().is_terminal() && !is_plain }
    }

    fn paint(&self, style: &str, text: &str) -> String {
        if self.has_colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }

    fn board(&self, panel: &Panel) -> Vec<String> {
        let Panel { name, picture, before, marks, layer } = panel;
        let changed = before.as_ref().map(|it| picture.changes(it)).unwrap_or_default();
        let points = marks.iter().flat_map(|mark| mark.points_on(*layer));
        let marked: Vec<_> = points.map(|it| (it.row as usize, it.col as usize)).collect();
        let (centre, size) =
            (*changed.first().or(marked.first()).unwrap_or(&(0, 0)), picture.size());
        let (rows, cols) = (window(centre.0, size.0), window(centre.1, size.1));
        let [changed, marked] = [changed, marked].map(HashSet::<_>::from_iter);

        let text = |row, col| printable(&picture.text(row, col));
        let width_of = |col: usize| {
            let widths = rows.clone().map(|row| text(row, col).chars().count());
            (col, widths.fold(col.to_string().len(), usize::max))
        };
        let widths: Vec<_> = cols.clone().map(width_of).collect();
        let margin = rows.end.to_string().len() + 1;
        let numbers =
            String::from_iter(widths.iter().map(|(col, width)| format!(" {col:width$} ")));
        let is_cut = (rows.len(), cols.len()) != size;
        let unseen = changed.iter().filter(|(row, col)| !rows.contains(row) || !cols.contains(col));
        let unseen = match unseen.count() {
            0 => String::new(),
            count => format!(", with {count} more changed outside it"),
        };
        let cut = if is_cut { format!(", a part of {}x{}", size.0, size.1) } else { String::new() };
        let mut lines = vec![
            printable(name) + &cut + &unseen,
            self.paint(DIM, format!("{:margin$} {numbers}", "").trim_end()),
        ];
        for row in rows.clone() {
            let cells = widths.iter().map(|&(col, width)| {
                let text = format!("{:>width$}", text(row, col));
                match (changed.contains(&(row, col)), marked.contains(&(row, col))) {
                    (true, _) => self.paint(CHANGED, &format!("[{text}]")),
                    (_, true) => self.paint(MARKED, &format!("({text})")),
                    _ => format!(" {text} "),
                }
            });
            let cells = String::from_iter(cells);
            lines.push(self.paint(DIM, &format!("{row:margin$} ")) + cells.trim_end());
        }
        for mark in marks {
            let mut points: Vec<_> = mark.points_on(*layer).map(describe).collect();
            if points.len() > MOST_POINTS {
                let more = format!("and {} more", points.len() - MOST_POINTS);
                points.splice(MOST_POINTS.., [more]);
            }
            lines.push(self.paint(MARKED, &printable(&mark.name)) + ": " + &points.join(", "));
        }
        lines
    }
}

impl Output for Terminal {
    fn write(&mut self, frame: &Frame, panels: &[Panel]) -> Result<(), String> {
        self.frames += 1;
        if self.frames > MOST_FRAMES {
            return Err(format!(
                "there are more than {MOST_FRAMES}, and `cpkit show` has the rest"
            ));
        }
        let mut title = format!("frame {}, {}:{}", self.frames, frame.file, frame.line);
        if !frame.caption.is_empty() {
            title = format!("{title}: {}", frame.caption);
        }
        let mut lines: Vec<_> = title.lines().map(|it| self.paint(BOLD, &printable(it))).collect();
        lines.extend(panels.iter().flat_map(|panel| self.board(panel)));
        stderr().write_all((lines.join("\n") + "\n\n").as_bytes()).map_err(|it| it.to_string())
    }

    fn stop(&mut self, reason: &str) {
        // With standard error gone, there is nowhere to report that it is.
        _ = writeln!(stderr(), "note: no more frames are printed: {}", printable(reason));
    }
}

/// At most `MOST_SIDE` of `0..length`, around `centre`.
fn window(centre: usize, length: usize) -> Range<usize> {
    let start = centre.saturating_sub(MOST_SIDE / 2).min(length.saturating_sub(MOST_SIDE));
    start..length.min(start + MOST_SIDE)
}

fn describe(point: &Point) -> String {
    const ARROWS: [[&str; 3]; 3] = [[" ↖", " ↑", " ↗"], [" ←", "", " →"], [" ↙", " ↓", " ↘"]];
    let arrow = ARROWS[(point.heading.row + 1) as usize][(point.heading.col + 1) as usize];
    format!("({}, {}){arrow}", point.row, point.col)
}

/// `text` with whatever could steer the terminal spelt out.
fn printable(text: &str) -> String {
    let spell =
        |it: char| if it.is_control() { it.escape_default().to_string() } else { it.into() };
    text.chars().map(spell).collect()
}
