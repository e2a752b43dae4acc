// The prompt, coloured but otherwise exactly as the model would get it. Each line opens its evidence.

import { $, button, counted, fill, html, listed } from "./dom.js";
import { actions, isPublic, nameOf, state } from "./state.js";

/** `context` is null if nobody is listening, and undefined if the request failed. */
export function drawPrompt(context) {
  fill($("tokens"), context && `${counted(context.tokens, "token")} · click a line to see why`);
  const notes = context === undefined ? [] : [...notesOn(context)];
  fill($("note"), notes.map((note) => html("span", {}, note))).hidden = !notes.length;
  fill($("prompt"), context && [...parts(context)]);
}

function* notesOn(context) {
  if (!context) {
    yield "Nobody is ticked, so the page shows everything, secrets included. Tick who is listening to see their prompt.";
    return;
  }
  const { centre, speaker } = state;
  if (!state.present.has(centre) && centre !== state.agent) {
    yield [
      `${nameOf(centre)} is not listening, so this prompt is for ${nameOf(speaker)}. `,
      button(`Show ${nameOf(centre)}’s own`, () => actions.follow(centre), { class: "link" }),
    ];
  }
  const late = context.held_back_by.map(nameOf);
  if (isPublic()) yield "This room is public, so only public material is used.";
  else if (late.length) yield `${listed(late)} did not hear all of this room’s past, so some is left out.`;
}

/** The prompt's elements, and the tags of their sections between them. Line breaks stay in the text. */
function* parts({ prompt, lines }) {
  let end = 0;
  for (const [index, line] of lines.entries()) {
    const start = prompt.indexOf(line.text, end);
    if (start > end) yield html("span", { class: "frame" }, coloured(prompt.slice(end, start)));
    end = start + line.text.length + (prompt[start + line.text.length] === "\n");
    const open = () => actions.doubt({ line });
    const keydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), open());
    const click = () => getSelection().isCollapsed && open(); // so that text can be copied
    yield html("span", { class: "line", role: "button", tabindex: index ? -1 : 0, "data-id": line.text, click, keydown },
      coloured(prompt.slice(start, end)));
  }
  yield html("span", { class: "frame" }, coloured(prompt.slice(end)));
}

/** Splitting by a pattern with one group puts what it matched at the odd places. */
const alternate = (text, pattern, even, odd) =>
  text.split(pattern).map((part, index) => part && (index % 2 ? odd : even)(part));

const span = (kind) => (text) => html("span", { class: kind }, text);

export const coloured = (line) =>
  alternate(line, /(<[^>]*>)/, span("said"), (tag) =>
    alternate(tag, /("[^"]*")/, (rest) => alternate(rest, /^(<\/?\w+)/, String, span("tag")), span("value")));
