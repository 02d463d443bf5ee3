//! Finds the functions that a crate of procedural macros exports, and wraps them in the recorder.
//!
//! ```text
//! #[proc_macro]                                  #[proc_macro]
//! pub fn sum(list: TokenStream)                  pub fn sum(input: TokenStream) -> TokenStream {
//!     -> TokenStream { … }                 =>        fn cpkit_original(list: TokenStream) … { … }
//!                                                    record(…, || cpkit_original(input.clone()))
//!                                                }
//! ```

use quote::{ToTokens, format_ident, quote};
use serde::{Deserialize, Serialize};
use syn::punctuated::Punctuated;
use syn::{Ident, Item, ItemFn, Meta, Token, parse_quote};

pub const RECORDER: &str = include_str!("recorder.rs");

/// How a procedural macro is called.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub enum MacroKind {
    Attribute,
    Derive,
    FunctionLike,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct EntryPoint {
    pub name: String,
    pub kind: MacroKind,
    /// The attributes that a derive allows on its item and on that item's parts.
    pub helpers: Vec<String>,
}

impl EntryPoint {
    fn of(function: &ItemFn) -> Option<Self> {
        function.attrs.iter().find_map(|attribute| {
            let kind = match attribute.path().get_ident()?.to_string().as_str() {
                "proc_macro" => MacroKind::FunctionLike,
                "proc_macro_attribute" => MacroKind::Attribute,
                "proc_macro_derive" => return Self::of_derive(attribute),
                _ => return None,
            };
            Some(Self { name: plain(&function.sig.ident), kind, helpers: Vec::new() })
        })
    }

    /// Reads `#[proc_macro_derive(Name, attributes(helper, …))]`.
    fn of_derive(attribute: &syn::Attribute) -> Option<Self> {
        let parts = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
        let mut parts = parts.ok()?.into_iter();
        let name = plain(parts.next()?.path().get_ident()?);
        let helpers = match parts.next() {
            Some(Meta::List(list)) => {
                list.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated).ok()?
            }
            _ => Punctuated::new(),
        };
        Some(Self { name, kind: MacroKind::Derive, helpers: helpers.iter().map(plain).collect() })
    }
}

fn plain(name: &Ident) -> String {
    name.to_string().trim_start_matches("r#").to_owned()
}

/// The macros of the crate whose root file is `root`.
pub fn entry_points(root: &str) -> Vec<EntryPoint> {
    let items = syn::parse_file(root).into_iter().flat_map(|file| file.items);
    items.filter_map(|it| if let Item::Fn(it) = it { EntryPoint::of(&it) } else { None }).collect()
}

/// `root` with each macro wrapped, if syn can parse it.
pub fn wrapped(root: &str) -> Option<String> {
    let mut file = syn::parse_file(root).ok()?;
    for item in &mut file.items {
        if let Item::Fn(function) = item
            && let Some(entry_point) = EntryPoint::of(function)
        {
            wrap(function, &entry_point);
        }
    }
    // The crate may be `no_std`, and may give the names of std's macros to macros of its own.
    let imports = "extern crate std; use self::std::{prelude::v1::*, format, thread_local};";
    let recorder = RECORDER.replace("use std::", "use self::std::");
    Some(format!("{}\nmod cpkit_recorder {{\n{recorder}\n{imports}\n}}", file.to_token_stream()))
}

fn wrap(function: &mut ItemFn, entry_point: &EntryPoint) {
    let (mut signature, body) = (function.sig.clone(), &function.block);
    signature.ident = format_ident!("cpkit_original");
    let json = serde_json::to_string(entry_point).expect("it holds only strings");
    let stream = quote!(crate::cpkit_recorder::Stream);
    let (parameters, arguments, call) = match entry_point.kind {
        MacroKind::Attribute => (
            parse_quote!(arguments: #stream, input: #stream),
            quote!(arguments),
            quote!(cpkit_original(arguments.clone(), input.clone())),
        ),
        _ => (
            parse_quote!(input: #stream),
            quote!(#stream::new()),
            quote!(cpkit_original(input.clone())),
        ),
    };
    *function.block = parse_quote!({
        #signature #body
        crate::cpkit_recorder::record(#json, &#arguments, &input, || #call)
    });
    function.sig.inputs = parameters;
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOT: &str = "
        #[proc_macro] pub fn r#sum(list: TokenStream) -> TokenStream { helper(list) }
        #[proc_macro_attribute] pub fn timed(_: TokenStream, mut it: TokenStream) -> TokenStream { it }
        #[proc_macro_derive(Show, attributes(show, hide))] pub fn f(it: TokenStream) -> TokenStream { it }
        fn helper(it: TokenStream) -> TokenStream { it }";

    #[test]
    fn each_kind_of_macro_is_found_under_the_name_that_calls_it() {
        let found = entry_points(ROOT).into_iter();
        let found = found.map(|it| format!("{} {:?} {:?}", it.name, it.kind, it.helpers));
        assert_eq!(
            found.collect::<Vec<_>>(),
            ["sum FunctionLike []", "timed Attribute []", r#"Show Derive ["show", "hide"]"#]
        );
    }

    #[test]
    fn wrapping_keeps_the_macros_and_touches_no_other_function() {
        let wrapped = wrapped(ROOT).unwrap();
        assert_eq!(entry_points(&wrapped).len(), 3);
        assert_eq!(wrapped.matches("fn cpkit_original").count(), 3);
    }
}
