// The list of memories, with its filters and search.

import { get, showing } from "./api.js";
import { detail } from "./detail.js";
import { button, empty, fill, h, refill, withCode } from "./dom.js";
import { openEditor } from "./editor.js";
import { day, number, t } from "./language.js";
import { address, badge, go, placeName, route, shell } from "./shell.js";

const PAGE = 50;
const CLOSED = { scope_id: "", slug: "" };

function filters() {
  const { place, category, shelf, query } = route();
  return { place, category, shelf, query };
}

function sidebar() {
  const { places, categories, undecided } = shell.overview;
  const choice = (name, value, label, count, title) =>
    h(
      "a",
      {
        href: address({ ...filters(), [name]: route()[name] === value ? "" : value }),
        "aria-current": (route()[name] ?? "") === value && "true",
        "data-key": name + value,
        "data-urgent": value === "undecided" && count > 0,
        title,
      },
      h("span", label),
      count > 0 && h("small", number(count)),
    );
  const group = (title, ...choices) => h("nav", { "aria-label": title }, h("h2", title), choices);
  return [
    group(
      t("Scope"),
      choice(
        "place",
        "",
        t("Everything"),
        places.reduce((sum, place) => sum + place.count, 0),
      ),
      places.map((place) => choice("place", place.id, placeName(place), place.count, place.project)),
    ),
    group(
      t("Category"),
      categories.map((name) => choice("category", name, t(name))),
    ),
    group(
      t("Review"),
      choice("shelf", "undecided", t("To decide"), undecided),
      choice("shelf", "removed", t("Forgotten")),
    ),
  ];
}

const row = (memory) =>
  h(
    "a.row",
    {
      "data-key": `${memory.scope_id}/${memory.slug}`,
      href: address({ ...filters(), scope_id: memory.scope_id, slug: memory.slug }),
    },
    h("strong", memory.title),
    h("p", withCode(memory.summary)),
    h(
      "small",
      badge(memory.category),
      memory.in_history ? badge(memory.fate) : memory.corrects && badge("correction"),
      h("span", placeName(memory)),
      h("time", day(memory.said)),
    ),
  );

function nothingListed({ query, shelf, category }) {
  if (query) return empty(t("Nothing matches"), h("p", t("Try other words, another scope, or look under Forgotten.")));
  if (shelf === "undecided")
    return empty(
      t("Nothing to decide"),
      h("p", t("When a session contradicts a memory that you wrote, both are shown here.")),
    );
  if (shelf)
    return empty(
      t("Nothing was forgotten"),
      h("p", t("Forgotten and evicted memories stay here, and can be restored.")),
    );
  return empty(category ? t("Nothing in this category") : t("No memories here yet"));
}

function welcome() {
  if (shell.overview.places.some((place) => place.count)) {
    const key = (name, text) => h("p.key", h("kbd", name), text);
    return empty(
      t("Choose a memory"),
      key("/", t("Search")),
      key("↑ ↓", t("Go through the list")),
      key("n", t("New memory")),
      key("e", t("Edit")),
    );
  }
  const step = (text, command) => h("li", text, command && h("pre", command));
  const steps = [
    shell.overview.status.daemon.running
      ? step(t("Work in DSH as usual. What is worth keeping appears here after each turn."))
      : step(t("Start the daemon and connect it to DSH. It then learns from each finished turn."), "distilld install"),
    step(t("Learn from the sessions that you already have."), "distilld --replay"),
    step([
      t("Or write the first one yourself."),
      h(
        "p",
        button(t("Write a memory"), () => openEditor(), "primary"),
      ),
    ]),
  ];
  return empty(t("Nothing is remembered yet"), h("ol.steps", steps));
}

export function memories() {
  let limit = PAGE;
  let listed;
  const search = h("input", {
    type: "search",
    placeholder: t("Search memories"),
    "aria-label": t("Search memories"),
    oninput: (event) => event.isComposing || find(),
    oncompositionend: () => find(),
  });
  const find = () => go({ query: search.value }, { replace: true });
  const [aside, list, pane] = [h("aside"), h("div.rows"), detail(welcome, () => go(CLOSED))];
  const tools = h(
    "div.tools",
    search,
    button(t("New memory"), () => openEditor(), "primary"),
  );
  const node = h("div.memories", aside, h("section.list", tools, list), pane.node);
  const rows = () => [...list.querySelectorAll(".row")];

  const load = showing(
    async () => ({ asked: filters(), ...(await get("memories", { ...filters(), limit })) }),
    ({ asked, memories, more }) => {
      const extend = () => ((limit += 2 * PAGE), load());
      fill(
        list,
        memories.length ? memories.map(row) : nothingListed(asked),
        more && button(t("Show more"), extend, "more"),
      );
      markOpen();
    },
  );

  // The list is one stop for Tab; the arrows move within it.
  function markOpen() {
    const all = rows();
    const open = all.find((item) => item.dataset.key === `${route().scope_id}/${route().slug}`);
    for (const item of all) {
      item.ariaCurrent = item === open ? "true" : null;
      item.tabIndex = item === (open ?? all[0]) ? 0 : -1;
    }
  }

  addEventListener("keydown", (event) => {
    if (
      !node.isConnected ||
      document.querySelector("dialog") ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.isComposing
    )
      return;
    const at = rows().indexOf(event.target);
    const step =
      (event.target === search || event.target === document.body || at >= 0) &&
      { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const shortcut =
      !event.target.matches("input, select") && { "/": () => search.select(), n: openEditor, e: pane.edit }[event.key];
    if (!step && !shortcut) return;
    event.preventDefault();
    if (shortcut) return shortcut();
    const next = at + step < 0 ? search : rows()[at + step];
    next?.focus();
    // On a narrow screen the memory would cover the list, so there Enter opens it.
    if (next?.href && pane.node.offsetWidth) location.replace(next.href);
  });

  function update(isRefresh) {
    const changed = listed !== JSON.stringify(filters());
    listed = JSON.stringify(filters());
    if (changed) [limit, list.scrollTop] = [PAGE, 0];
    if (document.activeElement !== search) search.value = route().query ?? "";
    node.classList.toggle("reading", Boolean(route().slug));
    node.classList.toggle("blank", !shell.overview.places.some((place) => place.count) && !route().shelf);
    refill(aside, sidebar());
    markOpen();
    return Promise.all([load(), pane.update(isRefresh)]);
  }
  return { node, update, isDirty: () => document.querySelector("dialog[data-dirty]") };
}
