//! Finds the methods of a library's traits that a method of this std hides.
//!
//! ```text
//! impl Root for u32 { fn isqrt(self) -> u32 { … } }       49_u32.isqrt()
//! ```
//!
//! Here that calls std's `isqrt`, so the trait's is not instantiated. A judge with Rust 1.73 has only
//! the trait's.

use super::parts::{PartId, PartKind, Parts};
use crate::bundle::resolve::Index;

/// The most tokens in a body such as `<u32>::checked_add(*self, *other)`.
const FORWARDING_BODY: usize = 16;

/// The parts that could stand in for an inherent method of std's that `ir` uses.
pub fn parts_hidden_in(ir: &str, index: &Index, parts: &Parts) -> Vec<PartId> {
    let headers =
        ir.lines().filter(|line| line.starts_with("define ") || line.starts_with("declare "));
    let symbols = headers.filter_map(|line| line.split_once('@')?.1.split('(').next());
    let mut hidden = Vec::new();
    for path in symbols.map(|symbol| format!("{:#}", rustc_demangle::demangle(symbol))) {
        let Some((self_type, name)) = inherent_method(&path).filter(|it| !parts.is_bundled(it.0))
        else {
            continue;
        };
        let is_for_it = |id: &PartId| parts.all[*id].self_type.is_none_or(|it| it == self_type);
        for id in parts.named(name).filter(is_for_it) {
            // A function that only passes the call on to std's can stand in for nothing.
            let (code, item) =
                (index.code_of(parts.all[id].node), &index.nodes[parts.all[id].node].item);
            let Some(body) = item.body.map(|open| code.inside(open)) else { continue };
            if body.len() <= FORWARDING_BODY && code.has(body, name) {
                continue;
            }
            let Some(trait_name) = parts.all[id].trait_name.filter(|it| parts.is_bundled(it))
            else {
                continue;
            };
            // A trait's own function is of use only with an `impl`.
            let impls: Vec<_> = parts.named(trait_name).filter(is_for_it).collect();
            if !matches!(parts.all[id].kind, PartKind::Declaration { .. }) || !impls.is_empty() {
                hidden.extend(impls.into_iter().chain([id]));
            }
        }
    }
    hidden
}

/// The type's name and the method's in `<a::Type<T>>::method`, unless that is a trait's method.
fn inherent_method(path: &str) -> Option<(&str, &str)> {
    let (header, rest) = path.strip_prefix('<')?.split_once(">::")?;
    let self_type = header.split('<').next()?.rsplit("::").next()?;
    (!header.contains(" as ")).then_some((self_type, rest.split(':').next()?))
}
