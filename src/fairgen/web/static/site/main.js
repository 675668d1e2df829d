// The way into a site: the page's table, with stored puzzles in place of the server.

import { element } from "../dom.js";
import { closingMenu, fitOut, part } from "../frame.js";
import { MARKS } from "../marks/kind.js";
import minesweeper from "../minesweeper/kind.js";
import { listenToPlayer } from "../player.js";
import * as shelf from "../shelf.js";
import { keepUnder, recall, remember } from "../storage.js";
import { Table } from "../table.js";
import { List } from "./list.js";
import { countKept, loadList, loadPuzzle } from "./offline.js";
import { nextHint, sceneWith } from "./stored.js";

/** @typedef {import("./list.js").Entry} Entry */

keepUnder("site");

const LAST = `last ${new URL(".", location.href).pathname}`;

/** @type {any} */
const table = new Table(() => open(list.after(current.number)), onLaid, onShown);
const credit = element("p", { id: "credit" });
/** @type {List} */
let list;
/** @type {Entry} */
let current;
/** @type {Entry} The one that was last asked for, which may not have come yet. */
let wanted;

/** @param {import("./stored.js").Stored} stored */
function kindOf(stored) {
  const { offer, setup, effects } = stored.page;
  /** @type {(row: string | number[]) => number[]} A minefield writes its marks as symbols. */
  const values = (row) => (typeof row === "string" ? [...row].map((sign) => ".*".indexOf(sign)) : row);
  return {
    ...(setup ? MARKS : minesweeper),
    name: stored.record.puzzle,
    offer,
    another: "Next puzzle",
    verdict: null,
    hint: (/** @type {(string | number[])[]} */ marks) => ({ hint: nextHint(stored, marks.map(values)) }),
    sceneWith: setup && effects && ((/** @type {number[][]} */ marks) => sceneWith(setup, effects, marks)),
  };
}

/** @param {Entry} entry */
async function open(entry) {
  wanted = entry;
  table.server.busy = true;
  const stored = await loadPuzzle(entry.file).catch(() => null);
  if (entry !== wanted) return;
  if (!stored) {
    table.server.busy = false;
    const cause = `Puzzle ${entry.number} did not load. It needs the network, and a reload if the site has changed.`;
    return table.say(cause, "bad", { "Try again": () => open(entry) });
  }
  table.clear();
  current = entry;
  const { record, page } = stored;
  const fresh = { puzzle: record.puzzle, record, grade: entry.grade, title: entry.kind };
  try {
    table.lay(kindOf(stored), { touched: Date.now(), ...shelf.find(entry.id), ...fresh }, page.setup);
  } catch {
    table.clear(false);
    shelf.discard(/** @type {any} */ (fresh));
    table.lay(kindOf(stored), { touched: Date.now(), ...fresh }, page.setup);
    table.say("Your saved game of this puzzle was damaged, so it begins again.", "bad");
  }
}

function onLaid() {
  remember(LAST, current.id);
  credit.textContent = current.credit;
  list.point(current);
}

function onShown() {
  list.refresh(current.id);
  part("title").textContent = `${current.number}. ${list.nameOf(current)}`;
}

/** The puzzle whose number follows # in the address, or else the last one, or else the first to solve. */
async function openLink() {
  const { entries } = list;
  const ids = [history.state?.game, recall(LAST)];
  const last = ids.map((id) => entries.find((entry) => entry.id === id)).find(Boolean);
  const link = location.hash.slice(1);
  const linked = entries[Number(link) - 1];
  await open(linked ?? last ?? list.after(0));
  if (link && !linked)
    table.say(`That link names no puzzle here. They run from 1 to ${entries.length}.`, "bad");
}

/** @param {Promise<boolean>} isPageKept */
function offlineButton(isPageKept) {
  const files = [...new Set(list.entries.map(({ file }) => file))];
  const megabytes = Math.max(0.1, list.entries.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6);
  const button = /** @type {HTMLButtonElement} */ (element("button", { id: "keep" }));
  /** @type {(textContent: string, disabled: boolean) => unknown} */
  const show = (textContent, disabled) => Object.assign(button, { textContent, disabled });
  const isAllKept = async () => (await isPageKept) && (await countKept(files)) === files.length;
  button.onclick = async () => {
    try {
      for (const [done, file] of files.entries()) {
        show(`Loading ${done + 1} of ${files.length}…`, true);
        await loadPuzzle(file);
      }
      show((await isAllKept()) ? "All are kept for offline play" : "All are kept until you leave", true);
    } catch {
      show("Some did not load. Try again", false);
    }
  };
  show(`Keep all for offline play (${megabytes.toFixed(1)} MB)`, false);
  isAllKept().then((is) => is && show("All are kept for offline play", true));
  return button;
}

async function start() {
  const site = await loadList().catch(() => null);
  if (!site) return table.say("The list of puzzles did not load.", "bad", { "Try again": start });
  list = new List(site.list.chapters, closingMenu(open));
  document.querySelector("h1")?.after(list.tally);
  part("panel").prepend(list.node, offlineButton(site.isKept), credit);
  fitOut({});
  listenToPlayer(table);
  part("menu").addEventListener("click", () => list.point(current));
  addEventListener("hashchange", openLink);
  addEventListener("storage", ({ key }) => list.refresh(key?.split("game.")[1]));
  await openLink();
}

await start();
