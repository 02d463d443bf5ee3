//! Names that the language or its standard library gives a meaning.

/// Whether `word` can never be an identifier, in any edition.
#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    matches!(word,
        "_" | "as" | "break" | "const" | "continue" | "crate" | "else" | "enum" | "extern" | "false"
        | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match" | "mod" | "move" | "mut"
        | "pub" | "ref" | "return" | "self" | "Self" | "static" | "struct" | "super" | "trait"
        | "true" | "type" | "unsafe" | "use" | "where" | "while")
}

/// Whether `word` is a keyword that `r#` makes a name of.
pub fn can_be_raw(word: &str) -> bool {
    is_keyword(word) && !matches!(word, "_" | "crate" | "self" | "Self" | "super")
}

/// `name` as it must be written in the newest edition.
#[rustfmt::skip]
pub fn escaped(name: &str) -> String {
    let is_reserved = matches!(name,
        "abstract" | "async" | "await" | "become" | "box" | "do" | "dyn" | "final" | "gen" | "macro"
        | "override" | "priv" | "try" | "typeof" | "unsized" | "virtual" | "yield");
    if is_reserved || is_keyword(name) { format!("r#{name}") } else { name.to_owned() }
}

/// Whether `name` is written as types, traits, variants and constants are by Rust's naming
/// convention: `Grid` and `MAX`, but not `grid`.
///
/// The convention is only consulted where no definition can be seen: for a name from outside the
/// bundle, or one that a macro may define.
pub fn is_named_like_type(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

/// Whether `name` is written as modules, macros and functions are. `_x` is like neither kind.
pub fn is_named_like_module(name: &str) -> bool {
    name.starts_with(char::is_lowercase)
}

pub fn is_standard_crate(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc")
}

#[rustfmt::skip]
pub fn is_primitive(name: &str) -> bool {
    matches!(name,
        "bool" | "char" | "str" | "f32" | "f64" | "i8" | "i16" | "i32" | "i64" | "i128" | "isize"
        | "u8" | "u16" | "u32" | "u64" | "u128" | "usize")
}

/// Whether `name` is a type, trait or variant that needs no import.
#[rustfmt::skip]
pub fn is_in_prelude(name: &str) -> bool {
    is_primitive(name) || matches!(name,
        "AsMut" | "AsRef" | "AsyncFn" | "AsyncFnMut" | "AsyncFnOnce" | "Box" | "Clone" | "Copy"
        | "Default" | "DoubleEndedIterator" | "Drop" | "Eq" | "Err" | "ExactSizeIterator" | "Extend"
        | "Fn" | "FnMut" | "FnOnce" | "From" | "FromIterator" | "Future" | "Into" | "IntoFuture"
        | "IntoIterator" | "Iterator" | "None" | "Ok" | "Option" | "Ord" | "PartialEq"
        | "PartialOrd" | "Result" | "Send" | "Sized" | "Some" | "String" | "Sync" | "ToOwned"
        | "ToString" | "TryFrom" | "TryInto" | "Unpin" | "Vec")
}

/// Whether importing `name` from outside the bundle could put a trait's methods in scope. The list
/// has the commonest imports that are known not to, so that they can be dropped when unused.
#[rustfmt::skip]
pub fn may_be_outside_trait(name: &str) -> bool {
    is_named_like_type(name) && !matches!(name,
        "Arc" | "BTreeMap" | "BTreeSet" | "BinaryHeap" | "Bound" | "Box" | "BufReader" | "BufWriter"
        | "BuildHasherDefault" | "Cell" | "Cow" | "Duration" | "Entry" | "ErrorKind" | "Formatter"
        | "Fuse" | "FusedIterator" | "HashMap" | "HashSet" | "Instant" | "ManuallyDrop"
        | "MaybeUninit" | "Mutex" | "NonNull" | "Ordering" | "Peekable" | "PhantomData" | "Range"
        | "RangeFrom" | "RangeFull" | "RangeInclusive" | "RangeTo" | "Rc" | "RefCell" | "Reverse"
        | "Stdin" | "StdinLock" | "Stdout" | "StdoutLock" | "String" | "Vec" | "VecDeque"
        | "Wrapping")
}

/// Whether `name` is a standard macro whose input is ordinary code, and which defines no item.
#[rustfmt::skip]
pub fn is_plain_macro(name: &str) -> bool {
    matches!(name,
        "addr_of" | "addr_of_mut" | "asm" | "assert" | "assert_eq" | "assert_ne" | "cfg" | "column"
        | "compile_error" | "concat" | "dbg" | "debug_assert" | "debug_assert_eq"
        | "debug_assert_ne" | "env" | "eprint" | "eprintln" | "file" | "format" | "format_args"
        | "include" | "include_bytes" | "include_str" | "is_aarch64_feature_detected"
        | "is_x86_feature_detected" | "line" | "matches" | "module_path" | "option_env" | "panic"
        | "print" | "println" | "stringify" | "todo" | "try" | "unimplemented" | "unreachable"
        | "vec" | "write" | "writeln")
}

/// Whether this attribute makes its item a symbol of the executable, which has its effect although
/// no Rust code names it.
pub fn is_symbol_attribute(name: &str) -> bool {
    matches!(name, "global_allocator" | "no_mangle" | "export_name" | "link_section" | "used")
}

/// Whether `lint` is a common lint, or a group of them, that by default warns at most.
#[rustfmt::skip]
pub fn is_only_a_warning(lint: &str) -> bool {
    lint.starts_with("unused") || lint.starts_with("non_") || matches!(lint,
        "clippy" | "rustdoc" | "dead_code" | "deprecated" | "missing_docs" | "unsafe_code"
        | "unexpected_cfgs" | "unknown_lints" | "warnings")
}
