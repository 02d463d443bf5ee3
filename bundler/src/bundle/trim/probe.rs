//! Asks rustc about a bundle, and takes its answers back to tokens.
//!
//! Debug information has only a line for each function. So the libraries are printed with each word
//! on a line of its own, and each token carries its own index in the place of its column:
//!
//! ```text
//! pub fn area(&self)      =>      line 40   pub        token 812
//!                                 line 41   fn         token 813
//!                                 line 42   area(&     token 814
//! ```

use std::collections::BTreeSet;
use std::ops::Range;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use super::demand::unusual_calls;
use crate::bundle::build_values;
use crate::bundle::link::link;
use crate::bundle::local_rustc::{LocalRustc, Run, Source};
use crate::bundle::output::provided_crates;
use crate::bundle::resolve::Index;
use crate::bundle::shake::Liveness;
use crate::bundle::syntax::{Code, Kind, Origin, Token, macro_call_at};
use crate::project::edition::Edition;
use crate::project::{CrateId, ProvidedCrates, SOLUTION, diagnostics};
use crate::support::error::{self, Error, Result};

const FILE: &str = "probe.rs";

/// A flag for the checks of a debug build. What only those call stays in the bundle.
pub const DEBUG: &str = "-Cdebug-assertions=on";
/// The same for a judge's build.
pub const RELEASE: &str = "-Cdebug-assertions=off";

/// A token of a library, by its index before anything was cut.
pub type TokenId = (CrateId, usize);

#[derive(Default)]
pub struct TokenSet(pub BTreeSet<TokenId>);

impl TokenSet {
    pub fn has_any(&self, krate: CrateId, range: Range<usize>) -> bool {
        self.0.range((krate, range.start)..(krate, range.end)).next().is_some()
    }
}

/// The tokens of a crate with their numbers. No real token is on line 0.
pub fn numbered<'a>(krate: CrateId, code: &Code<'a>) -> Vec<Token<'a>> {
    let mut tokens = code.to_vec();
    for (column, token) in (0..).zip(&mut tokens).filter(|_| krate != SOLUTION) {
        token.origin = Origin { line: 0, column, ..token.origin };
    }
    tokens
}

pub struct Findings {
    pub errors: Vec<Diagnostic>,
    pub lints: Vec<Diagnostic>,
}

pub struct Probe {
    text: String,
    /// The same lines with each `cfg!` that the judge decides negated, if there is one. In a function its
    /// value is hidden too, so that both branches count.
    negated: Option<String>,
    edition: Edition,
    provided: ProvidedCrates,
    /// Each token of the libraries, after the line that it is on.
    lines: Vec<(usize, TokenId)>,
    /// The same tokens.
    pub tokens: TokenSet,
    /// The bytes of each token in the solution's `unusual_calls`.
    in_calls: Vec<Range<usize>>,
}

impl Probe {
    pub fn new<'a>(index: &'a Index<'a>, liveness: &Liveness<'a>) -> Result<Self> {
        // Numbered tokens have lost their places, so a refusal is left to the untrimmed bundle.
        let linked = link(index, liveness, "", build_values::evaluate).map_err(|error| {
            if error.kind == error::Kind::Refusal { Error::compile(error.message) } else { error }
        })?;
        let (mut text, mut negated, mut line, mut lines) =
            (String::new(), String::new(), 1, Vec::new());
        let solution = Code::new(linked.solution.clone());
        let (called, mut in_calls): (BTreeSet<_>, _) =
            (unusual_calls(&solution).flatten().collect(), Vec::new());
        let libraries = linked.libraries.iter().map(|library| (library.krate, &library.tokens));
        for (krate, tokens) in [(SOLUTION, &linked.solution)].into_iter().chain(libraries) {
            let (mut previous, tests) = (None, cfg_tests(&Code::new(tokens.clone())));
            for (at, token) in tokens.iter().enumerate() {
                let starts_line =
                    krate != SOLUTION && previous.is_some_and(|it| can_part(it, token));
                let lead = if starts_line { "\n" } else { token.lead_after(previous) };
                line += lead.matches('\n').count();
                if token.origin.line == 0 && krate != SOLUTION {
                    lines.push((line, (krate, token.origin.column as usize)));
                }
                line += token.text.matches('\n').count();
                text.extend([lead, token.text]);
                if krate == SOLUTION && called.contains(&at) {
                    in_calls.push(text.len() - token.text.len()..text.len());
                }
                let open = if tests.iter().any(|it| it.start == at) {
                    " ::std::hint::black_box(!"
                } else {
                    ""
                };
                let close = if tests.iter().any(|it| it.end == at + 1) { ")" } else { "" };
                negated.extend([lead, open, token.text, close]);
                previous = Some(token);
            }
            text.push('\n');
            negated.push('\n');
            line += 1;
        }
        let tokens = TokenSet(lines.iter().map(|&(_, token)| token).collect());
        let (edition, provided) = (index.program.edition, provided_crates(index.program, &linked));
        let negated = Some(negated).filter(|it| *it != text);
        Ok(Self { text, negated, edition, provided, lines, tokens, in_calls })
    }

    pub fn size(&self) -> usize {
        self.text.split_whitespace().map(str::len).sum()
    }

    /// The LLVM IR of each build, with the line of each function. rustc leaves out the branch that
    /// a `cfg!` rules out, so one more build takes the other branches.
    pub fn irs(&self, rustc: LocalRustc) -> Result<Vec<String>> {
        let builds = self.builds().iter().map(|&build| (&self.text, build));
        let irs =
            builds.chain(self.negated.iter().map(|text| (text, DEBUG))).map(|(text, build)| {
                let run = rustc.compile(
                    &Source { text, ..self.source() },
                    &[build, "-Cdebuginfo=line-tables-only"],
                )?;
                if run.succeeded { run.ir() } else { Err(failure(&run)) }
            });
        irs.collect()
    }

    /// A token of each function, closure and derive that is in `ir`.
    pub fn instantiated(&self, ir: &str) -> TokenSet {
        let own_file = ir.lines().find(|line| line.contains(&format!("filename: \"{FILE}\"")));
        let own_file = own_file.and_then(|line| line.split(' ').next()).unwrap_or_default();
        let label = format!("file: {own_file}, line: ");
        let functions = ir.lines().filter(|line| line.contains("!DISubprogram("));
        let lines =
            functions.filter_map(|it| it.split_once(&label)?.1.split(',').next()?.parse().ok());
        TokenSet(lines.filter_map(|line| self.tokens_on(line..line + 1).next()).collect())
    }

    /// rustc's errors, or if there are none, its findings of unused imports and macro rules.
    pub fn check(&self, rustc: LocalRustc, build: &str) -> Result<Findings> {
        let lints = ["--force-warn=unused_imports", "--force-warn=unused_macro_rules"];
        let flags = [&lints[..], &[build, "--cap-lints=allow", "--emit=metadata"]].concat();
        let run = rustc.compile(&self.source(), &flags)?;
        let (mut errors, lints): (Vec<_>, _) = diagnostics::parse(&run.stderr)
            .into_iter()
            .partition(|it| it.level == DiagnosticLevel::Error);
        errors.retain(|error| !error.spans.is_empty());
        if !run.succeeded && errors.is_empty() {
            return Err(failure(&run));
        }
        Ok(Findings { errors, lints })
    }

    /// The builds that must be tried. Without a `cfg`, a debug build has all that the other has.
    pub fn builds(&self) -> &'static [&'static str] {
        if self.text.contains("debug_assertions") { &[DEBUG, RELEASE] } else { &[DEBUG] }
    }

    /// The marks before the place of `error`, and the code after it and after any `::` there.
    pub fn code_around(&self, error: &Diagnostic) -> [&str; 2] {
        let span = error.spans.iter().find(|span| span.is_primary && span.file_name == FILE);
        let (start, end) =
            span.map_or((0, self.text.len()), |it| (it.byte_start as usize, it.byte_end as usize));
        let before = self.text[..start].trim_end();
        let marks = before.trim_end_matches(|it: char| it.is_ascii_punctuation()).len();
        [&before[marks..], self.text[end..].trim_start_matches([':', '\n'])]
    }

    /// Whether a `Demand` holds the code at `span`: a library's, or that of an unusual macro call.
    pub fn is_in_demand(&self, span: &DiagnosticSpan) -> bool {
        let is_in_call = self.in_calls.iter().any(|it| it.contains(&(span.byte_start as usize)));
        self.tokens_of(span).next().is_some() || (span.file_name == FILE && is_in_call)
    }

    /// The tokens on the lines of `span`.
    pub fn tokens_of(&self, span: &DiagnosticSpan) -> impl Iterator<Item = TokenId> {
        let end = if span.file_name == FILE { span.line_end + 1 } else { span.line_start };
        self.tokens_on(span.line_start..end)
    }

    fn tokens_on(&self, lines: Range<usize>) -> impl Iterator<Item = TokenId> {
        let first = self.lines.partition_point(|&(line, _)| line < lines.start);
        self.lines[first..].iter().take_while(move |it| it.0 < lines.end).map(|it| it.1)
    }

    fn source(&self) -> Source<'_> {
        Source { file: FILE, text: &self.text, edition: self.edition, provided: &self.provided }
    }
}

/// Whether a line starts at `next`. Only marks, which may make one operator, stay together,
/// as does what follows a `$` or the `.` of `3.max(…)`.
fn can_part(previous: &Token, next: &Token) -> bool {
    previous.kind == Kind::Close
        || (!matches!(previous.text, "$" | ".") && next.kind != Kind::Punct)
}

fn failure(run: &Run) -> Error {
    diagnostics::explain("it does not compile".into(), &run.stderr, &|_| None)
}

/// The calls of `cfg!` that ask about more than features and the kind of build.
fn cfg_tests(code: &Code) -> Vec<Range<usize>> {
    const KNOWN: [&str; 6] = ["all", "any", "debug_assertions", "feature", "not", "test"];
    let starts = (0..code.len()).filter(|&at| code.back(at, 1) != "::");
    let calls = starts.filter_map(|at| macro_call_at(code, at)).filter(|call| {
        call.standard_name() == Some("cfg")
            && code.names(code.inside(call.open)).any(|it| !KNOWN.contains(&it))
    });
    calls.map(|call| call.path.range.start..code.after(call.open)).collect()
}
