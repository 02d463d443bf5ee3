//! The recorder behind `show!`. It is compiled only with `--cfg cpkit_show`, which `cpkit show` and
//! `cpkit run` set, and nothing here is for a solution to name.
//!
//! `show!` turns each of its boards into a `Picture`, and hands them over as one `Frame`. The
//! variable `CPKIT_FRAMES` says where that goes: to a file, or with `-` to standard error.

mod boards;
pub mod draw;
mod file;
pub mod marks;
mod picture;
mod terminal;

use std::collections::HashMap;
use std::env;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use file::FrameFile;
use marks::{Mark, Point};
use picture::Picture;
use terminal::Terminal;

/// A board with more cells than this ends the recording.
const MOST_CELLS: usize = 4_200_000;
/// So do more names of boards than this.
const MOST_BOARDS: usize = 300;

static IS_STOPPED: AtomicBool = AtomicBool::new(false);

/// Records a frame. With `--cfg cpkit_no_frames` on the calling crate, it only names its arguments.
#[macro_export]
macro_rules! show {
    (@ $frame:ident) => {};
    (@ $frame:ident $text:literal $(, $($rest:tt)*)?) => {
        $frame.caption = ::std::format!($text $(, $($rest)*)?);
    };
    (@ $frame:ident format!$input:tt $(,)?) => {
        $frame.caption = ::std::format!$input;
    };
    (@ $frame:ident name = $name:expr $(, $($rest:tt)*)?) => {
        $frame.rename(&$name);
        $crate::show!(@ $frame $($($rest)*)?);
    };
    (@ $frame:ident $key:ident = $value:expr $(, $($rest:tt)*)?) => {
        $frame.$key(::std::stringify!($value), (&&$crate::frames::marks::Marked(&$value)).cpkit_points());
        $crate::show!(@ $frame $($($rest)*)?);
    };
    (@ $frame:ident $board:expr $(, $($rest:tt)*)?) => {
        $frame.board(::std::stringify!($board), (&&&&&&&$crate::frames::draw::Shown(&$board)).cpkit_draw());
        $crate::show!(@ $frame $($($rest)*)?);
    };
    ($($input:tt)*) => {{
        #[allow(unknown_lints, unexpected_cfgs, unused_imports)]
        let () = {
            #[cfg(cpkit_no_frames)]
            $crate::__show_nothing!($($input)*);
            #[cfg(not(cpkit_no_frames))]
            if $crate::frames::is_on() {
                use $crate::frames::{draw::traits::*, marks::traits::*};
                let mut frame = $crate::frames::Frame::new(::std::file!(), ::std::line!());
                $crate::show!(@ frame $($input)*);
                frame.record();
            };
        };
    }};
}

/// What `show!` is in any other build.
#[macro_export]
#[doc(hidden)]
macro_rules! __show_nothing {
    () => {{}};
    ($text:literal $(, $($rest:tt)*)?) => { if false { _ = format_args!($text $(, $($rest)*)?) } };
    ($key:ident = $value:expr $(, $($rest:tt)*)?) => { $crate::__show_nothing!(&$value $(, $($rest)*)?) };
    ($value:expr $(, $($rest:tt)*)?) => { if false { _ = &$value; $crate::__show_nothing!($($($rest)*)?); } };
}

/// What one call of `show!` was given.
pub struct Frame {
    file: &'static str,
    line: u32,
    pub caption: String,
    /// Each board's name, with a picture of each of its layers.
    boards: Vec<(String, Vec<Picture>)>,
    /// Each with the index of its board.
    marks: Vec<(usize, Mark)>,
}

/// One layer of a board, as it is handed to the file or the terminal.
struct Panel<'a> {
    name: String,
    picture: Picture,
    /// The last picture under this name.
    before: Option<Picture>,
    marks: Vec<&'a Mark>,
    layer: usize,
}

trait Output: Send {
    /// Writes a frame, or says why it and all later ones are left out.
    fn write(&mut self, frame: &Frame, panels: &[Panel]) -> Result<(), String>;
    fn stop(&mut self, reason: &str);
}

struct Recorder {
    output: Box<dyn Output>,
    latest: HashMap<String, Picture>,
}

fn recorder() -> Option<&'static Mutex<Recorder>> {
    static RECORDER: OnceLock<Option<Mutex<Recorder>>> = OnceLock::new();
    let start = || {
        let path = env::var_os("CPKIT_FRAMES")?;
        let output: Box<dyn Output> = if path == "-" {
            Box::new(Terminal::new())
        } else {
            Box::new(FrameFile::create(&path)?)
        };
        Some(Mutex::new(Recorder { output, latest: HashMap::new() }))
    };
    RECORDER.get_or_init(start).as_ref()
}

/// Whether frames are wanted. If not, `show!` evaluates nothing.
pub fn is_on() -> bool {
    !IS_STOPPED.load(Ordering::Relaxed) && recorder().is_some()
}

impl Frame {
    pub fn new(file: &'static str, line: u32) -> Self {
        Self { file, line, caption: String::new(), boards: Vec::new(), marks: Vec::new() }
    }

    pub fn board(&mut self, expression: &str, layers: Vec<Picture>) {
        self.boards.push((name_of(expression), layers));
    }

    /// `name = …`: renames the board or the mark before it.
    pub fn rename(&mut self, name: &(impl ToString + ?Sized)) {
        // A mark has come last if it belongs to the last board.
        let mark = self.marks.last_mut().filter(|(board, _)| board + 1 >= self.boards.len());
        let board = self.boards.last_mut().map(|(name, _)| name);
        if let Some(old) = mark.map(|(_, mark)| &mut mark.name).or(board) {
            *old = name.to_string();
        }
    }

    /// `mark = …`. There are no points if its type is not one that can be marked.
    pub fn mark(&mut self, expression: &str, points: Option<Vec<Point>>) {
        self.add_mark(Mark::new(name_of(expression), false, points));
    }

    /// `path = …`.
    pub fn path(&mut self, expression: &str, points: Option<Vec<Point>>) {
        self.add_mark(Mark::new(name_of(expression), true, points));
    }

    fn add_mark(&mut self, mut mark: Mark) {
        let picture = self.boards.last().and_then(|(_, layers)| layers.first());
        mark.place_indexes(picture.map_or(0, |it| it.size().1));
        self.marks.push((self.boards.len().saturating_sub(1), mark));
    }

    /// None of the solution's code runs under the lock, so a `Display` may use `show!` too.
    pub fn record(&mut self) {
        let Some(recorder) = recorder() else { return };
        let Recorder { output, latest } =
            &mut *recorder.lock().unwrap_or_else(PoisonError::into_inner);
        if !is_on() {
            return;
        }
        let mut panels = Vec::new();
        for (board, (name, layers)) in std::mem::take(&mut self.boards).into_iter().enumerate() {
            let is_solid = layers.len() > 1;
            for (layer, picture) in layers.into_iter().enumerate() {
                let mut name = if is_solid { format!("{name}[{layer}]") } else { name.clone() };
                // `show!(grid, grid)` has two panels, so that each can have its own marks.
                while panels.iter().any(|other: &Panel| other.name == name) {
                    name.push('\'');
                }
                let before = latest.remove(&name);
                let marks = self.marks.iter().filter(|it| it.0 == board).map(|it| &it.1).collect();
                panels.push(Panel { name, picture, before, marks, layer });
            }
        }
        let area = |panel: &Panel| panel.picture.size().0 * panel.picture.size().1;
        let written = match panels.iter().find(|panel| area(panel) > MOST_CELLS) {
            Some(panel) => Err(format!("`{}` has more than {MOST_CELLS} cells", panel.name)),
            None if latest.len() + panels.len() > MOST_BOARDS => {
                Err(format!("there are more than {MOST_BOARDS} names of boards"))
            }
            None => output.write(self, &panels),
        };
        if let Err(reason) = written {
            output.stop(&reason);
            IS_STOPPED.store(true, Ordering::Relaxed);
        }
        latest.extend(panels.into_iter().map(|panel| (panel.name, panel.picture)));
    }
}

/// `&grid` and `*grid` are the board `grid`.
fn name_of(expression: &str) -> String {
    let words: Vec<_> = expression.trim_start_matches(['&', '*']).split_whitespace().collect();
    words.strip_prefix(&["mut"]).unwrap_or(&words).join(" ")
}
