
// Draws the marks on a board: a ring for a cell, an arrow for a direction, and a line for a path.

const SMALLEST_WITH_GAP = 24;

/**
 * Strokes the path with a white edge, so that it shows on any colour.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {number} weight
 */
function strokeWithHalo(pen, colour, weight) {
  pen.lineJoin = "round";
  pen.strokeStyle = "#ffffffb0";
  pen.lineWidth = weight + 2;
  pen.stroke();
  pen.strokeStyle = colour;
  pen.lineWidth = weight;
  pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Size} cell
 * @param {Mark} mark
 * @param {string} colour
 */
function drawMark(pen, cell, { isPath, points }, colour) {
  const weight = clamp(cell.height / 12, 2, 3.5);
  // A ring inside a small cell would hide its text, so there it goes around the cell.
  const radius = cell.height >= SMALLEST_WITH_GAP ? 0.38 : 0.68;
  const [wide, high] = [cell.width, cell.height].map((side) => Math.max(5, radius * side));
  /** @type {(point: number[]) => [number, number]} */
  const centre = ([row, col]) => [(col + 0.5) * cell.width + 0.5, (row + 0.5) * cell.height + 0.5];
  pen.beginPath();
  // Where the cells have texts, a path leaves a gap for each.
  const gap = cell.height >= SMALLEST_WITH_GAP ? 0.24 : 0;
  for (let place = 1; isPath && place < points.length; place++) {
    const [from, to] = [points[place - 1], points[place]];
    const share = gap / Math.max(1, Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    /** @type {(part: number) => [number, number]} */
    const between = (part) => centre([0, 1].map((axis) => from[axis] + part * (to[axis] - from[axis])));
    pen.moveTo(...between(share));
    pen.lineTo(...between(1 - share));
  }
  // A path has a ring only at its end. A ring with an arrow is smaller, so that both fit the cell.
  for (const point of isPath ? points.slice(-1) : points) {
    const [[x, y], scale] = [centre(point), point[2] || point[3] ? 0.8 : 1];
    pen.moveTo(x + scale * wide, y);
    pen.ellipse(x, y, scale * wide, scale * high, 0, 0, 2 * Math.PI);
  }
  strokeWithHalo(pen, colour, weight);

  pen.beginPath();
  for (const point of points.filter(([, , down, right]) => down || right)) {
    const [[x, y], angle] = [centre(point), Math.atan2(point[2], point[3])];
    for (const [turn, reach] of [[0, 1.32], [0.62, 0.8], [-0.62, 0.8]]) {
      const corner = /** @type {const} */ ([x + reach * wide * Math.cos(angle + turn), y + reach * high * Math.sin(angle + turn)]);
      if (turn === 0) pen.moveTo(...corner);
      else pen.lineTo(...corner);
    }
    pen.closePath();
  }
  strokeWithHalo(pen, colour, 1);
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * Names a mark under its board. One cell is spelt out, since it may be off the board.
 * @param {Mark} mark
 * @param {number} index
 * @returns {HTMLElement}
 */
function legendOf({ name, points }, index) {
  const ring = make("i", "");
  ring.style.color = MARK_COLOURS[index % MARK_COLOURS.length];
  const where = points.length === 1 ? `(${points[0][0]}, ${points[0][1]})` : `${points.length} cells`;
  return make("span", "", ring, name, make("span", "faint", ` ${where}`));
}
