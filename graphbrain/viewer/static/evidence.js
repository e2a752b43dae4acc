// The cards that say why the brain holds something.

import { $, button, counted, fill, hint, html, listed, when } from "./dom.js";
import { correctionForm, edit, opener } from "./edits.js";
import { coloured } from "./prompt.js";
import { audience } from "./rows.js";
import { actions, nameOf, state } from "./state.js";

const MOST_OPEN = 3; // messages of a card; the older ones are folded away
const AUTHORS = { host: "stated by the host", rules: "read by the rules", llm: "read by the LLM" };
const UNDOING = { role: "Retract", fact: "Retract", rating: "Retract", hint: "Retract", request: "Undo" };
const TITLES = {
  tie: ({ people }) => `Between ${listed(people.map(nameOf))}`,
  talk: () => "The latest talk",
  manner: () => "How they write",
};
const CAUSES = {
  entity: "They are named because they are listening, or came up in the talk.",
  traits: "Traits drift with all of the agent’s conversations, so no one message is their cause.",
  manner: "The manner is learned from all of the agent’s conversations, so no one message is its cause.",
};

export function drawEvidence(cards, line) {
  const isFixable = cards.some(({ kind }) => kind in UNDOING);
  fill(
    $("cards"),
    line && html("pre", {}, coloured(line.text)),
    cards.map(card),
    !cards.length && hint(CAUSES[line?.tag] ?? "No stored message is behind this."),
    isFixable && !state.mayEdit && hint("To retract or correct this, start “graphbrain view” with --edit."),
  );
}

function card(found) {
  const { id, kind, text, by, quotes = [], talks } = found;
  const [shown, older] = [talks.slice(0, MOST_OPEN), talks.slice(MOST_OPEN)];
  return html("article", {},
    id && html("h3", {}, kind, html("span", {}, AUTHORS[by])),
    id && html("p", { class: "claim" }, text.replaceAll("'s ", "’s ")),
    id && html("p", { class: "hint" }, `Known to ${audience(found.known_to)}`),
    kind in TITLES && html("h3", {}, TITLES[kind](found)),
    state.mayEdit && kind in UNDOING && mending(found),
    shown.map((one) => talk(one, quotes)),
    older.length > 0 && html("details", {},
      html("summary", {}, counted(older.length, "earlier message")), older.map((one) => talk(one, quotes))),
    kind in UNDOING && html("p", { class: "id" }, "id ", html("code", {}, id)));
}

function mending({ id, kind, text, people }) {
  const done = `${kind === "request" ? "Undone" : "Retracted"}: ${text}`;
  return html("div", { class: "actions" },
    button(UNDOING[kind], (event) => edit(event, "retract", { id }, done), { class: "danger" }),
    kind === "role" && opener("Correct…", () => correctionForm(id, ...people)));
}

function talk({ room, id, lines, heard_by: hearers }, quotes) {
  const { at } = lines.find((line) => line.id === id);
  return html("figure", {},
    html("figcaption", {},
      room === null ? html("span", {}, "No room") : button(room, () => actions.enter(room), { class: "link", title: "Go to this room" }),
      at && html("time", { datetime: at }, when(at))),
    lines.map((line) => html("p", { class: line.id === id ? "cited" : "near" },
      room !== null && html("b", {}, line.speaker === null ? "Event" : nameOf(line.speaker)),
      line.id === id ? marked(line.text, quotes) : html("span", {}, line.text))),
    html("footer", {}, `May be heard by ${audience(hearers)}`));
}

/** A text with the words that the claim was read from, unless they are all of it. */
function marked(text, quotes) {
  const quote = quotes.find((words) => words && text.includes(words) && words.length < text.length - 1);
  if (!quote) return html("span", {}, text);
  const start = text.indexOf(quote);
  return html("span", {}, text.slice(0, start), html("mark", {}, quote), text.slice(start + quote.length));
}
