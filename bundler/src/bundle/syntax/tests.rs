//! syn is the oracle for the readers: each must find in the tokens what syn finds in its tree. The
//! corpus is `awkward_forms.txt` and the whole of the kit's library.
//!
//! Forms that occur only in macros have no tree, and their answers are written out at the end.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::Span;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::*;
use crate::project::embedded::LIBRARY;

#[test]
fn the_readers_agree_with_syn() {
    let (mut compared, mut differences) = (BTreeSet::new(), Vec::new());
    for &(name, text) in
        [("awkward_forms.txt", include_str!("awkward_forms.txt"))].iter().chain(LIBRARY)
    {
        let lexed = lex(text, FileId::default()).unwrap();
        let joined: String = lexed.code.iter().flat_map(|token| [token.lead, token.text]).collect();
        assert_eq!(joined + lexed.tail, text);

        let file: syn::File = syn::parse2(lexed.stream.clone()).unwrap();
        let starts = (0..lexed.code.len()).map(|at| lexed.bytes(at).start).collect();
        let (compared, differences) = (&mut compared, &mut differences);
        Oracle { name, code: &lexed.code, starts, compared, differences }.visit_file(&file);
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    let readers =
        "ImplHeader attribute_at item_at items_in macro_call_at path_at string_value use_at";
    assert_eq!(Vec::from_iter(compared).join(" "), readers);
}

struct Oracle<'r, 'a> {
    name: &'a str,
    code: &'r Code<'a>,
    /// The byte at which each token starts.
    starts: Vec<usize>,
    /// The readers that have been compared with syn at least once.
    compared: &'r mut BTreeSet<&'static str>,
    differences: &'r mut Vec<String>,
}

impl Oracle<'_, '_> {
    fn tokens(&self, span: Span) -> Range<usize> {
        let position = |byte| self.starts.partition_point(|&start| start < byte);
        position(span.byte_range().start)..position(span.byte_range().end)
    }

    fn compare<T: PartialEq + std::fmt::Debug>(
        &mut self,
        reader: &'static str,
        at: usize,
        found: &T,
        expected: &T,
    ) {
        self.compared.insert(reader);
        if found != expected {
            let place = format!("{}:{}", self.name, self.code[at].origin.line);
            self.differences.push(format!("{place}: {reader} gives {found:?}, syn {expected:?}"));
        }
    }

    fn check_item(&mut self, span: Span, expected: &Parts) {
        let range = self.tokens(span);
        let found = item_at(self.code, range.start, self.code.len()).map(|item| {
            let visibility = Some(item.visibility.clone()).filter(|it| !it.is_empty());
            (item.kind, item.name.map(str::to_owned), visibility, item.body, item.range)
        });
        let name = expected.name.map(|it| it.unraw().to_string()).filter(|it| it != "_");
        let visibility = expected.visibility.filter(|it| !matches!(it, syn::Visibility::Inherited));
        let visibility = visibility.map(|it| self.tokens(it.span()));
        let body = expected.body.map(|it| self.tokens(it).start);
        self.compare(
            "item_at",
            range.start,
            &found,
            &Some((expected.kind, name, visibility, body, range)),
        );
    }

    fn check_items(&mut self, body: Range<usize>, items: &[impl ToTokens]) {
        let found: Vec<_> =
            items_in(self.code, body.clone()).into_iter().map(|it| it.range).collect();
        let expected = items.iter().map(|item| self.tokens(item.span())).collect();
        self.compare("items_in", body.start, &found, &expected);
    }

    fn inside(&self, brace: syn::token::Brace) -> Range<usize> {
        self.tokens(brace.span.open()).end..self.tokens(brace.span.close()).start
    }

    /// Checks that `path_at` reads `segments` from `start`: those up to the first generic arguments
    /// as one path with this `root`, and the rest as paths that go on from a type.
    fn check_path(&mut self, start: usize, root: PathRoot, segments: &[&syn::PathSegment]) {
        let generic = segments.iter().position(|it| !it.arguments.is_none());
        let (own, rest) = segments.split_at(generic.map_or(segments.len(), |last| last + 1));
        let names = own.iter().map(|it| it.ident.unraw().to_string()).filter(|it| it != "Self");
        let end = self.tokens(own[own.len() - 1].ident.span()).end;
        let found = path_at(self.code, start).map(|it| (it.root, it.segments.join("::"), it.range));
        let expected = (root, names.collect::<Vec<_>>().join("::"), start..end);
        self.compare("path_at", start, &found, &Some(expected));
        self.check_members(rest);
    }

    fn check_members(&mut self, segments: &[&syn::PathSegment]) {
        if let Some(first) = segments.first() {
            self.check_path(self.tokens(first.ident.span()).start - 1, PathRoot::Type, segments);
        }
    }

    /// Checks `<T as Trait>::member`, which syn holds as `T` and the path `Trait::member`.
    fn check_qualified(&mut self, qself: &syn::QSelf, path: &syn::Path) {
        let segments: Vec<_> = path.segments.iter().collect();
        self.check_members(&segments[qself.position..]);
        self.visit_type(&qself.ty);
    }
}

/// What syn says of an item.
struct Parts<'s> {
    kind: ItemKind,
    name: Option<&'s syn::Ident>,
    visibility: Option<&'s syn::Visibility>,
    body: Option<Span>,
}

impl<'s> Parts<'s> {
    fn new(kind: ItemKind, visibility: impl Into<Option<&'s syn::Visibility>>) -> Self {
        Self { kind, name: None, visibility: visibility.into(), body: None }
    }

    fn named(self, name: &'s syn::Ident) -> Self {
        Self { name: Some(name), ..self }
    }

    fn braced(self, brace: impl Into<Option<syn::token::Brace>>) -> Self {
        Self { body: brace.into().map(|brace| brace.span.open()), ..self }
    }

    fn of_macro(call: &syn::Macro, name: Option<&'s syn::Ident>) -> Self {
        let kind = if name.is_some() { ItemKind::MacroRules } else { ItemKind::MacroCall };
        Self { kind, name, visibility: None, body: Some(call.delimiter.span().open()) }
    }

    fn of_item(item: &'s syn::Item) -> Self {
        use ItemKind::*;
        let new = |kind, visibility: &'s syn::Visibility| Self::new(kind, visibility);
        match item {
            syn::Item::Const(it) => new(Constant, &it.vis).named(&it.ident),
            syn::Item::Static(it) => new(Constant, &it.vis).named(&it.ident),
            syn::Item::Enum(it) => new(Enum, &it.vis).named(&it.ident).braced(it.brace_token),
            syn::Item::ExternCrate(it) => {
                new(ExternCrate, &it.vis).named(it.rename.as_ref().map_or(&it.ident, |it| &it.1))
            }
            syn::Item::Fn(it) => {
                new(Function, &it.vis).named(&it.sig.ident).braced(it.block.brace_token)
            }
            syn::Item::ForeignMod(it) => Self::new(ExternBlock, None).braced(it.brace_token),
            syn::Item::Impl(it) => Self::new(Impl, None).braced(it.brace_token),
            syn::Item::Macro(it) => Self::of_macro(&it.mac, it.ident.as_ref()),
            syn::Item::Mod(it) => {
                new(Module, &it.vis).named(&it.ident).braced(it.content.as_ref().map(|it| it.0))
            }
            syn::Item::Struct(it) => {
                new(Struct, &it.vis).named(&it.ident).braced(match &it.fields {
                    syn::Fields::Named(fields) => Some(fields.brace_token),
                    _ => None,
                })
            }
            syn::Item::Union(it) => {
                new(Struct, &it.vis).named(&it.ident).braced(it.fields.brace_token)
            }
            syn::Item::Trait(it) => new(Trait, &it.vis).named(&it.ident).braced(it.brace_token),
            syn::Item::Type(it) => new(Alias, &it.vis).named(&it.ident),
            syn::Item::Use(it) => new(Use, &it.vis),
            _ => panic!("an item of an unknown kind: {}", item.to_token_stream()),
        }
    }
}

impl Visit<'_> for Oracle<'_, '_> {
    fn visit_file(&mut self, file: &syn::File) {
        self.check_items(0..self.code.len(), &file.items);
        visit::visit_file(self, file);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        self.check_item(item.span(), &Parts::of_item(item));
        match item {
            syn::Item::Mod(syn::ItemMod { content: Some((brace, items)), .. }) => {
                self.check_items(self.inside(*brace), items);
            }
            syn::Item::Trait(it) => self.check_items(self.inside(it.brace_token), &it.items),
            syn::Item::Impl(it) => self.check_items(self.inside(it.brace_token), &it.items),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item_fn(&mut self, it: &syn::ImplItemFn) {
        let parts = Parts::new(ItemKind::Function, &it.vis).named(&it.sig.ident);
        self.check_item(it.span(), &parts.braced(it.block.brace_token));
        visit::visit_impl_item_fn(self, it);
    }

    fn visit_trait_item_fn(&mut self, it: &syn::TraitItemFn) {
        let parts = Parts::new(ItemKind::Function, None).named(&it.sig.ident);
        self.check_item(it.span(), &parts.braced(it.default.as_ref().map(|it| it.brace_token)));
        visit::visit_trait_item_fn(self, it);
    }

    fn visit_item_impl(&mut self, it: &syn::ItemImpl) {
        let keyword = self.tokens(it.impl_token.span).start;
        let header = ImplHeader::read(self.code, keyword, self.inside(it.brace_token).start - 1);
        let generics_end = it.generics.gt_token.map_or(keyword + 1, |it| self.tokens(it.span).end);
        // The `!` of a negative `impl` counts as part of its trait.
        let implemented =
            it.trait_.as_ref().map(|(path, _)| generics_end..self.tokens(path.span()).end);
        let expected = (keyword + 1..generics_end, implemented, self.tokens(it.self_ty.span()));
        self.compare(
            "ImplHeader",
            keyword,
            &(header.generics, header.implemented, header.self_type),
            &expected,
        );
        visit::visit_item_impl(self, it);
    }

    fn visit_item_use(&mut self, it: &syn::ItemUse) {
        let keyword = self.tokens(it.use_token.span).start;
        let found = use_at(self.code, keyword, self.code.len());
        let found = found.map(|it| (it.leaves.iter().map(spell_leaf).collect(), it.semicolon));
        let leaves = flatten(if it.leading_colon.is_some() { "::" } else { "" }, &it.tree);
        self.compare(
            "use_at",
            keyword,
            &found,
            &Some((leaves, self.tokens(it.semi_token.span).start)),
        );
    }

    fn visit_attribute(&mut self, it: &syn::Attribute) {
        let range =
            self.tokens(it.pound_token.span).start..self.tokens(it.bracket_token.span.join()).end;
        let found = attribute_at(self.code, range.start)
            .map(|it| (it.name(self.code).to_owned(), it.is_inner, it.range));
        let is_inner = matches!(it.style, syn::AttrStyle::Inner(_));
        let name = it.path().segments[0].ident.to_string();
        self.compare("attribute_at", range.start, &found, &Some((name, is_inner, range)));
    }

    fn visit_macro(&mut self, it: &syn::Macro) {
        let (path, open) =
            (self.tokens(it.path.span()), self.tokens(it.delimiter.span().open()).start);
        let found = match macro_rules_at(self.code, path.start) {
            Some(open) => Some((path.start..path.start + 1, open)),
            None => macro_call_at(self.code, path.start).map(|call| (call.path.range, call.open)),
        };
        self.compare("macro_call_at", path.start, &found, &Some((path, open)));
        visit::visit_macro(self, it);
    }

    fn visit_path(&mut self, it: &syn::Path) {
        let root = match it.leading_colon {
            Some(_) => PathRoot::Global,
            None if it.segments[0].ident == "Self" => PathRoot::Type,
            None => PathRoot::Relative,
        };
        self.check_path(self.tokens(it.span()).start, root, &Vec::from_iter(&it.segments));
        visit::visit_path(self, it);
    }

    fn visit_expr_path(&mut self, it: &syn::ExprPath) {
        match &it.qself {
            Some(qself) => self.check_qualified(qself, &it.path),
            None => self.visit_path(&it.path),
        }
    }

    fn visit_type_path(&mut self, it: &syn::TypePath) {
        match &it.qself {
            Some(qself) => self.check_qualified(qself, &it.path),
            None => self.visit_path(&it.path),
        }
    }

    fn visit_lit(&mut self, it: &syn::Lit) {
        let at = self.tokens(it.span()).start;
        let expected = if let syn::Lit::Str(text) = it { Some(text.value()) } else { None };
        self.compare(
            "string_value",
            at,
            &string_value(self.code.text(at)).map(String::from),
            &expected,
        );
    }
}

/// A leaf as it would be written in a `use` of its own.
fn spell_leaf(leaf: &Leaf) -> String {
    let root = match leaf.path.root {
        PathRoot::Global => Some(""),
        PathRoot::MacroCrate => Some("$crate"),
        PathRoot::Unknown => Some("$?"),
        _ => None,
    };
    let segments = root.into_iter().chain(leaf.path.segments.iter().copied());
    let path = segments.chain(leaf.is_glob.then_some("*")).collect::<Vec<_>>().join("::");
    leaf.alias.map_or(path.clone(), |alias| format!("{path} as {alias}"))
}

/// The leaves of syn's `tree`, which follows `prefix`, spelt as `spell_leaf` does.
fn flatten(prefix: &str, tree: &syn::UseTree) -> Vec<String> {
    let path = |last: &syn::Ident| match prefix.strip_suffix("::") {
        Some(parent) if last == "self" => parent.to_owned(),
        _ => format!("{prefix}{}", last.unraw()),
    };
    match tree {
        syn::UseTree::Path(it) => flatten(&format!("{prefix}{}::", it.ident.unraw()), &it.tree),
        syn::UseTree::Name(it) => vec![path(&it.ident)],
        syn::UseTree::Rename(it) => vec![format!("{} as {}", path(&it.ident), it.rename.unraw())],
        syn::UseTree::Glob(_) => vec![format!("{prefix}*")],
        syn::UseTree::Group(it) => it.items.iter().flat_map(|it| flatten(prefix, it)).collect(),
    }
}

fn code_of(text: &str) -> Code<'_> {
    lex(text, FileId::default()).unwrap().code
}

#[test]
fn paths_in_macros() {
    for (text, start, expected) in [
        ("$crate::a::b", 0, Some((PathRoot::MacroCrate, "a b"))),
        ("$module::a", 0, Some((PathRoot::Unknown, "a"))),
        ("a::$name::b", 0, Some((PathRoot::Relative, "a"))),
        ("$ name", 0, None),
        ("$($part)::+::a", 7, Some((PathRoot::Unknown, "a"))),
        ("$($attribute)* ::a", 6, Some((PathRoot::Global, "a"))),
        ("dyn::a", 0, Some((PathRoot::Relative, "dyn a"))),
        ("dyn ::a", 0, None),
    ] {
        let found = path_at(&code_of(text), start).map(|it| (it.root, it.segments.join(" ")));
        assert_eq!(found, expected.map(|(root, names)| (root, names.to_owned())), "{text}");
    }
}

#[test]
fn imports_in_macros() {
    for (text, expected) in [
        ("use $crate::{a, b::*};", "$crate::a, $crate::b::*"),
        ("use a::$name::b;", "a, $?::b"),
        ("use $module::*;", "$?::*"),
        ("use a as $name;", "a as _"),
        ("use a", ""),
    ] {
        let code = code_of(text);
        let leaves: Vec<_> = leaves_at(&code, 0, code.len()).iter().map(spell_leaf).collect();
        assert_eq!(leaves.join(", "), expected, "{text}");
    }
}

#[test]
fn a_macro_call_in_an_expression_is_no_item() {
    for text in ["a!(1) + 2;", "a! { 1 }.b();", "a! { 1 }?;", "const { 1 };", "union = 1;"] {
        let code = code_of(text);
        assert!(item_at(&code, 0, code.len()).is_none(), "{text}");
    }
}

#[test]
fn rules_are_found_inside_repetitions() {
    let code = code_of("macro_rules! $name { (a) => {b}; $([c] => (d);)* }");
    let found = rules(&code, macro_rules_at(&code, 0).unwrap());
    let texts = found.iter().map(|it| [it.matcher.start, it.body.start].map(|at| code.text(at)));
    assert_eq!(texts.collect::<Vec<_>>(), [["a", "b"], ["c", "d"]]);
}

#[test]
fn only_unbroken_chains_and_deep_brackets_are_too_much() {
    for (text, is_allowed) in [
        ("(".repeat(1_000) + &")".repeat(1_000), true),
        ("(".repeat(1_001) + &")".repeat(1_001), false),
        ("a + ".repeat(10_001), false),
        ("if a {} else ".repeat(5_001), false),
        ("A<B, ".repeat(10_001), false),
        ("a + a; ".repeat(10_001), true),
        ("a + a, ".repeat(10_001), true),
        ("fn f() {} ".repeat(10_001), true),
        (format!("m!({})", "a + ".repeat(10_001)), true),
    ] {
        assert_eq!(check_nesting(&code_of(&text)).is_ok(), is_allowed, "{}", &text[..20]);
    }
}
