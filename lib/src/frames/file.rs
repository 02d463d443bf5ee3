//! Writes frames for `cpkit show`, as a line of JSON each.
//!
//! ```text
//! {"file":"a.rs","line":7,"caption":"","boards":[{"name":"grid","rows":2,"cols":2,
//!     "cells":[0,"#",2,0],"marks":[{"name":"robot","isPath":false,"points":[[1,1,0,1]]}]}]}
//! {"stopped":"there are more than 200000 frames"}
//! ```
//!
//! `cells` has two entries for each cell that has changed: how many cells to skip, and its text. A
//! text that came before is given by its number instead. A board that is new, or has a new size,
//! lists every cell. A point is a row, a column and the step that it faces.
//!
//! A workspace may have an older library than the tool, so the format can only gain fields.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fmt::{self, Display, Formatter, Write as _};
use std::fs::File;
use std::io::Write;

use super::{Frame, Output, Panel};

const MOST_FRAMES: usize = 200_000;
const MOST_MEGABYTES: usize = 64;

pub(super) struct FrameFile {
    file: File,
    frames: usize,
    bytes: usize,
    /// The number of each text that a cell has had.
    texts: HashMap<String, usize>,
}

impl FrameFile {
    pub fn create(path: &OsStr) -> Option<Self> {
        Some(Self { file: File::create(path).ok()?, frames: 0, bytes: 0, texts: HashMap::new() })
    }

    fn board(&mut self, panel: &Panel) -> String {
        let Panel { name, picture, before, marks, layer } = panel;
        let (rows, cols) = picture.size();
        let changes = match before.as_ref().filter(|before| before.size() == (rows, cols)) {
            Some(before) => picture.changes(before),
            None => (0..rows * cols).map(|index| (index / cols, index % cols)).collect(),
        };
        let (mut cells, mut next) = (String::new(), 0);
        for (row, col) in changes {
            let (index, text) = (row * cols + col, picture.text(row, col));
            _ = match self.texts.get(&*text) {
                Some(number) => write!(cells, "{},{number},", index - next),
                None => {
                    self.texts.insert(text.to_string(), self.texts.len());
                    write!(cells, "{},{},", index - next, Quoted(&text))
                }
            };
            next = index + 1;
        }
        cells.pop();
        let marks = list(marks.iter().map(|mark| {
            let points = list(mark.points_on(*layer).map(|point| {
                format!("[{},{},{},{}]", point.row, point.col, point.heading.row, point.heading.col)
            }));
            let (name, is_path) = (Quoted(&mark.name), mark.is_path);
            format!(r#"{{"name":{name},"isPath":{is_path},"points":[{points}]}}"#)
        }));
        let name = Quoted(name);
        format!(
            r#"{{"name":{name},"rows":{rows},"cols":{cols},"cells":[{cells}],"marks":[{marks}]}}"#
        )
    }
}

impl Output for FrameFile {
    /// Nothing is buffered, so a run that is killed keeps its frames.
    fn write(&mut self, frame: &Frame, panels: &[Panel]) -> Result<(), String> {
        let boards = list(panels.iter().map(|panel| self.board(panel)));
        let (file, line, caption) = (Quoted(frame.file), frame.line, Quoted(&frame.caption));
        let text =
            format!(r#"{{"file":{file},"line":{line},"caption":{caption},"boards":[{boards}]}}"#)
                + "\n";
        self.frames += 1;
        self.bytes += text.len();
        if self.frames > MOST_FRAMES {
            Err(format!("there are more than {MOST_FRAMES} frames"))
        } else if self.bytes > MOST_MEGABYTES << 20 {
            Err(format!("the frames take more than {MOST_MEGABYTES} MB"))
        } else {
            self.file.write_all(text.as_bytes()).map_err(|error| error.to_string())
        }
    }

    fn stop(&mut self, reason: &str) {
        // If even this cannot be written, the solution should still run on.
        _ = writeln!(self.file, r#"{{"stopped":{}}}"#, Quoted(reason));
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(",")
}

/// A string of JSON.
struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_char('"')?;
        for letter in self.0.chars() {
            match letter {
                '"' | '\\' | '\0'..='\x1f' => write!(formatter, "\\u{:04x}", u32::from(letter))?,
                _ => formatter.write_char(letter)?,
            }
        }
        formatter.write_char('"')
    }
}
