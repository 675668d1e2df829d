// The server, which makes the boards and holds every rule of deduction.

/** A failure whose message is meant for the player. */
export class Refusal extends Error {}

export const catalogue = () => send("puzzles");

export function post(puzzle, route, body) {
  const headers = { "Content-Type": "application/json" };
  return send(`${puzzle}/${route}`, { method: "POST", headers, body: JSON.stringify(body) });
}

async function send(path, options) {
  let response, answer;
  try {
    response = await fetch(`api/${path}`, options);
    answer = await response.json();
  } catch {
    throw new Refusal("The server does not answer. Your game is safe: try again in a moment.");
  }
  if (response.ok) return answer;
  const cause = String(answer.error).replace(/^input: /, "");
  throw new Refusal(`${cause[0].toUpperCase()}${cause.slice(1)}.`);
}
