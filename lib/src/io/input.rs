//! The reader.

use super::{Readable, scanner::Scanner};
use std::{io::Read, str::FromStr};

/// A fast reader of typed tokens, lines and grids.
///
/// It waits only for the bytes that it needs, so it serves interactive problems too. Tokens are
/// separated by any white space, no-break spaces and byte order marks included. Every method takes
/// time linear in the text that it consumes. The reader buffers, so make one and pass it around.
///
/// # Panics
/// A token that is malformed, out of range or missing stops the program with a message such as
/// ``input line 2: expected u8, found `300` ``.
///
/// ```
/// # use cpkit::io::Input;
/// let mut input = Input::new("2 apples\r\n-1 5\r\n".as_bytes());
/// let (count, fruit): (usize, String) = input.read();
/// assert_eq!((fruit.as_str(), input.vec::<i32>(count)), ("apples", vec![-1, 5]));
/// ```
pub struct Input {
    pub(super) scanner: Scanner,
}

impl Input {
    /// Reads standard input.
    ///
    /// ```
    /// let input = cpkit::io::Input::stdin(); // nothing is read until a value is asked for
    /// ```
    pub fn stdin() -> Self {
        Self::new(std::io::stdin())
    }

    /// Reads any source, such as a file or the bytes of a string.
    ///
    /// ```
    /// assert_eq!(cpkit::io::Input::new("7".as_bytes()).read::<u8>(), 7);
    /// ```
    pub fn new(source: impl Read + 'static) -> Self {
        Self { scanner: Scanner::new(Box::new(source)) }
    }

    /// The next value. That is a number, a word, a tuple or anything else that is [`Readable`].
    ///
    /// # Panics
    /// If the value is malformed, out of range or missing.
    ///
    /// ```
    /// let mut input = cpkit::io::Input::new("1 2.5 x".as_bytes());
    /// assert_eq!(input.read::<(u8, f64, char)>(), (1, 2.5, 'x'));
    /// ```
    #[inline]
    #[track_caller]
    pub fn read<T: Readable>(&mut self) -> T {
        T::read(self)
    }

    /// The next `count` values.
    ///
    /// # Panics
    /// If one is malformed, out of range or missing.
    ///
    /// ```
    /// let mut input = cpkit::io::Input::new("1 2\n3 4".as_bytes());
    /// assert_eq!(input.vec::<(u8, u8)>(2), [(1, 2), (3, 4)]);
    /// ```
    #[track_caller]
    pub fn vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        // A wild count must end in a message about the input, not in a failed allocation.
        let mut values = Vec::with_capacity(count.min(1 << 24));
        for _ in 0..count {
            values.push(self.read());
        }
        values
    }

    /// The next value, or `None` if only blanks are left.
    ///
    /// # Panics
    /// If the value is malformed, out of range or cut short.
    ///
    /// ```
    /// let mut input = cpkit::io::Input::new("4\n".as_bytes());
    /// assert_eq!((input.try_read(), input.try_read::<u8>()), (Some(4), None));
    /// ```
    #[track_caller]
    pub fn try_read<T: Readable>(&mut self) -> Option<T> {
        if self.is_at_end() { None } else { Some(self.read()) }
    }

    /// The values up to the end of the input.
    ///
    /// # Panics
    /// If one is malformed, out of range or cut short.
    ///
    /// ```
    /// let mut input = cpkit::io::Input::new("1 2\n3\n".as_bytes());
    /// assert_eq!(input.until_end::<u32>().sum::<u32>(), 6);
    /// ```
    pub fn until_end<T: Readable>(&mut self) -> impl Iterator<Item = T> + '_ {
        std::iter::from_fn(|| self.try_read())
    }

    /// Whether only blanks are left. It consumes nothing, but waits for a token or the end.
    ///
    /// ```
    /// assert!(cpkit::io::Input::new(" \n\n".as_bytes()).is_at_end());
    /// ```
    pub fn is_at_end(&mut self) -> bool {
        !self.scanner.has_token()
    }

    /// The bytes of the next token. Nothing is allocated.
    ///
    /// # Panics
    /// If the input has ended.
    ///
    /// ```
    /// assert_eq!(cpkit::io::Input::new(" U+ D-".as_bytes()).token(), b"U+");
    /// ```
    #[inline]
    #[track_caller]
    pub fn token(&mut self) -> &[u8] {
        match self.scanner.find_token() {
            0 => self.reject("a token", b""),
            length => self.scanner.consume(length),
        }
    }

    /// The next token as `convert` understands it. An error message calls it `expected`.
    ///
    /// # Panics
    /// If the input has ended or `convert` gives `None`.
    ///
    /// ```
    /// let mut input = cpkit::io::Input::new("pop".as_bytes());
    /// let commands: [&[u8]; 2] = [b"push", b"pop"];
    /// assert_eq!(input.token_as("a command", |t| commands.iter().position(|&c| c == t)), 1);
    /// ```
    #[inline]
    #[track_caller]
    pub fn token_as<T>(&mut self, expected: &str, convert: impl FnOnce(&[u8]) -> Option<T>) -> T {
        let length = self.scanner.find_token();
        let token = &self.scanner.pending()[..length];
        let value = if length > 0 { convert(token) } else { None };
        let Some(value) = value else { self.reject(expected, token) };
        self.scanner.consume(length);
        value
    }

    /// The next token, parsed by its type's [`FromStr`].
    ///
    /// # Panics
    /// If the token is missing or does not parse.
    ///
    /// ```
    /// assert!(cpkit::io::Input::new("true".as_bytes()).parse::<bool>());
    /// ```
    #[inline(never)]
    #[track_caller]
    pub fn parse<T: FromStr>(&mut self) -> T {
        self.token_as(std::any::type_name::<T>(), parsed)
    }

    /// The next line with all its spaces and without its ending. It may be empty.
    ///
    /// After a token it gives what else that line holds, from the next token on, or the following
    /// line if it holds nothing else. Bytes that are not UTF-8 become U+FFFD.
    ///
    /// # Panics
    /// If the input has ended.
    ///
    /// ```
    /// let mut input = cpkit::io::Input::new("1\r\n a  b \r\n".as_bytes());
    /// assert_eq!((input.read::<u8>(), input.line().as_str()), (1, " a  b "));
    /// ```
    #[track_caller]
    pub fn line(&mut self) -> String {
        match self.scanner.next_line() {
            Some(line) => line,
            None => self.reject("a line", b""),
        }
    }

    /// The lines up to the end of the input. Each is as [`line`](Self::line) gives it.
    ///
    /// ```
    /// let mut input = cpkit::io::Input::new("a b\n\nc".as_bytes());
    /// assert_eq!(input.lines().collect::<Vec<_>>(), ["a b", "", "c"]);
    /// ```
    pub fn lines(&mut self) -> impl Iterator<Item = String> + '_ {
        std::iter::from_fn(|| self.scanner.next_line())
    }

    /// Stops the program. An empty `found` stands for the end of the input.
    #[cold]
    #[track_caller]
    pub(super) fn reject(&self, expected: &str, found: &[u8]) -> ! {
        let text = String::from_utf8_lossy(&found[..found.len().min(60)]);
        let found = match found {
            [] => "the end of the input".into(),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "UTF-16 text; save it as UTF-8".into(),
            _ => format!("`{text}{}`", if found.len() > 60 { "..." } else { "" }),
        };
        panic!("input line {}: expected {expected}, found {found}", self.scanner.line_number())
    }
}

pub(super) fn parsed<T: FromStr>(token: &[u8]) -> Option<T> {
    std::str::from_utf8(token).ok()?.parse().ok()
}
