//! Turns the output that a procedural macro logged into tokens that are fit to read.
//!
//! The log has no comments and no spacing. But a token that the macro passed through still has its
//! place in the user's file, and so gets back what was written before it. The macro's own tokens
//! are laid out with a statement on each line.
//!
//! ```text
//! #[timed]                          fn main() {
//! fn main() {                           let start = now();
//!     solve(); // Why.       =>         {
//! }                                         solve(); // Why.
//!                                       }
//!                                   }
//! ```

use super::groups::{CLOSE, OPEN};
use crate::bundle::load::sources::Sources;
use crate::bundle::syntax::{Kind, Origin, Token};
use crate::project::macros::{Logged, Position};

const INDENT: &str = "    ";

/// The tokens of `logged`. `source` finds the token that the user wrote at a position, with its
/// index among those of the call. The others get the origin `site`, and start lines with `indent`.
pub fn tokens_of<'a>(
    sources: &Sources<'a>,
    logged: &[Logged],
    source: impl Fn(Position) -> Option<(usize, Token<'a>)>,
    site: Origin,
    indent: &str,
) -> Vec<Token<'a>> {
    let mut layout = Layout {
        sources,
        tokens: Vec::new(),
        indents: Vec::new(),
        indent: indent.into(),
        call_indent: indent.len(),
        shift: None,
        generics: 0,
        ends_attribute: false,
    };
    let (mut rest, mut follows_joint, mut next_index) = (logged, false, None);
    while let [first, ..] = rest {
        let (written, (mut length, text)) = (source(first.position), joined(rest));
        let is_comment = written.is_some_and(|(_, it)| it.kind == Kind::Doc) && text == "#";
        if is_comment {
            // The macro saw `#[doc = "…"]`.
            length = rest.iter().position(|it| it.text == "]").map_or(1, |close| close + 1);
        }
        let origin = written.map_or(site, |(_, token)| token.origin);
        match written.filter(|(_, token)| is_comment || token.text == text) {
            Some((index, token)) => {
                let keeps_lead = next_index == Some(index) || !token.lead.trim().is_empty();
                layout.push(token, keeps_lead, follows_joint);
                next_index = Some(index + 1);
            }
            None if text == "$crate" => {
                layout.push(Token::new(Kind::Punct, "$", "", origin), false, follows_joint);
                layout.push(Token::new(Kind::Word, "crate", "", origin), true, true);
            }
            None => {
                let token = Token::new(kind_of(&text), sources.intern(&text), "", origin);
                layout.push(token, false, follows_joint);
                next_index = None;
            }
        }
        (follows_joint, rest) = (rest[length - 1].is_joint, &rest[length..]);
    }
    layout.tokens
}

/// How many logged tokens make the first of the lexer's, and the text of that one.
fn joined(logged: &[Logged]) -> (usize, String) {
    match logged {
        [first, second, ..]
            if first.is_joint
                && matches!(
                    (&*first.text, &*second.text),
                    ("'", _) | (":", ":") | ("-" | "=", ">") | (".", ".")
                ) =>
        {
            (2, first.text.clone() + &second.text)
        }
        _ => (1, logged[0].text.clone()),
    }
}

fn kind_of(text: &str) -> Kind {
    match text {
        "(" | "[" | "{" | OPEN => Kind::Open,
        ")" | "]" | "}" | CLOSE => Kind::Close,
        _ if text.starts_with('\'') && !text.ends_with('\'') => Kind::Lifetime,
        _ if text.contains(['"', '\'']) => Kind::Literal,
        _ if text.trim_start_matches('-').starts_with(|it: char| it.is_ascii_digit()) => {
            Kind::Literal
        }
        _ if text.starts_with(|it: char| it.is_ascii_punctuation() && it != '_') => Kind::Punct,
        _ => Kind::Word,
    }
}

struct Layout<'l, 'a> {
    sources: &'l Sources<'a>,
    tokens: Vec<Token<'a>>,
    /// The index of each bracket that is open, with the indentation of its line.
    indents: Vec<(usize, String)>,
    /// The indentation of the current line.
    indent: String,
    call_indent: usize,
    /// While the user's own lines are written: how many brackets were open at the first of them, and
    /// the indentation that the macro's code around them adds.
    shift: Option<(usize, String)>,
    /// How many lists of generic arguments are open.
    generics: usize,
    /// Whether the last token closes an attribute that starts a line.
    ends_attribute: bool,
}

impl<'a> Layout<'_, 'a> {
    fn push(&mut self, mut token: Token<'a>, keeps_lead: bool, follows_joint: bool) {
        if keeps_lead && token.lead.contains('\n') {
            token.lead = self.shifted(token.lead);
        }
        let closed = self.indents.pop_if(|_| token.kind == Kind::Close);
        self.shift.take_if(|(depth, _)| *depth > self.indents.len());
        let is_in_generics = self.note_generics(&token);
        if !keeps_lead && let Some(previous) = self.tokens.last() {
            let is_brace = |(open, _): &&(usize, String)| self.tokens[*open].text == "{";
            let ends_statement = previous.kind == Kind::Doc
                || self.ends_attribute
                || matches!(previous.text, ";" | "{")
                || (previous.text == "}" && (token.kind == Kind::Word || token.text == "#"));
            let line = match (&closed, self.indents.last().filter(is_brace)) {
                (Some((_, indent)), _) if token.text == "}" && previous.text != "{" => {
                    Some(indent.clone())
                }
                (Some(_), _) => None,
                _ if !ends_statement || matches!(token.text, "else" | "as") => None,
                (None, Some((_, indent))) => Some(format!("{indent}{INDENT}")),
                (None, None) => self.indents.is_empty().then(|| self.indent.clone()),
            };
            token.lead = match line {
                Some(indent) => self.sources.intern(&format!("\n{indent}")),
                None if follows_joint || is_in_generics || touch(previous, &token) => "",
                None => " ",
            };
        }
        self.ends_attribute = closed.is_some_and(|(open, _)| {
            let starts_line = |hash: usize| hash == 0 || self.tokens[hash].lead.contains('\n');
            open > 0 && self.tokens[open - 1].text == "#" && starts_line(open - 1)
        });
        if let Some((_, indent)) = token.lead.rsplit_once('\n') {
            indent[..indent.len() - indent.trim_start().len()].clone_into(&mut self.indent);
        }
        if token.kind == Kind::Open {
            self.indents.push((self.tokens.len(), self.indent.clone()));
        }
        self.tokens.push(token);
    }

    fn shifted(&mut self, lead: &'a str) -> &'a str {
        let Some((_, indent)) = self.indents.last() else { return lead };
        let added = indent.get(self.call_indent..).unwrap_or_default();
        let (_, added) = self.shift.get_or_insert_with(|| (self.indents.len(), added.to_owned()));
        let lines = lead.replace('\n', &format!("\n{added}"));
        self.sources.intern(&lines.replace(&format!("\n{added}\n"), "\n\n"))
    }

    /// Whether `token` opens, starts or closes a list of generic arguments. A `<` after a
    /// capitalised name is taken to open one; a wrong guess only leaves out a space.
    fn note_generics(&mut self, token: &Token) -> bool {
        let previous = self.tokens.last().map_or("", |it| it.text);
        let takes_arguments =
            matches!(previous, "::" | "impl") || previous.starts_with(char::is_uppercase);
        match token.text {
            "<" if takes_arguments => self.generics += 1,
            ">" if self.generics > 0 && !matches!(previous, "-" | "=") => self.generics -= 1,
            ";" | "{" => {
                self.generics = 0;
                return false;
            }
            _ => return previous == "<" && self.generics > 0 && token.kind != Kind::Punct,
        }
        true
    }
}

/// Whether rustfmt would write the two with no space, and they then stay two tokens.
fn touch(previous: &Token, next: &Token) -> bool {
    let is_path_start = matches!(previous.text, "self" | "Self" | "crate" | "super");
    let ends_value = previous.name().is_some() || is_path_start || previous.kind == Kind::Close;
    match (previous.text, next.text) {
        ("(" | "[" | OPEN, _)
        | (_, ")" | "]" | "}" | "," | ";" | CLOSE)
        | ("#" | "!" | "$", "[" | "(")
        | (">", "::" | "(") => true,
        ("::" | "." | "&" | "$", _) => matches!(next.kind, Kind::Word | Kind::Lifetime),
        (_, "(" | "[" | "." | "::" | ":" | "?" | "!") => ends_value,
        _ => false,
    }
}
