//! Decides the features in the `cfg`s that the loader had to leave: those in macros, and `cfg!`.
//!
//! rustc reads a `cfg` in a macro's rules with the features of the crate that calls the macro. A
//! judge has no feature on, so one that is off can stay as it is written. One that is on becomes
//! `all()`, which is always true. The same goes for a name that a build script sets.
//!
//! ```text
//! #[cfg(any(feature = "on", feature = "off"))]      #[cfg(any(all(), feature = "off"))]
//! ```

use std::ops::Range;

use super::context::Context;
use crate::bundle::link::linker::Linker;
use crate::bundle::link::refusal::Refusal;
use crate::support::error::Result;

/// Decides the names in `range`, which is a predicate or a macro's input that may become one.
pub fn decide(linker: &mut Linker, context: &Context, range: Range<usize>) -> Result<()> {
    let (code, units) = (context.code, &context.index.program.units);
    let configs: Vec<_> = context.site_crates().into_iter().map(|it| &units[it].config).collect();
    for at in range {
        let has_variable_value = code.spells(at + 1, &["=", "$"]);
        if has_variable_value && configs.iter().any(|config| config.has_any_on(code.text(at))) {
            return Err(context.refuse(at, Refusal::CfgValueFromInput));
        }
        let ends = configs.iter().map(|config| config.switch_at(code, at));
        if let Some(end) = context.common_rewrite(at, ends)? {
            linker.edits[context.krate].replace(at..end, "all()");
        }
    }
    Ok(())
}
