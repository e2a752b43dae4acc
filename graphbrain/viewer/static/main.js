// What each control does, and the start of the page.

import { record, recorded } from "./address.js";
import { takeToken } from "./api.js";
import { drawDirectory, listPeople } from "./company.js";
import { $, rove } from "./dom.js";
import { markSelected } from "./rings.js";
import { listenToSearch } from "./search.js";
import { actions, kept, learn, speakers, state } from "./state.js";
import { refresh } from "./status.js";
import { closeEvidence, redrawRings, showAll, showEvidence, showMood, showPrompt, showTab, wide } from "./views.js";

const TYPING_MS = 200;

const known = (id) => (state.people.has(kept(id)) ? kept(id) : null);

/** Takes the choices from `choose`, which may ask the server, and redraws the page for them. */
const go = (choose, { isStep = true, toFocus = false } = {}) => refresh("people", async (ask) => {
  const { room, among, centre, selected, speaker, ...rest } = await choose(ask);
  const members = room === null ? [] : (await ask("listeners", { room })).listeners;
  if (!members.every(known) || (room !== null && !state.rooms.has(room))) await actions.learn(ask);
  const chosen = new Set(among(members).map(kept));
  const others = [...state.people.keys()].filter((id) => id !== state.agent);
  Object.assign(state, rest, { room, members: new Set(members), present: new Set(others.filter((id) => chosen.has(id))) });
  state.centre = known(centre) ?? speakers()[0] ?? others[0] ?? state.agent;
  state.selected = known(selected) ?? state.centre;
  state.speaker = known(speaker) ?? state.centre;
  $("filter").value = "";
  listPeople();
  showAll(toFocus);
  record(isStep);
}, () => ($("room").value = state.room ?? ""));

/** A person's own view: all that they have heard, in their latest room. With no room, everything. */
async function ownView(ask, id) {
  const { id: room } = await ask("latest_room", { person: id });
  const isListener = room !== null && !state.rooms.get(room)?.public;
  return { room, centre: id, among: () => (isListener ? [id] : []) };
}

async function fromAddress(ask) {
  const given = recorded();
  if (given.room === undefined && known(given.centre)) return ownView(ask, known(given.centre));
  const isValid = given.room === null || state.rooms.has(given.room);
  return { ...given, room: isValid ? given.room : ([...state.rooms.keys()][0] ?? null) };
}

function setListeners(ids, isStep) {
  state.present = new Set(ids);
  showAll();
  record(isStep);
}

Object.assign(actions, {
  async learn(ask) {
    const directory = await ask("brain");
    if (!directory.people.length) {
      throw new Error(`Agent “${directory.agent}” in tenant “${directory.tenant}” knows nobody yet. Check --agent and --tenant.`);
    }
    learn(directory);
    drawDirectory(directory.tenant);
  },
  reload: () => go(async (ask) => (await actions.learn(ask), fromAddress(ask)), { isStep: false }),
  changed() {
    closeEvidence();
    actions.reload();
  },
  enter(room) {
    closeEvidence();
    go(async (ask) => {
      const { listeners } = room === null ? { listeners: [] } : await ask("listeners", { room });
      const stays = room === null || listeners.includes(state.centre);
      return { room, among: (members) => members, centre: stays ? state.centre : null };
    });
  },
  follow: (id) => go((ask) => ownView(ask, id), { toFocus: true }),
  /** Centres on somebody from outside the rings, who may have no tie that the listeners know of. */
  visit(id) {
    if (!state.present.size || state.present.has(id)) return actions.centre(id);
    closeEvidence();
    state.tab = "person";
    return actions.follow(id);
  },
  centre(id) {
    closeEvidence();
    if (state.present.size === 1 && state.present.has(state.centre) && id !== state.centre) return actions.follow(id);
    state.centre = state.selected = id;
    if (state.present.has(id)) state.speaker = id;
    showAll(true);
    return record(true);
  },
  select(id) {
    state.selected = id;
    markSelected();
    actions.open("person");
  },
  open(tab) {
    closeEvidence();
    state.tab = tab;
    showTab();
    record();
  },
  toggle: (id) => setListeners(state.present.symmetricDifference(new Set([id])), false),
  showEverything: () => setListeners([], true),
  doubt: showEvidence,
});

function listen() {
  const on = (id, type, act) => $(id).addEventListener(type, act);
  let typing;
  on("text", "input", () => {
    clearTimeout(typing);
    typing = setTimeout(showPrompt, TYPING_MS);
  });
  on("speaker", "change", ({ target }) => {
    state.speaker = target.value;
    showPrompt();
    record();
  });
  on("tabs", "click", ({ target }) => actions.open(target.value ?? state.tab));
  on("nobody", "click", () => setListeners(state.present.size ? [] : state.members, true));
  on("room", "change", ({ target }) => actions.enter(target.value || null));
  on("filter", "input", listPeople);
  on("span", "change", showMood);
  on("close", "click", closeEvidence);
  addEventListener("keydown", ({ key }) => key === "Escape" && closeEvidence());
  wide.addEventListener("change", () => state.centre && showTab());
  new ResizeObserver(redrawRings).observe($("rings"));
  for (const [id, items] of Object.entries({ rings: ".node", people: "input", prompt: ".line", tabs: "button" })) rove($(id), items);
  listenToSearch();
}

addEventListener("popstate", () => {
  if (takeToken() || $("page").hidden) return location.reload();
  closeEvidence();
  return go(fromAddress, { isStep: false });
});

takeToken();
listen();
refresh("page", async (ask) => {
  await actions.learn(ask);
  $("page").hidden = false;
  go(fromAddress, { isStep: false }).then(showMood);
}, () => {});
