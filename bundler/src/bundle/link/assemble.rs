//! The last pass makes the recorded edits, and puts each live library inside its module.
//!
//! ```text
//! pub fn f() {}          #[allow(warnings)]
//!                        pub mod lib {
//!                        pub fn f() {}
//!                        }
//! ```

use super::import_layout::tidy_imports;
use super::linker::Linker;
use super::{LibraryModule, Linked, lints};
use crate::bundle::syntax::words::can_be_raw;
use crate::bundle::syntax::{Origin, Token};
use crate::project::SOLUTION;

pub fn assemble<'a>(linker: Linker<'_, 'a>) -> Linked<'a> {
    let program = linker.index.program;
    let mut whole = Linked { solution: Vec::new(), tail: String::new(), libraries: Vec::new() };
    for ((krate, edits), name) in linker.edits.into_iter_enumerated().zip(linker.module_names) {
        if krate == SOLUTION {
            (whole.solution, whole.tail) = edits.apply();
            whole.tail += &program.units[SOLUTION].tail;
        } else if let Some(name) = name {
            let mut body = tidy_imports(edits.apply().0);
            if let Some(first) = body.first_mut().filter(|first| !first.lead.contains('\n')) {
                first.lead = "\n";
            }
            let origin = Origin::start_of(program.units[krate].root_file);
            let allowed = lints::allowed_in_library(program, krate).join(", ");
            let header = format!("#[allow({allowed})]\npub mod {name} {{");
            let [header, end] = [&header, "\n}"].map(|text| program.sources.glue(text, origin));
            whole.libraries.push(LibraryModule {
                krate,
                name,
                tokens: [header, body, end].concat(),
            });
        }
    }
    let libraries = whole.libraries.iter_mut().map(|library| &mut library.tokens);
    libraries.chain([&mut whole.solution]).for_each(|tokens| restore_metavariables(tokens));
    whole
}

/// The loader wrote `$r#trait` for `$trait`, which means the same.
fn restore_metavariables(tokens: &mut [Token]) {
    for at in 1..tokens.len() {
        let keyword = tokens[at].text.strip_prefix("r#").filter(|it| can_be_raw(it));
        if let (Some(keyword), "$") = (keyword, tokens[at - 1].text) {
            tokens[at].text = keyword;
        }
    }
}
