// One person's panel: what they are to the centre, and what is on their mind, with its evidence.

import { $, colour, counted, fill, hint, html, initials, meter, number, signed, when } from "./dom.js";
import { nameOf, state } from "./state.js";

const HEADINGS = { belief: "Believes", intention: "Plans", desire: "Wants", past: "No longer held" };
const SOURCES = { own: "their own word", heard: "heard", witnessed: "witnessed" };

export function drawPerson({ profile, attitudes, more, kinship = [], stance }, tie, actions) {
  const [id, centre] = [state.selected, nameOf(state.centre)];
  const roles = tie?.roles.length ? tie.roles : kinship.map((kin) => `${kin.role}?`);
  const summary = [
    // A role with no inverse is already a sentence, as in "Ana is their landlord".
    ...roles.map((role) => (role.includes(" is their ") ? role : `${centre}’s ${role}`)),
    profile.signals && `${profile.stage} to ${nameOf(state.agent)}`,
    ...profile.style,
  ];
  const group = (attitude) => (attitude.status === "live" ? attitude.kind : "past");
  const background = id === state.centre ? "" : colour(tie?.valence ?? 0);
  fill(
    $("person"),
    html("header", {},
      html("span", { class: "avatar", style: { background } }, initials(nameOf(id))),
      html("div", {}, html("h2", {}, nameOf(id)), html("p", {}, summary.filter(Boolean).join(" · "))),
      id !== state.centre && html("button", { click: () => actions.centre(id) }, "Centre")),
    tie && figures(tie),
    profile.summary && html("p", {}, profile.summary),
    kinship.filter((kin) => kin.inferred).map(inferredRole),
    stance && !stance.observed && stance.paths.length > 0 && inferredStance(stance),
    Object.entries(HEADINGS).map(([kind, heading]) => {
      const items = attitudes.filter((attitude) => group(attitude) === kind).map(item);
      return items.length > 0 && [html("h3", {}, heading), html("ul", { class: kind }, items)];
    }),
    more > 0 && hint(`And ${number(more)} more.`),
    !attitudes.length && hint(`No beliefs, plans or wishes${state.present.size ? " that all present know of" : ""}.`),
  );
}

function figures({ rank, closeness, valence, trust, interactions }) {
  const values = {
    Rank: number(rank), Closeness: closeness.toFixed(2), Valence: signed(valence),
    Trust: signed(trust), Messages: number(interactions),
  };
  return html("dl", {}, Object.entries(values).map(([name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value))));
}

function inferredRole({ role, confidence, steps }) {
  const path = steps.map((s) => `${nameOf(s.person)} is ${nameOf(s.of)}’s ${s.role}`).join("; ");
  return html("p", { class: "guess" }, `Inferred ${role} (${confidence.toFixed(2)}): ${path}.`);
}

function inferredStance({ person, value, confidence, paths }) {
  const claim = `${nameOf(person)} may ${value < 0 ? "dislike" : "like"} them (${confidence.toFixed(2)})`;
  const ways = `${counted(paths.length, "path")}, such as ${paths[0].map(nameOf).join(" → ")}`;
  return html("p", { class: "guess" }, `${claim}, by ${ways}.`);
}

function item({ subject, about, holder, key, value, confidence, source, status, due, evidence }) {
  const matter = about === holder ? [] : [about === null ? subject : nameOf(about)];
  const outcome = typeof value === "string" ? value : `${value ? "" : "not "}${key}`;
  if (typeof value === "string") matter.push(key);
  const notes = [status === "live" ? SOURCES[source] : status, due && `due ${when(due)}`];
  return html("li", {},
    html("div", { class: "claim" },
      html("span", {}, matter.length > 0 && `${matter.join(", ")}: `, html("b", {}, outcome)),
      html("small", {}, notes.filter(Boolean).join(", ")),
      status === "live" && [meter(confidence), html("small", { title: "Confidence" }, confidence.toFixed(2))]),
    evidence.map(({ text, speaker, at }) =>
      html("blockquote", {}, html("q", {}, text), " ",
        html("cite", {}, `${speaker === null ? "Event" : nameOf(speaker)}, ${when(at)}`))));
}
