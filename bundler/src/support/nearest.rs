//! Suggestions for a misspelt name.

/// A help that offers the names like `wanted`, if there are any.
pub fn did_you_mean<'a>(wanted: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let near = nearest(wanted, known);
    (!near.is_empty()).then(|| format!("did you mean {}?", near.join(", ")))
}

/// The few `known` names that look most like `wanted`, best first.
pub fn nearest<'a>(wanted: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let wanted = wanted.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let last_part = name.rsplit([':', '_', '-']).next().unwrap_or_default();
        let to = |text| strsim::normalized_damerau_levenshtein(&wanted, text);
        let contained = if name.contains(&wanted) { 0.7 } else { 0.0 };
        to(&name).max(0.9 * to(last_part)).max(contained)
    };
    let mut scored: Vec<_> = known.into_iter().map(|name| (likeness(name), name)).collect();
    scored.retain(|&(score, _)| score >= 0.5);
    scored.sort_by(|left, right| right.0.total_cmp(&left.0).then(left.1.cmp(right.1)));
    scored.dedup();
    scored.into_iter().take(5).map(|(_, name)| name).collect()
}
