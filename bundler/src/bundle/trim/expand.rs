//! Replaces each live call of a library's own macro by the items that it makes.
//!
//! ```text
//! macro_rules! zero { ($($t:ty)*) => { $(impl Zero for $t { … })* } }
//! zero!(u8 i64);         =>         impl Zero for u8 { … }  impl Zero for i64 { … }
//! ```
//!
//! Only calls that stand for items or members are expanded, and only if their input shares no
//! variable's name with the rules. Any other call stays, and is kept whole.

use index_vec::IndexVec;

use crate::bundle::link::textual_macro_at;
use crate::bundle::load::{TokenWriter, expand, may_clash};
use crate::bundle::resolve::{Index, NodeId, nodes_among};
use crate::bundle::shake::Liveness;
use crate::bundle::syntax::{Code, Item, ItemKind, Token, items_in, macro_call_at};
use crate::project::{CrateId, SOLUTION};

/// rustc's own limit on macros that call each other, unless it is raised.
const DEEPEST: usize = 128;
/// What one call may give. It bounds a macro whose calls multiply.
const MOST_TOKENS: usize = 1 << 20;

pub struct Expanded<'a> {
    pub code: IndexVec<CrateId, Code<'a>>,
    /// Whether an expansion defines a macro, whose own calls are still there.
    pub defines_macros: bool,
}

/// Each crate's tokens, with its calls expanded if `expands`. Dead `impl`s and members are left out, since no
/// import can name them, and each round has less to read.
pub fn live_code<'a>(index: &Index<'a>, liveness: &Liveness, expands: bool) -> Expanded<'a> {
    let program = index.program;
    let mut changes: IndexVec<CrateId, Vec<_>> = program.units.iter().map(|_| Vec::new()).collect();
    for (id, node) in index.nodes.iter_enumerated().filter(|(_, node)| node.krate != SOLUTION) {
        let parent = node.parent.map(|parent| index.kind(parent));
        let is_member = matches!(parent, Some(ItemKind::Impl | ItemKind::Trait));
        let tokens = match (liveness.is_live[id], node.item.kind) {
            (true, ItemKind::MacroCall) if expands && !node.is_conditional => {
                expansion_of(index, id)
            }
            (false, kind) if is_member || kind == ItemKind::Impl => Some(Vec::new()),
            _ => None,
        };
        changes[node.krate].extend(tokens.map(|tokens| (node.item.range.clone(), tokens)));
    }
    let mut made = changes.iter().flatten().flat_map(|(_, tokens)| tokens);
    let defines_macros = made.any(|token| token.text == "macro_rules");
    let crates = changes.into_iter_enumerated().map(|(krate, mut changes)| {
        changes.sort_by_key(|(range, _)| range.start);
        let (code, mut output, mut copied) =
            (program.code(krate), TokenWriter::new(program.sources), 0);
        for (range, tokens) in changes {
            // A member of an `impl` that is left out has gone with it.
            if range.start >= copied {
                output.extend(code[copied..range.start].iter().copied());
                output.skip(&code[range.start]);
                output.extend(tokens);
                copied = range.end;
            }
        }
        output.extend(code[copied..].iter().copied());
        Code::new(output.tokens)
    });
    Expanded { code: crates.collect(), defines_macros }
}

fn expansion_of<'a>(index: &Index<'a>, call: NodeId) -> Option<Vec<Token<'a>>> {
    let (node, mut expander) = (
        &index.nodes[call],
        Expander { index, call, output: Vec::new(), has_defined_macro: false },
    );
    expander.expand(index.code_of(call), &node.item, 0)?;
    index.program.load_expansion(node.krate, expander.output).ok()
}

/// Expands one call in the code, and the calls that it leads to.
struct Expander<'e, 'a> {
    index: &'e Index<'a>,
    call: NodeId,
    output: Vec<Token<'a>>,
    has_defined_macro: bool,
}

impl<'a> Expander<'_, 'a> {
    /// Writes the items that the macro call `item` makes, each with the call's attributes.
    fn expand(&mut self, code: &Code<'a>, item: &Item<'a>, depth: usize) -> Option<()> {
        let rules =
            self.rules_of(code, item).filter(|_| depth < DEEPEST && !self.has_defined_macro)?;
        let input =
            Some(code.inside(item.body?)).filter(|it| !may_clash(&rules, code, it.clone()))?;
        let made = Code::new(expand(&rules, &code[input])?);
        // What a macro defines here can change which macro a later call means.
        self.has_defined_macro |= made.has(0..made.len(), "macro_rules");
        let attributes = &code[item.attributes()];
        for inner in items_in(&made, 0..made.len()) {
            let with_attributes = Code::new([attributes, &made[inner.range]].concat());
            self.write(&with_attributes, 0..with_attributes.len(), depth + 1)?;
        }
        Some(())
    }

    /// Writes the items in `range`, with the calls among them and among their members expanded.
    fn write(
        &mut self,
        code: &Code<'a>,
        range: std::ops::Range<usize>,
        depth: usize,
    ) -> Option<()> {
        for item in items_in(code, range) {
            let start = self.output.len();
            match (item.kind, item.body) {
                (ItemKind::MacroCall, _) if self.expand(code, &item, depth).is_some() => {}
                (ItemKind::Impl | ItemKind::Trait, Some(open)) => {
                    self.output.extend(&code[item.range.start..=open]);
                    self.write(code, code.inside(open), depth)?;
                    self.output.push(code[item.range.end - 1]);
                }
                _ if self.output.len() > MOST_TOKENS => return None,
                _ => {
                    self.output.truncate(start);
                    self.output.extend(&code[item.range]);
                }
            }
            if let Some(first) = self.output.get_mut(start).filter(|it| !it.lead.contains('\n')) {
                first.lead = "\n";
            }
        }
        Some(())
    }

    /// The bracketed rules of the macro that `item` calls, if they are surely known, and mean the
    /// same when they are written out in the place of the call.
    fn rules_of(&self, code: &Code<'a>, item: &Item) -> Option<Code<'a>> {
        let (index, site) = (self.index, &self.index.nodes[self.call]);
        let path = macro_call_at(code, item.keyword)?.path;
        let in_scope = |name| textual_macro_at(index, site.module, name, site.item.keyword);
        let id = path.lone_name().and_then(in_scope).or_else(|| {
            let meanings = index.resolve(&path, index.scope_at(self.call)).meanings;
            let mut macros = nodes_among(&meanings).filter(|&it| index.is_macro(it));
            macros.next().filter(|_| macros.next().is_none())
        })?;
        let (node, own) = (&index.nodes[id], index.code_of(id));
        let mut outer = std::iter::successors(Some(id), |&it| index.nodes[it].parent);
        let is_plain = node.item.kind == ItemKind::MacroRules
            && node.krate == site.krate
            && !outer.any(|it| index.nodes[it].is_conditional)
            && !own.has(node.item.attributes(), "local_inner_macros");
        let open = node.item.body.filter(|_| is_plain)?;
        Some(Code::new(own[open..own.after(open)].to_vec()))
    }
}
