// The Memories view: filters and search beside the list, and the keys that work it.

import { ACTION_KEYS, actionsFor, undoLatest } from "./actions.js";
import { detail } from "./detail.js";
import { button, empty, fill, h, refill, searchBox } from "./dom.js";
import { openEditor } from "./editor.js";
import { t } from "./language.js";
import { filters, listing } from "./listing.js";
import { choice, choices, go, isTyping, onKeys, opening, placeName, route, shell } from "./shell.js";

const total = () => shell.overview.places.reduce((sum, place) => sum + place.count, 0);

function sidebar() {
  const { places, categories, undecided, home } = shell.overview;
  const now = filters();
  // Choosing a filter again takes it off.
  const filter = (name, value, looks) => {
    const isChosen = now[name] === value;
    return choice({ to: { ...now, [name]: isChosen ? "" : value }, isChosen, key: name + value, ...looks });
  };
  const inUse = places.filter((place) => place.count || ["user", home, now.place].includes(place.id));
  const isUnfiltered = !now.place && !now.shelf && !now.category;
  return [
    choices(
      t("Scope"),
      choice({ to: { query: now.query }, isChosen: isUnfiltered, key: "all", label: t("Everything"), count: total() }),
      inUse.map((p) => filter("place", p.id, { label: placeName(p), count: p.count, title: p.project })),
    ),
    choices(
      t("Category"),
      categories.map((name) => filter("category", name, { label: t(name) })),
    ),
    choices(
      t("Review"),
      filter("shelf", "undecided", { label: t("To decide"), count: undecided, isUrgent: undecided > 0 }),
      filter("shelf", "removed", { label: t("Forgotten") }),
    ),
  ];
}

function nothingListed({ query, shelf, category }) {
  const saying = (title, text) => empty(title, h("p", text));
  if (query) return saying(t("Nothing matches"), t("Try other words, another scope, or look under Forgotten."));
  if (shelf === "undecided") {
    return saying(
      t("Nothing to decide"),
      t("When a session contradicts a memory that you wrote, both are shown here."),
    );
  }
  if (shelf) {
    return saying(t("Nothing was forgotten"), t("Forgotten and evicted memories stay here, and can be restored."));
  }
  return empty(category ? t("Nothing in this category") : t("No memories here yet"));
}

function keyGuide() {
  const keys = [
    [["/"], t("Search")],
    [["↑", "↓"], t("Go through the list")],
    [["n", "e"], t("New memory, edit")],
    [["x", "a"], t("Select one, select all")],
    [["f", "r"], t("Forget, restore")],
    [["m", "s", "p"], t("Move, share, make private")],
    [["u"], t("Undo")],
  ];
  const kbd = (name) => h("kbd", name);
  const lines = keys.map(([names, text]) => h("p.key", h("span", names.map(kbd)), text));
  return empty(t("Choose a memory"), lines);
}

function firstSteps() {
  const step = (text, command) => h("li", text, command && h("pre", command));
  const write = button(t("Write a memory"), openEditor, "primary");
  const steps = [
    shell.overview.status.daemon.running
      ? step(t("Work in DSH as usual. What is worth keeping appears here after each turn."))
      : step(t("Start the daemon and connect it to DSH. It then learns from each finished turn."), "distilld install"),
    step(t("Learn from the sessions that you already have."), "distilld --replay"),
    step([t("Or write the first one yourself."), h("p", write)]),
  ];
  return empty(t("Nothing is remembered yet"), h("ol.steps", steps));
}

export function memories() {
  const search = searchBox(t("Search memories"), (query) => go({ query }, { replace: true }));
  const [aside, bar] = [h("aside"), h("div.selection", { hidden: true })];
  const list = listing(nothingListed, drawSelection);
  const pane = detail(
    () => (total() ? keyGuide() : firstSteps()),
    () => go({ scope_id: "", name: "" }),
  );
  const tools = h("div.tools", search, button(t("New memory"), openEditor, "primary"));
  const node = h("div.panes", aside, h("section.list", tools, list.node, bar), pane.node);
  let lastKey = Promise.resolve();

  function drawSelection() {
    const chosen = list.selected();
    const actionButton = ({ label, run, kind }) => button(label, () => inList(run), kind);
    bar.hidden = !chosen.length;
    node.classList.toggle("selecting", chosen.length > 0);
    if (bar.hidden) return fill(bar);
    fill(
      bar,
      h(
        "div.line",
        h("strong", t("{0} selected", chosen.length)),
        button(t("Select all"), list.selectAll, "quiet"),
        button(t("Clear"), () => inList(list.selectNone), "quiet"),
      ),
      h("div.actions", actionsFor(chosen).map(actionButton)),
    );
  }

  // The bar goes with the selection, and would take the focus with it.
  function inList(action) {
    list.focus();
    action();
  }

  function step(by, event) {
    if (by < 0 && list.isAtTop()) return search.focus();
    const memory = list.step(by, { selecting: event.shiftKey });
    // On a narrow screen the memory would cover the list, so there Enter opens it.
    if (memory && pane.node.offsetWidth) go(opening(memory), { replace: true });
  }

  /** Keys act on the selection, or else on the row that has the focus, or else on the open memory. */
  function actionFor(key) {
    const one = list.focused() ?? pane.shown();
    const targets = list.selected().length ? list.selected() : [one].filter(Boolean);
    return actionsFor(targets).find((action) => action.key === key)?.run;
  }

  /** Keys that work the list take turns, and wait for the rows of what was last typed or chosen. */
  const inTurn = (action) => () => {
    const mine = lastKey.then(list.settle).then(action);
    lastKey = Promise.allSettled([mine]);
    return mine;
  };

  // Not awaited, so that a key which is held down is dropped while its change is under way.
  const act = (key) => void actionFor(key)?.();

  onKeys(node, (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isInList = [search, document.body, list.node].includes(event.target) || list.focused();
    const [selectAll, undo] = [inTurn(list.selectAll), inTurn(undoLatest)];
    if (event.ctrlKey || event.metaKey) return list.focused() && { a: selectAll, z: undo }[event.key];
    if (by) return isInList && inTurn(() => step(by, event));
    if (isTyping(event)) return null;
    const plain = {
      "/": () => search.select(),
      n: openEditor,
      e: pane.edit,
      x: inTurn(list.toggle),
      " ": list.focused() && inTurn(list.toggle),
      a: selectAll,
      u: undo,
      Escape: inTurn(list.selectNone),
    };
    const key = event.key === "Delete" ? "f" : event.key;
    return plain[key] ?? (ACTION_KEYS.includes(key) && inTurn(() => act(key)));
  });

  function update(isRefresh) {
    if (document.activeElement !== search) search.value = route().query ?? "";
    node.classList.toggle("reading", Boolean(route().name));
    node.classList.toggle("blank", !total() && !route().shelf);
    refill(aside, sidebar());
    return Promise.all([list.update(isRefresh), pane.update(isRefresh)]);
  }
  return { node, update, isDirty: () => Boolean(document.querySelector("dialog[data-dirty]")) };
}
