// What surrounds any board, played or drawn: the menu, the keys, and a link to share.

import { byId } from "./dom.js";

/** @type {(id: string) => HTMLElement} */
export const part = /** @type {any} */ (byId);

/** @type {(id: string) => HTMLInputElement} */
export const field = /** @type {any} */ (byId);

/** @param {Record<string, () => unknown>} clicks What each button does, by its id. */
export function fitOut(clicks) {
  const all = { ...clicks, menu: () => flip("menu", "ariaExpanded") };
  for (const [id, action] of Object.entries(all)) part(id).addEventListener("click", () => action());
  addEventListener("keydown", passKey, { capture: true });
  // Or the arrows would go on choosing among the tools that were clicked.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && /** @type {Element} */ (target).matches("main [type=radio]")) focusBoard();
  });
}

/**
 * On a phone the panel covers the board, so it closes as soon as something is chosen.
 * @template {unknown[]} A
 * @param {(...given: A) => unknown} action
 * @returns {(...given: A) => void}
 */
export const closingMenu =
  (action) =>
  (...given) => {
    part("menu").ariaExpanded = "false";
    action(...given);
  };

/** Give the keys to the board. Its cursor shows once one is pressed. */
export function focusBoard() {
  cursor()?.focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible: false }));
}

/**
 * Call `undo` or `redo` for their keys, which work with Ctrl as well as without.
 * @param {{undo: () => unknown, redo: () => unknown}} history
 */
export function listenForUndo(history) {
  addEventListener("keydown", (event) => {
    const key = isTyping(event) ? "" : event.key.toLowerCase();
    if (key === "y" || (key === "z" && event.shiftKey)) history.redo();
    else if (key === "z") history.undo();
    else return;
    event.preventDefault(); // or the browser would also undo what was last typed in a field
  });
}

/** @param {KeyboardEvent} event */
export function isTyping({ target }) {
  const boxes = "input:not([type=radio], [type=checkbox], [type=color], [type=file]), select, dialog *";
  return target instanceof Element && target.matches(boxes);
}

/**
 * The nearest point at which the board's cells show, inside the stage and clear of the clues.
 * @param {HTMLElement} cells
 * @param {{clientX: number, clientY: number}} pointer
 */
export function nearestInView(cells, { clientX, clientY }) {
  const box = (/** @type {string} */ name) =>
    cells.parentElement?.querySelector(name)?.getBoundingClientRect();
  const stage = part("stage");
  const { left, top } = stage.getBoundingClientRect();
  const half = (box(".cell")?.width ?? 0) / 2;
  /** @type {(at: number, low: number, high: number) => number} */
  const within = (at, low, high) => (at < low ? low + half : at >= high ? high - half : at);
  return {
    x: within(clientX, Math.max(left, box(".clues.rows")?.right ?? 0), left + stage.clientWidth),
    y: within(clientY, Math.max(top, box(".clues.columns")?.bottom ?? 0), top + stage.clientHeight),
  };
}

/** @param {string} id The board that the link plays. */
export const linkTo = (id) => new URL(`./#${id}`, location.href).href;

/**
 * @param {string} id
 * @param {string} warning What to know before sending it.
 */
export function showLink(id, warning) {
  Object.assign(part("link-warning"), { textContent: warning, hidden: !warning });
  field("link").value = linkTo(id);
  Object.assign(part("copy"), { textContent: "Copy the link", onclick: copyLink });
  /** @type {HTMLDialogElement} */ (part("sharing")).showModal();
  field("link").select();
}

async function copyLink() {
  field("link").select();
  try {
    await navigator.clipboard.writeText(field("link").value);
    part("copy").textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from pages that are not on HTTPS or localhost.
    part("copy").textContent = "Selected: copy it by hand";
  }
}

/** @returns {HTMLElement | null} */
export const cursor = () => part("stage").querySelector("[tabindex='0']");

/**
 * A key that means nothing where the focus is goes to the board.
 * @param {KeyboardEvent} event
 */
function passKey(event) {
  const [target, cell] = [/** @type {Element} */ (event.target), cursor()];
  if (!cell || target.closest(".cells") || isTyping(event) || event.ctrlKey || event.metaKey) return;
  const isArrow = event.key.startsWith("Arrow") && !target.matches("[type=radio]");
  const presses = [" ", "Enter"].includes(event.key) && target === document.body;
  if (!(isArrow || presses || /^(\S|Backspace|Delete)$/.test(event.key))) return;
  event.stopPropagation();
  cell.focus({ preventScroll: true });
  if (!cell.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
}

/**
 * @param {string} id
 * @param {"ariaExpanded" | "ariaPressed"} state
 */
export function flip(id, state) {
  part(id)[state] = String(part(id)[state] !== "true");
}
