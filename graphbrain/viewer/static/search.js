// The search box, which finds people, rooms and messages, whoever is listening.

import { $, day, fill, hint, html, rove, shortened } from "./dom.js";
import { actions, holds, isCalled, nameOf, state } from "./state.js";
import { abandon, refresh } from "./status.js";

const MOST = 6; // people, and rooms
const TYPING_MS = 200;
let typing;

function close() {
  clearTimeout(typing);
  abandon("found");
  $("found").hidden = true;
}

function result(text, note, act) {
  const click = () => {
    $("search").focus();
    close();
    act();
  };
  return html("li", {}, html("button", { class: "row", tabindex: -1, click }, html("span", {}, text), note && html("small", {}, note)));
}

/** The part of a long text around the first word that was sought. */
function excerpt(text, sought) {
  const start = text.toLowerCase().indexOf(sought.toLowerCase().split(/\s+/)[0]) - 40;
  return shortened(start > 20 ? `…${text.slice(start).replace(/^\S{0,20}\s/, "")}` : text, 140);
}

const search = (text) => refresh("found", async (ask) => {
  const [messages] = await Promise.all([ask("search", { text }), actions.learn(ask)]);
  const people = [...state.people.values()].filter((person) => !person.erased && isCalled(person, text));
  const groups = {
    People: people.slice(0, MOST).map(({ id, name }) =>
      result(name, id.toLowerCase() !== name.toLowerCase() && id, () => actions.visit(id))),
    Rooms: [...state.rooms.keys()].filter((id) => holds(id, text)).slice(0, MOST)
      .map((id) => result(id, null, () => actions.enter(id))),
    Messages: messages.map(({ room, id, speaker, at, text: said }) =>
      result(excerpt(said, text), [speaker && nameOf(speaker), room ?? "note", day(at)].filter(Boolean).join(" · "),
        () => actions.doubt({ messages: [{ room, id }] }))),
  };
  const found = Object.entries(groups).filter(([, rows]) => rows.length);
  fill($("found"),
    found.map(([title, rows]) => [html("h3", {}, title), html("ul", { class: "rows" }, rows)]),
    !found.length && hint("Nothing has those words.")).hidden = false;
}, () => ($("found").hidden = true));

export function listenToSearch() {
  const box = $("search").parentElement;
  const schedule = () => {
    const text = $("search").value.trim();
    clearTimeout(typing);
    if (text) typing = setTimeout(() => search(text), TYPING_MS);
    else close();
  };
  $("search").addEventListener("input", schedule);
  $("search").addEventListener("click", schedule);
  $("search").addEventListener("keydown", (event) => {
    if (!["ArrowDown", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if ($("found").hidden) schedule();
    else $("found").querySelector("button")?.focus();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || $("found").hidden) return;
    event.stopPropagation();
    $("search").focus();
    close();
  });
  for (const type of ["pointerdown", "focusin"]) addEventListener(type, ({ target }) => box.contains(target) || close());
  rove($("found"), "button");
}
