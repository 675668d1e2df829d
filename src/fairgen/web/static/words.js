// The server counts rows and columns from 0, and a player from 1.

const PLACES = /\(\d+, \d+\)|\b(?:row|column)(?: \d+|s \d+(?:(?:,| and| or| to) \d+)*)\b/gi;

/**
 * A sentence from the server, with the places that it names as the rulers number them.
 * @param {string} sentence
 */
export function forPlayers(sentence) {
  const shifted = sentence.replace(PLACES, (place) => place.replace(/\d+/g, (at) => String(Number(at) + 1)));
  return shifted.replace(/ with the start at \d+,\d+/, "");
}

/** @param {number} milliseconds */
export function minutes(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
