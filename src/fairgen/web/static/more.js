// The signs that there is more than shows: arrows beside the board and in a long message, and the magnifier.

import { cursor, flip, part } from "./frame.js";

const WAYS = { left: [-1, 0], top: [0, -1], right: [1, 0], bottom: [0, 1] };
const ROOMY = 30; // pixels to a cell, beyond which there is no call to zoom
const STRIDE = 0.35; // of the stage, up to half of which the clues may take

export function signMore() {
  const [stage, text] = [part("stage"), /** @type {HTMLElement} */ (part("message").querySelector("p"))];
  for (const [side, [across, down]] of Object.entries(WAYS)) {
    part(`more-${side}`).onclick = () =>
      stage.scrollBy(across * STRIDE * stage.clientWidth, down * STRIDE * stage.clientHeight);
  }
  part("zoom").onclick = () => {
    flip("zoom", "ariaPressed");
    cursor()?.scrollIntoView({ block: "center", inline: "center" });
  };
  part("read-on").onclick = () => text.scrollBy(0, text.clientHeight * 0.8);

  const signText = () => {
    part("read-on").hidden = text.scrollHeight - text.clientHeight - text.scrollTop < 4;
  };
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

function signBoard() {
  const stage = part("stage");
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = stage;
  const right = scrollWidth - clientWidth - scrollLeft;
  const beyond = { left: scrollLeft, top: scrollTop, right, bottom: scrollHeight - clientHeight - scrollTop };
  for (const [side, pixels] of Object.entries(beyond)) part(`more-${side}`).hidden = pixels < 4;
  part("zoom").hidden = (cursor()?.offsetWidth ?? ROOMY) >= ROOMY && part("zoom").ariaPressed !== "true";
  // The arrows keep clear of the clues.
  const clues = stage.querySelector(".corner");
  part("view").style.setProperty("--left", `${clues?.clientWidth ?? 0}px`);
  part("view").style.setProperty("--top", `${clues?.clientHeight ?? 0}px`);
  // The room beneath the board, into which a long message may grow.
  const bottom = (/** @type {Element} */ node) => node.getBoundingClientRect().bottom;
  const spare = bottom(stage) - bottom(stage.lastElementChild ?? stage);
  part("foot").style.setProperty("--spare", `${Math.max(0, Math.floor(spare))}px`);
}
