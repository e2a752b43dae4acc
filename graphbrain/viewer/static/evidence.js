// The cards that say why the brain holds something.

import { $, button, counted, fill, hint, html, listed, when } from "./dom.js";
import { correctionForm, edit, howToEdit, opener } from "./edits.js";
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

const isUndoable = ({ kind, retractable }) => retractable && kind in UNDOING;

export function drawEvidence(cards, line) {
  const isFixable = cards.some(isUndoable);
  fill(
    $("cards"),
    line && html("pre", {}, coloured(line.text)),
    cards.map(card),
    !cards.length && hint(CAUSES[line?.tag] ?? "No stored message is behind this."),
    isFixable && !state.mayEdit && howToEdit("retract or correct this"),
  );
}

/** A message that is already in view beside another, for the same listeners, is marked there. */
function joined(talks) {
  const kept = [];
  for (const talk of talks) {
    const isAlike = ({ room, heard_by: hearers }) => room === talk.room && audience(hearers) === audience(talk.heard_by);
    const host = kept.find((other) => isAlike(other) && other.lines.some(({ id }) => id === talk.id));
    if (host) host.cited.push(talk.id);
    else kept.push({ ...talk, cited: [talk.id] });
  }
  return kept;
}

function card(found) {
  const { id, kind, text, by, quotes = [] } = found;
  const talks = joined(found.talks);
  const [shown, older] = [talks.slice(0, MOST_OPEN), talks.slice(MOST_OPEN)];
  return html("article", {},
    id && html("h3", {}, kind, html("span", {}, AUTHORS[by])),
    id && html("p", { class: "claim" }, text.replaceAll("'s ", "’s ")),
    id && html("p", { class: "hint" }, `Known to ${audience(found.known_to)}`),
    kind in TITLES && html("h3", {}, TITLES[kind](found)),
    state.mayEdit && isUndoable(found) && mending(found),
    shown.map((one) => talk(one, quotes)),
    older.length > 0 && html("details", {},
      html("summary", {}, counted(older.length, "earlier message")), older.map((one) => talk(one, quotes))),
    isUndoable(found) && html("p", { class: "id" }, "id ", html("code", {}, id)));
}

function mending({ id, kind, text, people }) {
  const done = `${kind === "request" ? "Undone" : "Retracted"}: ${kind === "request" ? text.replace(/: \w+$/, "") : text}`;
  return html("div", { class: "actions" },
    button(UNDOING[kind], (event) => edit(event, "retract", { id }, done), { class: "danger" }),
    kind === "role" && opener("Correct…", () => correctionForm(id, ...people)));
}

function talk({ room, id, cited, lines, heard_by: hearers }, quotes) {
  const { at } = lines.find((line) => line.id === id);
  return html("figure", {},
    html("figcaption", {},
      button(room, () => actions.enter(room), { class: "link", title: "Go to this room" }),
      html("time", { datetime: at }, when(at))),
    lines.map((line) => html("p", { class: cited.includes(line.id) ? "cited" : "near" },
      html("b", {}, line.speaker === null ? "Event" : nameOf(line.speaker)),
      cited.includes(line.id) ? marked(line.text, quotes) : html("span", {}, line.text))),
    html("footer", {}, `May be heard by ${audience(hearers)}`));
}

/** A text with the words that the claim was read from, unless they are all of it. */
function marked(text, quotes) {
  const quote = quotes.find((words) => words && text.includes(words) && words.length < text.length - 1);
  if (!quote) return html("span", {}, text);
  const start = text.indexOf(quote);
  return html("span", {}, text.slice(0, start), html("mark", {}, quote), text.slice(start + quote.length));
}
