//! Expands the simple macros that declare modules, such as `$(pub mod $name;)*`, since only the
//! expansion says which files there are. No other macro is ever expanded.
//!
//! ```text
//! macro_rules! mods { ($($m:ident),*) => { $(pub mod $m;)* } }
//! mods!(a, b);      =>      pub mod a; pub mod b;
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use crate::bundle::syntax::{Code, Kind, is_file_module, rules};

const LONGEST_EXPANSION: usize = 1 << 20;

/// Whether the rules that open at `open` have a `mod name;`.
pub fn declares_modules(code: &Code, open: usize) -> bool {
    rules(code, open).into_iter().flat_map(|rule| rule.body).any(|at| is_file_module(code, at))
}

/// The text that `definition`, a macro's bracketed rules, gives for the tokens of `call` in `input`.
/// `None` when no rule matches, or one has a fragment that takes a parser to match.
pub fn expand(definition: &Code, call: &Code, input: Range<usize>) -> Option<String> {
    let expander = Expander { definition, call };
    for rule in rules(definition, 0) {
        let mut bindings = Bindings::default();
        if expander.take(rule.matcher, input.clone(), &mut bindings).ok()? == Some(input.end) {
            let mut text = String::new();
            return expander.write(rule.body, &[&bindings], &mut text).map(|()| text);
        }
    }
    None
}

#[derive(Default)]
struct Bindings<'a> {
    fragments: BTreeMap<&'a str, Range<usize>>,
    /// Each repetition's place in the matcher, and the bindings of each of its rounds.
    repetitions: Vec<(Range<usize>, Vec<Bindings<'a>>)>,
}

/// A rule has a fragment, such as `$e:expr`, that only a parser can match.
struct TooHard;

struct Expander<'e, 'a> {
    definition: &'e Code<'a>,
    call: &'e Code<'a>,
}

impl<'a> Expander<'_, 'a> {
    /// Where the part of `input` that `matcher` takes ends; `None` if it does not match.
    fn take(
        &self,
        matcher: Range<usize>,
        input: Range<usize>,
        bindings: &mut Bindings<'a>,
    ) -> Result<Option<usize>, TooHard> {
        let (rules, call) = (self.definition, self.call);
        let (mut at, mut next) = (matcher.start, input.start);
        while at < matcher.end {
            let end = if rules.spells(at, &["$", "("]) {
                let (separator, operator) = self.repetition(at);
                let end = self.take_rounds(
                    rules.inside(at + 1),
                    separator,
                    rules.text(operator),
                    next..input.end,
                    bindings,
                )?;
                at = operator + 1;
                end
            } else if rules.text(at) == "$" && rules.text(at + 2) == ":" {
                let end = self.fragment(rules.text(at + 3), next..input.end)?;
                bindings.fragments.insert(rules.text(at + 1), next..end.unwrap_or(next));
                at += 4;
                end
            } else {
                let is_same = next < input.end && rules.text(at) == call.text(next);
                let fits = is_same
                    && (!rules.is(at, Kind::Open)
                        || self.take(rules.inside(at), call.inside(next), bindings)?
                            == Some(call.inside(next).end));
                at = rules.after(at);
                fits.then(|| call.after(next))
            };
            let Some(end) = end else { return Ok(None) };
            next = end;
        }
        Ok(Some(next))
    }

    fn take_rounds(
        &self,
        matcher: Range<usize>,
        separator: Option<&str>,
        operator: &str,
        input: Range<usize>,
        bindings: &mut Bindings<'a>,
    ) -> Result<Option<usize>, TooHard> {
        let (mut rounds, mut next) = (Vec::new(), input.start);
        while operator != "?" || rounds.is_empty() {
            let separator = separator.filter(|_| !rounds.is_empty());
            if next >= input.end || separator.is_some_and(|it| it != self.call.text(next)) {
                break;
            }
            let (start, mut round) = (next + usize::from(separator.is_some()), Bindings::default());
            match self.take(matcher.clone(), start..input.end, &mut round)? {
                Some(end) if end > start => next = end,
                _ => break,
            }
            rounds.push(round);
        }
        let is_enough = operator != "+" || !rounds.is_empty();
        bindings.repetitions.push((matcher, rounds));
        Ok(is_enough.then_some(next))
    }

    fn fragment(&self, specifier: &str, input: Range<usize>) -> Result<Option<usize>, TooHard> {
        let (call, start) = (self.call, input.start);
        Ok(match specifier {
            "vis" if call.spells(start, &["pub", "("]) => Some(call.after(start + 1)),
            "vis" => Some(start + usize::from(call.text(start) == "pub")),
            "ident" | "literal" | "tt" | "meta" if input.is_empty() => None,
            "ident" => call.is(start, Kind::Word).then_some(start + 1),
            "literal" => call.is(start, Kind::Literal).then_some(start + 1),
            "tt" => Some(call.after(start)),
            "meta" if call.back(start, 1) == "[" => Some(input.end),
            _ => return Err(TooHard),
        })
    }

    /// The separator of the `$(…)` at `dollar`, and the index of its `*`, `+` or `?`.
    fn repetition(&self, dollar: usize) -> (Option<&'a str>, usize) {
        let after = self.definition.after(dollar + 1);
        match self.definition.text(after) {
            "*" | "+" | "?" => (None, after),
            separator => (Some(separator), after + 1),
        }
    }

    fn write(&self, body: Range<usize>, scopes: &[&Bindings<'a>], text: &mut String) -> Option<()> {
        let rules = self.definition;
        let mut at = body.start;
        while at < body.end {
            let name = if rules.text(at) == "$" { rules.text(at + 1) } else { "" };
            if name == "(" {
                let (inside, (separator, operator)) = (rules.inside(at + 1), self.repetition(at));
                let is_used = |matcher: &Range<usize>| {
                    let mut names = inside
                        .clone()
                        .filter(|&it| rules.text(it) == "$" && rules.is(it + 1, Kind::Word));
                    names.any(|it| {
                        matcher.clone().any(|bound| rules.spells(bound, &["$", rules.text(it + 1)]))
                    })
                };
                let (_, rounds) = scopes
                    .iter()
                    .rev()
                    .flat_map(|it| &it.repetitions)
                    .find(|(matcher, _)| is_used(matcher))?;
                for (count, round) in rounds.iter().enumerate() {
                    text.extend(separator.filter(|_| count > 0));
                    self.write(inside.clone(), &[scopes, &[round]].concat(), text)?;
                }
                at = operator + 1;
            } else if name.is_empty() {
                put(rules, at..at + 1, text);
                at += 1;
            } else {
                text.push(' ');
                match name {
                    "crate" => text.push_str(name),
                    _ => put(
                        self.call,
                        scopes.iter().rev().find_map(|it| it.fragments.get(name))?.clone(),
                        text,
                    ),
                }
                at += 2;
            }
        }
        (text.len() <= LONGEST_EXPANSION).then_some(())
    }
}

/// Adds the tokens in `range`, on one line and without documentation.
fn put(code: &Code, range: Range<usize>, text: &mut String) {
    for token in code[range].iter().filter(|token| token.kind != Kind::Doc) {
        text.extend((!token.lead.is_empty() || token.kind == Kind::Word).then_some(' '));
        text.push_str(token.text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::{FileId, lex};

    fn expanded(definition: &str, input: &str) -> Option<String> {
        let [definition, call] =
            [definition, input].map(|text| lex(text, FileId::default()).unwrap().code);
        expand(&definition, &call, call.inside(0))
            .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn repetitions_nest_and_rules_are_tried_in_order() {
        let definition = "{ (one $m:ident) => { mod $m; }; ($($(#[$a:meta])* $v:vis $m:ident),+ $(,)?) => { $($(#[$a])* $v mod $m;)+ } }";
        assert_eq!(expanded(definition, "(one a)").unwrap(), "mod a;");
        assert_eq!(
            expanded(definition, "(#[cfg(unix)] pub a, b,)").unwrap(),
            "#[ cfg( unix)] pub mod a; mod b;"
        );
        assert_eq!(expanded(definition, "()"), None);
        assert_eq!(expanded("{ ($e:expr) => { mod a; } }", "(1)"), None);
    }
}
