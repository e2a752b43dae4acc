// Keeps the choices in the address, so that Reload, Back and a bookmark return to them.

import { state } from "./state.js";

const MOST_SPELLED = 20; // listeners. More are written as their difference from the room's members

const missingFrom = (set, ids) => [...ids].filter((id) => !set.has(id));

/** With `isStep`, Back returns to the choices before these. */
export function record(isStep = false) {
  const { room, centre, selected, speaker, tab, present, members } = state;
  const pairs = [["room", room ?? ""], ["centre", centre]];
  if (selected !== centre) pairs.push(["person", selected]);
  if (speaker !== null && speaker !== centre) pairs.push(["for", speaker]);
  if (tab !== "person") pairs.push(["tab", tab]);
  const [more, fewer] = [missingFrom(members, present), missingFrom(present, members)];
  if (present.size > MOST_SPELLED) {
    pairs.push(...more.map((id) => ["with", id]), ...fewer.map((id) => ["without", id]));
  } else if (more.length || fewer.length) {
    pairs.push(...(present.size ? [...present] : [""]).map((id) => ["present", id]));
  }
  const hash = `#${new URLSearchParams(pairs)}`;
  if (hash !== location.hash) history[isStep ? "pushState" : "replaceState"](null, "", hash);
}

/** The address's choices. `room` is undefined if it names none, and null for "No room". */
export function recorded() {
  const given = new URLSearchParams(location.hash.slice(1));
  const fewer = new Set(given.getAll("without"));
  return {
    room: given.has("room") ? given.get("room") || null : undefined,
    centre: given.get("centre"),
    selected: given.get("person"),
    speaker: given.get("for"),
    tab: given.get("tab") ?? "person",
    among: (members) =>
      given.has("present") ? given.getAll("present") : [...missingFrom(fewer, members), ...given.getAll("with")],
  };
}
