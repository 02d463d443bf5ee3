//! Reads LLVM IR, and takes out all that two builds of one program may name differently.
//!
//! ```text
//! %sum = invoke i32 @_RNvCs1_3lib3add(ptr @alloc_5f, i32 %n) #4        %0 = invoke i32 @ ( ptr
//!           to label %bb1 unwind label %cleanup, !dbg !7         =>    constant [ 2 x i8 ] c"hi" …
//! ```
//!
//! Local names become numbers, and unnamed constants and types are written where they are used.
//! Only the functions and statics that a line mentions stay, as symbols to follow.

use rustc_hash::FxHashMap;

/// The words that say how a symbol is linked, which depends on the crate that it is in.
const LINKAGE: [&str; 13] = [
    "available_externally",
    "comdat",
    "dllexport",
    "dllimport",
    "dso_local",
    "hidden",
    "internal",
    "linkonce_odr",
    "local_unnamed_addr",
    "private",
    "protected",
    "unnamed_addr",
    "weak_odr",
];

/// A function or a static.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Symbol<'a> {
    /// Which of the program's files defines it. std's compiled code is in none.
    pub file: Option<usize>,
    pub name: &'a str,
}

#[derive(Clone, Copy, Debug)]
pub enum Word<'a> {
    Text(&'a str),
    /// A value or a block: its number in the order of appearance, and the name that it had.
    Local(usize, &'a str),
    Symbol(Symbol<'a>),
}

/// Two symbols count as equal here. Whether they are is a question about their own lines.
impl PartialEq for Word<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(left), Self::Text(right)) => left == right,
            (Self::Local(left, _), Self::Local(right, _)) => left == right,
            (left, right) => matches!((left, right), (Self::Symbol(_), Self::Symbol(_))),
        }
    }
}

/// An instruction, a block's label, a function's header, or the whole of a static.
#[derive(Debug, Default)]
pub struct Line<'a> {
    pub words: Vec<Word<'a>>,
    /// The name of its debug location, such as `!7`.
    pub location: Option<&'a str>,
}

/// The IR files of all the crates of one program.
pub struct Ir<'a> {
    /// Each file's functions, data, types and debug locations, by their names with the sigil.
    files: Vec<FxHashMap<&'a str, &'a str>>,
    /// The file of each symbol that other files can use.
    exported: FxHashMap<&'a str, usize>,
}

impl<'a> Ir<'a> {
    pub fn new(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut ir = Self { files: Vec::new(), exported: FxHashMap::default() };
        for text in texts {
            let (mut definitions, mut rest) = (FxHashMap::default(), text);
            while !rest.is_empty() {
                let end = if rest.starts_with("define ") { "\n}\n" } else { "\n" };
                let definition;
                (definition, rest) = rest.split_once(end).unwrap_or((rest, ""));
                let Some((name, linkage)) = name_and_linkage(definition) else { continue };
                definitions.insert(name, definition);
                if name.starts_with('@') && !matches!(linkage, "internal" | "private") {
                    ir.exported.insert(name, ir.files.len());
                }
            }
            ir.files.push(definitions);
        }
        ir
    }

    /// What `name` means in `file`, or with no file, to the linker.
    pub fn symbol(&self, file: Option<usize>, name: &'a str) -> Symbol<'a> {
        let own = file.filter(|&file| self.files[file].contains_key(name));
        Symbol { file: own.or_else(|| self.exported.get(name).copied()), name }
    }

    /// Every function and every piece of data, with its text.
    pub fn definitions(&self) -> impl Iterator<Item = (Symbol<'a>, &'a str)> {
        self.files.iter().enumerate().flat_map(|(file, all)| {
            let symbols = all.iter().filter(|(name, _)| name.starts_with('@'));
            symbols.map(move |(&name, &text)| (Symbol { file: Some(file), name }, text))
        })
    }

    pub fn is_function(&self, symbol: Symbol) -> bool {
        symbol.file.is_some_and(|file| self.files[file][symbol.name].starts_with("define "))
    }

    pub fn lines(&self, symbol: Symbol<'a>) -> Vec<Line<'a>> {
        let Some(file) = symbol.file else { return Vec::new() };
        let (mut lines, mut locals) = (Vec::<Line>::new(), FxHashMap::default());
        for text in self.files[file][symbol.name].lines().filter(|it| is_code(it)) {
            // An `invoke`, a `switch` and a `landingpad` go on over several lines.
            if !text.starts_with("    ") && !text.starts_with("  ]") {
                lines.push(Line::default());
            }
            let is_first = lines.len() == 1;
            let Some(line) = lines.last_mut() else { continue };
            line.location = text.split_once(" !dbg ").and_then(|(_, rest)| tokens(rest).next());
            let label = tokens(text).next().filter(|it| text[it.len()..].starts_with(':'));
            match label {
                Some(label) => line.words.extend([local(&mut locals, label), Word::Text(":")]),
                None => self.read(file, text, &mut locals, &mut line.words),
            }
            if is_first {
                line.words.retain(|word| !matches!(word, Word::Symbol(own) if *own == symbol));
            }
        }
        lines
    }

    /// The line and the column of the debug location `name`.
    pub fn position(&self, function: Symbol, name: &str) -> Option<(u32, u32)> {
        let text = self.files[function.file?].get(name)?;
        let field = |label: &str| tokens(text.split_once(label)?.1).next()?.parse().ok();
        Some((field("line: ")?, field("column: ").unwrap_or(0)))
    }

    fn read(
        &self,
        file: usize,
        text: &'a str,
        locals: &mut FxHashMap<&'a str, usize>,
        words: &mut Vec<Word<'a>>,
    ) {
        // Metadata and comments end a line, and `#4` stands for hints such as "inline".
        let tokens = tokens(text).take_while(|it| !it.starts_with(['!', ';']));
        for token in tokens
            .filter(|it| !matches!(*it, "," | "{") && !it.starts_with('#') && !LINKAGE.contains(it))
        {
            let value =
                self.files[file].get(token).and_then(|it| it[token.len()..].strip_prefix(" = "));
            match (token.as_bytes()[0], value) {
                (b'@', Some(value)) if self.is_location(file, value) => {
                    words.push(Word::Text("location"));
                }
                (b'@', Some(value)) if value.starts_with("private unnamed_addr constant") => {
                    self.read(file, value, locals, words);
                }
                (b'@', _) => words.push(Word::Symbol(self.symbol(Some(file), token))),
                (b'%', Some(value)) => self.read(file, value, locals, words),
                (b'%', None) => words.push(local(locals, &token[1..])),
                _ => words.push(Word::Text(token)),
            }
        }
    }

    /// Whether `value` is a `core::panic::Location`: a pointer to a file's name, a line and a column.
    fn is_location(&self, file: usize, value: &str) -> bool {
        let fields = value.split_once("constant <{ ptr, [16 x i8] }> <{ ptr ");
        let name = fields.and_then(|(_, fields)| self.files[file].get(tokens(fields).next()?));
        name.is_some_and(|name| name.contains(".rs\"") || name.contains(".rs\\00\""))
    }
}

impl<'a> Line<'a> {
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'a>> {
        self.words
            .iter()
            .filter_map(|word| if let Word::Symbol(it) = word { Some(*it) } else { None })
    }

    /// The word that says what it does, such as `call` or `add`. A label has `:`.
    pub fn operation(&self) -> &'a str {
        let mut texts = self.words.iter().filter_map(Word::text);
        texts.find(|it| !matches!(*it, "=" | "tail")).unwrap_or_default()
    }

    /// What it calls, if it is a call: a symbol, or a local that holds a pointer.
    pub fn callee(&self) -> Option<Word<'a>> {
        let is_call = matches!(self.operation(), "call" | "invoke");
        let before_bracket =
            self.words.windows(2).filter(|pair| is_call && pair[1] == Word::Text("("));
        before_bracket.map(|pair| pair[0]).find(|word| word.text().is_none())
    }
}

impl<'a> Word<'a> {
    pub fn text(&self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn local(&self) -> Option<usize> {
        if let Self::Local(number, _) = self { Some(*number) } else { None }
    }
}

impl Symbol<'_> {
    /// Its path in Rust, such as `<alloc::vec::Vec<lib::Pos>>::push`.
    pub fn path(&self) -> String {
        format!("{:#}", rustc_demangle::demangle(self.name[1..].trim_matches('"')))
    }

    /// Its path without crates and modules, which a bundle changes: `<Vec<Pos>>::push`.
    pub fn short_path(&self) -> String {
        let is_in_name = |letter: char| letter == '_' || letter.is_alphanumeric();
        let mut short = String::new();
        for (count, part) in self.path().split("::").enumerate() {
            if part.starts_with(is_in_name) && short.ends_with(is_in_name) {
                short.truncate(short.trim_end_matches(is_in_name).len());
            } else if count > 0 {
                short += "::";
            }
            short += part;
        }
        short
    }
}

/// With debug locations, `main` also reads a section that is there for gdb.
fn is_code(line: &str) -> bool {
    !line.is_empty()
        && !line.starts_with(';')
        && !line.contains("@__rustc_debug_gdb_scripts_section__")
}

fn local<'a>(numbers: &mut FxHashMap<&'a str, usize>, name: &'a str) -> Word<'a> {
    let next = numbers.len();
    Word::Local(*numbers.entry(name).or_insert(next), name)
}

/// The name that `definition` defines, and the word after `define` or `=`.
fn name_and_linkage(definition: &str) -> Option<(&str, &str)> {
    let mut tokens = tokens(definition);
    let (first, second) = (tokens.next()?, tokens.next()?);
    if first == "define" {
        return Some(([second].into_iter().chain(tokens).find(|it| it.starts_with('@'))?, second));
    }
    let linkage = tokens.next().filter(|it| !matches!(*it, "external" | "extern_weak"))?;
    (second == "=" && first.starts_with(['@', '%', '!'])).then_some((first, linkage))
}

/// Names with their sigils, numbers, keywords, strings, and single marks.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let is_in_word = |it: char| it.is_ascii_alphanumeric() || "@%!#_.$-+".contains(it);
        let mut end = rest.len() - rest.trim_start_matches(is_in_word).len();
        if let Some(string) = rest[end..].strip_prefix('"') {
            end += string.find('"').map_or(string.len() + 1, |length| length + 2);
        }
        let token;
        (token, rest) = rest.split_at(end.max(rest.chars().next()?.len_utf8()));
        Some(token)
    })
}
