// Draws a person at the centre of their Dunbar rings.

import { $, colour, fill, initials, number, shortened, signed, svg } from "./dom.js";
import { arrange, outside, radii } from "./layout.js";
import { actions, nameOf, state } from "./state.js";

const LAYERS = ["intimate", "close", "friends", "active", "known"];
const CENTRE = { x: 0, y: 0, size: 30, room: Infinity };
const MOST_UNTIED = 8; // of those present; a larger crowd says nothing by standing there
const CROWD = 50; // with more present, outlines would swamp the small dots' colours
const LETTER = 7; // pixels of a name's average letter
const CRAMPED = 1.6; // the zoom from which the rings are too close for a role under each name
const MOST_FULL_NAMES = 8; // in the two inner rings

let isBusy = false;
let zoom = 1; // how much the labels are enlarged, so that they keep their size in a small drawing

export function drawRings(rings, inferred) {
  const [{ width, height }, box] = [$("rings").getBoundingClientRect(), $("rings").viewBox.baseVal];
  zoom = Math.min(Math.max(1, box.width / width, box.height / height), 2.2);
  $("rings").style.setProperty("--zoom", zoom);
  $("rings").classList.toggle("cramped", zoom >= CRAMPED);
  isBusy = rings.sizes[0] + rings.sizes[1] > MOST_FULL_NAMES || zoom >= CRAMPED;
  const places = arrange(rings, zoom);
  const guesses = new Map(inferred.map((guess) => [guess.person, guess]));
  const untied = [...state.present].filter((id) => id !== state.centre && !places.has(id));
  const isWhole = rings.ties.length === rings.sizes.reduce((a, b) => a + b);
  const waiting = isWhole && untied.length <= MOST_UNTIED ? untied : [];
  const beyond = [...new Set([...waiting, ...guesses.keys()])].filter((id) => !places.has(id));
  const inner = rings.ties.filter((tie) => tie.layer <= 2).map((tie) => places.get(tie.person).turn);
  const outer = outside(beyond.length, inner).map((place, n) => {
    places.set(beyond[n], place);
    return { person: beyond[n], valence: guesses.get(beyond[n])?.valence ?? 0, roles: [] };
  });

  const at = (tie) => places.get(tie.person);
  fill(
    $("rings"),
    radii(rings.sizes).map((r, n) => svg("circle", { class: `ring ring-${n + 1}`, r })).reverse(),
    rings.links.map((link) => chord(places.get(link.a), places.get(link.b), link.valence)),
    rings.ties.filter((tie) => tie.layer <= 3).map((tie) => spoke(tie, at(tie))),
    outer.filter((tie) => guesses.has(tie.person)).map((tie) => spoke(tie, at(tie))),
    radii(rings.sizes).map((radius, n) => ringLabel(rings, radius, n)),
    node({ person: state.centre, roles: [] }, CENTRE, null),
    [...rings.ties, ...outer].map((tie) => node(tie, at(tie), guesses.get(tie.person))),
  );
  quietOverlaps();
  markSelected();
}

/** A label that would cover a closer person's is shown only when its person is pointed at. */
function quietOverlaps() {
  const labels = [...$("rings").querySelectorAll(".node :is(.name, .role):not(.quiet)")];
  const taken = [];
  for (const [label, a] of labels.map((label) => [label, label.getBoundingClientRect()])) {
    const covers = ([node, b]) =>
      node !== label.parentNode && a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
    if (label.previousSibling.matches(".quiet") || taken.some(covers)) label.classList.add("quiet");
    else taken.push([label.parentNode, a]);
  }
}

const nodes = () => [...$("rings").querySelectorAll(".node")];

/** The drawing is one stop for the Tab key, at the selected person or else at the centre. */
export function markSelected() {
  const all = nodes();
  const selected = all.find((element) => element.dataset.id === state.selected);
  for (const element of all) {
    element.classList.toggle("selected", element === selected);
    element.tabIndex = element === (selected ?? all[0]) ? 0 : -1;
  }
}

function ringLabel({ sizes, ties }, radius, index) {
  const drawn = ties.filter((tie) => tie.layer === index + 1).length;
  const size = svg("tspan", {}, ` ${number(sizes[index])}`);
  const title = drawn < sizes[index] && svg("title", {}, `The closest ${drawn} are drawn`);
  return svg("text", { class: "ring-label", y: 4 * zoom - radius }, LAYERS[index], size, title);
}

function spoke({ person, layer, valence, closeness = 0.2 }, { x, y }) {
  return svg("line", {
    class: `spoke ${layer ? `spoke-${layer}` : "inferred"}`, "data-id": person, x2: x, y2: y,
    "stroke-width": layer === 3 ? 1 : 0.8 + 5 * closeness, style: { stroke: colour(valence) },
  });
}

/** A tie between two others, bowed away from the centre so that it is not taken for a spoke. */
function chord(a, b, valence) {
  const [x, y] = [(a.x + b.x) / 2, (a.y + b.y) / 2];
  const angle = Math.hypot(x, y) > 1 ? Math.atan2(y, x) : Math.atan2(a.x, -a.y);
  const bow = 0.28 * Math.hypot(a.x - b.x, a.y - b.y);
  const d = `M${a.x},${a.y} Q${x + bow * Math.cos(angle)},${y + bow * Math.sin(angle)} ${b.x},${b.y}`;
  return svg("path", { class: "chord", d, style: { stroke: colour(valence) } });
}

function caption({ layer, roles, valence }, guess) {
  if (roles.length) return roles[0];
  if (guess) return `${guess.role ?? (valence < 0 ? "disliked" : "liked")}?`;
  return layer || valence === undefined ? "" : "no tie";
}

/** A name's first word where space is short, unless that is a title or the owner in "Ana's sister". */
function fitted(name, room, isInner) {
  const most = Math.min(Math.floor(room / (LETTER * zoom)), 16);
  const [first] = name.split(" ");
  return shortened((isInner && isBusy || [...name].length > most) && !/(\.|'s)$/.test(first) ? first : name, most);
}

function node(tie, { x, y, size, room }, guess) {
  const [id, name, role] = [tie.person, nameOf(tie.person), caption(tie, guess)];
  const kind = id === state.centre ? "centre" : tie.layer ? `layer-${tie.layer}` : "beyond";
  const isNamed = room >= 42 * zoom && !(tie.layer > (zoom < CRAMPED ? 3 : 2));
  const isAbove = kind === "beyond" && y < 0; // clear of its own spoke
  const top = isAbove ? -size - 23 * zoom : size + 4 + 13 * zoom;
  const isOutlined = state.present.has(id) && !(tie.layer > 3 && state.present.size > CROWD);
  const facts = tie.layer && `rank ${tie.rank}, valence ${signed(tie.valence)}`;
  const label = [name, role, facts].filter(Boolean).join(", ");
  const key = (event) => {
    if (event.key === "Enter" && event.shiftKey) actions.centre(id);
    else if (event.key === "Enter" || event.key === " ") actions.select(id);
    else return;
    event.preventDefault();
  };
  return svg("g", {
    class: `node ${kind}`, role: "button", tabindex: -1, "aria-label": label, "data-id": id,
    transform: `translate(${x} ${y})`, style: { color: kind === "centre" ? "" : colour(tie.valence) },
    click: () => actions.select(id), dblclick: () => actions.centre(id), keydown: key,
  },
  svg("title", {}, label),
  svg("circle", { class: "halo", r: size + Math.max(4, size * 0.45) }),
  isOutlined && svg("circle", { class: "here", r: size + Math.min(4, size * 0.4) }),
  svg("circle", { class: "dot", r: size }),
  size >= 12 * zoom ** 0.8 && svg("text", { class: "initials", "font-size": size * 0.78 }, initials(name)),
  kind !== "centre" && svg("text", { class: isNamed ? "name" : "name quiet", y: top },
    isNamed ? fitted(name, room, tie.layer <= 2) : shortened(name, 24)),
  isNamed && room >= 70 * zoom && role && svg("text", { class: "role", y: top + 13 * zoom }, shortened(role, 22)));
}
