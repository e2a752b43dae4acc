// Where the rings and the people on them go. Angles are in turns, clockwise from the top.

const RADII = {
  1: [220],
  2: [160, 290],
  3: [125, 230, 315],
  4: [116, 206, 284, 330],
  5: [112, 198, 272, 312, 336],
};
const LARGEST = [21, 14, 7, 4.2, 2.6];
const GAP = 46; // kept clear on each side of a ring's label
// The angles and radii at which people with no tie stand, in one corner of the four.
const CORNER = [[0.12, 385], [0.075, 372], [0.165, 378], [0.035, 360], [0.105, 445], [0.14, 445]];

function point(radius, turn) {
  const angle = 2 * Math.PI * turn;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

/** As many rings as are in use, and at least one. */
export const radii = (sizes) => RADII[Math.max(sizes.findLastIndex(Boolean) + 1, 1)];

const apart = (a, b) => Math.min(Math.abs(a - b), 1 - Math.abs(a - b));

function slots(count, radius, shift, zoom) {
  const gap = (GAP * Math.sqrt(zoom)) / (2 * Math.PI * radius);
  return Array.from({ length: count }, (_, n) => gap + ((1 - 2 * gap) * (n + shift)) / count);
}

/** Each tie's place and size, by person. People sit near those whom they are linked to. */
export function arrange({ sizes, ties, links }, zoom) {
  const places = new Map();
  radii(sizes).forEach((radius, index) => {
    const ring = ties.filter((tie) => tie.layer === index + 1);
    const free = slots(ring.length, radius, ring.length > 4 ? 0.5 : [0.4, 0.6][index % 2], zoom);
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

/** Places in the corners, each turned a little to clear the spokes at the angles `taken`. */
export function outside(count, taken) {
  const clear = (turn) => Math.min(1, ...taken.map((other) => apart(turn, other)));
  return CORNER
    .flatMap(([turn, radius]) => [turn, 1 - turn, 0.5 - turn, 0.5 + turn].map((t) => [t, radius]))
    .slice(0, count)
    .map(([wanted, radius]) => {
      const leeway = count > 4 ? [0] : [0, -0.01, 0.01, -0.02, 0.02];
      const [turn] = leeway.map((d) => wanted + d).sort((a, b) => clear(b) - clear(a));
      return { ...point(radius, turn), turn, size: 13, room: Infinity };
    });
}
