// The rows of the panels. Each is a button that opens its evidence.

import { day, hint, html, listed, number } from "./dom.js";
import { actions, nameOf } from "./state.js";

export const row = (ids, text, notes = [], attributes = {}) =>
  html("li", attributes,
    html("button", { class: "row", "data-id": ids.join(), click: () => actions.doubt({ ids }) },
      html("span", {}, text),
      notes.some(Boolean) && html("small", {}, notes.filter(Boolean).join(" · "))));

export const group = (title, rows, total = rows.length) =>
  rows.length > 0 && [
    html("h3", {}, title, html("span", {}, number(total))),
    html("ul", { class: "rows" }, rows),
    total > rows.length && hint(`And ${number(total - rows.length)} more.`),
  ];

export const roleSentence = ({ person, role, of }) =>
  [`${nameOf(person)} is ${nameOf(of)}’s `, html("b", {}, role.replaceAll("_or_", " or "))];

const STATUSES = { open: "open promise", done: "done", dropped: "dropped", past: "past" };
const KINDS = { desire: "wish", intention: "plan" };

export const factRow = ({ id, text, kind, status, holder, owed_to: owed, at, due }) =>
  row([id], text, [
    STATUSES[status] ?? KINDS[kind],
    owed && `to ${nameOf(owed)}`,
    due && `for ${day(due)}`,
    holder !== null && text.startsWith(`${nameOf(holder)}:`) ? day(at) : `${holder === null ? "seen" : nameOf(holder)}, ${day(at)}`,
  ]);

/** Some of a number of people, or null for everybody. */
export function audience(people) {
  if (people === null) return "everybody";
  const rest = people.total - people.some.length;
  return listed([...people.some.map(nameOf), ...(rest ? [`${number(rest)} more`] : [])], Infinity) || "the agent alone";
}
