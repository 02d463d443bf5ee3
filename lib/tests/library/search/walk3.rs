use super::{cost_along, least_limits, relaxed};
use crate::{for_seeds, panic_message};
use cpkit::{
    board::{Face, Grid3, Pos3},
    random::Rng,
    search::bfs,
    union_find::UnionFind,
};

fn random_box(rng: &mut Rng) -> Grid3<u64> {
    let [layers, rows, cols] = [(); 3].map(|()| rng.between(1, 4));
    let cells = (0..layers * rows * cols).map(|_| rng.pick(&[0, 0, 1, 2, 3, 4]));
    Grid3::from_vec(layers, rows, cols, cells.collect())
}

#[test]
fn searches_in_a_box_match_relaxation() {
    for_seeds(300, |rng| {
        let (grid, wraps) = (random_box(rng), rng.chance(0.3));
        let (cells, size) = (grid.positions(), grid.size().map(|side| side as i32));
        let number = |pos: Pos3| cells.binary_search(&pos).unwrap();
        let mut steps = Face::ALL.map(Face::step).to_vec();
        let mut walk = grid.walk(|&high| high > 0).when(|from, to| grid[to] <= grid[from] + 2);
        if rng.chance(0.5) {
            steps.fill_with(|| {
                Pos3::new(rng.between(-2, 2), rng.between(-1, 1), rng.between(-5, 5))
            });
            walk = walk.by(steps.clone());
        }
        let walk = if wraps { walk.wrapping() } else { walk };
        let targets = |from: Pos3| {
            let is_step = |step: Pos3, to: Pos3| {
                let Pos3 { layer, row, col } = from + step - to;
                let is_same = |(gap, side)| gap == 0 || (wraps && gap % side == 0i32);
                [layer, row, col].into_iter().zip(size).all(is_same)
            };
            let all = steps.iter().filter_map(|&step| cells.iter().find(|&&to| is_step(step, to)));
            Vec::from_iter(all.copied().filter(|to| (1..=grid[from] + 2).contains(&grid[*to])))
        };
        let edges = |price: fn(u64) -> u64| {
            let pairs =
                cells.iter().flat_map(|&from| targets(from).into_iter().map(move |to| (from, to)));
            Vec::from_iter(pairs.map(|(from, to)| (number(from), number(to), price(grid[to]))))
        };
        let sources = Vec::from_iter((0..rng.below(3)).map(|_| rng.pick(&cells)));
        let (starts, goal) =
            (Vec::from_iter(sources.iter().map(|&pos| number(pos))), rng.pick(&cells));

        let expected = cells.iter().zip(relaxed(cells.len(), &starts, &edges(|_| 1)));
        let reached = Vec::from_iter(expected.filter_map(|(&pos, cost)| Some((pos, cost? as u32))));
        let distances = walk.distances(&sources);
        assert_eq!(Vec::from_iter(distances.iter()), reached);
        assert!(reached.iter().all(|(pos, steps)| distances[pos] == *steps));
        let farthest = reached.iter().map(|cell| cell.1).max();
        assert_eq!((distances.reached(), distances.max()), (reached.len(), farthest));
        let meals = reached.iter().copied().filter(|(pos, _)| grid[*pos] == 2);
        let nearest = meals.min_by_key(|&(pos, steps)| (steps, pos));
        assert_eq!(walk.nearest(&sources, |pos| grid[pos] == 2), nearest);
        let search = |from: &[Pos3]| bfs(from.to_vec(), |&pos, next| next.extend(targets(pos)));
        assert!(search(&sources).map(|(pos, _)| pos).eq(walk.flood(&sources)));
        for &source in &sources {
            assert_eq!(walk.path(source, goal), search(&[source]).path_to(|&pos| pos == goal));
        }

        let worst = walk.bottleneck(&sources, |_, to| grid[to]);
        let limits = least_limits(cells.len(), &starts, &edges(|high| high));
        assert!(cells.iter().map(|&pos| worst.get(pos)).eq(limits));
        for (costs, edges) in [
            (walk.dijkstra(&sources, |_, to| grid[to].pow(2) - 1), edges(|high| high.pow(2) - 1)),
            (walk.zero_one_bfs(&sources, |_, to| grid[to] > 2), edges(|high| (high > 2).into())),
        ] {
            let expected = relaxed(cells.len(), &starts, &edges);
            assert!(cells.iter().map(|&pos| costs.get(pos)).eq(expected));
            let path = costs.path_to(goal).map(|path| Vec::from_iter(path.into_iter().map(number)));
            assert_eq!(path.map(|path| cost_along(&path, &edges)), costs.get(goal));
        }
    });
}

#[test]
fn components_in_a_box_match_joining_neighbours() {
    for_seeds(200, |rng| {
        let grid = random_box(rng);
        let ore = Vec::from_iter(grid.positions().into_iter().filter(|pos| grid[*pos] > 1));
        let mut sets = UnionFind::new(ore.len());
        for (one, &pos) in ore.iter().enumerate() {
            for other in Face::ALL.iter().filter_map(|&face| ore.binary_search(&(pos + face)).ok())
            {
                sets.join(one, other);
            }
        }
        let found = grid.walk(|&cell| cell > 1).components();
        assert_eq!(found.count(), sets.count());
        for (label, (group, members)) in found.iter().zip(sets.groups()).enumerate() {
            assert_eq!((group.len(), group[0]), (members.len(), ore[members[0]]));
            let mut members = members.iter().map(|&member| ore[member]);
            assert!(members.all(|pos| group.contains(&pos) && found.label(pos) == Some(label)));
        }
        assert!(grid.find_all(0).into_iter().all(|pos| found.label(pos).is_none()));
    });
}

#[test]
fn what_is_outside_a_box_is_never_reached() {
    let (grid, inside, outside) = (Grid3::filled(2, 2, 2, 0), Pos3::default(), Pos3::new(0, 0, 2));
    let walk = grid.walk(|_| true);
    assert!(panic_message(|| walk.flood([outside])).contains("outside"));
    assert!(panic_message(|| walk.distances([inside])[outside]).contains("not reached"));
    assert!(panic_message(|| walk.dijkstra([inside], |_, _| 1)[outside]).contains("not reached"));
    assert_eq!(walk.path(inside, outside), None);
}
