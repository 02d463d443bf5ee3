use super::{cost_along, least_limits, relaxed};
use crate::{for_seeds, panic_message, random_grid};
use cpkit::{
    board::{Grid, Pos},
    random::Rng,
    search::bfs,
    union_find::UnionFind,
};

fn check_searches<const N: usize>(rng: &mut Rng, steps: [Pos; N]) {
    let grid = random_grid(rng, 7, &[0u64, 0, 1, 2, 3, 4]);
    let (cells, wraps, climb) =
        (Vec::from_iter(grid.positions()), rng.chance(0.3), rng.between(1, 4));
    let number = |pos: Pos| pos.row as usize * grid.cols() + pos.col as usize;
    let walk = grid.walk(|&height| height > 0).when(|from, to| grid[to] <= grid[from] + climb);
    let walk = if wraps { walk.wrapping() } else { walk }.by(steps);
    let targets = |from: Pos| {
        let all = steps.map(|step| if wraps { grid.wrap(from + step) } else { from + step });
        let allowed =
            |&to: &Pos| grid.get(to).is_some_and(|&high| high > 0 && high <= grid[from] + climb);
        Vec::from_iter(all.into_iter().filter(allowed))
    };
    let edges = |price: &dyn Fn(Pos) -> u64| {
        let out = |&from: &Pos| {
            targets(from).into_iter().map(move |to| (number(from), number(to), price(to)))
        };
        Vec::from_iter(cells.iter().flat_map(out))
    };
    let (sources, goal) =
        (Vec::from_iter((0..rng.below(4)).map(|_| rng.pick(&cells))), rng.pick(&cells));
    let starts = Vec::from_iter(sources.iter().map(|&source| number(source)));

    let expected = relaxed(cells.len(), &starts, &edges(&|_| 1));
    let reached =
        Vec::from_iter(cells.iter().filter_map(|&pos| Some((pos, expected[number(pos)]? as u32))));
    let distances = walk.distances(&sources);
    assert_eq!(Vec::from_iter(distances.iter()), reached);
    assert_eq!(
        (distances.reached(), distances.max()),
        (reached.len(), reached.iter().map(|cell| cell.1).max())
    );
    let meals = reached.iter().copied().filter(|&(pos, _)| grid[pos] == 2);
    assert_eq!(
        walk.nearest(&sources, |pos| grid[pos] == 2),
        meals.min_by_key(|&(pos, steps)| (steps, pos))
    );
    let mut flooded = walk.flood(&sources);
    assert!(flooded.windows(2).all(|pair| distances.get(pair[0]) <= distances.get(pair[1])));
    flooded.sort();
    assert!(flooded.into_iter().eq(reached.iter().map(|cell| cell.0)));
    for &source in &sources {
        let first =
            bfs([source], |&from, next| next.extend(targets(from))).path_to(|&pos| pos == goal);
        assert_eq!(walk.path(source, goal), first);
    }

    let (worst, heights) = (walk.bottleneck(&sources, |_, to| grid[to]), edges(&|to| grid[to]));
    let limits = least_limits(cells.len(), &starts, &heights);
    assert!(cells.iter().map(|&pos| worst.get(pos)).eq(limits));
    let highest = |path: Vec<Pos>| path[1..].iter().map(|pos| grid[pos]).max().unwrap_or(0);
    assert_eq!(worst.path_to(goal).map(highest), worst.get(goal));

    for (costs, edges) in [
        (walk.dijkstra(&sources, |_, to| grid[to].pow(2) - 1), edges(&|to| grid[to].pow(2) - 1)),
        (walk.zero_one_bfs(&sources, |_, to| grid[to] > 2), edges(&|to| u64::from(grid[to] > 2))),
    ] {
        assert!(cells.iter().map(|&pos| costs.get(pos)).eq(relaxed(cells.len(), &starts, &edges)));
        let path = costs.path_to(goal).map(|path| Vec::from_iter(path.into_iter().map(number)));
        assert_eq!(path.as_ref().map(|path| cost_along(path, &edges)), costs.get(goal));
        assert!(
            path.iter().all(|path| starts.contains(&path[0]) && path.ends_with(&[number(goal)]))
        );
    }
}

#[test]
fn searches_match_relaxation() {
    for_seeds(400, |rng| {
        check_searches(rng, Pos::SIDES);
        check_searches(rng, Pos::KING);
        check_searches(rng, Pos::KNIGHT);
        let odd = [(); 2].map(|()| Pos::new(rng.between(-4, 4), rng.between(-4, 4)));
        check_searches(rng, [odd[0], odd[1], Pos::new(1_000_000, -1)]);
    });
}

#[test]
fn components_match_joining_neighbours() {
    for_seeds(300, |rng| {
        let grid = random_grid(rng, 8, &['.', 'a', 'a', 'b']);
        let land = grid.find_where(|&cell| cell != '.');
        let mut sets = UnionFind::new(land.len());
        for (one, other) in (0..land.len()).flat_map(|one| (0..one).map(move |other| (one, other)))
        {
            if land[one].manhattan(land[other]) == 1 && grid[land[one]] == grid[land[other]] {
                sets.join(one, other);
            }
        }
        let found =
            grid.walk(|&cell| cell != '.').when(|from, to| grid[from] == grid[to]).components();
        assert_eq!(found.count(), sets.count());
        for (label, (group, members)) in found.iter().zip(sets.groups()).enumerate() {
            assert_eq!((group.len(), group[0]), (members.len(), land[members[0]]));
            let mut members = members.iter().map(|&member| land[member]);
            assert!(members.all(|pos| group.contains(&pos) && found.label(pos) == Some(label)));
        }
        assert!(grid.find_all('.').into_iter().all(|pos| found.label(pos).is_none()));
    });
}

#[test]
fn a_large_grid_needs_no_stack() {
    let search = || {
        let grid = Grid::from_fn(700, 700, |pos| {
            matches!((pos.row % 4, pos.col), (0 | 2, _) | (1, 699) | (3, 0))
        });
        let walk = grid.walk(|&open| open);
        assert_eq!(walk.components().group(0).len(), 350 * 701);
        assert_eq!(walk.path(Pos::ORIGIN, Pos::new(699, 0)).unwrap().len(), 350 * 701);
    };
    std::thread::Builder::new().stack_size(1 << 16).spawn(search).unwrap().join().unwrap();
}

#[test]
fn a_source_outside_the_grid_is_refused() {
    let grid = Grid::filled(2, 2, 0);
    assert!(panic_message(|| grid.walk(|_| true).flood([Pos::new(0, 2)])).contains("outside"));
    assert_eq!(grid.walk(|_| true).path(Pos::ORIGIN, Pos::new(0, 2)), None);
}
