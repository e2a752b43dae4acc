// Runs each part's requests, and tells of those that fail or take long.

import { Outage, ask } from "./api.js";
import { $, fill } from "./dom.js";

const SLOW_MS = 4000;
const RETRY_MS = 5000;
const DONE_MS = 8000;

const running = new Map(); // by the id of the element that a request is for
const failed = new Map();
const slow = new Set();
let retrying, fading;
let isDismissed = false; // the requests are still tried again

function draw() {
  const [first] = failed.values();
  $("error").hidden = !first || isDismissed;
  if (first) fill($("error").firstElementChild, first.error.message);
  $("waiting").hidden = Boolean(first) || !slow.size;
  clearTimeout(retrying);
  if ([...failed.values()].some(({ error }) => error instanceof Outage)) retrying = setTimeout(retry, RETRY_MS);
}

export function retry() {
  for (const [id, { again }] of [...failed]) if (!running.has(id)) again();
}

/**
 * Runs `work` for one element, which is dimmed meanwhile. A newer call cancels an older one.
 * If it fails, the element is emptied, and `clear` empties whatever else was for other listeners.
 */
export async function refresh(id, work, clear = () => fill($(id)), isRetry = false) {
  isDismissed &&= isRetry;
  running.get(id)?.abort();
  const mine = new AbortController();
  running.set(id, mine);
  $(id).ariaBusy = true;
  const timer = setTimeout(() => draw(slow.add(mine)), SLOW_MS);
  const outcome = await work((route, body) => ask(route, body, mine.signal)).then(() => null, (error) => ({ error }));
  clearTimeout(timer);
  slow.delete(mine);
  if (!mine.signal.aborted) {
    running.delete(id);
    $(id).ariaBusy = false;
    if (outcome) {
      clear();
      failed.set(id, { ...outcome, again: () => refresh(id, work, clear, true) });
    } else failed.delete(id);
  }
  draw();
}

/** Drops an element's request and its error, once it is no longer shown. */
export function abandon(id) {
  running.get(id)?.abort();
  running.delete(id);
  failed.delete(id);
  draw();
}

/** Says for a while what an edit did. */
export function announce(text) {
  fill($("done"), text);
  clearTimeout(fading);
  fading = setTimeout(() => fill($("done")), DONE_MS);
}

$("retry").addEventListener("click", retry);
$("dismiss").addEventListener("click", () => draw((isDismissed = true)));
