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

/**
 * Replaces an element's children, leaving out those that are null, false or empty. If one of the old
 * had the focus, it goes to the new one with the same `data-id`, or else to the element.
 */
export function fill(element, ...children) {
  const focused = document.activeElement !== element && element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (focused && !focused.isConnected) {
    const twins = focused.dataset.id ? [...element.querySelectorAll(`${focused.tagName}[data-id]`)] : [];
    (twins.find((twin) => twin.dataset.id === focused.dataset.id) ?? element).focus({ preventScroll: true });
  }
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
    day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23",
  });

export const day = (time) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });

export const button = (text, click, attributes = {}) =>
  html("button", { type: "button", click, ...attributes }, text);

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Lets the arrow keys move among a container's items, which are then one stop for the Tab key. */
export function rove(container, selector) {
  const items = () => [...container.querySelectorAll(selector)].filter((item) => item.checkVisibility());
  container.addEventListener("keydown", (event) => {
    const [all, step] = [items(), STEPS[event.key]];
    if (!step || !all.includes(event.target)) return;
    event.preventDefault();
    all.at((all.indexOf(event.target) + step) % all.length).focus();
  });
  container.addEventListener("focusin", ({ target }) => {
    const all = items();
    if (all.includes(target)) for (const item of all) item.tabIndex = item === target ? 0 : -1;
  });
}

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
