// Where the rings and the people on them go. Angles are in turns, clockwise from the top.

const RADII = { 2: [150, 275], 3: [125, 225, 310], 4: [112, 200, 275, 322], 5: [108, 192, 262, 302, 334] };
const LARGEST = [21, 14, 7, 4.2, 2.6];
const GAP = 46; // kept clear on each side of a ring's label
export const OUTSIDE = 384; // where people with no tie stand

export function point(radius, turn) {
  const angle = 2 * Math.PI * turn;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

/** As many rings as are in use, and at least two. */
export const radii = (sizes) => RADII[Math.max(sizes.findLastIndex(Boolean) + 1, 2)];

const apart = (a, b) => Math.min(Math.abs(a - b), 1 - Math.abs(a - b));

function slots(count, radius, shift) {
  const gap = GAP / (2 * Math.PI * radius);
  return Array.from({ length: count }, (_, n) => gap + ((1 - 2 * gap) * (n + shift)) / count);
}

/** Each tie's place and size, by person. People sit near those whom they are linked to. */
export function arrange({ sizes, ties, links }) {
  const places = new Map();
  radii(sizes).forEach((radius, index) => {
    const ring = ties.filter((tie) => tie.layer === index + 1);
    const free = slots(ring.length, radius, ring.length > 4 ? 0.5 : [0.3, 0.7][index % 2]);
    const room = (2 * Math.PI * radius - 2 * GAP) / ring.length;
    const size = Math.min(LARGEST[index], 0.4 * room);
    for (const { person } of ring) {
      const friends = links
        .flatMap(({ a, b }) => (a === person ? [b] : b === person ? [a] : []))
        .filter((friend) => places.has(friend));
      const cost = (turn) => friends.reduce((sum, f) => sum + apart(turn, places.get(f).turn), 0);
      const costs = free.map(cost);
      const [turn] = free.splice(costs.indexOf(Math.min(...costs)), 1);
      places.set(person, { ...point(radius, turn), turn, size, room });
    }
  });
  return places;
}

/** Places outside the rings, in the widest gaps between the spokes of those `taken`. */
export function outside(count, taken) {
  const clear = (turn) => Math.min(1, ...taken.map((other) => apart(turn, other)));
  // The corners of the drawing have the most room for a name.
  return [0.125, 0.875, 0.375, 0.625, 0.07, 0.93, 0.43, 0.57, 0.18, 0.82, 0.32, 0.68]
    .concat([0.235, 0.765, 0.275, 0.725, 0.475, 0.525, 0.025, 0.975])
    .slice(0, count)
    .map((turn) => [0, -0.012, 0.012].map((d) => turn + d).sort((a, b) => clear(b) - clear(a))[0])
    .map((turn) => ({ ...point(OUTSIDE, turn), turn, size: 12, room: Infinity }));
}
