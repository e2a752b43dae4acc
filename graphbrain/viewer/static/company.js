// The room, and the people who are ticked as listening.

import { $, counted, fill, html, number } from "./dom.js";
import { actions, isCalled, nameOf, state } from "./state.js";

const MOST_LISTED = 12;
const FEWEST_LISTED = 5;
const MOST_SPEAKERS = 200;

export function drawDirectory(tenant) {
  const known = [...state.people.values()].filter(({ id, erased }) => !erased && id !== state.agent);
  fill($("scope"), `${nameOf(state.agent)} knows ${counted(known.length, "person", "people")}`).title = tenant;
  fill($("mode"), state.mayEdit ? "Editing" : "Read only").className = state.mayEdit ? "editing" : "";
  const options = [...state.rooms.keys()].map((id) => html("option", { value: id }, id));
  fill($("room"), options, html("option", { value: "" }, "No room")).value = state.room ?? "";
}

/** Those present come first. Ticking does not call this, so nobody moves under the pointer. */
export function listPeople() {
  const sought = $("filter").value.trim();
  const nearness = ({ id }) => 2 * state.present.has(id) + state.members.has(id);
  const found = [...state.people.values()]
    .filter((p) => p.id !== state.agent && (nearness(p) || !p.erased) && (!sought || isCalled(p, sought)))
    .sort((a, b) => nearness(b) - nearness(a));
  const wanted = sought || found.length <= FEWEST_LISTED + 2 ? MOST_LISTED : Math.max(found.filter(nearness).length, FEWEST_LISTED);
  const shown = found.slice(0, Math.min(wanted, MOST_LISTED));
  fill(
    $("people"),
    shown.map(chip),
    found.length > shown.length && html("li", { class: "hint" }, `and ${number(found.length - shown.length)} more`),
    !found.length && html("li", { class: "hint" }, "Nobody has that name"),
  );
  drawCompany();
}

function chip({ id }, index) {
  const box = html("input", {
    type: "checkbox", value: id, "data-id": id, tabindex: index ? -1 : 0, change: () => actions.toggle(id),
  });
  const isMember = state.members.has(id);
  return html("li", {},
    html("label", { class: !isMember && "guest", title: `${id}, ${isMember ? "a" : "not a"} member of this room` },
      box, html("span", {}, nameOf(id))));
}

export function drawCompany() {
  fill($("count"), number(state.present.size));
  $("room").value = state.room ?? "";
  const isEverything = !state.present.size;
  fill($("nobody"), isEverything ? "Tick the room’s members" : "Untick all to see everything");
  $("nobody").hidden = isEverything && !state.members.size;
  for (const box of $("people").querySelectorAll("input")) box.checked = state.present.has(box.value);
}

export function listSpeakers(able) {
  const ids = able.filter((id, index) => index < MOST_SPEAKERS || id === state.speaker);
  fill($("speaker"), ids.map((id) => html("option", { value: id }, nameOf(id))));
  $("speaker").value = state.speaker;
  $("speaker").parentElement.hidden = !able.length;
}
