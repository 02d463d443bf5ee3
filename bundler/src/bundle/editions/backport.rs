//! Rewrites code of edition 2024, so that older editions drop its temporaries at the same moment.
//!
//! 2024 drops a temporary earlier in two places: in a block's last expression, before the block's
//! variables, and in an `if let`, before the `else`. Every edition drops one at the end of its
//! statement, so both rewrites make a statement of the code:
//!
//! ```text
//! { …; LAST }                     { …; let outcome = LAST; outcome }
//! if let P = E { A } else { B }   'chosen: { if let P = E { break 'chosen { A } }; break 'chosen { B }; }
//! ```
//!
//! A function's own last expression becomes a `return`, which keeps the type that is expected of it.
//! And a result's `impl Trait`, which borrows the arguments only in 2024, gets a `+ '_`.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Stmt};

use crate::bundle::load::Sources;
use crate::bundle::print::source_map::Position;
use crate::bundle::syntax::{Kind, Token};

/// Text to put into the bundle. `label_name` in it stands for the label `'name`.
#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct Edit {
    at: Position,
    /// Of several at one place, what ends inner code goes first, and then what starts outer code.
    order: Order,
    text: String,
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
enum Order {
    /// With the start of the code that it ends.
    Ends(Reverse<Position>),
    /// With the end of the code that it starts.
    Starts(Reverse<Position>),
    ReplacesToken,
}

/// The edits for the temporaries that are made at `positions` of the bundle `text`, for those that
/// 2024 drops earlier. One in a macro's rules has none.
pub fn edits(text: &str, positions: &BTreeSet<Position>) -> BTreeSet<Edit> {
    let mut search = Search { positions: positions.clone(), ..Search::default() };
    if let Ok(file) = &syn::parse_file(text) {
        search.visit_file(file);
    }
    search.edits
}

/// Makes the `edits` in `parts`, whose tokens, taken together, were printed at `positions`.
pub fn apply<'a>(
    parts: &mut [&mut Vec<Token<'a>>],
    positions: &[Position],
    mut edits: BTreeSet<Edit>,
    sources: &Sources<'a>,
) {
    let mut start = positions.len();
    // From the end, so that no edit moves the place of another.
    for tokens in parts.iter_mut().rev() {
        start -= tokens.len();
        while let Some(edit) = edits
            .last()
            .filter(|it| positions.get(start).is_some_and(|first| it.at >= *first))
            .cloned()
        {
            edits.pop_last();
            let at = positions.partition_point(|&position| position < edit.at) - start;
            let mut new = sources.glue(&edit.text, tokens[at].origin);
            for token in new.iter_mut().filter(|token| token.text.starts_with("label_")) {
                (token.kind, token.text) =
                    (Kind::Lifetime, sources.intern(&token.text.replacen("label_", "'", 1)));
            }
            if !matches!(edit.order, Order::Ends(_)) {
                new[0].lead = std::mem::replace(&mut tokens[at].lead, " ");
            }
            tokens.splice(at..at + usize::from(edit.order == Order::ReplacesToken), new);
        }
    }
}

/// Each position is claimed by the innermost code that decides when its temporary is dropped.
#[derive(Default)]
struct Search {
    /// Those that are not claimed yet.
    positions: BTreeSet<Position>,
    edits: BTreeSet<Edit>,
    /// The ends of the `break`s and `continue`s without a label, in the innermost loop so far.
    jumps: Vec<Position>,
    /// Those of `jumps` that a labelled block has come around, and that now need a label.
    enclosed_jumps: BTreeSet<Position>,
}

fn extent(code: &impl Spanned) -> Range<Position> {
    let position = |it: proc_macro2::LineColumn| {
        Position(u32::try_from(it.line).unwrap_or(0), u32::try_from(it.column + 1).unwrap_or(0))
    };
    let span = code.span();
    position(span.start())..position(span.end())
}

impl Search {
    /// Says whether there was a position in `range`.
    fn claim(&mut self, range: Range<Position>) -> bool {
        self.positions.extract_if(range, |_| true).count() > 0
    }

    fn add(&mut self, at: Position, order: Order, text: &str) {
        self.edits.insert(Edit { at, order, text: text.to_owned() });
    }

    fn wrap(&mut self, range: &Range<Position>, before: &str, after: &str) {
        self.add(range.start, Order::Starts(Reverse(range.end)), before);
        self.add(range.end, Order::Ends(Reverse(range.start)), after);
    }

    fn statements(&mut self, statements: &[Stmt], is_body: bool) {
        for (count, statement) in (1..).zip(statements) {
            self.visit_stmt(statement);
            let is_value = match statement {
                // A `let` makes the temporary behind a last `&` live on, in every edition.
                Stmt::Expr(expression, semicolon) => {
                    semicolon.is_none() && !matches!(expression, Expr::Reference(_))
                }
                Stmt::Macro(call) => call.semi_token.is_none(),
                Stmt::Local(_) | Stmt::Item(_) => false,
            };
            if !self.positions.is_empty()
                && self.claim(extent(statement))
                && is_value
                && count == statements.len()
            {
                let (before, after) =
                    if is_body { ("return", ";") } else { ("let outcome =", "; outcome") };
                // It goes around an edit of the same code, so it counts as a little longer.
                let Range { start, end } = extent(statement);
                self.add(start, Order::Starts(Reverse(Position(end.0, end.1 + 1))), before);
                self.add(end, Order::Ends(Reverse(Position(start.0, start.1 - 1))), after);
            }
        }
    }

    fn function(&mut self, signature: &syn::Signature, body: &syn::Block) {
        self.visit_return_type(&signature.output);
        self.statements(&body.stmts, true);
    }

    fn branch(&mut self, branch: &syn::ExprIf, follows_else: bool) {
        let jumps_before = self.jumps.len();
        self.visit_expr(&branch.cond);
        self.visit_block(&branch.then_branch);
        let Some((keyword, otherwise)) = &branch.else_branch else { return };
        match &**otherwise {
            Expr::If(next) => self.branch(next, true),
            block => self.visit_expr(block),
        }
        let (whole, body) = (extent(branch), extent(&branch.then_branch));
        if self.claim(whole.start..body.start) && matches!(*branch.cond, Expr::Let(_)) {
            let (open, close) = if follows_else {
                ("{ label_chosen: {", "; } }")
            } else {
                ("label_chosen: {", "; }")
            };
            self.wrap(&whole, open, close);
            self.add(body.start, Order::Starts(Reverse(body.end)), "{ break label_chosen");
            self.add(extent(keyword).start, Order::ReplacesToken, "}; break label_chosen");
            self.enclosed_jumps.extend(&self.jumps[jumps_before..]);
        }
    }

    /// A jump out of a labelled block must name its loop.
    fn repetition(&mut self, whole: &Expr, label: Option<&syn::Label>) {
        let outer = (std::mem::take(&mut self.jumps), std::mem::take(&mut self.enclosed_jumps));
        visit::visit_expr(self, whole);
        let name = label.map_or("label_repeat".to_owned(), |it| format!("label_{}", it.name.ident));
        if label.is_none() && !self.enclosed_jumps.is_empty() {
            self.add(
                extent(whole).start,
                Order::Starts(Reverse(extent(whole).start)),
                "label_repeat:",
            );
        }
        for jump in std::mem::take(&mut self.enclosed_jumps) {
            self.add(jump, Order::Ends(Reverse(jump)), &format!(" {name}"));
        }
        (self.jumps, self.enclosed_jumps) = outer;
    }
}

impl Visit<'_> for Search {
    fn visit_block(&mut self, block: &syn::Block) {
        self.statements(&block.stmts, false);
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_type_impl_trait(&mut self, opaque: &syn::TypeImplTrait) {
        visit::visit_type_impl_trait(self, opaque);
        let range = extent(opaque);
        if self.positions.remove(&range.start) {
            self.add(range.end, Order::Ends(Reverse(range.start)), " + label__");
        }
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::If(branch) => self.branch(branch, false),
            Expr::Loop(it) => self.repetition(expression, it.label.as_ref()),
            Expr::While(it) => self.repetition(expression, it.label.as_ref()),
            Expr::ForLoop(it) => self.repetition(expression, it.label.as_ref()),
            _ => visit::visit_expr(self, expression),
        }
        match expression {
            Expr::Break(it) if it.label.is_none() => self.jumps.push(extent(&it.break_token).end),
            Expr::Continue(it) if it.label.is_none() => {
                self.jumps.push(extent(&it.continue_token).end);
            }
            // These end their temporaries in every edition.
            Expr::Closure(_) | Expr::While(_) => _ = self.claim(extent(expression)),
            _ => {}
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        visit::visit_arm(self, arm);
        self.claim(extent(arm));
    }

    /// Most macros that are called in a function take expressions, as `println!` does.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, syn::Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::testing::with_program;
    use crate::project::SOLUTION;

    /// `body` with the rewrites for the temporaries that are called `T`.
    fn rewritten(body: &str) -> String {
        let text = format!("fn f() {{ {body} }}");
        with_program(&[("main.rs", &text)], |program| {
            let mut tokens = program.code(SOLUTION).to_vec();
            let position = |it: &Token| Position(it.origin.line, it.origin.column);
            let temporaries = tokens.iter().filter(|it| it.text == "T").map(position).collect();
            let positions: Vec<_> = tokens.iter().map(position).collect();
            apply(&mut [&mut tokens], &positions, edits(&text, &temporaries), program.sources);
            tokens[5..tokens.len() - 1]
                .iter()
                .flat_map(|it| [it.lead, it.text])
                .collect::<String>()
                .trim()
                .to_owned()
        })
    }

    #[test]
    fn a_last_expression_is_bound_before_its_block_ends() {
        for (before, after) in [
            ("let a = A; g(S { b: T })", "let a = A; return g(S { b: T });"),
            ("'a: loop {} T.get()", "'a: loop {} return T.get();"),
            ("m!(1, { T.get() });", "m!(1, { let outcome = T.get(); outcome });"),
            ("if let A = T {}", "return if let A = T {};"),
        ] {
            assert_eq!(rewritten(before), after);
        }
    }

    #[test]
    fn an_if_let_ends_before_its_else_starts() {
        assert_eq!(
            rewritten("if a { 0 } else if let A = T { 1 } else { 2 }"),
            "if a { 0 } else { 'chosen: { if let A = T { break 'chosen { 1 } }; break 'chosen { 2 }; } }"
        );
    }

    #[test]
    fn a_jump_out_of_the_if_let_names_its_loop() {
        assert_eq!(
            rewritten("loop { if let A = T { break } else { loop { continue } } }"),
            "'repeat: loop { 'chosen: { if let A = T { break 'chosen { break 'repeat } }; \
             break 'chosen { loop { continue } }; } }"
        );
    }

    #[test]
    fn what_every_edition_drops_alike_is_left_alone() {
        for body in [
            "let a = T.get(); a",
            "T.get();",
            "match a { A => T.get() }",
            "g(|| T.get())",
            "if T { 1 } else { 2 }",
        ] {
            assert_eq!(rewritten(body), body);
        }
    }
}
