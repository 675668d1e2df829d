// The signs that there is more than shows: arrows beside the board and in a long message, and the magnifier.

import { cursor, flip, part } from "./frame.js";

const WAYS = { left: [-1, 0], top: [0, -1], right: [1, 0], bottom: [0, 1] };
const ROOMY = 30; // pixels to a square, beyond which there is no call to zoom
const STRIDE = 0.35; // of the stage, up to half of which the clues may take
const LINGER_MS = 1200;

/** @type {WeakMap<Element, number>} The timer of each arrow that has just been pressed. */
const pressed = new WeakMap();

export function signMore() {
  const [stage, text] = [part("stage"), /** @type {HTMLElement} */ (part("message").querySelector("p"))];
  for (const [side, [across, down]] of Object.entries(WAYS)) {
    const scroll = () =>
      stage.scrollBy(across * STRIDE * stage.clientWidth, down * STRIDE * stage.clientHeight);
    listen(part(`more-${side}`), scroll);
  }
  part("zoom").onclick = () => {
    flip("zoom", "ariaPressed");
    cursor()?.scrollIntoView({ block: "center", inline: "center" });
  };
  listen(part("read-on"), () => text.scrollBy(0, text.clientHeight * 0.8));

  const signText = () => sign(part("read-on"), text.scrollHeight - text.clientHeight - text.scrollTop);
  text.addEventListener("scroll", signText);
  new ResizeObserver(signText).observe(text);
  new MutationObserver(() => {
    text.scrollTop = 0;
    signText();
  }).observe(text, { childList: true });

  const sizes = new ResizeObserver(signBoard);
  sizes.observe(stage);
  stage.addEventListener("scroll", signBoard);
  new MutationObserver(() => {
    sizes.disconnect();
    for (const each of [stage, ...stage.children]) sizes.observe(each);
  }).observe(stage, { childList: true });
}

/**
 * An arrow stays for a moment after its last press, or one tap too many would play what lies beneath it.
 * @param {HTMLElement} arrow
 * @param {() => void} scroll
 */
function listen(arrow, scroll) {
  arrow.onclick = () => {
    const expire = () => {
      pressed.delete(arrow);
      arrow.hidden = arrow.classList.contains("spent");
    };
    clearTimeout(pressed.get(arrow));
    pressed.set(arrow, window.setTimeout(expire, LINGER_MS));
    scroll();
  };
}

/**
 * @param {HTMLElement} arrow
 * @param {number} pixels How far there is to go.
 */
function sign(arrow, pixels) {
  arrow.hidden = arrow.classList.toggle("spent", pixels < 4) && !pressed.has(arrow);
}

function signBoard() {
  const stage = part("stage");
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = stage;
  const right = scrollWidth - clientWidth - scrollLeft;
  const beyond = { left: scrollLeft, top: scrollTop, right, bottom: scrollHeight - clientHeight - scrollTop };
  for (const [side, pixels] of Object.entries(beyond)) sign(part(`more-${side}`), pixels);
  const square = stage.querySelector(".ruler.columns span")?.clientWidth ?? ROOMY;
  part("zoom").hidden = square >= ROOMY && part("zoom").ariaPressed !== "true";
  // The arrows keep clear of the clues.
  const clues = stage.querySelector(".corner");
  part("view").style.setProperty("--left", `${clues?.clientWidth ?? 0}px`);
  part("view").style.setProperty("--top", `${clues?.clientHeight ?? 0}px`);
  // The room beneath the board, into which a long message may grow.
  const bottom = (/** @type {Element} */ node) => node.getBoundingClientRect().bottom;
  const spare = bottom(stage) - bottom(stage.lastElementChild ?? stage);
  part("foot").style.setProperty("--spare", `${Math.max(0, Math.floor(spare))}px`);
}
