// The server writes for programmers: it counts rows and columns from 0, and its advice may be a command.

const PLACES = /\(\d+, \d+\)|\b(?:row|column)(?: \d+|s \d+(?:(?:,| and| or| to) \d+)*)\b/gi;

const FLAGGED = /: [^:]* (?:--|`fairgen )([a-z-]+)[^:]*$/;

/** @type {Record<string, string>} What to do on the page, instead of giving that flag. */
const REMEDIES = {
  filled: ": save it with a dot for each empty cell, or as a picture",
  picture: ": cut out the picture, and import that",
  rows: ': name them "rows" and "columns" in the file',
};

/**
 * A sentence from the server, with the places that it names as the rulers number them.
 * @param {string} sentence
 */
export function forPlayers(sentence) {
  const shifted = sentence.replace(PLACES, (place) => place.replace(/\d+/g, (at) => String(Number(at) + 1)));
  return shifted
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
