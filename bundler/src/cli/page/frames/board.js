
// The view of one board: its size, its zoom and what is scrolled into sight.

/** In pixels: the margin for the columns' numbers, and the sizes that a cell may have. */
const TOP_MARGIN = 18;
const LARGEST_CELL = 72;
const LIST_CELL = 26;
const SMALLEST_WITH_OUTLINE = 6;
/** Browsers cannot scroll through many more pixels than this. */
const LONGEST_SCROLL = 8e6;

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {{row: number, col: number}} Cell
 * @typedef {{top: number, left: number, rows: number, cols: number}} Area
 */

/** @type {(grid: Cells, index: number) => Cell} */
const cellAt = ({ cols }, index) => ({ row: Math.floor(index / cols), col: index % cols });

class BoardView {
  /**
   * @param {Board} board
   * @param {(cell: Cell, isBackwards: boolean) => void} onClick
   * @param {() => void} redraw
   */
  constructor(board, onClick, redraw) {
    this.board = board;
    /** The size that the view is laid out for. It follows a board whose size changes. */
    this.rows = this.cols = 1;
    this.leftMargin = 0;
    this.longest = board.texts.reduce((most, text) => Math.max(most, text.length), 1);
    /** The version that was drawn last. */
    this.drawn = -1;
    /** @type {Uint32Array} */
    this.palette = new Uint32Array();
    this.zoom = 1;
    this.room = { width: 0, height: 0 };
    this.cell = { width: 1, height: 1 };
    /** Whether numbers are shown as the ASCII characters that they stand for. */
    this.showsBytes = false;
    /** @type {Cell | null} */
    this.selected = null;

    this.canvas = make("canvas", "");
    this.texts = make("div", "");
    this.clip = make("div", "cells", this.texts);
    this.screen = make("div", "screen", this.canvas, this.clip);
    this.whole = make("div", "", this.screen);
    this.viewport = make("div", "viewport", this.whole);
    this.status = make("span", "faint");
    this.legend = make("div", "legend");
    const caption = make("figcaption", "", make("h2", "", board.name), this.status);
    this.element = make("figure", "", caption, this.viewport, this.legend);

    /** @type {(label: string, action: () => void) => void} */
    const addButton = (label, action) => {
      caption.append(makeButton(label, () => {
        action();
        redraw();
      }));
    };
    if (board.texts.length > 0 && board.texts.every((text) => Number(text) >= 32 && Number(text) < 127)) {
      addButton("ASCII", () => (this.showsBytes = !this.showsBytes));
    }
    if (this.longest > 4 || board.versions.some(({ grid }) => Math.max(grid.rows, grid.cols) > 12)) {
      addButton("−", () => this.zoomBy(1 / 2));
      addButton("+", () => this.zoomBy(2));
    }
    this.viewport.addEventListener("scroll", redraw);
    this.screen.addEventListener("mousemove", (event) => {
      const cell = this.cellUnder(event);
      const grid = this.version()?.grid;
      const text = cell && grid ? this.textOf(grid.cells[cell.row * grid.cols + cell.col]) : "";
      this.screen.title = cell ? `(${cell.row}, ${cell.col}): ${text}` : "";
    });
    this.screen.addEventListener("click", (event) => {
      const cell = this.cellUnder(event);
      if (cell) onClick(cell, event.shiftKey);
    });
  }

  /** @returns {Version | undefined} */
  version() {
    return this.board.versions[this.board.at];
  }

  /**
   * @param {number} index
   * @returns {string}
   */
  textOf(index) {
    const text = this.board.texts[index];
    return this.showsBytes ? String.fromCharCode(Number(text)) : text;
  }

  /**
   * Sizes the cells so that the board, before any zoom, fits in `room`.
   * @param {Size} room
   */
  fit(room) {
    this.room = room;
    this.leftMargin = 8 + 7 * String(this.rows - 1).length;
    const [across, down] = [(room.width - this.leftMargin - 2) / this.cols, (room.height - TOP_MARGIN - 2) / this.rows];
    // A list is scrolled along, and not shrunk until nothing of it can be seen.
    const [shorter, longer] = [this.rows, this.cols].sort((left, right) => left - right);
    const isList = shorter <= 6 && longer > 8 * shorter;
    const least = isList ? Math.min(LIST_CELL, LONGEST_SCROLL / longer / 3) : 0;
    // Cells with long texts are wider than high, as far as that leaves them readable.
    const widest = isList ? 3 : Math.max(1, (across * this.zoom) / LIST_CELL);
    const aspect = clamp(this.longest / 4.5, 1, Math.min(widest, 12));
    const size = Math.min(LARGEST_CELL, Math.max(least, Math.min(across / aspect, down)) * this.zoom);
    const round = size >= SMALLEST_WITH_OUTLINE ? Math.floor : Number;
    this.cell = { width: round(size * aspect), height: round(size) };

    const width = Math.ceil(this.leftMargin + this.cols * this.cell.width) + 1;
    const height = Math.ceil(TOP_MARGIN + this.rows * this.cell.height) + 1;
    Object.assign(this.whole.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(this.viewport.style, { maxWidth: `${room.width}px`, maxHeight: `${room.height}px` });
    this.element.style.width = `${clamp(width + 2, 200, room.width)}px`;
    const shown = { width: `${Math.min(width, room.width)}px`, height: `${Math.min(height, room.height)}px` };
    Object.assign(this.screen.style, shown);
    Object.assign(this.canvas.style, shown);
    this.canvas.width = Math.round(Math.min(width, room.width) * devicePixelRatio);
    this.canvas.height = Math.round(Math.min(height, room.height) * devicePixelRatio);
    this.clip.style.inset = `${TOP_MARGIN}px 0 0 ${this.leftMargin}px`;
  }

  /**
   * Zooms around the selected cell. With none, the first zoom goes to the first changed cell, and
   * later ones keep the middle of the view.
   * @param {number} factor
   */
  zoomBy(factor) {
    const isWide = this.cell.width >= Math.min(12 * LARGEST_CELL, 16 * this.longest);
    if (factor > 1 && this.cell.height >= LARGEST_CELL && isWide) return;
    const [{ viewport }, version] = [this, this.version()];
    const changed = this.zoom === 1 && version?.marked.length ? cellAt(version.grid, version.marked[0]) : null;
    const centre = this.selected ?? changed ?? {
      row: (viewport.scrollTop + this.middle().y) / this.cell.height - 0.5,
      col: (viewport.scrollLeft + this.middle().x) / this.cell.width - 0.5,
    };
    this.zoom = Math.max(1, this.zoom * factor);
    this.fit(this.room);
    this.scrollTo(centre);
  }

  /** @returns {{x: number, y: number}} The middle of the view, from the corner of its cells. */
  middle() {
    return { x: (this.viewport.clientWidth - this.leftMargin) / 2, y: (this.viewport.clientHeight - TOP_MARGIN) / 2 };
  }

  /** @param {Cell} cell */
  scrollTo({ row, col }) {
    this.viewport.scrollTo((col + 0.5) * this.cell.width - this.middle().x, (row + 0.5) * this.cell.height - this.middle().y);
  }

  /**
   * Fits the view to a board that has a new size, and scrolls a list to its first change.
   * @param {Version} version
   */
  follow({ grid, marked }) {
    const [rows, cols] = [Math.max(1, grid.rows), Math.max(1, grid.cols)];
    if (rows !== this.rows || cols !== this.cols) {
      [this.rows, this.cols] = [rows, cols];
      this.fit(this.room);
    }
    if (this.zoom > 1 || this.selected || this.drawn === this.board.at || marked.length === 0) return;
    const [cell, { x, y }, { scrollLeft, scrollTop }] = [cellAt(grid, marked[0]), this.middle(), this.viewport];
    const [right, down] = [(cell.col + 0.5) * this.cell.width - scrollLeft, (cell.row + 0.5) * this.cell.height - scrollTop];
    if (Math.abs(right - x) > x || Math.abs(down - y) > y) this.scrollTo(cell);
  }

  /**
   * @param {MouseEvent} event
   * @returns {Cell | null}
   */
  cellUnder(event) {
    const [box, grid] = [this.screen.getBoundingClientRect(), this.version()?.grid];
    const [x, y] = [event.clientX - box.left - this.leftMargin, event.clientY - box.top - TOP_MARGIN];
    const row = Math.floor((y + this.viewport.scrollTop) / this.cell.height);
    const col = Math.floor((x + this.viewport.scrollLeft) / this.cell.width);
    return grid && x >= 0 && y >= 0 && row < grid.rows && col < grid.cols ? { row, col } : null;
  }

  /**
   * @param {number} frame
   * @param {boolean} showsChanges
   */
  draw(frame, showsChanges) {
    this.board.seek(frame);
    const [version, pen] = [this.version(), this.canvas.getContext("2d")];
    this.element.hidden = !version;
    if (!version || !pen) return;
    this.follow(version);
    this.drawn = this.board.at;
    const { grid, marks } = version;
    const isCurrent = version.frame === frame;
    const changed = isCurrent && showsChanges ? version.marked : new Int32Array();
    const news = !isCurrent ? `, from frame ${version.frame + 1}` : this.board.at === 0 ? "" : `, ${version.marked.length} changed`;
    this.status.textContent = `${grid.rows}×${grid.cols}${news}`;
    this.element.classList.toggle("earlier", !isCurrent);
    this.legend.replaceChildren(...marks.map(legendOf));

    const { scrollTop, scrollLeft } = this.viewport;
    const [top, left] = [Math.floor(scrollTop / this.cell.height), Math.floor(scrollLeft / this.cell.width)];
    const rows = clamp(grid.rows - top, 0, Math.ceil(this.room.height / this.cell.height) + 1);
    const cols = clamp(grid.cols - left, 0, Math.ceil(this.room.width / this.cell.width) + 1);
    const area = { top, left, rows, cols };

    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    drawNumbers(this, pen, area);
    pen.rect(this.leftMargin, TOP_MARGIN, this.room.width, this.room.height);
    pen.clip();
    pen.translate(this.leftMargin - scrollLeft, TOP_MARGIN - scrollTop);
    drawCells(this, pen, grid, area);
    drawChanges(this, pen, grid, area, changed);
    marks.forEach((mark, index) => drawMark(pen, this.cell, mark, MARK_COLOURS[index % MARK_COLOURS.length]));
    if (this.selected) {
      pen.setLineDash([4, 3]);
      pen.beginPath();
      outline(this, pen, this.selected, -1);
      strokeWithHalo(pen, "#000", 2);
    }
    writeTexts(this, grid, area);
  }
}
