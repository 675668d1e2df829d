// What a player does around the board, on the page or on a site: the toolbar, its keys, and other tabs.

import { isTyping, listenForUndo, part } from "./frame.js";
import { plainKey } from "./grid.js";
import { signMore } from "./more.js";

/** @param {any} table */
export function listenToPlayer(table) {
  for (const id of ["undo", "redo"]) part(id).addEventListener("click", () => table[id]());
  part("hint").addEventListener("click", () => table.hinter.ask());
  signMore();
  listenForUndo(table);
  addEventListener("keydown", (event) => {
    if (plainKey(event) === "h" && !event.repeat && !isTyping(event)) table.hinter.ask(true);
  });
  addEventListener("storage", () => table.catchUp());
  document.addEventListener("visibilitychange", () => table.noteVisibility());
}
