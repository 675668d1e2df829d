// What survives a reload. Storage may be full, forbidden or damaged, and play goes on without it.

const PREFIX = "fairgen.1.";

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // The game then lasts as long as the page.
  }
}
