//! Tells from their names which files are cases, and which answer belongs to which input.
//!
//! | Input | Answer | The case | As from |
//! |---|---|---|---|
//! | `1.in` | `1.out` | `1` | cpkit |
//! | `secret/1.in` | `secret/1.ans` | `secret/1` | Kattis |
//! | `in/1.txt` | `out/1.txt` | `1` | Library Checker |
//! | `01` | `01.a` | `01` | Polygon |
//! | `input1.txt` | `output1.txt` | `1` | Many others |
//!
//! A file's name without the part that says "input" or "answer" is the name of its case.

use std::collections::BTreeMap;

/// The files of one case, as paths from the folder of cases with `/` in them.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct CaseFiles {
    pub name: String,
    /// For an `.out` file that is alone, the `.in` file that it lacks.
    pub input: String,
    pub answer: Option<String>,
    /// A `1.ans` beside the `1.out`, which must say the same.
    pub second_answer: Option<String>,
}

/// A file or a folder that looks as if it held a case, and is not run.
#[derive(Debug)]
pub struct Stray {
    pub path: String,
    pub reason: String,
}

#[derive(Debug, Default)]
pub struct Listing {
    /// In order of their names, with numbers in order of their value.
    pub cases: Vec<CaseFiles>,
    pub strays: Vec<Stray>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Side {
    Input,
    Answer,
}

/// What shows that a file is a part of a case. Of two files for one part, the earlier kind is used.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Sign {
    /// `1.in`, `1.out`.
    UsualExtension,
    /// `1.ans`, `01.a`.
    OtherExtension,
    /// `in/1.txt`.
    Folder,
    /// `input1.txt`, `1.out.txt`.
    Word,
    /// `01`.
    Number,
    /// `01.txt`.
    NumberedText,
    /// `example`, which is an input only if there is an `example.a`.
    Nothing,
}

struct Part<'p> {
    path: &'p str,
    case: String,
    side: Side,
    sign: Sign,
    /// `in/1.in` and `1.in` are two cases.
    is_in_side_folder: bool,
}

/// Sorts `paths` into cases. `outer` is the side that the name of their own folder stands for.
pub fn pair(paths: &[String], outer: Option<Side>) -> Listing {
    let (mut listing, mut groups) = (Listing::default(), BTreeMap::<_, Vec<Part>>::new());
    for path in paths {
        match Part::of(path, outer) {
            Ok(part) => {
                let key = (natural_order(&part.case), part.case.clone(), part.is_in_side_folder);
                groups.entry(key).or_default().push(part);
            }
            Err(reason) => reason.into_iter().for_each(|reason| listing.ignore(path, reason)),
        }
    }
    for mut parts in groups.into_values() {
        parts.sort_by_key(|part| part.sign);
        listing.add(&parts);
    }
    listing
}

impl Listing {
    pub fn ignore(&mut self, path: &str, reason: impl Into<String>) {
        self.strays.push(Stray { path: path.to_owned(), reason: reason.into() });
    }

    /// Makes a case of the best of `parts`, which are all of one case and have the best first.
    fn add(&mut self, parts: &[Part]) {
        let best = |side| parts.iter().find(|part| part.side == side);
        let (input, answer) = (best(Side::Input), best(Side::Answer));
        let is_numbered =
            |path: &str| path.trim_end_matches(".txt").ends_with(|it: char| it.is_ascii_digit());
        let is_sure =
            |part: &Part| matches!(part.sign, Sign::UsualExtension | Sign::Folder | Sign::Number);
        let input = match (input, answer) {
            (Some(input), _) if answer.is_some() || is_sure(input) => Some(input.path.to_owned()),
            (None, Some(answer)) if answer.sign == Sign::UsualExtension => {
                answer.path.strip_suffix("out").map(|stem| format!("{stem}in"))
            }
            _ => None,
        };
        for part in parts.iter().filter(|part| part.sign != Sign::Nothing || is_numbered(part.path))
        {
            match (best(part.side).filter(|best| best.path != part.path), part.side) {
                (Some(best), _) => self.ignore(part.path, format!("{} is used", best.path)),
                _ if input.is_some() => {}
                (None, Side::Input) => self.ignore(part.path, "to run it, call it NAME.in"),
                (None, Side::Answer) => self.ignore(part.path, "no input goes with it"),
            }
        }
        let Some(input) = input else { return };
        let is_taken = self.cases.last().is_some_and(|last| last.name == parts[0].case);
        let name = if is_taken { &input } else { &parts[0].case }.clone();
        let second = parts.iter().filter(|part| part.side == Side::Answer).nth(1);
        let [answer, second_answer] = [answer, second.filter(|it| it.sign == Sign::OtherExtension)]
            .map(|it| it.map(|it| it.path.to_owned()));
        self.cases.push(CaseFiles { name, input, answer, second_answer });
    }
}

impl<'p> Part<'p> {
    /// The error is the reason to give for ignoring the file, if it looks like a case at all.
    fn of(path: &'p str, outer: Option<Side>) -> Result<Self, Option<&'static str>> {
        let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
        let folder_side = folders.rsplit('/').find_map(Side::of);
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let word = extension.trim_end_matches(|it: char| it.is_ascii_digit());
        let (stem, side, sign) = match (extension, Side::of_extension(extension)) {
            ("in" | "out", Some(side)) => (stem.to_owned(), side, Sign::UsualExtension),
            (_, Some(side)) => (stem.to_owned(), side, Sign::OtherExtension),
            // `game.in1`, and `I.1` with `O.1`.
            _ if let Some(side) = Side::of(word) => {
                (format!("{stem}{}", &extension[word.len()..]), side, Sign::Word)
            }
            _ if let (Some(side), "") = (Side::of_letter(stem), word) => {
                (extension.to_owned(), side, Sign::Word)
            }
            _ if let Some(side) = Side::of_letter(extension) => (stem.to_owned(), side, Sign::Word),
            ("zip" | "7z" | "rar" | "tar" | "gz" | "tgz" | "xz", _) => {
                return Err(Some("if it holds cases, unpack it"));
            }
            ("interaction", _) => return Err(Some("a recorded dialogue cannot be run")),
            ("txt" | "TXT" | "dat", _) => {
                read_stem(stem, folder_side.or(outer), Sign::NumberedText)
            }
            _ if !extension.starts_with(|it: char| !it.is_ascii_digit()) => {
                read_stem(file, folder_side.or(outer), Sign::Number)
            }
            ("md", _) => return Err(None),
            _ => return Err(folder_side.map(|_| "its name should end with .txt, .in or .out")),
        };
        let names = folders.split('/').filter(|it| Side::of(it).is_none()).chain([stem.as_str()]);
        let case = names.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("/");
        let case = if case.is_empty() { "input".to_owned() } else { case };
        Ok(Self { path, case, side, sign, is_in_side_folder: folder_side.is_some() })
    }
}

/// The case and the side of a file whose extension tells nothing. A plain number gets `number_sign`.
fn read_stem(stem: &str, folder_side: Option<Side>, number_sign: Sign) -> (String, Side, Sign) {
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    match (folder_side, without_side_word(stem)) {
        // This pairs `input/input00.txt` with `output/output00.txt`.
        (Some(side), Some((rest, _))) if is_number(&rest) => (rest, side, Sign::Folder),
        (Some(side), _) => (stem.to_owned(), side, Sign::Folder),
        (None, Some((rest, side))) => (rest, side, Sign::Word),
        (None, None) if is_number(stem) => (stem.to_owned(), Side::Input, number_sign),
        (None, None) => (stem.to_owned(), Side::Input, Sign::Nothing),
    }
}

/// `sample_1` and the input's side, for `sample_input_1`.
fn without_side_word(stem: &str) -> Option<(String, Side)> {
    const SEPARATORS: [char; 4] = ['.', '_', '-', ' '];
    let mut words = stem.rsplit(|it: char| !it.is_alphabetic());
    let (word, side) = words.find_map(|word| Some((word, Side::of(word)?)))?;
    let start = word.as_ptr().addr() - stem.as_ptr().addr();
    let rest = [&stem[..start], stem[start + word.len()..].trim_start_matches(SEPARATORS)].concat();
    Some((rest.trim_end_matches(SEPARATORS).to_owned(), side))
}

impl Side {
    /// The side that a word in the name of a file or a folder stands for.
    pub fn of(word: &str) -> Option<Self> {
        match word.trim().to_lowercase().as_str() {
            "in" | "inp" | "input" | "inputs" => Some(Self::Input),
            "out" | "output" | "outputs" | "ans" | "answer" | "answers" | "expected" => {
                Some(Self::Answer)
            }
            _ => None,
        }
    }

    fn of_letter(letter: &str) -> Option<Self> {
        match letter {
            "i" | "I" => Some(Self::Input),
            "o" | "O" => Some(Self::Answer),
            _ => None,
        }
    }

    fn of_extension(extension: &str) -> Option<Self> {
        Self::of(extension).or(matches!(extension, "a" | "ok" | "sol").then_some(Self::Answer))
    }
}

/// A key that sorts `sample-2` before `sample-10`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let parts =
        name.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    let key = |part: &[u8]| {
        let digits = part.iter().skip_while(|&&byte| byte == b'0').copied().collect::<Vec<_>>();
        if part[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, part.to_vec()) }
    };
    parts.map(key).collect()
}
