//! The two questions that take a real parser: whether a file is Rust, and where a part with a `cfg`
//! ends. syn recurses, so the text must have passed `check_nesting`.

use rustc_hash::FxHashMap;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::lex::{Lexed, SyntaxError};

/// What a file must hold.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Grammar {
    /// Any number of items, as a module's file does.
    Items,
    /// One expression, as a file does that `include!` puts in the place of one.
    Expression,
}

impl Grammar {
    pub fn check(self, lexed: &Lexed) -> Result<(), SyntaxError> {
        let parsed = match self {
            Self::Items => syn::parse2::<syn::File>(lexed.stream.clone()).map(drop),
            Self::Expression => syn::parse2::<syn::Expr>(lexed.stream.clone()).map(drop),
        };
        parsed.map_err(|error| {
            let mut found = SyntaxError::at(error.span(), error.to_string());
            // When the text ends too early, syn gives no place, so the last token takes the blame.
            if error.span().byte_range().is_empty() {
                let last = lexed.code.last().map(|last| (last.origin.line, last.origin.column));
                (found.line, found.column) = last.unwrap_or((1, 1));
            }
            found
        })
    }
}

/// For each statement, field, arm or parameter that has a `cfg` or a `cfg_attr`, a map from the
/// byte at which it starts to the byte at which it ends.
pub fn configurable_extents(lexed: &Lexed) -> FxHashMap<usize, usize> {
    let mut extents = Extents::default();
    if let Ok(file) = syn::parse2::<syn::File>(lexed.stream.clone()) {
        extents.visit_file(&file);
    }
    extents.ends
}

#[derive(Default)]
struct Extents {
    ends: FxHashMap<usize, usize>,
    /// Whether the innermost part that is being visited has a `cfg`. Finding a span is slow, so
    /// only such parts are measured.
    has_cfg: bool,
}

impl Extents {
    fn measure<T: Spanned>(&mut self, node: &T, visit: impl FnOnce(&mut Self, &T)) {
        let outer = std::mem::take(&mut self.has_cfg);
        visit(self, node);
        if std::mem::replace(&mut self.has_cfg, outer) {
            let bytes = node.span().byte_range();
            self.ends.insert(bytes.start, bytes.end);
        }
    }
}

macro_rules! measured {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            self.measure(node, |extents, node| visit::$method(extents, node));
        }
    )*};
}

impl Visit<'_> for Extents {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.has_cfg |= attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr");
    }

    measured!(
        visit_stmt: Stmt, visit_arm: Arm, visit_field: Field, visit_field_value: FieldValue,
        visit_field_pat: FieldPat, visit_variant: Variant, visit_fn_arg: FnArg,
        visit_generic_param: GenericParam
    );
}
