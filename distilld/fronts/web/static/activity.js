// What the daemon did: tokens, each turn's outcome, and the event log.

import { get, post, showing } from "./api.js";
import { chart } from "./chart.js";
import { button, fill, h, withCode } from "./dom.js";
import { moment, number, said, t } from "./language.js";
import { address, badge, memoryLink, projectName, route, shell, toast, turnLink } from "./shell.js";

const PAGE = 30;

function health({ daemon, routes, last_error, old_logs }) {
  const warnings = [
    !daemon.running && t("The daemon is not running, so new turns are not distilled. `distilld install` starts it."),
    ...routes.map((each) => said(each.problem || each.note)),
    old_logs > 0 && t("Logs from before the first start: {0}. `distilld --replay` distils them.", old_logs),
  ];
  return [
    warnings.map((text) => text && h("p.warning", withCode(text))),
    last_error && h("p.note", t("Last error, {0}: {1}", moment(last_error.time), said(last_error.message))),
  ];
}

/** A card whose list grows when asked. `draw(answer)` makes its content. */
function pagedCard(selector, ask, draw) {
  const node = h(selector);
  let limit = PAGE;
  function showMore() {
    limit += 3 * PAGE;
    return load();
  }
  const load = showing(
    () => ask(limit),
    (answer) => fill(node, draw(answer), answer.more && button(t("Show more"), showMore, "more")),
  );
  return { node, load };
}

let isRetrying = false;

async function retry(ids) {
  if (isRetrying) return;
  isRetrying = true;
  toast(t("Distilling…"), { stays: true });
  try {
    const { stored, nothing, waiting, failed } = await post("retry", { ids });
    toast(t("Stored: {0}. Nothing to keep: {1}. Waiting: {2}. Failed: {3}.", stored, nothing, waiting, failed));
  } finally {
    isRetrying = false;
    shell.refresh();
  }
}

function turnRow(turn) {
  const again = (label) => button(label, () => retry([turn.id]), "quiet", `retry-${turn.id}`);
  const byline = [moment(turn.ended), projectName(turn.project)];
  if (turn.state === "nothing" && !turn.reason) byline.push(t("Nothing worth keeping"));
  return h(
    "li",
    h(
      "div.line.first",
      badge(turn.state),
      turnLink(turn),
      ["waiting", "failed"].includes(turn.state) && again(t("Retry")),
      turn.can_distill && again(t("Distil")),
    ),
    turn.reason && h("p.note", withCode(said(turn.reason))),
    turn.memories.length > 0 && h("nav.chips", turn.memories.map(memoryLink)),
    h("small", byline.join(" · ")),
  );
}

function turnsContent({ state, turns, counts }) {
  const chip = (name, label) => {
    const href = address({ view: "activity", state: name });
    return h("a", { href, "aria-current": name === state && "true", "data-key": name ?? "all" }, label);
  };
  const states = Object.entries(counts).filter(([, count]) => count);
  const retryAll = Boolean(counts.waiting || counts.failed) && button(t("Retry all"), () => retry([]));
  return [
    h("div.line", h("h2", t("Turns")), retryAll),
    h(
      "nav.chips",
      chip(undefined, t("All")),
      states.map(([name, count]) => chip(name, `${t(name)} ${number(count)}`)),
    ),
    turns.length
      ? h("ul.plain", turns.map(turnRow))
      : h("p.note", t("No turns. Each one that ends in DSH is listed here with its outcome.")),
  ];
}

function eventSummary({ type, data, slugs, scope_id }) {
  if (scope_id) return [badge(data.action), memoryLink({ ...data, scope_id })];
  if (!data.usage) return [badge(type.replace("memory/", "")), h("span", slugs.join(", "))];
  const tokens = data.usage.prompt_tokens + data.usage.completion_tokens;
  return [badge(data.purpose), h("span", t("{0}, {1} tokens", data.route.model, tokens))];
}

const unfolded = new Set();

function eventRow(event) {
  const ontoggle = ({ target }) => (target.open ? unfolded.add(event.seq) : unfolded.delete(event.seq));
  return h(
    "li",
    h("div.line", eventSummary(event)),
    h(
      "details",
      { open: unfolded.has(event.seq), ontoggle },
      h("summary", { "data-key": event.seq }, h("small", `${moment(event.time)} · ${event.type}`)),
      h("pre", JSON.stringify(event.data, null, 2)),
    ),
  );
}

export function activity() {
  const [notes, tokens, connection] = [h("div"), h("section.card"), h("small.connection")];
  const askTurns = async (limit) => ({
    state: route().state,
    ...(await get("turns", { state: route().state, limit })),
  });
  const turns = pagedCard("section.card.turns", askTurns, turnsContent);
  const events = pagedCard("section.card.events", (limit) => get("events", { limit }), eventsContent);
  const node = h("div.page.wide", notes, tokens, h("div.columns", turns.node, events.node));
  const loadTokens = showing(
    () => get("spending"),
    (spending) => fill(tokens, chart(spending)),
  );

  function eventsContent(answer) {
    return [
      h("div.line", h("h2", t("Events")), connection),
      answer.events.length
        ? h("ul.plain", answer.events.map(eventRow))
        : h("p.note", t("No events. Model calls, writes and recalls appear here as they happen.")),
    ];
  }

  const showConnection = () => fill(connection, shell.connected ? t("Live") : t("Not connected"));

  function update() {
    showConnection();
    fill(notes, health(shell.overview.status));
    return Promise.all([loadTokens(), turns.load(), events.load()]);
  }
  return { node, update, showConnection };
}
