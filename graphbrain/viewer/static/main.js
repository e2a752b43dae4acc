// Wires the controls to the server's reads, and those to the drawings.

import { ask, start } from "./api.js";
import { drawMood, drawSituation } from "./charts.js";
import { drawCompany, listPeople, listSpeakers } from "./company.js";
import { $, counted, fill, hint, html, listed } from "./dom.js";
import { drawPerson } from "./person.js";
import { drawPrompt } from "./prompt.js";
import { drawRings, markSelected } from "./rings.js";
import { isPublic, nameOf, speakers, state } from "./state.js";

const company = () => ({ room: state.room, present: [...state.present] });
const running = new Map();
let circle; // the latest request for the rings, which a person's panel takes their tie from

function fail(error) {
  fill($("error"), error.message).hidden = false;
}

/** Runs `work` for one element, which is dimmed meanwhile. A newer call cancels an older one. */
async function refresh(id, work) {
  running.get(id)?.abort();
  const mine = new AbortController();
  running.set(id, mine);
  $(id).setAttribute("aria-busy", true);
  try {
    await work((route, body) => ask(route, body, mine.signal));
  } catch (error) {
    if (mine.signal.aborted) return;
    fill($(id)); // what it showed was for other listeners
    fail(error);
  }
  if (!mine.signal.aborted) $(id).setAttribute("aria-busy", false);
}

function subtitle(total) {
  const [size, names] = [counted(total, "tie"), listed([...state.present].map(nameOf))];
  if (!state.present.size) return `${size}, from all that the agent knows`;
  if (isPublic()) return `${size}, from what is public`;
  const all = ["has", "have both"][state.present.size - 1] ?? "have all";
  return `${size}, from what ${names} ${all} heard`;
}

const showRings = () => refresh("rings", async (ask) => {
  const asked = { ...company(), centre: state.centre };
  circle = ask("rings", asked);
  const rings = await circle;
  fill($("title"), `${nameOf(state.centre)}’s circle`);
  fill($("subtitle"), subtitle(rings.sizes.reduce((a, b) => a + b)));
  drawRings(rings, [], actions);
  $("rings").setAttribute("aria-busy", "inferring");
  const inferred = await ask("inferred", asked);
  if (inferred.length) drawRings(rings, inferred, actions);
});

const showPerson = () => refresh("person", async (ask) => {
  const tie = (await circle).ties.find(({ person }) => person === state.selected);
  const wanted = { kinship: !tie?.roles.length, stance: !tie };
  const asked = { ...company(), centre: state.centre, person: state.selected, ...wanted };
  drawPerson(await ask("person", asked), tie, actions);
});

const showPrompt = () => refresh("prompt", async (ask) => {
  const asked = { ...company(), speaker: state.speaker, text: $("text").value };
  const context = state.speaker === null ? null : await ask("prompt", asked);
  drawPrompt(context);
  drawSituation(context?.situation);
});

const showMood = () => refresh("mood", async (ask) => {
  drawMood(await ask("mood", { hours: Number($("span").value) }));
});

function showCompany() {
  $("error").hidden = true;
  const able = speakers();
  if (!able.includes(state.speaker)) state.speaker = able[0] ?? null;
  drawCompany();
  listSpeakers(able);
  showRings();
  showPrompt();
  showPerson();
}

const actions = {
  select(id) {
    state.selected = id;
    markSelected();
    showPerson();
  },
  centre(id) {
    state.centre = state.selected = id;
    showRings();
    showPerson();
  },
  toggle(id) {
    if (!state.present.delete(id)) state.present.add(id);
    showCompany();
  },
};

const enter = (room) => refresh("people", async (ask) => {
  const members = new Set(room === null ? [] : (await ask("listeners", { room })).listeners);
  const inOrder = [...state.people.keys()].filter((id) => members.has(id));
  Object.assign(state, { room, members, present: new Set(inOrder) });
  const others = [...state.people.keys()].filter((id) => id !== state.agent);
  state.centre ??= speakers()[0] ?? others[0] ?? state.agent;
  state.selected ??= state.centre;
  state.speaker ??= state.centre;
  listPeople(actions);
  showCompany();
});

function listen() {
  let typing;
  $("text").addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(showPrompt, 200);
  });
  $("speaker").addEventListener("change", ({ target }) => {
    state.speaker = target.value;
    showPrompt();
  });
  $("nobody").addEventListener("click", () => {
    state.present.clear();
    showCompany();
  });
  $("room").addEventListener("change", ({ target }) => enter(target.value || null));
  $("search").addEventListener("input", () => listPeople(actions));
  $("span").addEventListener("change", showMood);
}

async function open() {
  const { agent, tenant, people, rooms } = await ask("brain");
  if (!people.length) {
    throw new Error(`Agent “${agent}” in tenant “${tenant}” knows nobody yet. Check --agent and --tenant.`);
  }
  state.agent = agent;
  state.people = new Map(people.map((person) => [person.id, person]));
  state.rooms = new Map(rooms.map((room) => [room.id, room]));
  if (state.people.has(start.get("centre"))) state.centre = start.get("centre");
  const room = state.rooms.has(start.get("room")) ? start.get("room") : (rooms[0]?.id ?? null);

  const known = people.filter((person) => !person.erased && person.id !== agent).length;
  fill($("scope"), `${nameOf(agent)} knows ${counted(known, "person", "people")}`).title = tenant;
  const options = rooms.map(({ id }) => html("option", { value: id }, id));
  fill($("room"), options, html("option", { value: "" }, "No room")).value = room ?? "";
  fill($("mood"), hint("Reading…"));
  $("page").hidden = false;
  listen();
  await enter(room);
  await Promise.allSettled([circle]);
  showMood();
}

open().catch(fail);
