
// The frames, held as changes. A board is taken to any frame by making or undoing those.

/**
 * @typedef {{name: string, isPath: boolean, points: [number, number, number, number][]}} Mark
 * @typedef {{name: string, rows: number, cols: number, cells: (number | string)[], marks: Mark[]}} BoardEntry
 * @typedef {{file: string, line: number, caption: string, boards: BoardEntry[]}} FrameEntry
 *   A line that the library's `frames/file.rs` has written.
 * @typedef {{rows: number, cols: number, cells: Int32Array}} Cells
 *   Each cell has the index of its text.
 * @typedef {object} Version What one frame did to one board.
 * @property {number} frame
 * @property {Cells} grid It is shared with the version before, unless the size has changed.
 * @property {Int32Array} changed The indexes of the changed cells, in order. A new grid has none.
 * @property {Int32Array} marked The same, or for a new grid, its cells that differ from the last grid's.
 * @property {Int32Array} before
 * @property {Int32Array} after
 * @property {Int32Array | null} start All the cells, if the grid is new.
 * @property {Mark[]} marks
 */

/** All that was shown under one name. */
class Board {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
    /** @type {string[]} */
    this.texts = [];
    /** @type {Map<number, number>} For each text's number in the recording, its index in `texts`. */
    this.indexes = new Map();
    /** @type {Version[]} */
    this.versions = [];
    /** The index of the version that its cells are at, or -1 before the first. */
    this.at = -1;
  }

  /**
   * @param {number} frame
   * @param {BoardEntry} entry
   * @param {string[]} allTexts The recording's texts so far. New ones are added.
   */
  add(frame, { rows, cols, cells, marks }, allTexts) {
    const changed = new Int32Array(cells.length / 2);
    const after = new Int32Array(changed.length);
    for (let place = 0, cell = 0; place < changed.length; place++, cell++) {
      cell += Number(cells[2 * place]);
      const text = cells[2 * place + 1];
      const number = typeof text === "string" ? allTexts.push(text) - 1 : text;
      let index = this.indexes.get(number);
      if (index === undefined) {
        index = this.texts.push(allTexts[number]) - 1;
        this.indexes.set(number, index);
      }
      changed[place] = cell;
      after[place] = index;
    }
    const grid = this.versions.at(-1)?.grid;
    if (grid?.rows === rows && grid.cols === cols) {
      const before = changed.map((cell) => grid.cells[cell]);
      this.versions.push({ frame, grid, changed, marked: changed, before, after, start: null, marks });
    } else {
      const none = new Int32Array();
      const fresh = { rows, cols, cells: after.slice() };
      const marked = !grid ? none : changed.filter((cell) => {
        const [row, col] = [Math.floor(cell / cols), cell % cols];
        return col >= grid.cols || grid.cells[row * grid.cols + col] !== after[cell];
      });
      this.versions.push({ frame, grid: fresh, changed: none, marked, before: none, after: none, start: after, marks });
    }
    this.seek(frame);
  }

  /**
   * Takes the cells to where they were at `frame`.
   * @param {number} frame
   */
  seek(frame) {
    const { versions } = this;
    while (this.at + 1 < versions.length && versions[this.at + 1].frame <= frame) {
      const { grid, changed, after } = versions[++this.at];
      for (let place = 0; place < changed.length; place++) grid.cells[changed[place]] = after[place];
    }
    while (this.at >= 0 && versions[this.at].frame > frame) {
      const { grid, changed, before } = versions[this.at--];
      for (let place = 0; place < changed.length; place++) grid.cells[changed[place]] = before[place];
    }
  }

  /**
   * The first text of one cell, and each later one that differs from the one before.
   * @param {number} row
   * @param {number} col
   * @returns {{frame: number, text: number}[]}
   */
  history(row, col) {
    /** @type {{frame: number, text: number}[]} */
    const history = [];
    for (const { frame, grid, changed, after, start } of this.versions) {
      if (row >= grid.rows || col >= grid.cols) continue;
      const cell = row * grid.cols + col;
      const place = firstWhere(changed.length, (it) => changed[it] >= cell);
      const text = start ? start[cell] : changed[place] === cell ? after[place] : null;
      if (text !== null && text !== history.at(-1)?.text) history.push({ frame, text });
    }
    return history;
  }
}

/**
 * The first number below `count` from which `holds` is true, or else `count`.
 * @param {number} count
 * @param {(index: number) => boolean} holds
 * @returns {number}
 */
function firstWhere(count, holds) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * @param {string[]} lines
 * @returns {{frames: Omit<FrameEntry, "boards">[], boards: Board[]}}
 */
function readRecording(lines) {
  /** @type {Map<string, Board>} */
  const boards = new Map();
  /** @type {string[]} */
  const texts = [];
  const frames = lines.map((json, frame) => {
    /** @type {FrameEntry} */
    const { file, line, caption, boards: entries } = JSON.parse(json);
    for (const entry of entries) {
      const board = boards.get(entry.name) ?? new Board(entry.name);
      boards.set(entry.name, board);
      board.add(frame, entry, texts);
    }
    return { file, line, caption };
  });
  return { frames, boards: [...boards.values()] };
}
