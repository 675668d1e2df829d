// The server writes for programmers, so its advice may be a command.

const FLAGGED = /: [^:]* (?:--|`fairgen )([a-z-]+)[^:]*$/;

/** @type {Record<string, string>} What to do on the page, instead of giving that flag. */
const REMEDIES = {
  filled: ": save it with a dot for each empty cell, or as a picture",
  picture: ": cut out the picture, and import that",
  rows: ': name them "rows" and "columns" in the file',
};

/**
 * A refusal from the server, without what only a program could use.
 * @param {string} sentence
 */
export function forPlayers(sentence) {
  return sentence
    .replace(/ with the start at \d+,\d+/, "")
    .replace(FLAGGED, (_, flag) => REMEDIES[flag] ?? "");
}

/** @param {number} milliseconds */
export function minutes(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string} name */
export const capital = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
