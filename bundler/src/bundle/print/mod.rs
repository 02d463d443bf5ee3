//! Tokens to text, with a map back to where each came from.

mod minify;
mod notices;
mod shorten;
pub mod source_map;

use crate::support::error::Result;

use crate::bundle::link::{Library, Linked};
use crate::bundle::load::Program;
use crate::bundle::print::source_map::{Position, SourceMap};
use crate::bundle::syntax::{Kind, Token};

const INDENT: &str = "    ";

pub struct Printed {
    pub text: String,
    pub map: SourceMap,
    /// The line and column of each token.
    pub places: Vec<Position>,
}

/// The solution as it was written, then the libraries without comments, then their notices.
pub fn print<'a>(program: &Program<'a>, linked: &Linked<'a>, is_minified: bool) -> Result<Printed> {
    let mut page = Page {
        text: String::new(),
        map: SourceMap::new(program.sources.paths()),
        places: Vec::new(),
        line: 1,
        column: 1,
    };
    for (index, token) in linked.solution.iter().enumerate() {
        let previous = index.checked_sub(1).map(|before| &linked.solution[before]);
        page.write(if token.lead.is_empty() { least_gap(previous, token) } else { token.lead });
        page.token(token);
    }
    page.write(&linked.tail);
    for library in &linked.libraries {
        page.new_paragraph();
        if is_minified {
            let others = linked
                .libraries
                .iter()
                .filter(|it| it.krate != library.krate)
                .flat_map(|it| &it.tokens);
            let outside = others.chain(&linked.solution).map(|token| token.text).collect();
            minify::write(
                &mut page,
                &shorten::shorten(&library.tokens, &outside, program.sources),
            )?;
        } else {
            write_laid_out(&mut page, program, library);
        }
    }
    let notices = notices::of(linked.libraries.iter().map(|library| program.krate(library.krate)));
    if !notices.is_empty() {
        page.new_paragraph();
        page.write(&notices);
    }
    if !page.text.ends_with('\n') {
        page.write("\n");
    }
    Ok(Printed { text: page.text, map: page.map, places: page.places })
}

struct Page {
    text: String,
    map: SourceMap,
    places: Vec<Position>,
    line: u32,
    column: u32,
}

impl Page {
    fn write(&mut self, text: &str) {
        self.text += text;
        for letter in text.chars() {
            (self.line, self.column) =
                if letter == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        }
    }

    fn token(&mut self, token: &Token) {
        self.map.note(Position(self.line, self.column), token.origin);
        self.places.push(Position(self.line, self.column));
        self.write(token.text);
    }

    fn new_paragraph(&mut self) {
        while !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.write("\n");
        }
    }
}

/// What must come between two tokens that an edit has put side by side.
fn least_gap(previous: Option<&Token>, next: &Token) -> &'static str {
    let Some(previous) = previous else { return "" };
    let are_words = matches!(previous.kind, Kind::Word | Kind::Lifetime) && next.kind == Kind::Word;
    match (previous.text, next.text) {
        _ if is_line_comment(previous) => "\n",
        (":", "::") => " ",
        _ if are_words => " ",
        _ => "",
    }
}

fn is_line_comment(token: &Token) -> bool {
    token.kind == Kind::Doc && token.text.starts_with("//")
}

/// Keeps the author's line breaks and indentation, and drops the comments.
fn write_laid_out(page: &mut Page, program: &Program, library: &Library) {
    let tokens = &library.tokens;
    let body = tokens.iter().position(|token| token.text == "{").unwrap_or(0) + 1..tokens.len() - 1;
    // The indentation of the line on which each open bracket stands.
    let mut indents: Vec<String> = Vec::new();
    let mut indent = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let previous = index.checked_sub(1).map(|before| &tokens[before]);
        let opened_at = if token.kind == Kind::Close { indents.pop() } else { None };
        if token.lead.contains('\n') || previous.is_some_and(is_line_comment) {
            let mut lines = token.lead.split('\n');
            lines.next();
            let last = lines.next_back().unwrap_or_default();
            let is_at_edge =
                token.kind == Kind::Close || previous.is_some_and(|it| it.kind == Kind::Open);
            let has_blank = lines.any(|line| line.trim().is_empty()) && !is_at_edge;
            let depth =
                if body.contains(&index) { program.sources.depth(token.origin.file) } else { 0 };
            indent = opened_at.unwrap_or_else(|| {
                INDENT.repeat(depth) + &last[..last.len() - last.trim_start().len()]
            });
            page.write(if has_blank { "\n\n" } else { "\n" });
            page.write(&indent);
        } else {
            page.write(if token.lead.is_empty() { least_gap(previous, token) } else { " " });
        }
        if token.kind == Kind::Open {
            indents.push(indent.clone());
        }
        page.token(token);
    }
}
