//! The snippets of the kit's own library.

use super::words;
use crate::bundle::Style;
use crate::bundle::snippet::Library;

fn kit() -> Library<'static> {
    Library::open(None, None).unwrap()
}

#[test]
fn names_that_have_left_the_list_still_work() {
    let unlisted = "Activations BreadthFirst CheapestFirst Choices DamagedWeights Engine Evaluator \
                    Features Formation Head Instructions Neighbours Network Pace Positions Ray Row \
                    Table Weights";
    let list = kit().list().unwrap();
    assert!(list.iter().all(|it| !words(unlisted).contains(&it.name)));
    assert_eq!(kit().cut(&words(unlisted), Style::Minified).unwrap().names, words(unlisted));
}
