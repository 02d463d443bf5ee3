//! Writes in the values of the standard macros that depend on the build, which a judge lacks.
//!
//! This file works out for which crate and file each call is made. The stage `build_values` does
//! the reading, when `evaluate` is called.
//!
//! ```text
//! include_str!("a.txt")         "the file's text"
//! option_env!("NOT_SET")        ::std::option::Option::None::<&str>
//! module_path!()                "lib::inner"
//! ```

use super::context::Context;
use crate::bundle::link::linker::Linker;
use crate::bundle::link::refusal::Refusal;
use crate::bundle::link::{BuildCall, Evaluate};
use crate::bundle::shake::CallSite;
use crate::bundle::syntax::{ItemKind, MacroCall, Token, string_literal};
use crate::support::error::Result;

/// The tokens that replace `call`, of the standard macro `name`; `None` if the call stays.
pub fn value<'a>(
    linker: &Linker<'_, 'a>,
    context: &Context,
    call: &MacroCall,
    name: &str,
    evaluate: Evaluate,
) -> Result<Option<Vec<Token<'a>>>> {
    let (edits, start) = (&linker.edits[context.krate], call.path.range.start);
    let sites = context.sites.iter().copied();
    let literal = match name {
        _ if !context.is_expanded => return Ok(None),
        // The loader has followed every `include!` that is outside a macro's rules.
        "include" => return Err(context.refuse(start, Refusal::IncludeInRules)),
        // If the sites differ, the call stays and gives the bundle's own module, as `file!` does.
        "module_path" => {
            let paths = sites.map(|site| Some(string_literal(&module_path(context, call, site))));
            context.common_rewrite(start, paths).ok().flatten()
        }
        "env" | "option_env" | "include_str" | "include_bytes" => {
            let values =
                sites.map(|site| evaluate(context.index.program, &request(context, call, site)));
            context.common_rewrite(call.path.first, values.collect::<Result<Vec<_>>>()?)?
        }
        _ => return Ok(None),
    };
    Ok(match (name, literal) {
        ("option_env", None) => Some(edits.glue("::std::option::Option::None::<&str>", start)),
        ("option_env", Some(literal)) => {
            Some(edits.glue_literal(["::std::option::Option::Some(", &literal, ")"], start))
        }
        (_, literal) => literal.map(|literal| edits.glue_literal(["", &literal, ""], start)),
    })
}

fn request<'c>(context: &Context, call: &'c MacroCall, site: CallSite) -> BuildCall<'c> {
    // A path in a macro's rules starts from the file that calls the macro. A macro that is defined
    // in a function can only be called there.
    let is_called_elsewhere = context.is_in_rules && context.item.kind != ItemKind::Function;
    let file = if is_called_elsewhere { site.file } else { context.code[call.open].origin.file };
    BuildCall {
        call,
        author: context.krate,
        caller: context.index.modules[site.module].krate,
        file,
    }
}

/// What `call`, of `module_path!`, gives at `site` in cargo's build.
fn module_path(context: &Context, call: &MacroCall, site: CallSite) -> String {
    let (index, code) = (context.index, context.code);
    let mut names = vec![index.program.krate(index.modules[site.module].krate).name.as_str()];
    names.extend(index.module_path(site.module).into_iter().map(|it| index.modules[it].name));
    // The modules inside a function are not indexed.
    let inner = context.brackets_around(call.open).filter(|&open| code.back(open, 2) == "mod");
    names
        .extend(inner.collect::<Vec<_>>().into_iter().rev().filter_map(|open| code.name(open - 1)));
    names.join("::")
}
