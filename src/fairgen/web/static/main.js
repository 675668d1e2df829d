// The way in: which game is on the table, and the buttons and keys around it.

import { catalogue, Refusal } from "./api.js";
import { byId, element, notify, radios } from "./dom.js";
import { plainKey } from "./grid.js";
import minesweeper from "./minesweeper/kind.js";
import nonogram from "./nonogram/kind.js";
import { Settings } from "./settings.js";
import { recall, remember } from "./storage.js";
import { Table } from "./table.js";

const KINDS = new Map([minesweeper, nonogram].map((each) => [each.name, each]));

const table = new Table(newGame);
let settings, kind;

/** Turn to a kind of puzzle, and to the game of it that was left unfinished. */
async function turnTo(name) {
  table.clear();
  kind = KINDS.get(name) ?? minesweeper;
  remember("kind", kind.name);
  byId("kinds").querySelector(`[value=${kind.name}]`).checked = true;
  byId("goal").textContent = kind.goal;
  const controls = Object.entries(kind.controls);
  byId("controls").replaceChildren(
    ...controls.flatMap(([device, text]) => [element("dt", {}, device), element("dd", {}, text)]),
  );
  Object.assign(byId("counter"), { title: kind.counter.label, ariaLabel: kind.counter.label });
  byId("counter").dataset.icon = kind.counter.icon;
  try {
    settings.show(kind, recall(`${kind.name}.choice`) ?? kind.firstChoice);
    table.lay(kind, recall(kind.name));
  } catch {
    // Nothing is saved, or nothing that this page can read.
    table.clear();
    settings.show(kind, kind.firstChoice);
    await newGame();
  }
}

async function newGame(changes) {
  if (changes) settings.show(kind, { ...table.saved.choice, ...changes });
  const choice = settings.choice ?? table.saved?.choice;
  if (!choice) return;
  remember(`${kind.name}.choice`, choice);
  const record = kind.waits ? undefined : await table.fetchBoard(kind, "generate", kind.request(choice));
  if (record !== null) table.lay(kind, { title: kind.title(choice), choice, record });
}

/** Lay a board that others play too, unless it is the game under way. */
function layFixed(title, record) {
  if (record.id !== table.saved?.record?.id) table.lay(kind, { title, record });
}

async function openDaily() {
  const record = await table.fetchBoard(kind, "generate", { ...kind.daily, daily: "today" });
  if (record) layFixed(`Daily ${record.seed.split(":")[1]}`, record);
}

async function openLink() {
  const id = location.hash.slice(1);
  const [name] = id.split(".");
  history.replaceState(null, "", location.pathname);
  await turnTo(KINDS.has(name) ? name : recall("kind"));
  if (!id) return;
  if (!KINDS.has(name)) return table.say("That link holds no board that this page can play.", "bad");
  const record = await table.fetchBoard(kind, "decode", { input: id });
  if (record?.fair === null) table.say("That layout has no start, so it cannot be played fairly.", "bad");
  else if (record) layFixed("Shared board", record);
}

async function share() {
  if (!table.saved?.record && !(table.live && (await table.deal()))) return;
  byId("link").value = `${location.origin}${location.pathname}#${table.saved.record.id}`;
  byId("copy").textContent = "Copy the link";
  byId("sharing").showModal();
  byId("link").select();
}

async function copyLink() {
  byId("link").select();
  try {
    await navigator.clipboard.writeText(byId("link").value);
    byId("copy").textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from pages that are not on HTTPS or localhost.
    byId("copy").textContent = "Selected: copy it by hand";
  }
}

function onKey(event) {
  if (event.target.matches("input[type=number], select") || byId("sharing").open) return;
  const key = event.key.toLowerCase(); // undo and redo work with Ctrl as well as without
  if (plainKey(event) === "h") table.hint();
  else if (key === "y" || (key === "z" && event.shiftKey)) table.redo();
  else if (key === "z") table.undo();
}

/** On a phone the panel covers the board, so it closes as soon as something is chosen. */
function closingMenu(action) {
  return () => {
    byId("menu").ariaExpanded = false;
    action();
  };
}

function listen() {
  const clicks = {
    daily: closingMenu(openDaily),
    share: closingMenu(share),
    copy: copyLink,
    hint: () => table.hint(),
    undo: () => table.undo(),
    redo: () => table.redo(),
    menu: () => (byId("menu").ariaExpanded = byId("menu").ariaExpanded !== "true"),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  byId("kinds").addEventListener("change", ({ target }) => turnTo(target.value));
  addEventListener("keydown", onKey);
  addEventListener("hashchange", openLink);
  document.addEventListener("visibilitychange", () => table.save());
}

try {
  settings = new Settings(await catalogue(), closingMenu(newGame));
  radios(byId("kinds"), "kind", Object.fromEntries(KINDS));
  listen();
  await openLink();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  notify(byId("message"), error.message, "bad");
}
