// The drawing in hand, its history, and the others. Only deleting loses one: Clear or an import begins
// another, and a step that would destroy work first sets a copy aside.

import { isBlank, isMuchUndone, isSame, lossOf } from "./drawing.js";
import { discard, entries, find, keep, newId, present, setAside, upgrade } from "./keeping.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {import("./keeping.js").Entry} Entry
 *
 * @typedef {object} InHand
 * @property {string} [seen] What storage held of it, when this tab last looked.
 * @property {Draft} [replaced] The one that Undo goes back to, from its first state.
 *
 * @typedef {Entry & InHand} Draft
 */

const [DEPTH, DEPTH_STORED, DEPTH_PUT_AWAY] = [200, 20, 3];

const redoAll = (/** @type {Entry} */ { past, future }) => past.push(...future.splice(0).reverse());

/** @type {(drawing: Drawing) => Draft} */
const draftOf = (drawing) => ({ id: newId(), past: [drawing], future: [] });

const summary = (/** @type {Entry} */ entry) => JSON.stringify([present(entry), entry.future[0]]);

/** @type {(entry: Entry) => Drawing | undefined} What there is to show for it, if anything. */
const work = (entry) =>
  [present(entry), ...entry.future.slice(0, 1)].find((each) => !isBlank(each)) ??
  entry.past.slice(-1).find(({ credits }) => Object.values(credits).some(Boolean));

export class Desk {
  #fresh;
  /** @type {Draft} */
  #draft;
  /** @type {Draft[]} Those that Undo has left, ending with the nearest. */
  #left = [];
  /** @type {Map<string, Entry>} They stay in the list while the page does, and opening one brings it back. */
  #deleted = new Map();

  /**
   * @param {Drawing} fresh What to begin with, if nothing is stored.
   * @param {string} [id] By default, the one that was last in hand.
   */
  constructor(fresh, id) {
    upgrade();
    this.#fresh = fresh;
    this.#draft = this.#stored(id);
  }

  get id() {
    return this.#draft.id;
  }

  get drawing() {
    return present(this.#draft);
  }

  get canUndo() {
    return this.#draft.past.length > 1 || Boolean(this.#draft.replaced);
  }

  get canRedo() {
    return this.#draft.future.length + this.#left.length > 0;
  }

  /** The latest first. */
  get list() {
    const deleted = [...this.#deleted.values()].filter(({ id }) => !find(id));
    const all = [...entries(), ...deleted].sort((one, other) => (one.id < other.id ? 1 : -1));
    return all.flatMap((entry) => {
      const [drawing, isCopy] = [work(entry), entry.touched === undefined];
      return drawing ? { id: entry.id, drawing, isCopy, isDeleted: deleted.includes(entry) } : [];
    });
  }

  /**
   * Returns what it has destroyed, in words.
   * @param {Drawing} drawing
   * @param {Drawing} source What it was made from.
   */
  change(drawing, source = this.drawing) {
    const draft = this.#draft;
    if (isSame(drawing, this.drawing)) return "";
    const isGone =
      draft.future.length > 0 && isMuchUndone(draft.future[0], this.drawing, draft.future.length);
    const said = [isGone && "What you had undone is kept among your drawings.", this.#spare(source, drawing)];
    if (isGone) setAside(draft.future[0], draft.id);
    Object.assign(draft, { past: [...draft.past, drawing].slice(-DEPTH), future: [] });
    this.#left = [];
    this.#save();
    return said.filter(Boolean).join(" ");
  }

  /**
   * A credit belongs to every state, so that Undo leaves it.
   * @param {string} name
   * @param {string} text
   */
  credit(name, text) {
    const credited = (/** @type {Drawing} */ each) => ({
      ...each,
      credits: { ...each.credits, [name]: text },
    });
    const { past, future } = this.#draft;
    Object.assign(this.#draft, { past: past.map(credited), future: future.map(credited) });
    this.#save();
  }

  /** From a drawing's first state it goes back to the one before, and leaves this one whole. */
  undo() {
    const { past, future, replaced } = this.#draft;
    if (past.length > 1) future.push(...past.splice(-1));
    else if (replaced) {
      redoAll(this.#draft);
      this.#left.push(this.#draft);
      this.#turnTo(replaced);
    }
    this.#save();
  }

  /** Returns what it has destroyed, in words. */
  redo() {
    const [{ past, future }, before] = [this.#draft, this.drawing];
    const next = future.length ? undefined : this.#left.pop();
    if (next) this.#turnTo(next);
    else past.push(...future.splice(-1));
    const said = next ? "" : this.#spare(before, this.drawing);
    this.#save();
    return said;
  }

  /** @param {Drawing} drawing */
  begin(drawing) {
    this.#left = [];
    this.#turnTo({ ...draftOf(drawing), replaced: this.#draft });
    this.#save();
  }

  /** @param {string} id */
  open(id) {
    this.#left = [];
    if (id !== this.id) this.#turnTo(this.#stored(id));
    this.#deleted.delete(id);
    if (isBlank(this.drawing)) redoAll(this.#draft);
    this.#save();
  }

  /** @param {string} id */
  delete(id) {
    const entry = find(id);
    if (entry) this.#deleted.set(id, entry);
    discard(id);
    if (id === this.id) [this.#draft, this.#left] = [draftOf(this.#fresh), []];
  }

  /** Follow another tab that has changed this drawing. Returns whether one has. */
  catchUp() {
    const stored = find(this.id);
    if (!stored || summary(stored) === this.#draft.seen) return false;
    Object.assign(this.#draft, stored, { seen: summary(stored) });
    return true;
  }

  /**
   * @param {string} [id]
   * @returns {Draft}
   */
  #stored(id) {
    const latest = () => entries().sort((one, other) => (other.touched ?? 0) - (one.touched ?? 0))[0];
    const entry = find(id) ?? this.#deleted.get(id ?? "") ?? latest();
    return entry ? { ...entry, seen: summary(entry) } : draftOf(this.#fresh);
  }

  /** @param {Draft} draft */
  #turnTo(draft) {
    this.catchUp();
    this.#save(false);
    if (!work(this.#draft)) discard(this.id);
    this.#draft = draft;
    this.catchUp();
  }

  /**
   * @param {Drawing} before
   * @param {Drawing} after
   */
  #spare(before, after) {
    const loss = lossOf(before, after);
    if (loss) setAside(before, this.id);
    return loss && `${loss} A copy of it as it was is among your drawings.`;
  }

  #save(isInHand = true) {
    const [draft, stored] = [this.#draft, find(this.id)];
    // If another tab has changed it unnoticed, both versions stay.
    if (stored && summary(stored) !== draft.seen) draft.id = newId();
    Object.assign(draft, { seen: summary(draft), touched: isInHand ? Date.now() : 0 });
    keep(draft, isInHand ? DEPTH_STORED : DEPTH_PUT_AWAY);
  }
}
