
// Draws the cells that are in view, and only those, so a board may have millions.
// Colours and numbers are on a canvas, and the cells' texts are elements above it.

const SMALLEST_WITH_TEXT = 12;
const SMALLEST_FONT = 7;
/** A character's width, in sizes of its font. */
const CHARACTER_WIDTH = 0.62;
/** More changes than this, in cells too small for an outline, are coloured and not ringed. */
const MOST_RINGS = 400;

/**
 * Numbers the rows and the columns: all of them, or round ones where there is less room.
 * @param {BoardView} view
 * @param {CanvasRenderingContext2D} pen
 * @param {Area} area
 */
function drawNumbers(view, pen, { top, left, rows, cols }) {
  const { width, height } = view.cell;
  /** @type {(least: number) => number} */
  const roundUp = (least) => (least <= 1 ? 1 : least <= 2 ? 2 : least <= 5 ? 5 : 10 * roundUp(least / 10));
  const [down, across] = [roundUp(13 / height), roundUp((3 + 7 * String(view.cols - 1).length) / width)];
  pen.fillStyle = getComputedStyle(view.status).color;
  pen.font = "11px system-ui, sans-serif";
  pen.textBaseline = "middle";
  pen.textAlign = "right";
  for (let row = Math.ceil(top / down) * down; row < top + rows; row += down) {
    pen.fillText(String(row), view.leftMargin - 5, TOP_MARGIN + (row + 0.5) * height - view.viewport.scrollTop);
  }
  pen.textAlign = "center";
  for (let col = Math.ceil(left / across) * across; col < left + cols; col += across) {
    const x = view.leftMargin + (col + 0.5) * width - view.viewport.scrollLeft;
    // A number that is cut off would read as another.
    const fits = x + pen.measureText(String(col)).width / 2 <= view.canvas.width / devicePixelRatio;
    if (fits) pen.fillText(String(col), x, TOP_MARGIN / 2);
  }
}

/**
 * Makes an image with a pixel for each cell, and stretches it.
 * @param {BoardView} view
 * @param {CanvasRenderingContext2D} pen
 * @param {Cells} grid
 * @param {Area} area
 */
function drawCells(view, pen, grid, { top, left, rows, cols }) {
  if (rows === 0 || cols === 0) return;
  const [{ palette }, { width, height }] = [view, view.cell];
  const image = new ImageData(cols, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0; row < rows; row++) {
    const start = (top + row) * grid.cols + left;
    for (let col = 0; col < cols; col++) pixels[row * cols + col] = palette[grid.cells[start + col]];
  }
  const sheet = new OffscreenCanvas(cols, rows);
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = height * devicePixelRatio < 1;
  pen.drawImage(sheet, left * width, top * height, cols * width, rows * height);
  if (height < SMALLEST_WITH_OUTLINE) return;
  pen.fillStyle = "#80889655";
  for (let row = top; row <= top + rows; row++) pen.fillRect(left * width, row * height, cols * width, 1);
  for (let col = left; col <= left + cols; col++) pen.fillRect(col * width, top * height, 1, rows * height);
}

/**
 * @param {BoardView} view
 * @param {CanvasRenderingContext2D} pen
 * @param {Cells} grid
 * @param {Area} area
 * @param {Int32Array} changed
 */
function drawChanges(view, pen, grid, { top, left, rows, cols }, changed) {
  const { width, height } = view.cell;
  const isTiny = height < SMALLEST_WITH_OUTLINE;
  const isCrowded = isTiny && changed.length > MOST_RINGS;
  const weight = clamp(height / 12, 1.5, 3);
  pen.fillStyle = CHANGE_COLOUR;
  pen.beginPath();
  for (const index of changed) {
    const { row, col } = cellAt(grid, index);
    if (row < top || row >= top + rows || col < left || col >= left + cols) continue;
    if (isCrowded) pen.fillRect(col * width, row * height, width, height);
    else outline(view, pen, { row, col }, isTiny ? -4 : weight / 2 + 0.5);
  }
  strokeWithHalo(pen, CHANGE_COLOUR, weight);
}

/**
 * Adds a cell's edge to the path, `inset` pixels inside it.
 * @param {BoardView} view
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell} cell
 * @param {number} inset
 */
function outline(view, pen, { row, col }, inset) {
  const { width, height } = view.cell;
  pen.rect(col * width + inset + 0.5, row * height + inset + 0.5, width - 2 * inset, height - 2 * inset);
}

/**
 * Elements are reused, and touched only if their text has changed.
 * @param {BoardView} view
 * @param {Cells} grid
 * @param {Area} area
 */
function writeTexts(view, grid, { top, left, rows, cols }) {
  const [{ texts }, { width, height }] = [view, view.cell];
  const [largestFont, room] = [Math.min(0.56 * height + 3, 24), (width - 3) / CHARACTER_WIDTH];
  const count = height >= SMALLEST_WITH_TEXT ? rows * cols : 0;
  while (texts.childElementCount > count) texts.lastElementChild?.remove();
  while (texts.childElementCount < count) texts.append(make("span", ""));
  Object.assign(texts.style, {
    top: `${top * height - view.viewport.scrollTop}px`,
    left: `${left * width - view.viewport.scrollLeft}px`,
    gridTemplateColumns: `repeat(${cols}, ${width}px)`,
    gridAutoRows: `${height}px`,
    lineHeight: `${height}px`,
  });
  texts.querySelectorAll("span").forEach((span, place) => {
    const index = grid.cells[(top + Math.floor(place / cols)) * grid.cols + left + (place % cols)];
    const whole = view.textOf(index);
    const ink = EMPTY_TEXTS.has(whole) ? "var(--faint)" : inkOn(view.palette[index]);
    // A long text gets a smaller font, and then an ellipsis. Hovering gives all of it.
    const font = room / whole.length < SMALLEST_FONT ? Math.min(largestFont, 10) : Math.min(largestFont, room / whole.length);
    const most = Math.max(1, Math.floor(room / font + 0.01));
    const text = whole.length > most ? `${whole.slice(0, most - 1)}…` : whole;
    const style = `color: ${ink}; font-size: ${font}px`;
    if (span.textContent === text && span.dataset.style === style) return;
    span.textContent = text;
    span.dataset.style = span.style.cssText = style;
  });
}
