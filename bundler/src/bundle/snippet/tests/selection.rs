//! Which methods, types and traits come with what was asked for.

use super::{assert_has, library, words};
use crate::bundle::Style;

/// Asserts what the snippet for each list of names has and lacks, as `assert_has` reads it.
#[track_caller]
fn check(source: &str, cases: &[(&str, &str)]) {
    for (names, expected) in cases {
        assert_has(&library(source).cut(&words(names), Style::Readable).unwrap(), expected);
    }
}

const KIT: &str = "
    pub mod io {
        mod reader {
            pub struct Reader(u8);
            impl Reader {
                pub fn open() -> Self { Self(0) }
                pub fn heading(&self) -> crate::board::Heading { crate::board::Heading::Up }
                pub fn cell(&self) -> crate::board::Cell { crate::board::Cell(0) }
                fn unused(&self) {}
            }
        }
        mod boards {
            impl super::Reader { pub fn read_board(&self) -> crate::board::Board { todo!() } }
        }
        pub use reader::Reader;
    }
    pub mod board {
        pub enum Heading { Up }
        impl Heading { pub fn opposite(self) {} }
        pub struct Cell(pub u8);
        mod grid {
            pub struct Board(u8);
            impl Board {
                pub fn blank() -> Self { Self(0) }
                pub fn at(&self, cell: super::Cell) {}
            }
            mod turn { impl super::Board { pub fn turned(&self) {} } }
        }
        pub use grid::Board;
        pub fn area(board: &Board) {}
    }
    pub mod search {
        pub fn bfs() {}
        mod walk {
            use crate::board::Board;
            pub struct Walker<'a>(&'a Board);
            impl Board { pub fn walk(&self) -> Walker<'_> { Walker(self) } }
            mod steps {
                pub struct Steps(u8);
                impl Steps { pub fn farthest(&self) {} }
                impl super::Walker<'_> { pub fn distances(&self) -> Steps { Steps(0) } }
            }
        }
        pub use walk::Walker;
    }";

#[test]
fn a_method_that_needs_another_type_waits_for_it() {
    check(
        KIT,
        &[
            ("Reader", "open heading opposite -unused -Board -read_board -Cell"),
            ("Reader Board", "read_board cell at turned -Walker"),
            ("Reader Cell", "cell -Board"),
        ],
    );
}

#[test]
fn another_module_adds_its_methods_once_something_of_it_is_asked_for() {
    check(
        KIT,
        &[
            ("Board", "at turned -walk"),
            ("bfs", "-Board"),
            ("Board bfs", "walk distances farthest"),
        ],
    );
}

#[test]
fn a_type_that_only_comes_along_has_the_methods_of_its_own_module() {
    check(KIT, &[("area", "blank -at -turned")]);
}

#[test]
fn what_was_asked_for_can_be_made() {
    check(KIT, &[("Walker", "walk blank distances")]);
    let source = "pub mod graph { pub struct Graph; }
        pub mod flow {
            pub struct Flow(u8);
            impl Flow { pub fn of(graph: &crate::graph::Graph) -> Self { Self(0) } }
        }";
    check(source, &[("Flow", "of Graph")]);
}

#[test]
fn a_type_that_the_user_never_meets_has_only_what_is_called() {
    let source = "pub mod inner {
            pub struct Queue(u8);
            impl Queue { pub fn empty() -> Self { Self(0) } pub fn spare(&self) {} }
            pub struct Point(pub u8);
            impl Point { pub fn norm(&self) {} }
        }
        pub mod outer {
            use crate::inner::*;
            pub struct Walker { queue: Queue, pub seen: std::collections::HashMap<u8, Point> }
            impl Walker { pub fn reset(&mut self) { self.queue = Queue::empty() } }
        }";
    check(source, &[("Walker", "reset empty norm -spare")]);
}

#[test]
fn a_large_type_comes_for_no_method() {
    let methods: String =
        (0..30).map(|it| format!("pub fn method{it}(&self) {{}}")).collect::<Vec<_>>().concat();
    let source = format!(
        "pub struct Large; impl Large {{ {methods} }} pub struct Small;
         pub struct Bits; impl Bits {{ pub fn large(&self) -> Large {{ Large }} pub fn small(&self) -> Small {{ Small }} }}"
    );
    check(&source, &[("Bits", "Small -Large"), ("Bits Large", "large")]);
}

#[test]
fn an_alias_has_the_methods_of_what_it_stands_for() {
    let source = "mod modular { pub struct Mod<const M: u32>(u32); }
        mod powers { impl<const M: u32> crate::modular::Mod<M> { pub fn power(self) {} } }
        pub type Mint = modular::Mod<7>;";
    check(source, &[("Mint", "power")]);
}

#[test]
fn a_type_comes_with_the_traits_that_give_it_methods() {
    let source = "
        pub mod traits {
            pub trait Shape { fn side(&self) -> u8; fn twice(&self) -> u8 { 2 * self.side() } }
            pub trait Area { fn area(&self) {} }
            impl<T> Area for T where T: Shape {}
            pub trait Named { fn name(&self) {} }
            pub trait Parsed { fn parse(source: &crate::Source); }
            pub trait Unrelated { fn other(&self) {} }
            impl Unrelated for u8 {}
        }
        pub struct Source;
        pub mod shapes {
            use crate::traits::*;
            pub struct Square;
            impl Shape for Square { fn side(&self) -> u8 { 1 } }
            impl Parsed for Square { fn parse(_: &crate::Source) {} }
            macro_rules! name { ($type:ty) => { impl Named for $type {} } }
            name!(Square);
        }";
    check(
        source,
        &[("Square", "side twice area Named -Parsed -Unrelated"), ("Square Source", "Parsed")],
    );
}

#[test]
fn only_the_public_items_of_a_macro_call_are_offered() {
    let source = "pub mod made {
        thread_local!(static PRIVATE: u8 = 0; pub static SHARED: u8 = 0);
        macro_rules! unit { ($visibility:vis $name:ident) => { $visibility struct $name; } }
        unit!(pub Metres);
        unit!(pub(crate) Inches);
        unit!(Feet);
        macro_rules! wrap { ($name:ident) => { use std::rc::Rc; mod inner { pub struct $name; } } }
        wrap!(Inner);
    }";
    let list = library(source).list().unwrap();
    assert_eq!(list.iter().map(|it| &it.name).collect::<Vec<_>>(), ["made", "Metres", "SHARED"]);
}
