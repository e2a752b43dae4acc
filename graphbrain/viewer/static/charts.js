// The situation's eight scores, and the agent's mood over time.

import { $, fill, hint, html, meter, signed, svg, when } from "./dom.js";

const PARTS = ["pleasure", "arousal", "dominance"];
const [WIDTH, HEIGHT] = [320, 64];

export function drawSituation(situation) {
  const { type, confidence, scores } = situation ?? {};
  fill($("situation-type"), situation && [html("b", {}, type), ` ${confidence.toFixed(2)}`]);
  if (!situation) return fill($("situation"), hint("It depends on who is listening."));
  return fill($("situation"), Object.entries(scores).map(([name, score]) =>
    html("div", { class: "score" }, html("span", {}, name), meter(score), html("small", {}, score.toFixed(2)))));
}

export function drawMood(moods) {
  const peak = Math.max(0.25, ...moods.flatMap((mood) => PARTS.map((part) => Math.abs(mood[part]))));
  const step = WIDTH / (moods.length - 1);
  const line = (part) =>
    moods.map((mood, n) => `${n * step},${(-mood[part] / peak) * (HEIGHT / 2 - 3)}`).join(" ");
  const reading = (mood) =>
    [when(mood.at), mood.label, ...PARTS.map((part) => `${part} ${signed(mood[part])}`)]
      .filter(Boolean).join("\n");
  const last = moods.at(-1);
  fill($("mood-label"), last.label ?? "even");
  fill(
    $("mood"),
    svg("svg", { viewBox: `0 ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": reading(last) },
      svg("polygon", { points: `0,0 ${line("pleasure")} ${WIDTH},0` }),
      svg("line", { x2: WIDTH }),
      svg("text", { y: 9 - HEIGHT / 2 }, signed(peak)),
      PARTS.toReversed().map((part) => svg("polyline", { class: part, points: line(part) })),
      moods.map((mood, n) =>
        svg("rect", { x: (n - 0.5) * step, y: -HEIGHT / 2, width: step, height: HEIGHT },
          svg("title", {}, reading(mood))))),
    html("div", { class: "axis" }, [moods[0], last].map(({ at }) => html("small", {}, when(at)))),
    html("ul", { class: "legend" }, PARTS.map((part) => html("li", {}, html("i", { class: part }), part))),
  );
}
