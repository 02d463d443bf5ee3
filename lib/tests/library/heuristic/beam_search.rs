use crate::{for_seeds, panic_message};
use cpkit::{
    heuristic::{Deadline, beam},
    random::Rng,
};
use std::cell::Cell;

/// For each node, the nodes that it leads to and what each edge is worth.
type Graph = Vec<Vec<(usize, u32)>>;
/// A node, and the worth of the edges taken to it.
type State = (usize, u32);

fn random_graph(rng: &mut Rng, least_edges: usize) -> Graph {
    let mut edges = |_| {
        Vec::from_iter((0..rng.between(least_edges, 4)).map(|_| (rng.below(12), rng.between(0, 5))))
    };
    (0..12).map(&mut edges).collect()
}

fn play(graph: &Graph, (node, worth): State, edge: usize) -> State {
    (graph[node][edge].0, worth + graph[node][edge].1)
}

/// The beam's answer with the node as the key, and the number of states that it expanded.
fn search(
    graph: &Graph,
    turns: usize,
    width: usize,
    deadline: Deadline,
) -> (State, Vec<usize>, usize) {
    let (mut expanded, played) = (0, Cell::new(0));
    let moves = |&state: &State, next: &mut Vec<_>| {
        expanded += 1;
        let after = (0..graph[state.0].len()).map(|edge| (edge, play(graph, state, edge)));
        next.extend(after.map(|(edge, (node, worth))| (edge, worth, node)));
    };
    let (end, edges) = beam((0, 0), turns, width, deadline, moves, |state, &edge| {
        played.set(played.get() + 1);
        *state = play(graph, *state, edge);
    });
    assert!(played.get() <= expanded, "a state was made and not kept");
    (end, edges, expanded)
}

#[test]
fn a_beam_matches_picking_the_best_paths_one_by_one() {
    for_seeds(500, |rng| {
        let (graph, turns, width) = (random_graph(rng, 0), rng.below(8), rng.between(1, 13));
        let mut kept = vec![((0, 0), Vec::new())];
        for _ in 0..turns {
            let mut all = Vec::new();
            for (state, path) in &kept {
                let longer = |edge| (play(&graph, *state, edge), [&path[..], &[edge]].concat());
                all.extend((0..graph[state.0].len()).map(longer));
            }
            if all.is_empty() {
                break;
            }
            kept.clear();
            while kept.len() < width && !all.is_empty() {
                let best = all.iter().rev().max_by_key(|(state, _)| state.1).unwrap().clone();
                all.retain(|(state, _)| state.0 != best.0.0);
                kept.push(best);
            }
        }
        let (end, edges, _) = search(&graph, turns, width, Deadline::steps(u64::MAX));
        assert_eq!((end, edges), kept[0]);
    });
}

#[test]
fn a_deadline_narrows_the_beam_and_every_turn_is_played() {
    for_seeds(200, |rng| {
        let (graph, steps) = (random_graph(rng, 1), rng.below(60));
        let (end, edges, expanded) = search(&graph, 10, usize::MAX, Deadline::steps(steps as u64));
        assert_eq!(edges.iter().fold((0, 0), |state, &edge| play(&graph, state, edge)), end);
        assert_eq!(edges.len(), 10);
        assert!(expanded <= steps.max(10), "{expanded} states in {steps} steps");

        let greedy = search(&graph, 10, 1, Deadline::steps(u64::MAX));
        assert_eq!(search(&graph, 10, 9, Deadline::seconds(0.0)), greedy);
    });
}

#[test]
fn the_steps_are_shared_among_the_turns() {
    let mut widths = [0; 5];
    let moves = |&turn: &usize, next: &mut Vec<_>| {
        widths[turn] += 1;
        next.extend((0..100).map(|key| ((), 0, key)));
    };
    beam(0, 5, usize::MAX, Deadline::steps(50), moves, |turn, ()| *turn += 1);
    assert_eq!(widths, [1, 19, 10, 10, 10]);
}

#[test]
fn a_late_beam_looks_past_a_dead_end() {
    let graph = vec![vec![(1, 9), (2, 0)], vec![], vec![(2, 1)]];
    assert_eq!(search(&graph, 3, 2, Deadline::steps(0)).0, (2, 2));
}

#[test]
fn no_width_and_no_order_are_refused() {
    let run = |width, score: f64| {
        let moves = |_: &(), next: &mut Vec<_>| next.extend([((), score, 0), ((), score, 1)]);
        panic_message(|| beam((), 1, width, Deadline::steps(9), moves, |_, _| ()))
    };
    assert!(run(0, 1.0).contains("width 0") && run(1, f64::NAN).contains("NaN"));
}

#[test]
fn a_late_start_shares_out_what_is_left() {
    let (mut deadline, mut widths) = (Deadline::steps(100), [0; 5]);
    assert!(!(0..50).any(|_| deadline.passed()));
    let moves = |&turn: &usize, next: &mut Vec<_>| {
        widths[turn] += 1;
        next.extend((0..100).map(|key| ((), 0, key)));
    };
    beam(0, 5, usize::MAX, deadline, moves, |turn, ()| *turn += 1);
    assert_eq!(widths, [1, 19, 10, 10, 10]);
}

#[test]
fn a_beam_of_no_fixed_width_stops_at_a_million_moves_a_turn() {
    let mut expanded = 0;
    let moves = |_: &(), next: &mut Vec<_>| {
        expanded += 1;
        next.extend((0..1 << 14).map(|key| ((), 0, key)));
    };
    beam((), 2, usize::MAX, Deadline::steps(1000), moves, |_, ()| ());
    assert_eq!(expanded, 1 + 64);
}
