// Asks the server for each part of the page, and has it drawn.

import { drawMood, drawSituation } from "./charts.js";
import { drawCompany, listSpeakers } from "./company.js";
import { $, button, counted, fill, listed } from "./dom.js";
import { drawEvidence } from "./evidence.js";
import { LISTS } from "./lists.js";
import { drawPerson } from "./person.js";
import { drawPrompt } from "./prompt.js";
import { drawRings } from "./rings.js";
import { actions, company, isPublic, nameOf, speakers, state } from "./state.js";
import { abandon, refresh, retry } from "./status.js";

/** A wide page has the prompt in a column of its own, and a narrower one has it as a tab. */
export const wide = matchMedia("(min-width: 1280px)");

let circle; // the latest request for the rings, which a person's panel takes their tie from
let drawn = null; // what the rings show, to draw again at another size
let doubted = null; // what the open evidence is of, and the control that opened it

function subtitle(total) {
  const [size, names] = [counted(total, "tie"), listed([...state.present].map(nameOf))];
  const choose = button(state.room ?? "Choose listeners", () => actions.open("prompt"), { class: "link narrow", title: "Change the room or the listeners" });
  if (!state.present.size) return [`${size}, from all that the agent knows, secrets included. `, choose];
  const all = ["has", "have both"][state.present.size - 1] ?? "have all";
  return [
    `${size}, from what ${isPublic() ? "is public" : `${names} ${all} heard`}. `,
    button("Show everything", actions.showEverything, { class: "link" }),
    choose,
  ];
}

export const redrawRings = () => drawn && drawRings(...drawn);

/** With `toFocus`, the person at the centre then gets the focus. */
export const showRings = (toFocus = false) => refresh("rings", async (ask) => {
  const asked = { ...company(), centre: state.centre };
  circle = ask("rings", asked);
  const rings = await circle;
  fill($("title"), `${nameOf(state.centre)}’s circle`);
  fill($("subtitle"), subtitle(rings.sizes.reduce((a, b) => a + b)));
  drawRings(...(drawn = [rings, []]));
  if (toFocus) $("rings").querySelector(".centre").focus({ preventScroll: true });
  $("rings").ariaBusy = "inferring";
  const inferred = await ask("inferred", asked);
  if (inferred.length) drawRings(...(drawn = [rings, inferred]));
}, () => {
  drawn = null;
  for (const id of ["rings", "title"]) fill($(id));
  fill($("subtitle"), "The circle could not be read. ", button("Read it again", retry, { class: "link" }));
});

export const showPrompt = () => refresh("prompt", async (ask) => {
  const asked = { ...company(), speaker: state.speaker, text: $("text").value };
  const context = state.speaker === null ? null : await ask("prompt", asked);
  drawPrompt(context);
  drawSituation(context?.situation);
  $("prompt").ariaBusy = false;
  // Somebody may have joined or left since the room was chosen.
  const now = state.room === null ? [] : (await ask("listeners", { room: state.room })).listeners;
  if (state.members.symmetricDifference(new Set(now)).size) actions.reload();
}, () => {
  drawPrompt(undefined);
  for (const id of ["situation", "situation-type"]) fill($(id));
});

export const showMood = () => refresh("mood", async (ask) => {
  await Promise.allSettled([circle]); // it takes many reads, which would hold the rings up
  drawMood(await ask("mood", { hours: Number($("span").value) }));
}, () => ["mood", "mood-label"].forEach((id) => fill($(id))));

const showPerson = () => refresh("person", async (ask) => {
  const rings = await circle.catch(() => null); // its failure is shown already
  const tie = rings?.ties.find(({ person }) => person === state.selected);
  const wanted = { kinship: !tie?.roles.length, stance: !tie };
  drawPerson(await ask("person", { ...company(), centre: state.centre, person: state.selected, ...wanted }), tie);
});

const showList = (name) => refresh("list", async (ask) => fill($("list"), LISTS[name](await ask(name, company()))));

export function showTab() {
  const known = state.tab in LISTS || (state.tab === "prompt" && !wide.matches);
  const tab = known ? state.tab : "person";
  if ($("page").dataset.tab !== tab) fill($("list"));
  $("page").dataset.tab = tab;
  for (const control of $("tabs").children) {
    control.ariaSelected = control.value === tab;
    control.tabIndex = control.value === tab ? 0 : -1;
  }
  abandon("person");
  abandon("list");
  if (tab === "person") showPerson();
  else if (tab in LISTS) showList(tab);
}

export function showEvidence(wanted, opener = document.activeElement) {
  if (wanted !== doubted?.wanted) {
    fill($("cards"));
    $("why").hidden = false;
    $("why").scrollTop = 0;
    $("why-title").focus({ preventScroll: true });
  }
  doubted = { wanted, opener };
  refresh("cards", async (ask) => drawEvidence(await ask("evidence", { ...company(), ...wanted }), wanted.line));
}

export function closeEvidence() {
  if (!doubted) return;
  const hadFocus = $("why").contains(document.activeElement) || document.activeElement === document.body;
  abandon("cards");
  $("why").hidden = true;
  const { opener } = doubted;
  if (hadFocus) (opener.isConnected && opener !== document.body ? opener : $("tabs").querySelector("[tabindex='0']")).focus();
  doubted = null;
}

/** Everything that depends on the centre, or on who is listening. */
export function showAll(toFocus = false) {
  const able = speakers();
  if (!able.includes(state.speaker)) state.speaker = able.includes(state.centre) ? state.centre : (able[0] ?? null);
  drawCompany();
  listSpeakers(able);
  showRings(toFocus);
  showPrompt();
  showTab();
  if (doubted) showEvidence(doubted.wanted, doubted.opener);
}
