// The way in: which game is on the table, and the buttons and keys around it.

import { get } from "./api.js";
import { byId, element, radios } from "./dom.js";
import { retry } from "./server.js";
import { closingMenu, fitOut, showLink } from "./frame.js";
import { kindFrom } from "./marks/kind.js";
import minesweeper from "./minesweeper/kind.js";
import colourNonogram from "./nonogram/colour.js";
import nonogram from "./nonogram/kind.js";
import { listenToPlayer } from "./player.js";
import { Settings } from "./settings.js";
import * as shelf from "./shelf.js";
import { recall, remember } from "./storage.js";
import { Table } from "./table.js";
import { minutes } from "./words.js";

/** The kinds that have a form of their own. Any other's is made from its options. */
const OWN = new Map(Object.entries({ minesweeper, nonogram, "colour-nonogram": colourNonogram }));

const table = new Table(newGame, listGames);
const { server } = table;
const kinds = new Map();
const setups = new Map();
let settings, kind;

/** Show the form of a kind of puzzle, with an empty table. */
function present(name) {
  table.clear();
  kind = kinds.get(name) ?? kinds.values().next().value;
  remember("kind", kind.name);
  byId("kinds").querySelector(`[value="${kind.name}"]`).checked = true;
  settings.show(kind, recall(`${kind.name}.choice`));
}

/** Turn to a kind of puzzle, and to a saved game of it: by default, the last. */
async function turnTo(name, saved) {
  present(name);
  const game = saved ?? shelf.latest(kind.name);
  // A result stays for the day that it was reached, and then makes way.
  const isStale = game?.over && new Date(game.touched).toDateString() !== new Date().toDateString();
  if (!game || isStale || !(await resume(game))) await newGame();
}

/** What the server says of a board's scene and rules, if its kind needs that. Null if it does not answer. */
async function setupOf(record, again) {
  if (!kind.needsSetup) return undefined;
  const ask = () => server.fetchBoard(`page/${kind.name}/setup`, { input: record.id }, { again });
  const setup = setups.get(record.id) ?? (await ask());
  if (setup) setups.set(record.id, setup);
  return setup;
}

/** Returns false if it is damaged. */
async function resume(saved) {
  const setup = await setupOf(saved.record, () => turnTo(kind.name, saved));
  try {
    if (setup !== null) table.lay(kind, shelf.find(saved.record.id) ?? saved, setup);
    return true;
  } catch {
    table.clear(false);
    shelf.discard(saved);
    return false;
  }
}

/** Lay a board, or the saved game of it, and offer the way back to any game that it replaces. */
async function begin(game) {
  table.save();
  const left = table.saved ?? shelf.latest(kind.name);
  const saved = shelf.find(game.record?.id);
  const setup = await setupOf(game.record, () => begin(game));
  if (setup === null) return;
  const fresh = { ...game, puzzle: kind.name, touched: Date.now() };
  if (!(saved && (await resume(saved)))) table.lay(kind, fresh, setup);
  const id = left?.record?.id;
  if (id && id !== game.record?.id && shelf.isUnfinished(left)) {
    table.offer("Your unfinished game is kept.", { "Back to it": () => turnTo(kind.name, shelf.find(id)) });
  }
}

async function newGame() {
  const choice = settings.choice;
  if (!choice) return table.say("The board cannot be made: a field of the form is out of range.", "bad");
  const { level, need } = choice;
  const grade = choice.grade in kind.offer.grades ? choice.grade : undefined;
  const body = { ...kind.request(choice), ...(grade ? { grade } : { level, need }) };
  const plan = await server.fetchBoard(`page/${kind.name}/plan`, body, { again: newGame });
  if (!plan) return;
  const record = kind.waits ? undefined : await server.generate(kind.name, plan.requests, newGame);
  if (record === null) return;
  remember(`${kind.name}.choice`, choice);
  await begin({ title: kind.title(plan.params, kind.offer), grade, plan, record });
}

async function openDaily() {
  const record = await server.generate(kind.name, [{ ...kind.daily, daily: "today" }], openDaily);
  if (record) await begin({ title: `Daily ${record.seed.split(":")[1]}`, record });
}

async function openLink() {
  const id = location.hash.slice(1).replace(/[.,;:!?)\]]+$/, ""); // a sentence may have ended with it
  const [name] = id.split(".");
  const { puzzle, game } = history.state ?? {};
  if (!id) return turnTo(puzzle ?? recall("kind"), shelf.find(game));
  if (!kinds.has(name)) return refuseLink("That link holds no board that this page can play.");
  if (name !== kind?.name) present(name);
  shelf.latest(name); // which may be this very board, as 1.0 saved it
  const failed = ({ message }, actions) =>
    Object.keys(actions).length
      ? table.say(message, "bad", actions)
      : refuseLink(`That link does not open. ${message.replace(/^Not in a .*/, "Part of it may be missing.")}`);
  const decode = () => server.fetchBoard(`api/${name}/decode`, { input: id }, { again: openLink, failed });
  const record = shelf.find(id)?.record ?? (await decode());
  if (record?.fair === null) await refuseLink("That layout has no start, so it cannot be played fairly.");
  else if (record) await begin({ title: "Shared board", record });
}

async function refuseLink(reason) {
  await turnTo(kind?.name ?? recall("kind"));
  table.say(reason, "bad");
}

async function share() {
  if (!(table.saved?.record || (table.live && (await table.deal())))) return;
  const { id, fair } = table.saved.record;
  showLink(id, fair ? "" : "This board is not fair, so your friend may have to guess.");
}

/** List the unfinished games, but for the one on the table. */
function listGames() {
  const others = shelf.unfinished().filter(({ puzzle, record }) => {
    return kinds.has(puzzle) && record.id !== table.saved?.record?.id;
  });
  const buttons = others.map(({ puzzle, title, summary, elapsed, record }) => {
    const name = [...new Set([kinds.get(puzzle).label, title])].join(", ");
    const facts = element("small", {}, ` ${summary ?? ""} · ${minutes(elapsed)}`);
    const onclick = closingMenu(() => turnTo(puzzle, shelf.find(record.id)));
    return Object.assign(element("button", {}, name, facts), { onclick });
  });
  byId("games").replaceChildren(...buttons);
  byId("unfinished").hidden = !buttons.length;
}

function listen() {
  fitOut({ daily: closingMenu(openDaily), share: closingMenu(share) });
  listenToPlayer(table);
  byId("kinds").addEventListener(
    "change",
    closingMenu(({ target }) => turnTo(target.value)),
  );
  addEventListener("popstate", openLink);
}

async function start() {
  try {
    const { puzzles, caps } = await get("page/offers");
    for (const name of new Set([...OWN.keys(), ...Object.keys(puzzles)])) {
      const offer = puzzles[name];
      const own = offer?.steps ? minesweeper : OWN.get(name);
      if (offer) kinds.set(name, { ...(own ?? kindFrom(offer)), name, offer, label: offer.label });
    }
    settings = new Settings(caps, closingMenu(newGame));
  } catch (error) {
    return table.say(error.message, "bad", retry(error, start));
  }
  byId("draw").hidden = !(kinds.has("nonogram") || kinds.has("colour-nonogram"));
  radios(byId("kinds"), "kind", Object.fromEntries(kinds));
  for (const input of byId("kinds").querySelectorAll("input")) {
    input.after(element("img", { src: `page/${input.value}/picture.svg`, alt: "" }));
  }
  listen();
  await openLink();
}

await start();
