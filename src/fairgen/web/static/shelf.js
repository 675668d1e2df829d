// The saved games. Each has a place of its own, so neither a new game nor another tab can overwrite one.

import { forget, keys, recall, remember } from "./storage.js";

/**
 * A game is rebuilt by replaying its moves on its record.
 * @typedef {object} Saved
 * @property {string} puzzle
 * @property {string} title
 * @property {{id: string}} record
 * @property {unknown[]} moves
 * @property {number} elapsed Milliseconds of play, over all its tries since it was last won.
 * @property {unknown[]} [wins] Those from before it was replayed.
 * @property {number} revision Rises with every move and hint, in whichever tab.
 * @property {number} touched When that last was.
 * @property {boolean} [over]
 * @property {string} [state] Such as "won".
 */

const GAME = "game.";
const MOST = 30; // unfinished games, and as many others

/**
 * @param {string | undefined} id
 * @returns {Saved | null}
 */
export function find(id) {
  const saved = recall(GAME + id);
  return saved?.record?.id === id && Array.isArray(saved?.moves) ? upgraded(saved) : null;
}

/**
 * Up to release 1.1, a nonogram's marks were symbols, and any other grid's setup was stored with it.
 * @param {Saved & {setup?: unknown}} saved
 * @returns {Saved}
 */
function upgraded({ setup, ...saved }) {
  const text = JSON.stringify(saved.moves).replace(/"([?.#a-z])"/g, (_, symbol) =>
    String("?.abcdefghijklmnopqrstuvwxyz".indexOf(symbol === "#" ? "a" : symbol) - 1),
  );
  return { ...saved, moves: JSON.parse(text) };
}

/** @type {(one: Saved, other: Saved) => boolean} */
export const isNewer = (one, other) => (one.revision - other.revision || one.touched - other.touched) > 0;

/**
 * The time on a game. It runs on in every window that shows it, so the longest is right.
 * @param {Saved} newer
 * @param {Saved} older
 */
export function timeOf(newer, older) {
  const runsOn = !newer.over && !older.over && (newer.wins ?? []).length === (older.wins ?? []).length;
  return runsOn ? Math.max(newer.elapsed, older.elapsed) : newer.elapsed;
}

/**
 * Returns false if the browser will not keep it.
 * @param {Saved} saved
 */
export function keep(saved) {
  const stored = find(saved.record.id) ?? saved;
  if (isNewer(stored, saved)) return true;
  return remember(GAME + saved.record.id, { ...saved, elapsed: timeOf(saved, stored) });
}

/** @param {Saved} saved */
export const discard = (saved) => forget(GAME + saved.record.id);

/** @param {Saved} saved */
export const isUnfinished = (saved) => saved.moves.length > 0 && !saved.over;

/** The unfinished games, the latest first. It clears away the oldest of all sorts. */
export function unfinished() {
  const games = keys().flatMap((key) => (key.startsWith(GAME) && find(key.slice(GAME.length))) || []);
  games.sort((one, other) => other.touched - one.touched);
  const [begun, others] = [games.filter(isUnfinished), games.filter((each) => !isUnfinished(each))];
  for (const saved of [...begun.slice(MOST), ...others.slice(MOST)]) discard(saved);
  return begun.slice(0, MOST);
}

/**
 * The game of a kind that was last on the table.
 * @param {string} puzzle
 */
export function latest(puzzle) {
  const first = recall(puzzle); // as release 1.0 saved it, one to a kind
  if (first?.record?.id) {
    setLatest(puzzle, first.record.id);
    if (keep({ ...first, puzzle, revision: 0, touched: Date.now() })) forget(puzzle);
  }
  return find(recall(`${puzzle}.latest`));
}

/**
 * @param {string} puzzle
 * @param {string | undefined} id
 */
export const setLatest = (puzzle, id) => remember(`${puzzle}.latest`, id ?? null);
