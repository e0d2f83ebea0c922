// The Sessions view: searching past conversations.

import { caughtUp, get, showing } from "./api.js";
import { conversation } from "./conversation.js";
import { button, empty, fill, h, nodes, refill, searchBox, withCode } from "./dom.js";
import { moment, t } from "./language.js";
import { address, choice, choices, go, isTyping, onKeys, placeName, projectName, route } from "./shell.js";

const PAGE = 30;

function filters() {
  const { place, since, query } = route();
  return { view: "sessions", place, since, query };
}

function sidebar(projects) {
  const now = filters();
  const filter = (name, value, label, title) =>
    choice({ to: { ...now, [name]: value }, isChosen: (now[name] ?? "") === value, key: name + value, label, title });
  return [
    choices(
      t("Project"),
      filter("place", "", t("Everything")),
      projects.map((place) => filter("place", place.id, placeName(place), place.project)),
    ),
    choices(
      t("When"),
      filter("since", "", t("Any time")),
      filter("since", "1d", t("Past day")),
      filter("since", "7d", t("Past week")),
      filter("since", "30d", t("Past month")),
    ),
  ];
}

function hitRow(hit) {
  const href = address({ ...filters(), session: hit.session, turn: hit.turns[0].number });
  const length = hit.turn_count === 1 ? t("1 turn") : t("{0} turns", hit.turn_count);
  return h(
    "a.row.hit",
    { href, "data-key": hit.session },
    h("strong", hit.opening),
    hit.turns.map((turn) => h("p", nodes(turn.excerpt))),
    h("small", h("span", `${projectName(hit.project)} · ${length}`), h("time", moment(hit.ended))),
  );
}

function nothingFound({ is_off, query, since }) {
  if (is_off) {
    return empty(t("Sessions are not indexed"), h("p", withCode(t("Turn on `index_sessions` in Settings."))));
  }
  if (query || since) return empty(t("No session matches"), h("p", t("Try other words, or another project or time.")));
  return empty(t("No sessions yet"), h("p", t("Every turn that ends in DSH can be found here.")));
}

const guide = () =>
  empty(
    t("Choose a session"),
    h("p", t("Search what you said, the answers, commands, file names and errors.")),
    h("p", t("Dates count too: try “flaky test last week”, or “deploy on 8 May”.")),
  );

export function sessions() {
  const search = searchBox(t("Search sessions"), (query) => go({ query }, { replace: true }));
  const [aside, list] = [h("aside"), h("div.rows")];
  const pane = conversation(guide, () => go({ session: "", turn: "" }));
  const node = h("div.panes.sessions", aside, h("section.list", h("div.tools", search), list), pane.node);
  const rows = () => [...list.querySelectorAll(".row")];
  let limit = PAGE;
  // The filters of the rows, and those of the latest loading, which may be under way.
  let [listed, requested] = [];
  let loading;
  let projects = [];

  function showMore() {
    limit += 2 * PAGE;
    return load();
  }

  function markOpen() {
    for (const row of rows()) row.ariaCurrent = row.dataset.key === route().session ? "true" : null;
  }

  function draw({ asked, sessions: hits, projects: known, more, is_indexing, is_off }) {
    listed = JSON.stringify(asked);
    projects = known;
    refill(aside, sidebar(projects));
    fill(
      list,
      is_indexing && h("p.note.indexing", t("Still reading older sessions…")),
      hits.length || is_indexing ? hits.map(hitRow) : nothingFound({ ...asked, is_off }),
      more && button(t("Show more"), showMore, "more"),
    );
    markOpen();
  }

  async function ask() {
    const asked = filters();
    const { view, ...fields } = asked;
    const answer = await get("sessions", { ...fields, limit });
    // The server has waited a moment already, so this is no tight loop.
    if (answer.is_indexing) setTimeout(() => node.isConnected && load());
    return { asked, ...answer };
  }

  const show = showing(ask, draw);
  const load = () => (loading = show());
  const isCurrent = () => listed === JSON.stringify(filters());

  async function step(by) {
    await caughtUp(isCurrent, () => loading);
    const at = rows().indexOf(document.activeElement) + by;
    const next = at < 0 ? search : rows()[at];
    next?.focus();
    if (next?.href && pane.node.offsetWidth) location.replace(next.href);
  }

  onKeys(node, (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.ctrlKey || event.metaKey) return null;
    if (by) return [search, document.body, ...rows()].includes(event.target) && (() => step(by));
    return event.key === "/" && !isTyping(event) && (() => search.select());
  });

  async function update(isRefresh) {
    const isChanged = requested !== JSON.stringify(filters());
    requested = JSON.stringify(filters());
    if (isChanged) [limit, list.scrollTop] = [PAGE, 0];
    if (document.activeElement !== search) search.value = route().query ?? "";
    node.classList.toggle("reading", Boolean(route().session));
    // Its links hold the query, so they cannot wait for the answer.
    refill(aside, sidebar(projects));
    markOpen();
    // The list first, as that is what brings the index up to date.
    if (isRefresh || isChanged) await load();
    await pane.update();
  }
  return { node, update };
}
