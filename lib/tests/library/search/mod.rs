mod choices;
mod cycle;
mod depth_first;
mod expectimax;
mod states;
mod walk;
mod walk3;

/// The least cost from `starts` to each of `nodes`, by trying every edge until none helps.
fn relaxed(nodes: usize, starts: &[usize], edges: &[(usize, usize, u64)]) -> Vec<Option<u64>> {
    let mut costs = Vec::from_iter((0..nodes).map(|node| starts.contains(&node).then_some(0)));
    let mut before = Vec::new();
    while before != costs {
        before = costs.clone();
        for &(from, to, price) in edges {
            costs[to] = costs[to].into_iter().chain(costs[from].map(|cost| cost + price)).min();
        }
    }
    costs
}

/// The cost of following `path`, which must use only `edges`.
fn cost_along(path: &[usize], edges: &[(usize, usize, u64)]) -> u64 {
    let price = |step: &[usize]| {
        let parallel = edges.iter().filter(|edge| [edge.0, edge.1] == step);
        parallel.map(|edge| edge.2).min().expect("the path follows an edge")
    };
    path.windows(2).map(price).sum()
}

/// The least limit on prices under which each of `nodes` can be reached, by trying each in turn.
fn least_limits(nodes: usize, starts: &[usize], edges: &[(usize, usize, u64)]) -> Vec<Option<u64>> {
    let mut limits = vec![None; nodes];
    for limit in 0..=edges.iter().map(|edge| edge.2).max().unwrap_or(0) {
        let cheap = Vec::from_iter(edges.iter().copied().filter(|edge| edge.2 <= limit));
        for (least, cost) in limits.iter_mut().zip(relaxed(nodes, starts, &cheap)) {
            *least = least.or(cost.map(|_| limit));
        }
    }
    limits
}
