// What the brain holds, and what has been chosen on the page.

export const state = {
  agent: "",
  mayEdit: false,
  people: new Map(), // by id, those with the most ties first
  merged: new Map(), // the id that each merged one stands for
  rooms: new Map(),
  room: null,
  members: new Set(),
  present: new Set(),
  speaker: null,
  centre: null,
  selected: null,
  tab: "person",
};

/** What the page's controls do. `main.js` fills it in, so that no drawing has to import that. */
export const actions = {};

export function learn({ agent, may_edit: mayEdit, people, rooms }) {
  Object.assign(state, {
    agent,
    mayEdit,
    people: new Map(people.map((person) => [person.id, person])),
    merged: new Map(people.flatMap(({ id, merged }) => merged.map((other) => [other.id, id]))),
    rooms: new Map(rooms.map((room) => [room.id, room])),
  });
}

export const kept = (id) => state.merged.get(id) ?? id;

const sought = new Set();
let lookup = null;

/** Somebody who entered the brain after the page was opened is looked up, and the page redrawn. */
export function nameOf(id) {
  const person = state.people.get(kept(id));
  if (person) return person.erased ? "(erased)" : id === state.agent && person.name === "agent" ? "the agent" : person.name;
  if (!sought.has(id)) {
    sought.add(id);
    lookup ??= setTimeout(() => actions.reload().finally(() => (lookup = null)));
  }
  return "…";
}

/** Those present who can speak, the ones with the most ties first. */
export const speakers = () =>
  [...state.people.values()].filter((p) => state.present.has(p.id) && !p.erased).map((p) => p.id);

export const isPublic = () => state.rooms.get(state.room)?.public ?? false;

export const company = () => ({ room: state.room, present: [...state.present] });

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export const holds = (text, part) => plain(text).includes(plain(part));

export const isCalled = ({ id, name, aliases, merged }, text) =>
  id === text || [name, ...aliases, ...merged.map((other) => other.name)].some((word) => holds(word, text));
