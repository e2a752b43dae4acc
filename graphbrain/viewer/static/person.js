// One person's panel: who they are, their roles, what is known of them and what is on their mind.

import { $, button, colour, counted, day, fill, hint, html, initials, number, signed } from "./dom.js";
import { mergeForm, newRoleForm, opener, parting } from "./edits.js";
import { factRow, group, roleSentence, row } from "./rows.js";
import { actions, nameOf, state } from "./state.js";

const HEADINGS = { belief: "Believes", intention: "Plans", desire: "Wants", past: "No longer held" };
const ENDS = { dormant: "faded with time", superseded: "replaced by later news" };
const SOURCES = { own: "their own word", heard: "heard", witnessed: "witnessed" };

export function drawPerson({ profile, taglines, roles, facts, attitudes, kinship = [], stance }, tie) {
  const guesses = kinship.filter((kin) => kin.inferred).map(inferredRole);
  const heading = (attitude) => HEADINGS[attitude.status === "live" ? attitude.kind : "past"];
  const isBlank = !(roles.total || facts.total || attitudes.total);
  fill(
    $("person"),
    header(state.selected, profile, tie, kinship),
    tie && figures(tie),
    taglines.length > 0 && html("ul", { class: "rows taglines" }, taglines.map(({ id, text }) => row([id], text))),
    profile?.summary && html("p", {}, profile.summary),
    group("Roles", roles.items.map((role) => row([role.id], roleSentence(role))), roles.total),
    group("Inferred", guesses),
    stance && !stance.observed && stance.paths.length > 0 && inferredStance(stance),
    group("Facts and promises", facts.items.map(factRow), facts.total),
    [...Map.groupBy(attitudes.items, heading)].map(([title, held]) => group(title, held.map(attitudeRow))),
    attitudes.total > attitudes.items.length && hint(`And ${number(attitudes.total - attitudes.items.length)} more.`),
    isBlank && hint(`No roles, facts or plans${state.present.size ? " that all listeners know of" : ""}.`),
    mending(state.selected),
  );
}

function header(id, profile, tie, kinship) {
  const roles = tie?.roles.length ? tie.roles : kinship.map((kin) => `${kin.role}?`);
  const summary = [
    // A role with no inverse is already a sentence, as in "Ana is their landlord".
    ...roles.map((role) => (role.includes(" is their ") ? role : `${nameOf(state.centre)}’s ${role}`)),
    profile?.signals && `${profile.stage} to ${nameOf(state.agent)}`,
    ...(profile?.style ?? []),
  ];
  const background = id === state.centre ? "" : colour(tie?.valence ?? 0);
  return html("header", {},
    html("span", { class: "avatar", style: { background } }, initials(nameOf(id))),
    html("div", {}, html("h2", { title: id }, nameOf(id)), html("p", {}, summary.filter(Boolean).join(" · "))),
    id !== state.centre && button("Centre", () => actions.centre(id)));
}

function figures({ rank, closeness, valence, trust, interactions }) {
  const values = {
    Rank: number(rank), Closeness: closeness.toFixed(2), Valence: signed(valence),
    Trust: signed(trust), Messages: number(interactions),
  };
  return html("dl", {}, Object.entries(values).map(([name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value))));
}

function inferredRole({ role, confidence, path, steps }) {
  const chain = steps.map((step) => `${nameOf(step.person)} is ${nameOf(step.of)}’s ${step.role}`).join("; ");
  const sentence = roleSentence({ person: path[0], role: `${role}?`, of: path.at(-1) });
  return row(steps.map(({ id }) => id), sentence, [chain, confidence.toFixed(2)]);
}

function inferredStance({ person, value, confidence, paths }) {
  const claim = `${nameOf(person)} may ${value < 0 ? "dislike" : "like"} them (${confidence.toFixed(2)})`;
  const ways = `${counted(paths.length, "path")}, such as ${paths[0].map(nameOf).join(" → ")}`;
  return html("p", { class: "guess" }, `${claim}, by ${ways}.`);
}

function attitudeRow({ id, subject, about, holder, key, value, confidence, source, status, due }) {
  const matter = about === holder ? [] : [about === null ? subject : nameOf(about)];
  const outcome = typeof value === "string" ? value : `${value ? "" : "not "}${key}`;
  if (typeof value === "string") matter.push(key);
  const isLive = status === "live";
  const notes = [isLive ? SOURCES[source] : ENDS[status], due && `for ${day(due)}`, isLive && `confidence ${confidence.toFixed(2)}`];
  return row([id], [matter.length > 0 && `${matter.join(", ")}: `, html("b", {}, outcome)], notes, { class: !isLive && "past" });
}

function mending(id) {
  const { merged = [] } = state.people.get(id) ?? {};
  return [
    group("Also known under", merged.map((other) => parting(other, id))),
    state.mayEdit && id !== state.agent && html("div", { class: "actions" },
      id !== state.centre && opener("State a role…", () => newRoleForm(id, state.centre)),
      opener("Merge with…", () => mergeForm(id))),
  ];
}
