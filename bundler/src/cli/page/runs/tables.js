
// The table of runs, and the comparison of two of them. Its figures come ready from the tool.

/**
 * @typedef {{name: string, key: string, verdict: string, score: number | null, best: number | null, replay: string}} CaseEntry
 *   A case that has failed has no score.
 * @typedef {{mean: number | null, failed: number, relative: number | null}} Side
 * @typedef {{cases: number, unmatched: number, run: Side, baseline: Side, better: number, worse: number, same: number, finding: string}} Figures
 * @typedef {object} RunEntry
 * @property {string} label
 * @property {boolean} isNamed
 * @property {string} started
 * @property {boolean} isRelaxed
 * @property {boolean} isPartial
 * @property {{mean: number, leftOut: number} | null} summary
 * @property {CaseEntry[]} cases
 * @property {{conclusion: string, figures: Figures}[]} against Its comparison with each run.
 * @typedef {{solution: string, goal: "min" | "max", runs: RunEntry[]}} Runs
 *   What `of_runs` has written. The runs go from first to last, and then comes `best`.
 * @typedef {{entry: CaseEntry, baseline: CaseEntry, gain: number}} Pair
 *   The gain is a share of the baseline's score, and infinite if just one side has failed.
 */

/** How many cases are listed until all are asked for. */
const FIRST_CASES = 200;

/** @type {(share: number) => string} */
const formatPercent = (share) => `${(100 * share).toFixed(2)}%`;
/** @type {(gain: number) => string} */
const toneOf = (gain) => (gain > 0 ? "good" : gain < 0 ? "bad" : "faint");
/** @type {(entry: CaseEntry) => string} */
const resultOf = ({ score, verdict }) => (score === null ? verdict : formatNumber(score));

/**
 * @param {Pair} pair
 * @returns {string}
 */
function changeOf({ gain }) {
  const word = gain > 0 ? "better" : "worse";
  return gain === 0 ? "same" : Number.isFinite(gain) ? `${formatPercent(Math.abs(gain))} ${word}` : word;
}

/**
 * The cases that both runs have, the worst first.
 * @param {RunEntry} run
 * @param {RunEntry} baselineRun
 * @param {Runs["goal"]} goal
 * @returns {Pair[]}
 */
function pairsOf(run, baselineRun, goal) {
  const theirs = new Map(baselineRun.cases.map((entry) => [entry.key, entry]));
  /** @type {(score: number | null) => number} */
  const merit = (score) => (score === null ? -Infinity : goal === "max" ? score : -score);
  const pairs = run.cases.flatMap((entry) => {
    const baseline = theirs.get(entry.key);
    if (!baseline) return [];
    const gain = (merit(entry.score) - merit(baseline.score)) / Math.abs(baseline.score ?? 1);
    return [{ entry, baseline, gain: entry.score === baseline.score ? 0 : gain }];
  });
  return pairs.sort((left, right) => Number(left.gain > right.gain) - Number(left.gain < right.gain));
}

/**
 * @param {RunEntry[]} runs
 * @returns {HTMLTableRowElement[]}
 */
function runRows(runs) {
  const scores = runs.flatMap((run) => run.cases.flatMap(({ score }) => score ?? []));
  scores.sort((left, right) => left - right);
  // Scores far from the rest would flatten every chart, so they are put at its edge.
  const [least, low, high, most] = [0, 0.25, 0.75, 1].map((share) => scores[Math.round(share * (scores.length - 1))] ?? 0);
  const reach = high > low ? 4 * (high - low) : Infinity;
  const [lowest, highest] = [Math.max(least, low - reach), Math.min(most, high + reach)];
  /** @type {(end: number) => string} */
  const briefly = (end) => end.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
  const left = make("span", "", (lowest > least ? "≤ " : "") + briefly(lowest));
  const right = make("span", "", (highest < most ? "≥ " : "") + briefly(highest));
  byId("scale", HTMLElement).replaceChildren(make("div", "", left, make("span", "faint", "Spread"), right));
  return runs.map((run) => {
    const failed = run.cases.filter(({ score }) => score === null).length;
    return make(
      "tr", "",
      make("td", "", run.label, make("span", "faint", run.isRelaxed ? " other limit" : "")),
      make("td", "faint wide", run.started),
      make("td", "number", String(run.cases.length)),
      make("td", failed ? "number bad" : "number faint", String(failed)),
      make("td", "number", run.summary?.leftOut === 0 ? formatNumber(run.summary.mean) : "none"),
      make("td", "", spreadChart(run, lowest, highest)),
    );
  });
}

/**
 * @param {Figures} figures
 * @returns {HTMLElement[]}
 */
function figureTiles({ cases, unmatched, run, baseline, better, worse, same }) {
  const [mean, baselineMean] = [run, baseline].map((it) => (it.mean === null ? "none" : formatNumber(it.mean)));
  const [share, baselineShare] = [run, baseline].map((it) => (it.relative === null ? "none" : formatPercent(it.relative)));
  const tiles = [
    ["Mean", mean, `baseline ${baselineMean}`],
    ["Relative to the best", share, `baseline ${baselineShare}`],
    ["Better, same, worse", `${better}, ${same}, ${worse}`, `of ${cases}${unmatched ? `; ${unmatched} not shared` : ""}`],
    ["Failed", String(run.failed), `baseline ${baseline.failed}`],
  ];
  return tiles.map(([title, value, note]) =>
    make("div", "", make("span", "faint", title), make("b", "", value), make("span", "faint", note)));
}

/**
 * @param {Pair} pair
 * @param {number} place
 * @returns {HTMLElement}
 */
function caseRow(pair, place) {
  const { entry, baseline, gain } = pair;
  const row = make(
    "tr", "",
    make("td", "", entry.name),
    make("td", "number", resultOf(entry)),
    make("td", "number", resultOf(baseline)),
    make("td", `number ${toneOf(gain)}`, changeOf(pair)),
    make("td", "number faint wide", entry.best === null ? "" : formatNumber(entry.best)),
    make("td", "faint", make("code", "", entry.replay)),
  );
  row.id = `case-${place}`;
  return row;
}

/** @param {Runs} data */
function showRuns({ solution, goal, runs }) {
  document.title = byId("title", HTMLElement).textContent = `${solution}, scored runs`;
  byId("goal", HTMLElement).textContent = `${goal === "max" ? "higher" : "lower"} is better`;
  const [chosen, baseline] = ["run", "baseline"].map((id) => byId(id, HTMLSelectElement));
  const [rows, more] = [runRows(runs), byId("more", HTMLElement)];
  byId("run-rows", HTMLElement).append(...[...rows].reverse());

  /** @type {(mostCases: number) => void} */
  const compare = (mostCases) => {
    const [run, other] = [chosen.selectedIndex, baseline.selectedIndex];
    const [{ conclusion, figures }, pairs] = [runs[run].against[other], pairsOf(runs[run], runs[other], goal)];
    rows.forEach((row, index) => (row.className = index === run ? "chosen" : index === other ? "baseline" : ""));
    const heading = byId("conclusion", HTMLElement);
    heading.textContent = conclusion;
    heading.className = figures.finding === "worse" || figures.run.failed > figures.baseline.failed ? "bad" : figures.finding === "better" ? "good" : "";
    byId("figures", HTMLElement).replaceChildren(...figureTiles(figures));
    byId("gains", HTMLElement).replaceChildren(...gainsChart(pairs));
    const list = byId("case-rows", HTMLElement);
    list.replaceChildren();
    pairs.slice(0, mostCases).forEach((pair, place) => list.append(caseRow(pair, place)));
    more.hidden = pairs.length <= mostCases;
    more.textContent = `List all ${pairs.length} cases`;
  };
  for (const menu of [chosen, baseline]) {
    menu.append(...runs.map((run) => make("option", "", run.label)));
    menu.addEventListener("change", () => compare(FIRST_CASES));
  }
  rows.forEach((row, index) => row.addEventListener("click", () => {
    chosen.selectedIndex = index;
    compare(FIRST_CASES);
  }));
  more.addEventListener("click", () => compare(Infinity));
  // A bar leads to its case's row, which must be listed by then.
  byId("gains", HTMLElement).addEventListener("click", () => more.hidden || compare(Infinity));

  // The latest whole run is compared with the latest named one before it, or else the whole one
  // before it, or else the best.
  const best = runs.length - 1;
  /** @type {(end: number, isWanted: (run: RunEntry) => boolean) => number | undefined} */
  const lastBefore = (end, isWanted) => [...runs.slice(0, end).keys()].findLast((it) => isWanted(runs[it]));
  const latest = lastBefore(best, (run) => !run.isPartial) ?? best - 1;
  chosen.selectedIndex = latest;
  baseline.selectedIndex = lastBefore(latest, (run) => run.isNamed) ?? lastBefore(latest, (run) => !run.isPartial) ?? best;
  compare(FIRST_CASES);
}

void openPage((head) => showRuns(JSON.parse(head)));
