// The list of memories: loading it as it is scrolled, moving through it, and selecting.

import { caughtUp, get } from "./api.js";
import { badges } from "./detail.js";
import { fill, h, withCode } from "./dom.js";
import { day, t } from "./language.js";
import { address, opening, placeName, route } from "./shell.js";

const PAGE = 50;
const EVERYTHING = 100_000;

export function filters() {
  const { place, category, shelf, query } = route();
  return { place, category, shelf, query };
}

function rowFor(memory, onTick) {
  const box = h("input", { type: "checkbox", tabindex: -1, "aria-label": t("Select {0}", memory.title) });
  const link = h(
    "a.row",
    { href: address({ ...filters(), ...opening(memory) }), tabindex: -1 },
    h("strong", memory.title),
    h("p", withCode(memory.summary)),
    h("small", badges(memory), h("span", placeName(memory)), h("time", day(memory.said))),
  );
  const row = { memory, box, link, node: h("div.item", h("label", box), link), text: JSON.stringify(memory) };
  box.addEventListener("click", (event) => onTick(row, event.shiftKey));
  return row;
}

/** `nothing(filters)` makes what an empty list shows. `onSelect` is told whenever the selection may have changed. */
export function listing(nothing, onSelect) {
  const [items, end] = [h("div"), h("div.end")];
  const node = h("div.rows", { tabindex: -1 }, items, end);
  const watcher = new IntersectionObserver((changes) => changes.at(-1).isIntersecting && loadMore(), {
    root: node,
    rootMargin: "600px",
  });
  let rows = [];
  // The filters of the rows, and those of the latest loading, which may be under way.
  let [listed, requested] = [];
  let loading;
  let revision;
  let hasMore = false;
  let latest = 0;
  // The open row, the one stop for Tab, and the last that was ticked.
  let [open, stop, anchor] = [];

  const isCurrent = () => listed === JSON.stringify(filters());
  const selected = () => rows.filter((row) => row.box.checked).map((row) => row.memory);
  const focusedAt = () => rows.findIndex((row) => row.node.contains(document.activeElement));

  function select(chosen, isOn) {
    for (const row of chosen) row.box.checked = isOn;
    onSelect();
  }

  function onTick(row, isRange) {
    const [from, to] = [rows.indexOf(anchor), rows.indexOf(row)].sort((a, b) => a - b);
    select(isRange && from >= 0 ? rows.slice(from, to + 1) : [], row.box.checked);
    anchor = row;
    row.link.focus({ preventScroll: true });
  }

  function markOpen() {
    if (open) open.link.ariaCurrent = null;
    if (stop) stop.link.tabIndex = -1;
    open = rows.find(({ memory }) => [memory.uid, memory.slug].includes(route().name));
    stop = open ?? rows[0];
    if (open) open.link.ariaCurrent = "true";
    if (stop) stop.link.tabIndex = 0;
  }

  /** Null if a later question has been asked meanwhile. */
  async function ask(fields) {
    const mine = ++latest;
    const answer = await get("memories", { ...filters(), ...fields });
    return mine === latest ? answer : null;
  }

  function watchForEnd(more) {
    hasMore = more;
    // Observing afresh reports at once if the end is still in sight.
    watcher.disconnect();
    if (more) watcher.observe(end);
  }

  async function loadMore(limit = 2 * PAGE) {
    if (!hasMore || !isCurrent()) return;
    const answer = await ask({ offset: rows.length, limit });
    if (!answer) return;
    if (answer.revision !== revision) return load(rows.length + limit);
    const added = answer.memories.map((memory) => rowFor(memory, onTick));
    rows = rows.concat(added);
    for (const row of added) items.append(row.node);
    markOpen();
    watchForEnd(answer.more);
  }

  /** Rows that are as they were keep their nodes, so a long list costs no more than what changed in it. */
  function replaceRows(memories, reusable) {
    const before = new Map(reusable.map((row) => [row.memory.uid, row]));
    const at = focusedAt();
    const heirs = at < 0 ? [] : [...rows.slice(at), ...rows.slice(0, at).reverse()];
    rows = memories.map((memory) => {
      const old = before.get(memory.uid);
      before.delete(memory.uid);
      return old?.text === JSON.stringify(memory) ? old : rowFor(memory, onTick);
    });
    const kept = new Set(rows.map((row) => row.node));
    for (const child of [...items.children]) if (!kept.has(child)) child.remove();
    let next = items.firstChild;
    for (const row of rows) {
      if (row.node === next) next = next.nextSibling;
      else items.insertBefore(row.node, next);
    }
    if (at >= 0 && focusedAt() < 0) passFocus(heirs);
  }

  /** To the same memory or, if that has gone, to the nearest that is left. */
  function passFocus(heirs) {
    const byUid = new Map(rows.map((row) => [row.memory.uid, row]));
    const heir = heirs.map((row) => byUid.get(row.memory.uid)).find(Boolean) ?? rows[0];
    (heir?.link ?? node).focus();
  }

  async function load(limit) {
    const asked = JSON.stringify(filters());
    const isSame = asked === listed;
    const wanted = isSame ? Math.max(PAGE, rows.length) : PAGE;
    const answer = await ask({ limit: limit ?? wanted, unless: isSame && !limit && revision });
    if (!answer) return;
    if (answer.unchanged) return watchForEnd(hasMore);
    if (!isSame) node.scrollTop = 0;
    [listed, revision] = [asked, answer.revision];
    // A row's link holds the filters.
    replaceRows(answer.memories, isSame ? rows : []);
    fill(end, rows.length ? null : nothing(filters()));
    markOpen();
    watchForEnd(answer.more);
    onSelect();
  }

  function update(isRefresh) {
    markOpen();
    const before = requested;
    requested = JSON.stringify(filters());
    if (isRefresh || requested !== before) loading = load();
    return loading;
  }

  function settle() {
    // The address changes before the page hears of it.
    update(false);
    return caughtUp(isCurrent, () => loading);
  }

  /** Moves the focus by so many rows, and returns the memory that it came to. */
  function step(by, { selecting }) {
    const at = focusedAt();
    const next = at < 0 ? stop : rows[at + by];
    next?.link.focus();
    if (selecting) select([rows[at], next].filter(Boolean), true);
    return next?.memory;
  }

  async function selectAll() {
    // A refresh may overtake the loading.
    while (hasMore && isCurrent()) await loadMore(EVERYTHING);
    select(rows, true);
    focus();
  }

  function focus() {
    if (focusedAt() < 0) (rows.find((row) => row.box.checked) ?? stop)?.link.focus({ preventScroll: true });
  }

  return {
    node,
    selected,
    selectAll,
    settle,
    step,
    focus,
    focused: () => rows[focusedAt()]?.memory,
    isAtTop: () => focusedAt() === 0,
    selectNone: () => select(rows, false),
    toggle: () => rows[focusedAt()]?.box.click(),
    update,
  };
}
