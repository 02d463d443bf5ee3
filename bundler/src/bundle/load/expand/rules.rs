//! Runs a `macro_rules!` on one call, one step deep.
//!
//! ```text
//! macro_rules! mods { ($($m:ident),*) => { $(pub mod $m;)* } }
//! mods!(a, b);      =>      pub mod a; pub mod b;
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use proc_macro2::TokenStream;
use syn::parse::{Parse, ParseStream, Parser};

use super::groups::{self, grouped};
use crate::bundle::syntax::{Code, Item, Kind, Token, is_file_module, item_at, rules, use_at};

const LONGEST_EXPANSION: usize = 1 << 18;

/// The operators that are one token to a macro, and several to the lexer.
const OPERATORS: [&str; 20] = [
    "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
    "<<=", ">>=", "..=", "...",
];

/// Whether the rules that open at `open` have a `mod name;`, or give the module in which they are
/// called an import whose path has a metavariable.
pub fn shapes_modules(code: &Code, open: usize) -> bool {
    let is_variable = |at| code.text(at) == "$" && code.text(at + 1) != "crate";
    rules(code, open).into_iter().any(|rule| {
        let is_at_top = |at| {
            let mut inner = code.brackets_around(at).take_while(|&it| it >= rule.body.start);
            inner.all(|it| code.back(it, 1) == "$")
        };
        rule.body.clone().any(|at| {
            let import = use_at(code, at, rule.body.end).filter(|_| is_at_top(at));
            is_file_module(code, at) || import.is_some_and(|it| (at..it.semicolon).any(is_variable))
        })
    })
}

/// The macros of that kind which `code` exports, each with its name and its bracketed rules. One
/// with a `$crate` is left out, as that means something else outside its own crate.
pub fn exported_module_macros<'a>(code: &Code<'a>) -> Vec<(&'a str, Code<'a>)> {
    let exports = (0..code.len()).filter(|&at| code.spells(at, &["#", "[", "macro_export"]));
    let macros = exports.filter_map(|at| {
        let Item { name, body, .. } = item_at(code, at, code.len())?;
        let open = body.filter(|&open| shapes_modules(code, open))?;
        let has_dollar_crate = code.inside(open).any(|at| code.spells(at, &["$", "crate"]));
        Some((
            name.filter(|_| !has_dollar_crate)?,
            Code::new(code[open..code.after(open)].to_vec()),
        ))
    });
    macros.collect()
}

/// The tokens that `definition`, a macro's bracketed rules, gives for `input`; `None` when no rule
/// matches. An expression, a type or a pattern from the input stands in an invisible group.
pub fn expand<'a>(definition: &Code<'a>, input: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    let input = &Code::new(input.iter().flat_map(as_a_macro_sees_it).collect());
    let expander = Expander { definition, input };
    let (rule, bindings) = rules(definition, 0).into_iter().find_map(|rule| {
        let mut bindings = Bindings::default();
        let end = expander.take(rule.matcher.clone(), 0..input.len(), &mut bindings)?;
        (end == input.len()).then_some((rule, bindings))
    })?;
    let mut output = Vec::new();
    expander.write(rule.body, &[&bindings], &mut output).map(|()| output)
}

/// What `expand` gave for a macro of the calling crate's own, as that crate could have written it.
pub fn as_own_code(tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    let mut plain = Vec::<Token>::new();
    for token in groups::without_groups(tokens) {
        let dollar = plain.pop_if(|last| last.text == "$" && token.text == "crate");
        plain.push(token.with_lead(dollar.map_or(token.lead, |it| it.lead)));
    }
    plain
}

/// To a macro, a documentation comment is an attribute. Its text plays no part in matching.
fn as_a_macro_sees_it<'a>(token: &Token<'a>) -> Vec<Token<'a>> {
    if token.kind != Kind::Doc {
        return vec![*token];
    }
    let bang = token.text[2..].starts_with('!').then_some((Kind::Punct, "!"));
    let rest = [(Kind::Word, "doc"), (Kind::Punct, "="), (Kind::Literal, "\"\"")];
    let parts = bang.into_iter().chain([(Kind::Open, "[")]).chain(rest).chain([(Kind::Close, "]")]);
    let parts = parts.map(|(kind, text)| Token::new(kind, text, "", token.origin));
    [Token::new(Kind::Punct, "#", token.lead, token.origin)].into_iter().chain(parts).collect()
}

#[derive(Default)]
struct Bindings<'a> {
    /// Each metavariable's specifier, such as `expr`, and the input that it has taken.
    fragments: BTreeMap<&'a str, (&'a str, Range<usize>)>,
    /// Each repetition's place in the matcher, and the bindings of each of its rounds.
    repetitions: Vec<(Range<usize>, Vec<Bindings<'a>>)>,
}

struct Expander<'e, 'a> {
    definition: &'e Code<'a>,
    input: &'e Code<'a>,
}

impl<'a> Expander<'_, 'a> {
    /// Where the part of `input` that `matcher` takes ends; `None` if it does not match.
    fn take(
        &self,
        matcher: Range<usize>,
        input: Range<usize>,
        bindings: &mut Bindings<'a>,
    ) -> Option<usize> {
        let (rules, call) = (self.definition, self.input);
        let (mut at, mut next) = (matcher.start, input.start);
        while at < matcher.end {
            if rules.is(at, Kind::Doc) {
                at += 1;
            } else if rules.spells(at, &["$", "("]) {
                next = self.take_rounds(at, next..input.end, bindings)?;
                at = self.repetition(at).1 + 1;
            } else if rules.text(at) == "$" && rules.text(at + 2) == ":" {
                let specifier = rules.text(at + 3);
                let end = self.fragment(specifier, next..input.end)?;
                bindings.fragments.insert(rules.text(at + 1), (specifier, next..end));
                (at, next) = (at + 4, end);
            } else {
                let fits = next < input.end
                    && rules.text(at) == call.text(next)
                    && (!rules.is(at, Kind::Open)
                        || self.take(rules.inside(at), call.inside(next), bindings)?
                            == call.inside(next).end);
                (at, next) = fits.then(|| (rules.after(at), call.after(next)))?;
            }
        }
        Some(next)
    }

    /// Like `take`, for the `$(…)*` at `dollar`. It takes as many rounds as it can.
    fn take_rounds(
        &self,
        dollar: usize,
        input: Range<usize>,
        bindings: &mut Bindings<'a>,
    ) -> Option<usize> {
        let (matcher, (separator, operator)) =
            (self.definition.inside(dollar + 1), self.repetition(dollar));
        let (operator, mut rounds, mut next) =
            (self.definition.text(operator), vec![], input.start);
        while operator != "?" || rounds.is_empty() {
            let separator = separator.filter(|_| !rounds.is_empty());
            if next >= input.end || separator.is_some_and(|it| it.text != self.input.text(next)) {
                break;
            }
            let (start, mut round) = (next + usize::from(separator.is_some()), Bindings::default());
            match self.take(matcher.clone(), start..input.end, &mut round) {
                Some(end) if end > start => next = end,
                _ => break,
            }
            rounds.push(round);
        }
        let is_enough = operator != "+" || !rounds.is_empty();
        bindings.repetitions.push((matcher, rounds));
        is_enough.then_some(next)
    }

    /// Where the fragment of this kind ends that `input` starts with.
    fn fragment(&self, specifier: &str, input: Range<usize>) -> Option<usize> {
        let (call, start) = (self.input, input.start);
        let one = |kind| call.is(start, kind).then_some(start + 1);
        match specifier {
            "vis" if call.spells(start, &["pub", "("]) => Some(call.after(start + 1)),
            "vis" => Some(start + usize::from(call.text(start) == "pub")),
            _ if input.is_empty() => None,
            "ident" | "tt" if call.spells(start, &["$", "crate"]) => Some(start + 2),
            "ident" => one(Kind::Word).filter(|_| call.text(start) != "_"),
            "lifetime" => one(Kind::Lifetime),
            "tt" => Some(end_of_tree(call, input)),
            "block" => (call.text(start) == "{").then(|| call.after(start)),
            "item" => item_at(call, start, input.end).map(|item| item.range.end),
            "stmt" => self.fragment("item", input.clone()).or_else(|| {
                let mut ends = call.outermost(input.clone()).filter(|&at| call.text(at) == ";");
                ends.next().or(Some(input.end))
            }),
            "literal" => self.parsed(input, syn::Lit::parse),
            "meta" => self.parsed(input, syn::Meta::parse),
            "path" => self.parsed(input, syn::Path::parse),
            "ty" => self.parsed(input, syn::Type::parse),
            "pat" => self.parsed(input, syn::Pat::parse_multi_with_leading_vert),
            "pat_param" => self.parsed(input, syn::Pat::parse_single),
            _ => self.parsed(input, syn::Expr::parse),
        }
    }

    /// How far into `input` syn's `parser` gets, if it accepts the start of it. So that a long list
    /// takes linear time, it is shown the input up to the first separator, then the second, the
    /// fourth and so on.
    fn parsed<T>(
        &self,
        input: Range<usize>,
        parser: fn(ParseStream) -> syn::Result<T>,
    ) -> Option<usize> {
        let is_separator = |&at: &usize| matches!(self.input.text(at), "," | ";" | "=>");
        let separators = (1_usize..).zip(self.input.outermost(input.clone()).filter(is_separator));
        let ends = separators.filter(|(count, _)| count.is_power_of_two()).map(|(_, at)| at);
        ends.chain([input.end]).find_map(|end| self.parsed_within(input.start..end, parser))
    }

    fn parsed_within<T>(
        &self,
        input: Range<usize>,
        parser: fn(ParseStream) -> syn::Result<T>,
    ) -> Option<usize> {
        let (text, offsets) = groups::text_for_syn(&self.input[input.clone()]);
        let first_left_over = |stream: ParseStream| {
            parser(stream)?;
            let rest = stream.parse::<TokenStream>()?.into_iter().next();
            Ok(rest.map_or(text.len(), |tree| tree.span().byte_range().start))
        };
        let offset = first_left_over.parse_str(&text).ok()?;
        Some(input.start + offsets.partition_point(|&start| start < offset))
    }

    /// The separator of the `$(…)` at `dollar`, and the index of its `*`, `+` or `?`.
    fn repetition(&self, dollar: usize) -> (Option<Token<'a>>, usize) {
        let after = self.definition.after(dollar + 1);
        match self.definition.text(after) {
            "*" | "+" | "?" => (None, after),
            _ => (self.definition.get(after).copied(), after + 1),
        }
    }

    /// Adds `body` to `output`. `scopes` has the bindings of the rule, and then those of the current
    /// round of each repetition around `body`. `None` if the output grows too long.
    fn write(
        &self,
        body: Range<usize>,
        scopes: &[&Bindings<'a>],
        output: &mut Vec<Token<'a>>,
    ) -> Option<()> {
        let (rules, mut at) = (self.definition, body.start);
        while at < body.end {
            let name = if rules.text(at) == "$" { rules.text(at + 1) } else { "" };
            let start = output.len();
            let fragment = scopes.iter().rev().find_map(|it| it.fragments.get(name));
            let rounds = (name == "(").then(|| self.rounds_of(at + 1, scopes)).flatten();
            let end = if let Some((specifier, taken)) = fragment {
                let tokens = &self.input[taken.clone()];
                let needs_group = ["expr", "ty", "pat"].iter().any(|it| specifier.starts_with(it));
                output.extend(if needs_group { grouped(tokens) } else { tokens.to_vec() });
                at + 2
            } else if let Some(rounds) = rounds {
                let (separator, operator) = self.repetition(at);
                for (count, round) in rounds.iter().enumerate() {
                    output.extend(separator.filter(|_| count > 0));
                    let first = output.len();
                    self.write(rules.inside(at + 1), &[scopes, &[round]].concat(), output)?;
                    if let Some(first) = output.get_mut(first).filter(|it| it.lead.is_empty()) {
                        first.lead = if rules[at].lead.is_empty() { " " } else { rules[at].lead };
                    }
                }
                operator + 1
            } else {
                // Any other `$` is that of `$crate`, or belongs to a macro that this one defines.
                output.push(rules[at]);
                at + 1
            };
            if let Some(first) = output.get_mut(start) {
                first.lead = rules[at].lead;
            }
            at = end;
        }
        (output.len() <= LONGEST_EXPANSION).then_some(())
    }

    /// The rounds of the matcher's repetition that binds the metavariables in the bracket at `open`.
    fn rounds_of<'b>(
        &self,
        open: usize,
        scopes: &[&'b Bindings<'a>],
    ) -> Option<&'b [Bindings<'a>]> {
        let rules = self.definition;
        let variables = |range: Range<usize>| {
            let dollars = range.filter(|&at| rules.text(at) == "$" && rules.is(at + 1, Kind::Word));
            dollars.map(|at| rules.text(at + 1))
        };
        // A repetition that is being written already has a round among `scopes`.
        let is_open = |rounds: &[Bindings]| {
            scopes.iter().any(|&scope| rounds.iter().any(|round| std::ptr::addr_eq(round, scope)))
        };
        let mut repetitions = scopes.iter().rev().flat_map(|it| &it.repetitions);
        let (_, rounds) = repetitions.find(|(matcher, rounds)| {
            let is_used = |name| variables(rules.inside(open)).any(|used| used == name);
            !is_open(rounds) && variables(matcher.clone()).any(is_used)
        })?;
        Some(rounds)
    }
}

/// Where the token tree ends that `input` starts with.
fn end_of_tree(code: &Code, input: Range<usize>) -> usize {
    let is_operator = |&end: &usize| {
        let tokens = &code[input.start..end];
        let text: String = tokens.iter().map(|token| token.text).collect();
        tokens[1..].iter().all(|token| token.lead.is_empty()) && OPERATORS.contains(&text.as_str())
    };
    let longest = (input.start + 2..=input.end.min(input.start + 3)).rfind(is_operator);
    longest.unwrap_or_else(|| code.after(input.start))
}
