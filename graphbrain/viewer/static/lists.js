// The tabs that list topics, open promises, requests and likely duplicates.

import { button, day, hint, html, number } from "./dom.js";
import { howToEdit, merging, opener, parting, withId } from "./edits.js";
import { factRow, group, row } from "./rows.js";
import { actions, nameOf, state } from "./state.js";

const REQUESTS = { confide: "Keep in confidence", pass_on: "Pass on", catch_up: "Catch up", forget: "Forget" };

const none = (what) => hint(`No ${what}${state.present.size ? " that all listeners know of" : ""}.`);
const rest = ({ items, total }) => total > items.length && hint(`And ${number(total - items.length)} older ones.`);
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function topics(facts) {
  const pairs = facts.items.flatMap((fact) => fact.topics.map((topic) => [topic, fact]));
  return [
    [...Map.groupBy(pairs, ([topic]) => topic)].map(([topic, some]) =>
      group(capital(topic), some.map(([, fact]) => factRow(fact)))),
    facts.total ? rest(facts) : none("topics"),
  ];
}

const promises = (facts) => [
  [...Map.groupBy(facts.items, ({ holder }) => holder)].map(([holder, some]) =>
    group(holder === null ? "Somebody" : nameOf(holder), some.map(factRow))),
  facts.total ? rest(facts) : none("open promises"),
];

const requests = (asked) => [
  hint(asked.total ? "Every room’s requests, whoever is listening." : "Nobody has asked for anything to be kept, passed on or forgotten."),
  [...Map.groupBy(asked.items, ({ kind }) => REQUESTS[kind])].map(([kind, some]) =>
    group(kind, some.map(({ id, text, speaker, room, at, status, outcome, to }) =>
      row([id], [html("span", { class: `badge ${status}` }, status), text],
        [status === "done" ? to.length > 0 && `to ${to.join(", ")}` : outcome, `${speaker === null ? "The host" : nameOf(speaker)} in ${room}, ${day(at)}`])))),
  rest(asked),
];

function duplicates(pairs) {
  const name = (id) => button(withId(id), () => actions.select(id), { class: "link" });
  const merged = [...state.people.values()].flatMap(({ id, merged }) => merged.map((other) => parting(other, id)));
  return [
    !pairs.length && hint("No two people look like the same one."),
    group("May be one person", pairs.map(({ a, b, reason, score }) =>
      html("li", { class: "pair" },
        html("div", {}, name(a), " and ", name(b), html("small", {}, `${reason} · ${score.toFixed(2)}`)),
        state.mayEdit && opener("Merge…", () => merging(a, b))))),
    group("Merged", merged),
    !state.mayEdit && pairs.length > 0 && howToEdit("merge them"),
  ];
}

/** By the name of both the tab and its route. */
export const LISTS = { topics, promises, requests, duplicates };
