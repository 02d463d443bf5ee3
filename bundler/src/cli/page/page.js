// What both pages share. All of a page's scripts are joined into one, so they share a scope.

/**
 * Unpacks the page's data, and has `start` build the page from its lines of JSON.
 * @param {(head: string, rest: string[]) => void} start
 * @returns {Promise<void>}
 */
async function openPage(start) {
  const packed = atob(byId("data", HTMLElement).textContent);
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < packed.length; index++) bytes[index] = packed.charCodeAt(index);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const lines = (await new Response(unpacked).text()).trimEnd().split("\n");
  start(lines[0], lines.slice(1));
  document.body.setAttribute("aria-busy", "false");
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

/**
 * A new element. A child that is a string is always text, and never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {string} [className]
 * @returns {HTMLButtonElement}
 */
function makeButton(label, action, className = "") {
  const button = make("button", className, label);
  button.addEventListener("click", action);
  return button;
}

/**
 * Two decimals, and more for a small number, as in the terminal.
 * @param {number} value
 * @returns {string}
 */
function formatNumber(value) {
  return value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 10 ? 6 : 2 });
}

/**
 * @param {number} value
 * @param {number} lowest
 * @param {number} highest
 * @returns {number}
 */
function clamp(value, lowest, highest) {
  return Math.max(lowest, Math.min(highest, value));
}
