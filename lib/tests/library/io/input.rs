use crate::{for_seeds, panic_message};
use cpkit::{
    board::{Direction, Grid, Pos},
    io::{Input, Readable},
    random::Rng,
};
use std::{
    fmt::Debug,
    io::{self, Cursor, ErrorKind, Read},
    str::FromStr,
};

const BLANKS: [&str; 10] = [" ", " ", " ", "\n", "\r\n", "\t", "\u{a0}", "\u{202f}", "  ", "\n\n"];

fn reading(text: impl Into<Vec<u8>>) -> Input {
    Input::new(Cursor::new(text.into()))
}

/// Hands out its text in pieces of random size, as a pipe does.
struct Pipe(Cursor<String>, Rng, usize);

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.chance(0.1) {
            return Err(ErrorKind::Interrupted.into());
        }
        let length = self.1.between(1, self.2).min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

fn piped(text: String, rng: &mut Rng) -> Input {
    Input::new(Pipe(Cursor::new(text), Rng::new(rng.next_u64()), rng.pick(&[3, 200, 1 << 20])))
}

fn untidy(tokens: &[String], rng: &mut Rng) -> String {
    let kinds = rng.between(1, BLANKS.len());
    let text =
        String::from_iter(tokens.iter().map(|token| token.clone() + rng.pick(&BLANKS[..kinds])));
    rng.pick(&["", "\u{feff}", "\n"]).to_owned()
        + if rng.chance(0.5) { &text } else { text.trim_end() }
}

/// Mostly integers of every length, at times at a type's limit or not quite a number.
fn random_token(rng: &mut Rng) -> String {
    let sign = rng.pick(&["", "", "", "", "-", "-", "+", "0"]);
    let magnitude = match rng.below(3) {
        0 => (1u128 << rng.pick(&[7, 8, 15, 16, 31, 32, 63, 64, 127])) - 1 + rng.below(3) as u128,
        _ => u128::from(rng.next_u64() >> rng.below(64)),
    };
    let mut token = format!("{sign}{magnitude}");
    if rng.chance(0.1) {
        token.insert(rng.between(0, token.len()), rng.pick(&['-', '/', ':', '.', 'x', '\0', 'é']));
    }
    if rng.chance(0.02) { "-".to_owned() } else { token }
}

fn check_integers<T: Readable + FromStr + PartialEq + Debug>() {
    for_seeds(60, |rng| {
        let tokens = (0..600).map(|_| random_token(rng));
        let (mut good, bad): (Vec<_>, Vec<_>) =
            tokens.partition(|token| token.parse::<T>().is_ok());
        let expected = Vec::from_iter(good.iter().filter_map(|token| token.parse::<T>().ok()));
        let mut input = piped(untidy(&good, rng), rng);
        let mut found: Vec<T> = input.vec(rng.between(0, good.len()));
        found.extend(input.until_end::<T>());
        assert_eq!(found, expected);

        for wrong in &bad[..8] {
            let place = rng.below(good.len());
            good.insert(place, wrong.clone());
            let message = panic_message(|| reading(good.join("\n")).vec::<T>(good.len()));
            let name = std::any::type_name::<T>();
            assert_eq!(
                message,
                format!("input line {}: expected {name}, found `{wrong}`", place + 1)
            );
            good.remove(place);
        }
    });
}

#[test]
fn integers_are_read_as_std_parses_them() {
    check_integers::<u8>();
    check_integers::<i8>();
    check_integers::<i16>();
    check_integers::<u32>();
    check_integers::<i32>();
    check_integers::<u64>();
    check_integers::<i64>();
    check_integers::<i128>();
}

#[test]
fn words_and_characters_survive_any_blanks() {
    for_seeds(200, |rng| {
        let word =
            |_| (0..rng.between(1, 9)).map(|_| rng.pick(&['a', '#', 'à', '한', '🂡'])).collect();
        let words: Vec<String> = (0..30).map(word).collect();
        let text = untidy(&words, rng);
        assert_eq!(Vec::from_iter(piped(text.clone(), rng).until_end::<String>()), words);
        assert_eq!(String::from_iter(piped(text, rng).until_end::<char>()), words.concat());
    });
}

#[test]
fn lines_match_std() {
    for_seeds(300, |rng| {
        let text =
            String::from_iter((0..20).map(|_| rng.pick(&["a", "é", " ", "\t", "\n", "\r\n"])));
        let mut input = piped(format!("{}{text}", rng.pick(&["", "\u{feff}"])), rng);
        assert_eq!(input.is_at_end(), text.trim().is_empty());
        assert_eq!(Vec::from_iter(input.lines()), Vec::from_iter(text.lines()));
    });
}

#[test]
fn a_line_after_a_token_is_the_rest_or_the_next() {
    let mut input = reading("2 \r\n\r\n x \n7  say  it \n8");
    assert_eq!((input.read::<u8>(), input.line(), input.line()), (2, "".into(), " x ".into()));
    assert_eq!((input.read::<u8>(), input.line()), (7, "say  it ".into()));
    assert_eq!((input.read::<u8>(), input.lines().count()), (8, 0));
}

#[test]
fn tokens_and_lines_may_be_longer_than_the_buffer() {
    let long = "x".repeat(300_000);
    let mut input = reading(format!("{}{long}\n{long} {long}\n?", "1\n".repeat(100_000)));
    assert_eq!(input.vec::<u8>(100_000), [1; 100_000]);
    assert_eq!((input.read::<String>(), input.line().len()), (long, 600_001));
    assert_eq!(panic_message(|| input.read::<u8>()), "input line 100003: expected u8, found `?`");
}

#[test]
fn it_never_waits_for_more_than_it_needs() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("an interactive judge would be waiting too")
        }
    }
    let after = |message: String| Input::new(Cursor::new(message).chain(Silent));
    assert_eq!(after("5\n".into()).read::<u8>(), 5);
    assert_eq!(after("7 ".repeat(99) + "7\r\n").vec::<i32>(100), [7; 100]);
    assert_eq!(after("a b\n".into()).line(), "a b");
    assert_eq!(after("YES\n".into()).token(), b"YES");
    assert_eq!(after("<".into()).read::<char>(), '<');
    assert_eq!(after("#.\n".into()).char_grid(1, 2), Grid::from_text("#."));
}

#[test]
fn the_end_is_asked_for_once_and_a_failure_is_named() {
    /// Has ended at the first read, as a terminal has after Ctrl-D, and fails at the next.
    struct Ending(bool);
    impl Read for Ending {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            let has_ended = std::mem::replace(&mut self.0, true);
            if has_ended { Err(io::Error::new(ErrorKind::Other, "gone")) } else { Ok(0) }
        }
    }
    let mut input = Input::new(Ending(false));
    assert!(input.is_at_end() && input.lines().next().is_none());
    let message = panic_message(|| Input::new(Ending(true)).read::<u8>());
    assert_eq!(message, "cannot read the input: gone");
}

#[test]
fn compound_values_are_read_in_order() {
    let mut input = reading("1 2 3 -0.5 1 3 4 UL 10 0 1");
    assert_eq!(input.read::<([u8; 3], f64, bool, Pos)>(), ([1, 2, 3], -0.5, true, Pos::new(3, 4)));
    assert_eq!(input.vec::<Direction>(2), [Direction::Up, Direction::Left]);
    assert_eq!(input.digit_grid(2, 2), Grid::from_rows([[1, 0], [0, 1]]));
}

#[test]
fn errors_say_what_was_expected_and_where() {
    type Reader = fn(&mut Input);
    let cases: [(&[u8], Reader, &str); 10] = [
        (
            b"1\n",
            |input| _ = input.vec::<u8>(usize::MAX),
            "2: expected u8, found the end of the input",
        ),
        (b"", |input| _ = input.line(), "1: expected a line, found the end of the input"),
        (
            b" ",
            |input| _ = input.read::<char>(),
            "1: expected a character, found the end of the input",
        ),
        (b"\n\n2", |input| _ = input.read::<bool>(), "3: expected 0 or 1, found `2`"),
        (b"1e999", |input| _ = input.read::<f64>(), "1: expected a finite number, found `1e999`"),
        (b"x", |input| _ = input.read::<Direction>(), "1: expected a direction, found `x`"),
        (
            b"...\n...",
            |input| _ = input.char_grid(3, 2),
            "1: expected a row of 2 characters, found `...`",
        ),
        (
            b"..\n..\n..",
            |input| _ = input.char_grid(2, 3),
            "1: expected a row of 3 characters, found `..`",
        ),
        (
            b"12\n3x",
            |input| _ = input.digit_grid(2, 2),
            "2: expected a row of 2 digits, found `3x`",
        ),
        (
            b"\xff\xfe1\0",
            |input| _ = input.read::<u8>(),
            "1: expected u8, found UTF-16 text; save it as UTF-8",
        ),
    ];
    for (text, read, expected) in cases {
        assert_eq!(panic_message(|| read(&mut reading(text))), format!("input line {expected}"));
    }
}
