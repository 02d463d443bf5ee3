use super::groups::without_groups;
use super::{expand, may_clash, shapes_modules};
use crate::bundle::syntax::{Code, FileId, lex};

fn code(text: &str) -> Code<'_> {
    lex(text, FileId::default()).unwrap().code
}

/// What a macro with `rules` gives for `input`, with one space between its tokens.
fn expanded(rules: &str, input: &str) -> Option<String> {
    let rules = format!("{{ {rules} }}");
    let tokens = without_groups(expand(&code(&rules), &code(input))?);
    Some(tokens.iter().map(|token| token.text).collect::<Vec<_>>().join(" "))
}

#[test]
fn the_first_rule_that_matches_all_of_the_input_is_taken() {
    let rules = "() => { none }; ($a:ident) => { one $a }; ($a:ident $b:tt) => { two $b }";
    assert_eq!(expanded(rules, "").unwrap(), "none");
    assert_eq!(expanded(rules, "x").unwrap(), "one x");
    assert_eq!(expanded(rules, "x [1, 2]").unwrap(), "two [ 1 , 2 ]");
    assert_eq!(expanded(rules, "x <<=").unwrap(), "two < < =");
    assert_eq!(expanded(rules, "1"), None);
}

#[test]
fn each_kind_of_fragment_ends_where_rustcs_does() {
    for (kind, fragment) in [
        ("block", "{ 1 ; }"),
        ("expr", "f :: < a , b > ( 1 )"),
        ("item", "pub struct A ;"),
        ("lifetime", "'a"),
        ("literal", "- 1"),
        ("meta", "a ( b , c )"),
        ("pat", "A | B"),
        ("path", "a :: B < c , d >"),
        ("ty", "Map < a , b >"),
        ("vis", "pub ( crate )"),
    ] {
        let rules = format!("($x:{kind}, end) => {{ $x }}");
        assert_eq!(expanded(&rules, &format!("{fragment}, end")).as_deref(), Some(fragment));
    }
}

#[test]
fn repetitions_nest_and_see_the_variables_around_them() {
    let rules = "($t:ident; $($row:ident: $($n:literal)+),* $(,)?) => { $($($t $row $n)|+;)* }";
    assert_eq!(expanded(rules, "T; a: 1 2, b: 3,").unwrap(), "T a 1 | T a 2 ; T b 3 ;");
    assert_eq!(expanded(rules, "T;").unwrap(), "");
    assert_eq!(expanded(rules, "T; a:"), None);
}

#[test]
fn an_expression_gets_parentheses_only_where_it_needs_them() {
    let rules = "($e:expr) => { f($e) + $e * 2 }";
    assert_eq!(expanded(rules, "1 + x").unwrap(), "f ( 1 + x ) + ( 1 + x ) * 2");
    assert_eq!(expanded(rules, "x.y").unwrap(), "f ( x . y ) + x . y * 2");
    assert_eq!(expanded("($t:ty) => { 1 as $t < 2 }", "u8").unwrap(), "1 as ( u8 ) < 2");
}

#[test]
fn only_a_file_or_an_import_that_the_input_decides_shapes_modules() {
    for (body, shapes) in [
        ("mod $m;", true),
        ("$(pub use crate::$m::*;)*", true),
        ("mod $m {}", false),
        ("use $crate::a::*;", false),
        ("fn f() { use $m::*; }", false),
    ] {
        assert_eq!(
            shapes_modules(&code(&format!("{{ () => {{ {body} }} }}")), 0),
            shapes,
            "{body}"
        );
    }
}

#[test]
fn only_a_shared_variable_or_label_can_clash() {
    for (body, input, clashes) in [
        ("let a = 1; $e", "a + 1", true),
        ("let a = 1; $e", "println!(\"{a}\")", true),
        ("let N = 1; $e", "N + 1", true),
        ("'outer: loop { $e }", "break 'outer", true),
        ("let a = 1; $e", "b.a + a::b", false),
        ("impl<'a> Add<u8> for &'a $t {}", "u8, Add<&'a u8>", false),
    ] {
        let (rules, input) = (format!("{{ () => {{ {body} }} }}"), code(input));
        assert_eq!(may_clash(&code(&rules), &input, 0..input.len()), clashes, "{body}");
    }
}
