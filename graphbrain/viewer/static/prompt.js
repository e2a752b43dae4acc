// The prompt, coloured but otherwise exactly as the model would get it.

import { $, counted, fill, html, listed } from "./dom.js";
import { isPublic, nameOf } from "./state.js";

export function drawPrompt(context) {
  fill($("tokens"), context && counted(context.tokens, "token"));
  const text = note(context);
  fill($("note"), text).hidden = !text;
  fill($("prompt"), context?.prompt.split(/(?<=\n)/).map((line) => html("span", { class: "line" }, coloured(line))));
}

function note(context) {
  if (!context) return "Tick who is present to see their prompt.";
  if (isPublic()) return "This room is public, so only public material is used.";
  const late = context.held_back_by.map(nameOf);
  return late.length ? `${listed(late)} did not hear all of this room’s past, so some is left out.` : "";
}

/** Splitting by a pattern with one group puts what it matched at the odd places. */
const alternate = (text, pattern, even, odd) =>
  text.split(pattern).map((part, index) => part && (index % 2 ? odd : even)(part));

const span = (kind) => (text) => html("span", { class: kind }, text);

const coloured = (line) =>
  alternate(line, /(<[^>]*>)/, span("said"), (tag) =>
    alternate(tag, /("[^"]*")/, (rest) => alternate(rest, /^(<\/?\w+)/, String, span("tag")), span("value")));
