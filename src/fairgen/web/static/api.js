// The server, which makes the boards and holds every rule of deduction.

import { forPlayers } from "./words.js";

// Longer than the server works on any request, and longer still for an upload.
const [PATIENCE_MS, BYTES_PER_MS] = [12_000, 100];

/** A failure whose message is meant for the player. */
export class Refusal extends Error {}

/** One that may pass, so that it is worth trying again. */
export class Silence extends Refusal {}

export const get = (path) => send(path, {});

/** `signal` calls the request off, which also stops the server's work on it. */
export function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return send(path, { method: "POST", headers, body: JSON.stringify(body) }, signal);
}

async function send(path, options, signal) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS + (options.body?.length ?? 0) / BYTES_PER_MS);
  signal?.addEventListener("abort", () => patience.abort());
  let response, answer;
  try {
    response = await fetch(path, { ...options, signal: patience.signal });
    answer = await response.json();
  } catch {
    throw new Silence("The server does not answer. Nothing is lost.");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  const cause = forPlayers(String(answer.error).replace(/^input: /, ""));
  // It may begin with a file's name, which keeps its case.
  throw new Refusal(`${cause.replace(/^\w(?=[\w-]* )/, (first) => first.toUpperCase())}.`);
}
