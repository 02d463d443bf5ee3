//! Reading and writing string literals.

use std::borrow::Cow;

/// The value of a string literal; `None` for any other token.
pub fn string_value(literal: &str) -> Option<Cow<'_, str>> {
    match literal.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => Some(plain.into()),
        _ if literal.starts_with(['"', 'r']) => {
            syn::parse_str::<syn::LitStr>(literal).ok().map(|parsed| parsed.value().into())
        }
        _ => None,
    }
}

/// The names that `format` would capture if it were a format string, as in `{name:width$}`.
pub fn format_captures(format: &str) -> impl Iterator<Item = &str> {
    // A brace may itself be the fill character, as in `{name:}>8}`.
    let is_fill = |at| format[..at].ends_with(':') && format[at + 1..].starts_with(['<', '^', '>']);
    let braces = format.match_indices(['{', '}']).filter(move |&(at, _)| !is_fill(at));
    let pairs = braces.clone().zip(braces.skip(1)).filter(|(a, b)| (a.1, b.1) == ("{", "}"));
    let separates = |letter: char| letter.is_ascii() && letter != '_' && !letter.is_alphanumeric();
    // A width may follow the `0` flag, as in `{:0width$}`.
    let words = pairs.flat_map(move |((open, _), (close, _))| format[open..close].split(separates));
    words.map(|word| word.trim_start_matches('0')).filter(|word| !word.is_empty())
}

/// The shortest literal for `value` that survives a judge's upload form.
pub fn string_literal(value: &str) -> String {
    // rustc refuses text that changes the writing direction, and a form may change line ends.
    let is_fragile = |letter: char| {
        (letter.is_control() && !matches!(letter, '\n' | '\t'))
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let mut escaped = String::from('"');
    for letter in value.chars() {
        if is_fragile(letter) || matches!(letter, '"' | '\\') {
            escaped.extend(letter.escape_default());
        } else {
            escaped.push(letter);
        }
    }
    escaped.push('"');

    let after_quotes = value.split('"').skip(1);
    let fence = after_quotes.map(|rest| 1 + rest.len() - rest.trim_start_matches('#').len()).max();
    let fence = "#".repeat(fence.unwrap_or(0));
    let can_be_raw = fence.len() <= 255 && !value.contains(is_fragile);
    let raw = format!("r{fence}\"{value}\"{fence}");
    if can_be_raw && raw.len() < escaped.len() { raw } else { escaped }
}

pub fn bytes_literal(bytes: &[u8]) -> String {
    proc_macro2::Literal::byte_string(bytes).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_written_literal_reads_back() {
        for value in ["", "plain\n", "a\r\nb", "\\\\\\\\ \"## \\\\\\\\\\", "\u{202e}\0한"] {
            assert_eq!(string_value(&string_literal(value)).unwrap(), value);
        }
        assert_eq!(string_literal("\\\\\\"), r#"r"\\\""#);
    }

    #[test]
    fn captures_include_widths_and_precisions() {
        let names: Vec<_> =
            format_captures("a {B} {:0W$.P$} {{{C:?}}} {D:{<E$} {F:}^G$}").collect();
        assert_eq!(names, ["B", "W", "P", "C", "D", "E", "F", "G"]);
    }
}
