// What the daemon did: tokens, each turn's outcome, and the event log.

import { get, post, showing } from "./api.js";
import { chart } from "./chart.js";
import { button, fill, h, withCode } from "./dom.js";
import { moment, number, t } from "./language.js";
import { address, badge, memoryLink, projectName, route, shell, toast } from "./shell.js";

const PAGE = 30;
const POLL_MS = 3000;

export const turnLine = (turn) =>
  [moment(turn.ended), projectName(turn.project), t("{0}, turn {1}", turn.session, turn.turn)].join(" · ");

function health({ daemon, routes, last_error, old_logs }) {
  const notes = [
    !daemon.running && t("The daemon is not running, so new turns are not distilled. `distilld install` starts it."),
    ...routes.map((route) => route.problem),
    old_logs > 0 && t("Logs from before the first start: {0}. `distilld --replay` distils them.", old_logs),
  ];
  return [
    notes.map((text) => text && h("p.warning", withCode(text))),
    last_error && h("p.note", t("Last error, {0}: {1}", moment(last_error.time), last_error.message)),
  ];
}

function eventSummary({ type, data, slugs, scope_id }) {
  if (scope_id) return [badge(data.action), memoryLink({ scope_id, ...data })];
  if (data.usage) {
    return [
      badge(data.purpose),
      h("span", t("{0}, {1} tokens", data.route.model, data.usage.prompt_tokens + data.usage.completion_tokens)),
    ];
  }
  return [badge(type.replace("memory/", "")), h("span", slugs.join(", "))];
}

export function activity() {
  const limits = { turns: PAGE, events: PAGE };
  const [notes, tokens, turnList, eventList] = [
    h("div"),
    h("section.card"),
    h("section.card.turns"),
    h("section.card.events"),
  ];
  const node = h("div.page.wide", notes, tokens, h("div.columns", turnList, eventList));
  const unfolded = new Set();
  let retrying = false;
  const more = (name, load) => button(t("Show more"), () => ((limits[name] += 3 * PAGE), load()), "more");

  async function retry(ids) {
    if (retrying) return;
    retrying = true;
    toast(t("Retrying…"), { stays: true });
    try {
      const { stored, nothing, waiting, failed } = await post("retry", { ids });
      toast(t("Stored: {0}. Nothing to keep: {1}. Waiting: {2}. Failed: {3}.", stored, nothing, waiting, failed));
    } finally {
      retrying = false;
      shell.refresh();
    }
  }

  const turnRow = (turn) =>
    h(
      "li",
      h(
        "div.line",
        badge(turn.state),
        turn.memories.map(memoryLink),
        h("span", turn.reason ? withCode(t(turn.reason)) : turn.state === "nothing" && t("Nothing worth keeping")),
        ["waiting", "failed"].includes(turn.state) && button(t("Retry"), () => retry([turn.id]), "quiet", turn.id),
      ),
      h("small", turnLine(turn)),
    );

  const loadTurns = showing(
    async () => ({ state: route().state, ...(await get("turns", { state: route().state, limit: limits.turns })) }),
    ({ state, turns, counts, more: hasMore }) => {
      const chip = (name, label) =>
        h(
          "a",
          {
            href: address({ view: "activity", state: name }),
            "aria-current": name === state && "true",
            "data-key": name ?? "all",
          },
          label,
        );
      fill(
        turnList,
        h(
          "div.line",
          h("h2", t("Turns")),
          Boolean(counts.waiting || counts.failed) && button(t("Retry all"), () => retry([])),
        ),
        h(
          "nav.chips",
          chip(undefined, t("All")),
          Object.entries(counts).map(([name, count]) => chip(name, `${t(name)} ${number(count)}`)),
        ),
        turns.length
          ? h("ul.plain", turns.map(turnRow))
          : h("p.note", t("No turns. Each one that ends in DSH is listed here with its outcome.")),
        hasMore && more("turns", loadTurns),
      );
    },
  );

  const eventRow = (event) =>
    h(
      "li",
      h("div.line", eventSummary(event)),
      h(
        "details",
        {
          open: unfolded.has(event.seq),
          ontoggle: ({ target }) => unfolded[target.open ? "add" : "delete"](event.seq),
        },
        h("summary", { "data-key": event.seq }, h("small", `${moment(event.time)} · ${event.type}`)),
        h("pre", JSON.stringify(event.data, null, 2)),
      ),
    );

  const loadEvents = showing(
    () => get("events", { limit: limits.events }),
    ({ events, more: hasMore }) =>
      fill(
        eventList,
        h("div.line", h("h2", t("Events")), h("small", t("Live"))),
        events.length
          ? h("ul.plain", events.map(eventRow))
          : h("p.note", t("No events. Model calls, writes and recalls appear here as they happen.")),
        hasMore && more("events", loadEvents),
      ),
  );
  const loadTokens = showing(
    () => get("spending"),
    (spending) => fill(tokens, chart(spending)),
  );

  // A turn that is queued, skipped or waiting logs no event. A stopped server is reported by the frame.
  setInterval(() => node.isConnected && !document.hidden && loadTurns().catch(() => {}), POLL_MS);

  function update() {
    fill(notes, health(shell.overview.status));
    return Promise.all([loadTokens(), loadTurns(), loadEvents()]);
  }
  return { node, update };
}
