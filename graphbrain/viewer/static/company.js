// The list in which people are found, and ticked as present.

import { $, fill, html, number } from "./dom.js";
import { nameOf, state } from "./state.js";

const MOST_LISTED = 100;
const MOST_SPEAKERS = 200;

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Those present come first. Ticking does not call this, so no row moves under the pointer. */
export function listPeople(actions) {
  const sought = plain($("search").value.trim());
  const matches = ({ id, name, aliases }) =>
    plain(id) === sought || [name, ...aliases].some((word) => plain(word).includes(sought));
  const isNear = ({ id }) => state.present.has(id) || state.members.has(id);
  const found = [...state.people.values()]
    .filter((person) => (isNear(person) || !person.erased) && (!sought || matches(person)))
    .sort((a, b) => isNear(b) - isNear(a));
  const rest = found.length - MOST_LISTED;
  fill(
    $("people"),
    found.slice(0, MOST_LISTED).map(({ id }) => row(id, actions)),
    rest > 0 && html("li", { class: "hint" }, `Search to find ${number(rest)} more`),
    !found.length && html("li", { class: "hint" }, "Nobody has that name"),
  );
  drawCompany();
}

function row(id, actions) {
  const [name, isAgent] = [nameOf(id), id === state.agent];
  const box = html("input", {
    type: "checkbox", value: id, disabled: isAgent, change: () => actions.toggle(id),
  });
  const centre = { class: "link", "aria-label": `Centre on ${name}`, click: () => actions.centre(id) };
  return html("li", {},
    html("label", { title: id }, box, html("span", {}, name)),
    (isAgent || state.members.has(id)) && html("small", {}, isAgent ? "agent" : "member"),
    html("button", centre, "Centre"));
}

export function drawCompany() {
  fill($("count"), number(state.present.size));
  for (const box of $("people").querySelectorAll("input")) {
    box.checked = box.disabled || state.present.has(box.value);
  }
}

export function listSpeakers(able) {
  const ids = able.filter((id, index) => index < MOST_SPEAKERS || id === state.speaker);
  fill($("speaker"), ids.map((id) => html("option", { value: id }, nameOf(id))));
  $("speaker").value = state.speaker;
  $("speaker").disabled = $("text").disabled = !able.length;
}
