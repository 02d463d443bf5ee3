//! Small programs with their linked text in full: first each pass, and then each refusal.

use bumpalo::Bump;

use super::{BuildCall, link};
use crate::bundle::load::{Program, Sources};
use crate::bundle::print::{Style, print};
use crate::bundle::resolve::Index;
use crate::bundle::shake::{Roots, shake};
use crate::bundle::testing::{NoToolchain, with_program};
use crate::project::edition::Edition::{self, E2015, E2018, E2021, E2024};
use crate::project::{Role, SOLUTION};
use crate::support::error::{Kind, Result};

/// A solution, the library `lib`, which has the feature `on`, and the library `other`.
#[derive(Clone, Copy)]
struct Case {
    main: &'static str,
    lib: &'static str,
    other: &'static str,
    other_role: Role,
    lib_edition: Edition,
    /// The edition of the solution and of the bundle.
    edition: Edition,
}

const CASE: Case = Case {
    main: "fn main() { lib::f(); }",
    lib: "pub fn f() {}",
    other: "pub fn g() {}",
    other_role: Role::Bundled,
    lib_edition: E2021,
    edition: E2021,
};

/// Stands in for the build. Only `lib` has variables, and a file's text is its includer's name.
#[expect(clippy::unnecessary_wraps, reason = "it is an `Evaluate`")]
fn evaluate(program: &Program, request: &BuildCall) -> Result<Option<String>> {
    Ok(match request.call.path.last() {
        Some("include_str") => {
            Some(format!("\"{}\"", program.sources.path(request.file).display()))
        }
        _ => (request.caller != SOLUTION).then(|| "\"set\"".to_owned()),
    })
}

impl Case {
    fn link(self) -> Result<String> {
        let files =
            [("main.rs", self.main), ("lib/lib.rs", self.lib), ("other/lib.rs", self.other)];
        with_program(&files, |plain| {
            let mut graph = plain.graph.clone();
            let [main, lib, other] = &mut graph.crates.raw[..] else { unreachable!() };
            (main.edition, lib.edition, other.role) =
                (self.edition, self.lib_edition, self.other_role);
            lib.features.insert("on".to_owned());
            let arena = Bump::new();
            let sources = Sources::new(&arena);
            let program = Program::new(&graph, self.edition, &sources, &plain.reader.inputs)
                .load(&[SOLUTION], &NoToolchain)?;
            let index = Index::new(&program);
            let linked = link(&index, &shake(&index, Roots::Solution), "", evaluate)?;
            Ok(print(&sources, &linked, "", Style::Readable)?.text)
        })
    }

    /// `expected` starts with a line break, and each of its lines is indented by eight spaces.
    #[track_caller]
    fn gives(self, expected: &str) {
        let (text, expected) = (self.link().unwrap(), expected.replace("\n        ", "\n"));
        assert!(text.trim() == expected.trim(), "the linked text is:\n{text}");
    }

    /// The refusal must have `message`, and be in `file` at the start of the text `rest`.
    #[track_caller]
    fn is_refused(self, file: &str, rest: &str, message: &str) {
        let error = self.link().unwrap_err();
        let place = &error.places[0];
        assert_eq!((error.kind, error.message.as_str()), (Kind::Refusal, message));
        assert_eq!(place.file.to_str(), Some(file));
        assert!(place.text[place.span.start..].starts_with(rest), "{place:?}");
    }
}

#[test]
fn a_module_takes_a_name_that_the_solution_does_not_use() {
    Case { main: "mod lib {} fn main() { ::lib::f(); }", ..CASE }.gives(
        "
        mod lib {} fn main() { crate::lib_::f(); }

        #[allow(warnings)]
        pub mod lib_ {
        pub fn f() {}
        }",
    );
}

#[test]
fn dead_items_and_imports_are_dropped() {
    let lib =
        "use std::{cmp::max, mem::swap};\npub fn f() { max(1, 2); }\npub fn dead() { swap(); }";
    Case { lib, ..CASE }.gives(
        "
        fn main() { lib::f(); }

        #[allow(warnings)]
        pub mod lib {
        use std::cmp::max;
        pub fn f() { max(1, 2); }
        }",
    );
}

#[test]
fn paths_start_at_the_module_of_their_crate() {
    let main = "fn main() { lib::f(); }\nmod inner { fn h() { lib::f(); } }";
    let lib = "extern crate alloc;\npub fn f() { crate::a::h(); ::other::g(); }\n\
               mod a { pub fn h() { alloc::vec![1]; } }";
    Case { main, lib, ..CASE }.gives(
        "
        fn main() { lib::f(); }
        mod inner { fn h() { crate::lib::f(); } }

        #[allow(warnings)]
        pub mod lib {
        pub fn f() { crate::lib::a::h(); crate::other::g(); }
        mod a { pub fn h() { ::std::vec![1]; } }
        }

        #[allow(warnings)]
        pub mod other {
        pub fn g() {}
        }",
    );
}

#[test]
fn a_module_of_a_block_hides_a_crate() {
    Case { lib: "pub fn f() { { mod other { pub fn g() {} } other::g(); } other::g(); }", ..CASE }
        .gives(
            "
        fn main() { lib::f(); }

        #[allow(warnings)]
        pub mod lib {
        pub fn f() { { mod other { pub fn g() {} } other::g(); } crate::other::g(); }
        }

        #[allow(warnings)]
        pub mod other {
        pub fn g() {}
        }",
        );
}

#[test]
fn a_path_keeps_its_shape_in_the_input_of_a_macro() {
    let lib = "macro_rules! m { ($a:ident :: $b:ident) => { $a::$b() } }\n\
               pub fn f() { m!(crate::f); m!(other::g); }";
    Case { lib, ..CASE }.gives(
        "
        fn main() { lib::f(); }

        #[allow(warnings)]
        pub mod lib {
        macro_rules! m { ($a:ident :: $b:ident) => { $a::$b() } }
        pub fn f() { m!(__lib_root::f); m!(other::g); }
        #[allow(unused_imports)] use crate::lib as __lib_root;
        #[allow(unused_imports)] use crate::other as other;
        }

        #[allow(warnings)]
        pub mod other {
        pub fn g() {}
        }",
    );
}

#[test]
fn imports_of_2015_start_at_their_own_root() {
    let lib = "extern crate other;\nuse other::g;\npub fn f() { g(); }";
    Case { lib, lib_edition: E2015, ..CASE }.gives(
        "
        fn main() { lib::f(); }

        #[allow(warnings)]
        pub mod lib {
        use crate::other as other;
        use crate::lib::other::g;
        pub fn f() { g(); }
        }

        #[allow(warnings)]
        pub mod other {
        pub fn g() {}
        }",
    );
}

#[test]
fn pub_crate_is_narrowed_to_the_library() {
    let lib = "pub fn f() { g(); a::g(); a::b::g(); }\npub(crate) fn g() {}\n\
               mod a { pub(crate) fn g() {} pub mod b { pub(crate) fn g() {} } }";
    Case { lib, ..CASE }.gives(
        "
        fn main() { lib::f(); }

        #[allow(warnings)]
        pub mod lib {
        pub fn f() { g(); a::g(); a::b::g(); }
        pub(self) fn g() {}
        mod a { pub(super) fn g() {} pub mod b { pub(in crate::lib) fn g() {} } }
        }",
    );
}

#[test]
fn features_and_build_values_are_written_in() {
    let main = "fn main() { lib::f(); option_env!(\"A\"); }";
    let lib = "pub fn f() { cfg!(any(feature = \"on\", unix)); option_env!(\"A\"); a::g(); }\n\
               mod a { pub fn g() { env!(\"A\"); module_path!(); } }";
    Case { main, lib, ..CASE }.gives(
        r#"
        fn main() { lib::f(); ::std::option::Option::None::<&str>; }

        #[allow(warnings)]
        pub mod lib {
        pub fn f() { cfg!(any(all(), unix)); ::std::option::Option::Some("set"); a::g(); }
        mod a { pub fn g() { "set"; "lib::a"; } }
        }"#,
    );
}

#[test]
fn an_exported_macro_is_passed_up_and_reads_the_file_of_its_caller() {
    let lib = "mod a {\n#[macro_export] macro_rules! m { () => { include_str!(\"x\") } }\n}";
    Case { main: "fn main() { lib::m!(); }", lib, ..CASE }.gives(
        r#"
        fn main() { lib::m!(); }

        #[allow(warnings)]
        pub mod lib {
        mod a {
        macro_rules! m { () => { "main.rs" } }
        pub(crate) mod __m { pub(crate) use m; }
        }
        pub(crate) use self::a::__m;
        pub(crate) use self::__m::m;
        }"#,
    );
}

#[test]
fn in_2015_an_exported_macro_goes_through_the_root_of_the_solution() {
    let main = "#[macro_use] extern crate lib;\nfn main() { m!(); }";
    let lib = "#[macro_export] macro_rules! m { () => {} }";
    Case { main, lib, edition: E2015, lib_edition: E2015, ..CASE }.gives(
        "
        #[allow(unused_imports)] use crate::lib_ as lib;
        fn main() { m!(); }

        #[allow(warnings)]
        pub mod lib_ {
        #[macro_export] macro_rules! m { () => {} }
        pub use crate::m as m;
        }",
    );
}

#[test]
fn macro_use_becomes_an_import_in_each_module() {
    let main = "#[macro_use] extern crate lib;\nfn main() { mod a { fn f() { m!(); } } }";
    Case { main, lib: "#[macro_export] macro_rules! m { () => {} }", ..CASE }.gives(
        "
        #[allow(unused_imports)] use crate::lib_ as lib;
        fn main() { mod a { fn f() { m!(); } #[allow(unused_imports)] use crate::lib_::__m::m; } }
        #[allow(unused_imports)] use crate::lib_::__m::m;

        #[allow(warnings)]
        pub mod lib_ {
        macro_rules! m { () => {} }
        pub(crate) mod __m { pub(crate) use m; }
        pub(crate) use self::__m::m;
        }",
    );
}

#[test]
fn macro_use_of_a_provided_crate_moves_to_the_solution() {
    let lib = "#[macro_use] extern crate other;\npub fn f() { other::g(); }";
    Case { lib, other_role: Role::Provided, ..CASE }.gives(
        "
        fn main() { lib::f(); }
        #[allow(unused_imports)] #[macro_use] extern crate other as _;

        #[allow(warnings)]
        pub mod lib {
        extern crate other;
        pub fn f() { other::g(); }
        }",
    );
}

#[test]
fn a_macro_of_the_solution_does_not_capture_a_call() {
    let main = "macro_rules! vec { () => {} }\nfn main() { lib::f(); }";
    Case { main, lib: "pub fn f() { vec![1]; }", ..CASE }.gives(
        "
        macro_rules! vec { () => {} }
        fn main() { lib::f(); }

        #[allow(warnings)]
        pub mod lib {
        pub fn f() { ::std::vec![1]; }
        }",
    );
}

#[test]
fn documentation_in_the_input_of_a_macro_loses_only_its_text() {
    let lib = "macro_rules! m { ($i:item) => { $i } }\nm! {\n/// Does nothing.\npub fn f() {}\n}";
    Case { lib, ..CASE }.gives(
        "
        fn main() { lib::f(); }

        #[allow(warnings)]
        pub mod lib {
        macro_rules! m { ($i:item) => { $i } }
        m! {
        \t///
        \tpub fn f() {}
        }
        }",
    );
}

#[test]
fn an_older_macro_keeps_its_fragments_and_its_panics() {
    let lib = "macro_rules! m { ($p:pat) => { panic!(\"{\") }; (A | B) => {} }\n\
               pub fn f() { m!(A | B); }";
    Case { lib, lib_edition: E2018, ..CASE }.gives(
        r#"
        fn main() { lib::f(); }

        #[allow(warnings)]
        pub mod lib {
        macro_rules! m { ($p:pat_param) => { panic!("{}","{") }; (A | B) => {} }
        pub fn f() { m!(A | B); }
        }"#,
    );
}

#[test]
fn the_highest_limit_moves_to_the_solution() {
    let main = "#![recursion_limit = \"200\"]\nfn main() { lib::f(); }";
    let lib = "#![recursion_limit = \"512\"]\n#![type_length_limit = \"9999\"]\npub fn f() {}";
    Case { main, lib, ..CASE }.gives(
        r#"
        #![recursion_limit = "512"]
        #![type_length_limit = "9999"]
        fn main() { lib::f(); }

        #[allow(warnings)]
        pub mod lib {
        pub fn f() {}
        }"#,
    );
}

#[test]
fn a_library_allows_the_lints_of_the_solution_and_of_its_edition() {
    let main = "#![forbid(missing_docs)]\nfn main() { lib::f(); }";
    Case { main, lib: "pub fn f() { static mut X: u8 = 0; }", edition: E2024, ..CASE }.gives(
        "
        #![deny(missing_docs)]
        fn main() { lib::f(); }

        #[allow(warnings, missing_docs, static_mut_refs)]
        pub mod lib {
        pub fn f() { static mut X: u8 = 0; }
        }",
    );
}

#[test]
fn a_library_macro_cannot_fail_the_lints_of_the_solution() {
    let main = "#[deny(unused)]\nfn main() { lib::m!(); }";
    Case { main, lib: "#[macro_export] macro_rules! m { () => { let x = 1; } }", ..CASE }.gives(
        "
        #[warn(unused)]
        fn main() { lib::m!(); }

        #[allow(warnings)]
        pub mod lib {
        macro_rules! m { () => { #[allow(unused)] let x = 1; } }
        pub(crate) mod __m { pub(crate) use m; }
        pub(crate) use self::__m::m;
        }",
    );
}

#[test]
fn refuses_a_macro_that_differs_among_its_callers() {
    let main = "fn f() {} fn main() { lib::m!(); lib::f(); }";
    let lib = "#[macro_export] macro_rules! m { () => { crate::f() } } pub fn f() { m!(); }";
    let message = "`crate` in this macro means different things where the macro is called";
    Case { main, lib, ..CASE }.is_refused("lib/lib.rs", "crate::f()", message);
}

#[test]
fn refuses_a_module_file_in_rules() {
    let lib = "macro_rules! m { ($e:expr) => { mod a; } } pub fn f() { m!(1); }";
    let message = "cannot find the file of a module that a macro declares";
    Case { lib, ..CASE }.is_refused("lib/lib.rs", "mod a;", message);
}

#[test]
fn refuses_an_include_in_rules_only_if_the_macro_is_called() {
    let main = "macro_rules! m { () => { include!(\"a.rs\") } } fn main() { m!(); }";
    let message = "cannot follow `include!` in a macro's rules";
    Case { main, ..CASE }.is_refused("main.rs", "include!", message);
    let main = "macro_rules! m { () => { include!(\"a.rs\") } } fn main() {}";
    Case { main, ..CASE }.gives(main);
}

#[test]
fn refuses_a_cfg_value_from_the_input() {
    let lib =
        "macro_rules! m { ($f:literal) => { cfg!(feature = $f) } } pub fn f() { m!(\"on\"); }";
    let message = "cannot decide a `cfg` whose value is a macro's argument";
    Case { lib, ..CASE }.is_refused("lib/lib.rs", "feature = $f", message);
}

#[test]
fn refuses_a_quoted_path_only_if_the_call_means_the_macro_that_quotes() {
    let lib = "macro_rules! m { ($e:expr) => { stringify!($e) } } pub fn f() { m!(crate::f); }";
    let message = "`m!` may print this path, which changes in a bundle";
    Case { lib, ..CASE }.is_refused("lib/lib.rs", "crate::f", message);
    let lib = "macro_rules! m { ($e:expr) => { stringify!($e) } }\n\
               pub fn f() { macro_rules! m { ($e:expr) => { $e } } m!(crate::f); }";
    assert!(Case { lib, ..CASE }.link().unwrap().contains("m!(crate::lib::f)"));
}

#[test]
fn refuses_a_callback_that_the_solution_would_capture() {
    let main = "macro_rules! vec { () => {} } fn main() { lib::f(); }";
    let lib = "macro_rules! apply { ($m:ident) => { $m!() } } pub fn f() { apply!(vec); }";
    let message = "in a bundle this would call the solution's `vec!`";
    Case { main, lib, ..CASE }.is_refused("lib/lib.rs", "vec)", message);
}

#[test]
fn refuses_a_member_that_stays_exposed() {
    let main = "trait T { fn len(&self) {} } fn main() { lib::S.len(); }";
    let lib = "macro_rules! m { (pub(crate) $($t:tt)*) => { pub(crate) $($t)* } }\n\
               pub struct S; impl S { m! { pub(crate) fn len(&self) {} } }";
    let message = "`len` cannot be kept private to its crate here, and could hide another \
                   member of that name";
    Case { main, lib, ..CASE }.is_refused("lib/lib.rs", "crate) fn len", message);
}

#[test]
fn refuses_an_argument_that_only_a_newer_fragment_matches() {
    let lib = "macro_rules! m { ($p:pat) => {}; ($($t:tt)*) => {} } pub fn f() { m!(A | B); }";
    let message = "`m!` may take another rule for this in edition 2018";
    Case { lib, edition: E2018, ..CASE }.is_refused("lib/lib.rs", "A | B", message);
}
