// Tokens per day, against the daily budget.

import { h, svg } from "./dom.js";
import { number, shortDay, t } from "./language.js";

const label = (day) => shortDay(`${day}T12:00`);
const percent = (share) => `${share * 100}%`;

export function chart({ days, budget }) {
  const today = days.at(-1);
  const peak = Math.max(...days.map((day) => day.tokens));
  // A budget far above what is spent would flatten every bar, so its line is then left out.
  const fits = budget <= peak * 8 || !peak;
  const top = Math.max(peak, fits ? budget : 0, 1) * 1.18;
  const bar = (index, kind, from, to) =>
    to > from &&
    svg("rect", {
      class: kind,
      x: percent((index + 0.15) / days.length),
      width: percent(0.7 / days.length),
      y: percent(1 - to / top),
      height: percent((to - from) / top),
    });
  const column = (day, index) =>
    svg(
      "g",
      {},
      svg("title", {}, t("{0}: {1} tokens, calls: {2}", label(day.day), day.tokens, day.calls)),
      bar(index, "backdrop", 0, top),
      bar(index, "live", 0, day.budgeted),
      bar(index, "replay", day.budgeted, day.tokens),
    );
  const y = percent(1 - (fits ? budget : peak) / top);
  const level = fits
    ? t("Budget: {0}", number(budget, "compact"))
    : t("Peak: {0}. The budget of {1} is far above.", number(peak, "compact"), number(budget, "compact"));
  return [
    h("div.line", h("h2", t("Tokens per day")), h("small", t("Today: {0} of {1}", today.budgeted, budget))),
    svg(
      "svg",
      { class: "chart", role: "img", "aria-label": `${t("Tokens per day")}. ${level}` },
      days.map(column),
      svg("line", { class: fits ? "budget" : "peak", x1: 0, x2: "100%", y1: y, y2: y }),
      svg("text", { x: 0, y, dy: -6 }, level),
    ),
    h(
      "small.axis",
      h("span", label(days[0].day)),
      h("span.live", t("Counts against the budget")),
      h("span.replay", t("Replays")),
      h("span", label(today.day)),
    ),
  ];
}
