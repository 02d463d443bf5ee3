
// The controls: stepping, playing, and a cell's history.

/**
 * @typedef {object} RunOfFrames What `of_frames` says of the run.
 * @property {string} solution
 * @property {string} case
 * @property {string} verdict
 * @property {number | null} score
 * @property {string} evidence
 * @property {string | null} stopped
 * @property {Record<string, Record<string, string>>} sources
 */

/** How many entries of a cell's history are listed on each side of the current one. */
const HISTORY_REACH = 40;
const HISTORY_WIDTH = 266;

class Player {
  /**
   * @param {RunOfFrames} run
   * @param {ReturnType<typeof readRecording>} recording
   */
  constructor(run, { frames, boards }) {
    this.run = run;
    this.frames = frames;
    this.last = Math.max(0, frames.length - 1);
    this.frame = 0;
    /** The request for the next step while playing, or else 0. */
    this.playing = 0;
    /** @type {{view: BoardView, cell: Cell, from: number, history: ReturnType<Board["history"]>} | null} */
    this.selection = null;
    /** @type {BoardView[]} */
    this.views = boards.map((board, index) => new BoardView(
      board,
      (cell, isBackwards) => this.select(this.views[index], cell, isBackwards),
      () => this.draw(),
    ));
    this.slider = byId("slider", HTMLInputElement);
    this.number = byId("number", HTMLInputElement);
    this.changes = byId("changes", HTMLInputElement);
    byId("boards", HTMLElement).append(...this.views.map((view) => view.element));
  }

  /** Says how the run ended: in brief at the top, and in full under the last frame. */
  describeRun() {
    const { solution, verdict, score, evidence, stopped } = this.run;
    document.title = byId("title", HTMLElement).textContent = `${solution}, ${this.run.case}`;
    const result = score === null ? verdict : `${verdict}, score ${formatNumber(score)}`;
    const [badge, ending] = [byId("verdict", HTMLElement), byId("ending", HTMLElement)];
    badge.textContent = result + (stopped ? ", cut short" : "");
    badge.className = ending.className = ["AC", "UNJUDGED"].includes(verdict) ? "good" : "bad";
    const cut = stopped ? `Recording stopped here, as ${stopped}. ` : "";
    byId("ending-title", HTMLElement).textContent = `${cut}The run ended: ${result}`;
    byId("evidence", HTMLElement).textContent = evidence;
    byId("total", HTMLElement).textContent = this.slider.max = this.number.max = String(this.frames.length);
  }

  listen() {
    /** @type {[string, string, () => void][]} */
    const actions = [
      ["back", "click", () => this.jump(this.frame - 1)],
      ["forward", "click", () => this.jump(this.frame + 1)],
      ["play", "click", () => this.togglePlay()],
      ["verdict", "click", () => this.jump(this.last)],
      ["slider", "input", () => this.jump(this.slider.valueAsNumber - 1)],
      ["number", "change", () => this.jump(Math.round(Number(this.number.value)) - 1)],
      ["changes", "change", () => this.draw()],
    ];
    for (const [id, event, action] of actions) byId(id, HTMLElement).addEventListener(event, action);
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("resize", () => this.layOut());
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const recolour = () => {
      for (const view of this.views) view.palette = paletteOf(view.board.texts, dark.matches);
      this.layOut();
    };
    dark.addEventListener("change", recolour);
    recolour();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.target === this.number || event.ctrlKey || event.altKey || event.metaKey) return;
    const step = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | null | undefined>} */
    const keys = {
      ArrowLeft: () => this.jump(this.frame - step),
      ArrowRight: () => this.jump(this.frame + step),
      ArrowUp: this.selection && (() => this.jumpToChange(true)),
      ArrowDown: this.selection && (() => this.jumpToChange(false)),
      Home: () => this.jump(0),
      End: () => this.jump(this.last),
      Escape: () => this.deselect(),
      " ": () => this.togglePlay(),
    };
    const action = keys[event.key];
    if (action) event.preventDefault();
    action?.();
  }

  /** Shares the window among the boards. Room is kept for the history, so a click moves nothing. */
  layOut() {
    const [gap, whole] = [24, document.documentElement.clientWidth - 32];
    const width = whole > 668 ? whole - HISTORY_WIDTH : whole;
    const across = clamp(this.views.length, 1, Math.max(1, Math.floor(width / 280)));
    const down = Math.min(2, Math.ceil(this.views.length / across));
    const height = Math.max(220, (innerHeight - 160) / down - 70);
    for (const view of this.views) view.fit({ width: Math.floor((width + gap) / across) - gap, height: Math.floor(height) });
    this.draw();
  }

  /**
   * Goes to `frame`, and stops playing.
   * @param {number} frame
   */
  jump(frame) {
    cancelAnimationFrame(this.playing);
    this.playing = 0;
    this.frame = clamp(frame, 0, this.last);
    this.draw();
  }

  togglePlay() {
    if (this.playing) return this.jump(this.frame);
    if (this.frame === this.last) this.frame = 0;
    let [position, then] = [this.frame, performance.now()];
    const advance = () => {
      const now = performance.now();
      position += (Math.min(now - then, 200) / 1000) * Number(byId("speed", HTMLSelectElement).value);
      then = now;
      if (position >= this.last) return this.jump(this.last);
      this.playing = requestAnimationFrame(advance);
      if (Math.floor(position) === this.frame) return;
      this.frame = Math.floor(position);
      this.draw();
    };
    this.playing = requestAnimationFrame(advance);
    this.draw();
  }

  /**
   * @param {BoardView} view
   * @param {Cell} cell
   * @param {boolean} isBackwards
   */
  select(view, cell, isBackwards) {
    const isSame = view.selected?.row === cell.row && view.selected.col === cell.col;
    const from = isSame && this.selection ? this.selection.from : this.frame;
    for (const other of this.views) other.selected = other === view ? cell : null;
    this.selection = { view, cell, from, history: view.board.history(cell.row, cell.col) };
    this.jumpToChange(isBackwards);
  }

  deselect() {
    for (const view of this.views) view.selected = null;
    this.selection = null;
    this.draw();
  }

  /**
   * The nearest frame, before this one or after it, in which the selected cell changes.
   * @param {boolean} isBackwards
   * @returns {number | undefined}
   */
  nearestChange(isBackwards) {
    const history = this.selection?.history ?? [];
    const after = firstWhere(history.length, (it) => history[it].frame > this.frame - Number(isBackwards));
    return history[after - Number(isBackwards)]?.frame;
  }

  /** @param {boolean} isBackwards */
  jumpToChange(isBackwards) {
    this.jump(this.nearestChange(isBackwards) ?? this.frame);
  }

  draw() {
    const { file = "", line = 0, caption = "" } = this.frames[this.frame] ?? {};
    byId("caption", HTMLElement).textContent = caption;
    const source = byId("source", HTMLElement);
    source.title = source.textContent = file && `${file}:${line}: ${this.run.sources[file][line]}`;
    this.slider.value = this.number.value = String(this.frame + 1);
    byId("play", HTMLElement).textContent = this.playing ? "Pause" : "Play";
    byId("ending", HTMLElement).hidden = this.frame < this.last;
    for (const view of this.views) view.draw(this.frame, this.changes.checked);
    this.drawHistory();
  }

  drawHistory() {
    const aside = byId("history", HTMLElement);
    aside.hidden = !this.selection;
    if (!this.selection) return;
    const { view, cell, from, history } = this.selection;
    const current = firstWhere(history.length, (it) => history[it].frame > this.frame) - 1;
    const start = Math.max(0, current - HISTORY_REACH);
    const entries = history.slice(start, current + 1 + HISTORY_REACH).map(({ frame, text }, place) => {
      const button = makeButton("", () => this.jump(frame));
      button.append(make("span", "faint", `frame ${frame + 1}`), make("span", "", view.textOf(text)));
      button.setAttribute("aria-current", String(start + place === current));
      return make("li", "", button);
    });
    const steps = [true, false].map((isBackwards) => {
      const button = makeButton(isBackwards ? "↑" : "↓", () => this.jumpToChange(isBackwards));
      button.ariaLabel = isBackwards ? "Previous change" : "Next change";
      button.disabled = this.nearestChange(isBackwards) === undefined;
      return button;
    });
    const back = makeButton(`Back to ${from + 1}`, () => this.jump(from));
    const close = makeButton("×", () => this.deselect(), "close");
    close.ariaLabel = "Close";
    const [list, changes] = [make("ol", "", ...entries), history.length - 1];
    aside.replaceChildren(
      close,
      make("h2", "", `${view.board.name} at (${cell.row}, ${cell.col})`),
      make("span", "faint", changes === 1 ? "1 change" : `${changes} changes`),
      make("div", "controls", ...steps, back),
      list,
    );
    list.scrollTop = (entries[current - start]?.offsetTop ?? 0) - list.clientHeight / 2;
  }
}

void openPage((head, lines) => {
  const player = new Player(JSON.parse(head), readRecording(lines));
  player.describeRun();
  player.listen();
});
