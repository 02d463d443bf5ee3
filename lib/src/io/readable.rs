//! The types that the reader knows.

use super::{Input, input::parsed, integers};

/// A value that [`Input::read`] can read.
///
/// | Type | Text |
/// |---|---|
/// | integers, finite `f32` and `f64`, `String` | one token |
/// | `Vec<char>` | the characters of one token |
/// | `bool` | the token `0` or `1` |
/// | `char` | the next character that is not blank, even inside a token |
/// | tuples of up to eight, arrays | their parts in order |
/// | [`Pos`](crate::board::Pos) | the row, then the column |
/// | [`Direction`](crate::board::Direction) | one character of `URDL`, `NESW` or `^>v<` |
///
/// ```
/// use cpkit::io::{Input, Readable};
///
/// struct Shark {
///     speed: u32,
///     size: u32,
/// }
///
/// impl Readable for Shark {
///     fn read(input: &mut Input) -> Self {
///         Self { speed: input.read(), size: input.read() }
///     }
/// }
///
/// let sharks: Vec<Shark> = Input::new("1 2\n3 4".as_bytes()).vec(2);
/// assert_eq!((sharks[1].speed, sharks[1].size), (3, 4));
/// ```
pub trait Readable: Sized {
    /// Consumes one value. It panics if the input does not hold one.
    #[track_caller]
    fn read(input: &mut Input) -> Self;

    /// Nothing calls this. It is here so that an `impl` which has it still compiles.
    #[doc(hidden)]
    fn read_buffered(_: &mut Input, _: &mut Vec<Self>, _: usize) {}
}

macro_rules! readable_integers {
    ($($integer:ty)*) => {$(
        impl Readable for $integer {
            #[inline]
            fn read(input: &mut Input) -> Self {
                integers::read_integer(input)
            }
        }
    )*};
}

readable_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! readable_tuples {
    ($last:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: Readable, $($rest: Readable),+> Readable for ($first, $($rest),+) {
            #[inline]
            fn read(input: &mut Input) -> Self {
                ($first::read(input), $($rest::read(input)),+)
            }
        }
        readable_tuples!($($rest)+);
    };
}

readable_tuples!(A B C D E F G H);

impl<T: Readable, const N: usize> Readable for [T; N] {
    #[inline]
    fn read(input: &mut Input) -> Self {
        std::array::from_fn(|_| input.read())
    }
}

impl Readable for f32 {
    fn read(input: &mut Input) -> Self {
        input.token_as("a finite number", |token| parsed(token).filter(|x: &Self| x.is_finite()))
    }
}

impl Readable for f64 {
    fn read(input: &mut Input) -> Self {
        input.token_as("a finite number", |token| parsed(token).filter(|x: &Self| x.is_finite()))
    }
}

impl Readable for String {
    fn read(input: &mut Input) -> Self {
        input.token_as("a word in UTF-8", |token| String::from_utf8(token.to_vec()).ok())
    }
}

impl Readable for Vec<char> {
    fn read(input: &mut Input) -> Self {
        String::read(input).chars().collect()
    }
}

impl Readable for bool {
    #[inline]
    fn read(input: &mut Input) -> Self {
        input.token_as("0 or 1", |token| matches!(token, [b'0' | b'1']).then(|| token[0] == b'1'))
    }
}

impl Readable for char {
    fn read(input: &mut Input) -> Self {
        match input.scanner.next_char() {
            Some(letter) => letter,
            None => input.reject("a character", b""),
        }
    }
}
