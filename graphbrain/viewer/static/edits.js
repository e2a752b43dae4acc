// The buttons and forms that change the brain. They are drawn only with --edit.

import { ask } from "./api.js";
import { button, hint, html, listed } from "./dom.js";
import { actions, nameOf, state } from "./state.js";
import { announce } from "./status.js";

/** Sends a change. If it is refused, the cause is shown beside the control that asked for it. */
export async function edit(event, route, body, done) {
  event.preventDefault();
  if (event.detail > 1) return; // the second click on a row, where this button has just appeared
  const place = event.target.closest("form, .actions, li");
  const controls = [...place.querySelectorAll("button")];
  place.querySelector(".refusal")?.remove();
  for (const control of controls) control.disabled = true;
  try {
    await ask(`edit/${route}`, body);
  } catch (error) {
    for (const control of controls) control.disabled = false;
    place.append(html("p", { class: "refusal", role: "alert" }, error.message));
    (event.submitter ?? event.target).focus();
    return;
  }
  announce(done);
  actions.changed();
}

/** What a read-only page says in place of its buttons. */
export const howToEdit = (act) =>
  html("p", { class: "hint" }, `To ${act}, run `, html("code", {}, "graphbrain view --edit"), ".");

/** A button that shows or hides a form beneath its row. */
export function opener(text, form) {
  let shown = null;
  return button(text, ({ target }) => {
    const wasOpen = shown?.isConnected;
    target.parentElement.querySelector("form")?.remove();
    if (wasOpen) return;
    shown = target.parentElement.appendChild(form());
    (shown.querySelector("input") ?? shown.querySelector("select")).focus();
  });
}

const select = (label, options) =>
  html("select", { "aria-label": label }, options.map((text, value) => html("option", { value }, text)));

export const withId = (id) => (nameOf(id).toLowerCase() === id.toLowerCase() ? nameOf(id) : `${nameOf(id)} (${id})`);

/** `save` gets the event, who holds the role, its word, whose it is, and all of that as a sentence. */
function roleForm(a, b, more, save) {
  const pairs = [[a, b], [b, a]];
  const starts = pairs.map(([person, of]) => `${nameOf(person)} is ${nameOf(of)}’s`);
  const direction = select("Who holds the role", starts);
  const word = html("input", { required: "", maxlength: 60, placeholder: "sister, friend…", "aria-label": "The right role" });
  const submit = (event) => {
    const [[person, of], role] = [pairs[direction.value], word.value.trim()];
    save(event, { person, role, of }, `${starts[direction.value]} ${role}`);
  };
  return html("form", { submit }, direction, word, more, html("button", { class: "primary" }, "Save"));
}

export const correctionForm = (id, a, b) =>
  roleForm(a, b, hint("For those who knew the wrong one."), (event, { person, role }, sentence) =>
    edit(event, "correct", { id, person, role }, `Corrected: ${sentence}`));

export function newRoleForm(a, b) {
  const audiences = [[a, b], ...(state.present.size ? [[...state.present]] : []), null];
  const names = (ids) => `Known to ${ids ? listed(ids.map(nameOf)) : "everybody"}`;
  const knownTo = select("Who may know it", audiences.map(names));
  return roleForm(a, b, knownTo, (event, role, sentence) =>
    edit(event, "relate", { ...role, known_to: audiences[knownTo.value] }, `Stated: ${sentence}`));
}

const WARNING = "Each will be able to hear all that the other has heard. They can be parted again.";

const merge = (event, keep, other) =>
  edit(event, "merge", { keep, other }, `Merged ${withId(other)} into ${withId(keep)}`);

export function merging(a, b) {
  const pairs = [[a, b], [b, a]];
  const which = select("Whom to keep", pairs.map(([keep]) => `Keep ${withId(keep)}`));
  return html("form", { submit: (event) => merge(event, ...pairs[which.value]) },
    which, hint(WARNING), html("button", { class: "primary" }, "Merge"));
}

export function mergeForm(id) {
  const others = [...state.people.values()].filter((p) => !p.erased && p.id !== id && p.id !== state.agent);
  const ids = new Map(others.map((person) => [withId(person.id), person.id]));
  const input = ({ target }) => target.setCustomValidity(ids.has(target.value) ? "" : "Choose a person from the list.");
  const other = html("input", { list: "others", required: "", placeholder: "Their duplicate", "aria-label": "Their duplicate", input });
  return html("form", { submit: (event) => merge(event, id, ids.get(other.value)) },
    other, html("datalist", { id: "others" }, [...ids.keys()].map((value) => html("option", { value }))),
    hint(WARNING), html("button", { class: "primary" }, "Merge"));
}

export const parting = (other, keep) =>
  html("li", { class: "pair" },
    html("div", {}, other.name, html("small", {}, `${other.id}, merged into ${nameOf(keep)}`)),
    state.mayEdit && button("Part", (event) =>
      edit(event, "unmerge", { person: other.id }, `Parted ${other.id} from ${withId(keep)}`)));
