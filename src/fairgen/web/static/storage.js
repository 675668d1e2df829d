// What survives a reload. Storage may be full, forbidden or damaged, and play goes on without it.

let PREFIX = "fairgen.1.";

/** From now on use a place of that name, where no other page of this origin will clear anything away. */
export function keepUnder(name) {
  PREFIX += `${name}.`;
}

/** What storage would not take. It lasts as long as the page. */
const unsaved = new Map();

export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Returns whether it will outlast the page. */
export function remember(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  return !unsaved.has(key);
}

/** Try again what storage would not take. Returns whether it has everything now. */
export function saveAgain() {
  for (const [key, text] of [...unsaved]) remember(key, JSON.parse(text));
  return unsaved.size === 0;
}

export function forget(key) {
  unsaved.delete(key);
  if (keys().includes(key)) localStorage.removeItem(PREFIX + key);
}

export function keys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}
