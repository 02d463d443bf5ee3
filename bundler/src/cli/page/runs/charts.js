
// The two charts: the spread of a run's scores, and each case's gain over the baseline.

/** A run with more cases than this has a dot for only some, at even steps from lowest to highest. */
const MOST_DOTS = 300;
const GAINS_HEIGHT = 150;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [hint] What hovering over it says.
 * @returns {SVGElement}
 */
function makeShape(tag, attributes, hint) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  if (hint) shape.appendChild(makeShape("title", {})).append(hint);
  return shape;
}

/**
 * A dot for each score, over a box around the middle half and a line at the median.
 * @param {RunEntry} run
 * @param {number} lowest The score at the left edge.
 * @param {number} highest
 * @returns {SVGElement}
 */
function spreadChart(run, lowest, highest) {
  const chart = makeShape("svg", { height: 26, role: "img", "aria-label": `The scores of ${run.label}` });
  const scored = run.cases.flatMap(({ name, score }) => (score === null ? [] : [{ name, score }]));
  scored.sort((left, right) => left.score - right.score);
  if (scored.length === 0) return chart;
  /** @type {(score: number) => number} */
  const percentOf = (score) => (highest > lowest ? clamp((100 * (score - lowest)) / (highest - lowest), 0, 100) : 50);
  const [first, median, third] = [1, 2, 3].map((quarter) => {
    const place = ((scored.length - 1) * quarter) / 4;
    return percentOf((scored[Math.floor(place)].score + scored[Math.ceil(place)].score) / 2);
  });
  chart.append(makeShape("rect", { class: "quartiles", x: `${first}%`, width: `${third - first}%`, height: 26, rx: 3 }));
  const stride = Math.ceil(scored.length / MOST_DOTS);
  scored.filter((_, place) => place % stride === 0 || place === scored.length - 1).forEach(({ name, score }, place) => {
    const position = { cx: `${percentOf(score)}%`, cy: 6 + 3.5 * ((place * 2) % 5) };
    chart.append(makeShape("circle", { class: "dot", r: 3, ...position }, `${name}: ${formatNumber(score)}`));
  });
  chart.append(makeShape("line", { class: "median", x1: `${median}%`, x2: `${median}%`, y2: 26 }));
  return chart;
}

/**
 * A bar for each case, up where it is better. A failure on either side has the full height.
 * @param {Pair[]} pairs
 * @returns {Element[]}
 */
function gainsChart(pairs) {
  const chart = makeShape("svg", { height: GAINS_HEIGHT, role: "img", "aria-label": "The gain on each case" });
  const most = pairs.reduce((most, { gain }) => (Number.isFinite(gain) ? Math.max(most, Math.abs(gain)) : most), 0);
  const [middle, width] = [GAINS_HEIGHT / 2, 100 / pairs.length];
  pairs.forEach((pair, place) => {
    const height = middle * Math.min(1, Math.abs(pair.gain) / (most || 1));
    const position = { x: `${(place + 0.1) * width}%`, y: pair.gain > 0 ? middle - height : middle };
    const bar = { class: toneOf(pair.gain), ...position, width: `${0.8 * width}%`, height };
    const link = makeShape("a", { href: `#case-${place}` });
    link.append(makeShape("rect", bar, `${pair.entry.name}: ${changeOf(pair)}`));
    chart.append(link);
  });
  chart.append(makeShape("line", { class: "axis", x2: "100%", y1: middle, y2: middle }));
  const scale = most > 0 ? ` The full height is ${formatPercent(most)}, or a failure.` : "";
  return [chart, make("span", "faint", `A bar for each case, up where it is better than the baseline.${scale}`)];
}
