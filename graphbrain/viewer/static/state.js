// What the brain holds, and what has been chosen on the page.

export const state = {
  agent: "",
  people: new Map(), // by id, those with the most ties first
  rooms: new Map(),
  room: null,
  members: new Set(),
  present: new Set(),
  speaker: null,
  centre: null,
  selected: null,
};

export function nameOf(id) {
  const person = state.people.get(id);
  return person?.erased ? "(erased)" : (person?.name ?? id);
}

/** Those present who can speak, the ones with the most ties first. */
export const speakers = () =>
  [...state.people.values()].filter((p) => state.present.has(p.id) && !p.erased).map((p) => p.id);

export const isPublic = () => state.rooms.get(state.room)?.public ?? false;
