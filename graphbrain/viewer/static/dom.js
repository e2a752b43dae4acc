// Builds elements. Strings become text nodes, never markup, so stored text cannot run.

export const $ = (id) => document.getElementById(id);

function built(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export const html = (tag, attributes = {}, ...children) =>
  built(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces an element's children, leaving out those that are null, false or empty. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const hint = (text) => html("p", { class: "hint" }, text);

export const meter = (share) =>
  html("span", { class: "meter" }, html("i", { style: { width: `${100 * share}%` } }));

export const number = (n) => n.toLocaleString("en");

export const counted = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;

export const signed = (n) => `${n <= -0.005 ? "−" : n >= 0.005 ? "+" : ""}${Math.abs(n).toFixed(2)}`;

export const when = (time) =>
  new Date(time).toLocaleString(undefined, {
    day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", hourCycle: "h23",
  });

export function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

export function listed(names, most = 3) {
  const rest = names.length - most;
  const shown = rest > 1 ? [...names.slice(0, most), `${number(rest)} others`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

export function initials(name) {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [name];
  return words.slice(0, 2).map((word) => [...word][0]).join("").toUpperCase();
}

/** Grey for a neutral tie, and fully warm or cold from a valence of 0.5. */
export function colour(valence) {
  const share = Math.round(Math.min(Math.abs(valence) / 0.5, 1) * 100);
  return `color-mix(in oklab, var(${valence < 0 ? "--cold" : "--warm"}) ${share}%, var(--plain))`;
}
