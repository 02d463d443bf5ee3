//! The writer.

use std::{
    cell::RefCell,
    fmt::{self, Display},
    io::{self, Write},
    marker::PhantomData,
};

const FLUSH_AT: usize = 1 << 16;

/// The text not yet written. It belongs to the thread, not to an `Output`, because
/// `process::exit` drops the former's values and not the latter.
struct Unwritten(Vec<u8>);

thread_local!(static UNWRITTEN: RefCell<Unwritten> = const { RefCell::new(Unwritten(Vec::new())) });

impl Unwritten {
    fn flush(&mut self) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        #[cfg(all(debug_assertions, unix, not(cpkit_bundle)))]
        let in_order = super::overtaking::check(&mut stdout);
        let written = stdout.write_all(&self.0);
        self.0.clear();
        #[cfg(all(debug_assertions, unix, not(cpkit_bundle)))]
        let written = written.and(stdout.flush()).and(in_order);
        written.and_then(|()| stdout.flush())
    }
}

impl Drop for Unwritten {
    fn drop(&mut self) {
        if !self.0.is_empty() {
            // The thread is ending, and nobody is left to tell of a failure.
            let _ = self.flush();
        }
    }
}

/// A buffered writer of standard output.
///
/// It writes its text when it is dropped, also by a panic, and on Linux and macOS when its thread
/// calls [`std::process::exit`]; on Windows, flush it first. `write!` and `writeln!` work on it
/// with no import and no `unwrap`. Every method takes time linear in the text. Text from `println!`
/// would overtake what is still buffered, so [`flush`](Self::flush) before one.
///
/// # Panics
/// If standard output cannot be written, as `println!` does. In a debug build on Linux and macOS,
/// also if `print!` or `println!` overtakes the text.
///
/// ```
/// let mut output = cpkit::io::Output::stdout();
/// output.line(42);
/// writeln!(output, "{:.3}", 0.5);
/// ```
pub struct Output {
    /// Ties the writer to the thread that holds its text.
    same_thread: PhantomData<*const ()>,
}

impl Output {
    /// A writer of standard output. All the writers of a thread share one buffer.
    ///
    /// ```
    /// cpkit::io::Output::stdout().line("YES");
    /// ```
    pub fn stdout() -> Self {
        Self { same_thread: PhantomData }
    }

    /// Writes a value and a newline.
    ///
    /// ```
    /// cpkit::io::Output::stdout().line(-1);
    /// ```
    pub fn line(&mut self, value: impl Display) {
        writeln!(self, "{value}");
    }

    /// Writes the answer on a line, or `otherwise` if there is none.
    ///
    /// ```
    /// cpkit::io::Output::stdout().line_or([4, 2].iter().position(|&n| n == 7), -1);
    /// ```
    pub fn line_or(&mut self, answer: Option<impl Display>, otherwise: impl Display) {
        match answer {
            Some(answer) => self.line(answer),
            None => self.line(otherwise),
        }
    }

    /// Writes each value on a line of its own.
    ///
    /// ```
    /// cpkit::io::Output::stdout().lines(["first", "second"]);
    /// ```
    pub fn lines(&mut self, values: impl IntoIterator<Item = impl Display>) {
        values.into_iter().for_each(|value| self.line(value));
    }

    /// Writes the values on one line, with a space between them.
    ///
    /// ```
    /// cpkit::io::Output::stdout().words(1..=3); // 1 2 3
    /// ```
    pub fn words(&mut self, values: impl IntoIterator<Item = impl Display>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.push(" ");
            }
            write!(self, "{value}");
        }
        self.push("\n");
    }

    /// Writes a line and flushes: one message to an interactive judge.
    ///
    /// ```
    /// cpkit::io::Output::stdout().send(format_args!("? {} {}", 1, 2));
    /// ```
    pub fn send(&mut self, value: impl Display) {
        self.line(value);
        self.flush();
    }

    /// Hands over all that was written. Call it before waiting for an interactive judge.
    ///
    /// ```
    /// let mut output = cpkit::io::Output::stdout();
    /// output.words(["?", "1", "2"]);
    /// output.flush();
    /// ```
    pub fn flush(&mut self) {
        match UNWRITTEN.with(|text| text.borrow_mut().flush()) {
            Err(error) if !std::thread::panicking() => panic!("cannot write the output: {error}"),
            _ => {}
        }
    }

    /// Writes formatted text; `write!` and `writeln!` call it.
    ///
    /// ```
    /// write!(cpkit::io::Output::stdout(), "Case #{}: ", 1);
    /// ```
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        fmt::write(self, text).expect("a value failed to format itself");
    }

    #[inline]
    fn push(&mut self, piece: &str) {
        let length = UNWRITTEN.with(|text| {
            let bytes = &mut text.borrow_mut().0;
            #[cfg(all(debug_assertions, unix, not(cpkit_bundle)))]
            if bytes.is_empty() && !piece.is_empty() {
                super::overtaking::watch();
            }
            bytes.extend_from_slice(piece.as_bytes());
            bytes.len()
        });
        if length >= FLUSH_AT {
            self.flush();
        }
    }
}

impl fmt::Write for Output {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.push(piece);
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.flush();
    }
}
