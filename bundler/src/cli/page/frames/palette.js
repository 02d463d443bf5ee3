
// The colours of a board's values. Numbers run from yellow to purple in their order, and other
// texts get hues that are far apart. A value has one colour through all the frames.

const EMPTY_TEXTS = new Set(["", " ", ".", "0"]);
const WALL_TEXT = "#";
/** The letters that problems use for colours. */
const NAMED_HUES = new Map([["R", 2], ["O", 30], ["Y", 54], ["G", 130], ["B", 215]]);
/** The colours of a board's first mark, its second, and so on. */
const MARK_COLOURS = ["#ff6a00", "#0091ff", "#00b862", "#a557ff", "#e5c100"];
const CHANGE_COLOUR = "#ff2d95";

/**
 * A pixel as `ImageData` holds it, with red in the lowest byte.
 * @param {number} hue In degrees.
 * @param {number} saturation From 0 to 1.
 * @param {number} lightness From 0 to 1.
 * @returns {number}
 */
function pixelOf(hue, saturation, lightness) {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  let pixel = 255;
  for (const offset of [4, 8, 0]) {
    const turn = (offset + hue / 30) % 12;
    pixel = pixel * 256 + Math.round(255 * (lightness - reach * clamp(Math.min(turn - 3, 9 - turn), -1, 1)));
  }
  return pixel;
}

/**
 * Black or white, whichever has more contrast with `pixel`. That is always over 4.5 to 1.
 * @param {number} pixel
 * @returns {string}
 */
function inkOn(pixel) {
  /** @type {(shift: number) => number} */
  const light = (shift) => ((((pixel >>> shift) & 255) / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * light(0) + 0.7152 * light(8) + 0.0722 * light(16) > 0.179 ? "#000" : "#fff";
}

/**
 * @param {string[]} texts
 * @param {boolean} isDark
 * @returns {Uint32Array} A pixel for each text.
 */
function paletteOf(texts, isDark) {
  const numbers = Float64Array.from(texts, (text) => (EMPTY_TEXTS.has(text) ? NaN : Number(text)));
  const sorted = numbers.filter((number) => !Number.isNaN(number)).sort();
  // A lone negative number, such as -1, stands for a wall or for "none".
  const ramp = sorted[0] < 0 && !(sorted[1] < 0) ? sorted.subarray(1) : sorted;
  let hues = 0;
  return Uint32Array.from(texts, (text, index) => {
    const number = numbers[index];
    if (EMPTY_TEXTS.has(text)) return pixelOf(220, 0.15, isDark ? 0.15 : 0.965);
    if (text === WALL_TEXT || (number < 0 && ramp !== sorted)) return pixelOf(220, 0.12, isDark ? 0.47 : 0.33);
    if (Number.isNaN(number)) {
      return pixelOf(NAMED_HUES.get(text) ?? (175 + 137.5 * hues++) % 360, 0.62, isDark ? 0.37 : 0.73);
    }
    const share = firstWhere(ramp.length, (it) => ramp[it] >= number) / Math.max(1, ramp.length - 1);
    return isDark
      ? pixelOf(265 - 215 * share, 0.4 + 0.3 * share, 0.32 + 0.26 * share)
      : pixelOf(50 + 215 * share, 0.75 - 0.25 * share, 0.8 - 0.34 * share);
  });
}
