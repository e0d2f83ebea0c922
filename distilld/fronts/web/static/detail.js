// One memory: its text, what can be done to it, and where it came from.

import { turnLine } from "./activity.js";
import { get, post, seen, showing } from "./api.js";
import { button, empty, fill, h, prose, withCode } from "./dom.js";
import { openEditor, openMover } from "./editor.js";
import { day, moment, t } from "./language.js";
import { badge, go, placeName, route, shell, toast } from "./shell.js";

/** Makes a change, then shows the entry that it left. After a refusal the current one is shown too. */
async function change(name, fields, message, action) {
  try {
    const { scope_id, slug } = await post(name, fields);
    if (slug) go({ scope_id, slug }, { replace: true });
    toast(message, { action });
  } finally {
    await shell.refresh();
  }
}

const restore = ({ scope_id, slug }, number) => change("restore", { scope_id, slug, number }, t("Restored."));
const forget = (memory) =>
  change("forget", seen(memory), t("Forgotten. It stays in history."), {
    label: t("Undo"),
    run: () => restore(memory),
  });

function actions(memory) {
  if (!memory.writable)
    return h("p.note", withCode(t("The project shares this memory. To change it, run `distilld share` there.")));
  if (memory.in_history)
    return h(
      "div.actions",
      button(t("Restore"), () => restore(memory), "primary", "fate"),
    );
  return h(
    "div.actions",
    button(t("Edit"), () => openEditor(memory)),
    button(t("Move"), () => openMover(memory)),
    button(t("Forget"), () => forget(memory), "danger", "fate"),
  );
}

function dispute({ mine, correction }) {
  const side = (label, entry) => h("div", h("small", `${label} · ${day(entry.said)}`), prose(entry.tree));
  const choice = (label, keep) =>
    button(label, () => change("decide", { mine: seen(mine), correction: seen(correction), keep }, t("Saved.")));
  return h(
    "section.dispute",
    h("h3", t("A later session contradicts what you wrote")),
    h("div.sides", side(t("Yours"), mine), side(t("The correction"), correction)),
    h(
      "div.actions",
      choice(t("Keep mine"), "mine"),
      choice(t("Accept the correction"), "correction"),
      choice(t("Keep both"), "both"),
    ),
  );
}

function facts(memory) {
  const known = [
    [t("Keywords"), memory.keywords.join(", ")],
    [t("Subdirectory"), memory.path],
    [t("Sources"), memory.sources.join(", ")],
    [t("File"), h("code", { title: memory.file }, memory.file.split("/").slice(-2).join("/"))],
  ];
  return h(
    "dl",
    known.map(([name, value]) => value && [h("dt", name), h("dd", value)]),
  );
}

function story(memory, { versions, turns }) {
  const line = (text) => h({ "+": "ins", "-": "del" }[text[0]] ?? "span", `${text[0]} ${text.slice(1)}`);
  const version = (item) =>
    h(
      "li",
      h(
        "div.line",
        h("strong", t("Version {0}", item.number)),
        h("small", [moment(item.updated), t(item.origin), t(item.fate)].join(" · ")),
        item.in_history &&
          memory.writable &&
          button(t("Restore this version"), () => restore(memory, item.number), "quiet", item.number),
      ),
      item.diff.length ? h("pre.diff", item.diff.map(line)) : h("p.note", t("The text is the same.")),
    );
  return [
    h("h3", t("Came from")),
    turns.length
      ? h(
          "ul.plain",
          turns.map((turn) => h("li", h("small", turnLine(turn)))),
        )
      : h("p.note", t("No distilled turn is behind it.")),
    versions.length > 1 && [h("h3", t("History")), h("ol.plain.versions", versions.toReversed().map(version))],
  ];
}

export function detail(placeholder, close) {
  const [top, past] = [h("div"), h("div.story")];
  const node = h("article.detail", { tabindex: -1 }, top, past);
  let shown;
  let wanted;

  // Apart from the text, which need not wait for the diffs and turns.
  async function tell(memory) {
    const told = await get("story", { scope_id: memory.scope_id, slug: memory.slug });
    if (shown === memory) fill(past, story(memory, told));
  }

  function draw({ memory, missing }) {
    const isOther = !memory || memory.slug !== shown?.slug || memory.scope_id !== shown.scope_id;
    const back = button(`← ${t("Memories")}`, close, "quiet back");
    shown = memory;
    if (isOther) (fill(past), (node.scrollTop = 0));
    if (!memory)
      return fill(top, missing ? [back, empty(t("This memory is not here"), h("p", missing))] : placeholder());
    fill(
      top,
      back,
      h("h2", memory.title),
      h(
        "small.line",
        badge(memory.category),
        memory.in_history && badge(memory.fate),
        [placeName(memory), t(memory.origin), day(memory.said)].join(" · "),
      ),
      prose(memory.tree),
      memory.disputes.map(dispute),
      actions(memory),
      facts(memory),
    );
    // On a narrow screen the list that had the focus is now hidden.
    if (isOther && back.offsetWidth) node.focus({ preventScroll: true });
    tell(memory);
  }

  const load = showing(async () => {
    const { scope_id, slug } = route();
    if (!slug) return { overview: shell.overview };
    return get("memory", { scope_id, slug }).then(
      (memory) => ({ memory }),
      (error) => ({ missing: error.message }),
    );
  }, draw);

  function update(isRefresh) {
    const before = wanted;
    wanted = `${route().scope_id}/${route().slug}`;
    return (isRefresh || wanted !== before) && load();
  }
  return { node, update, edit: () => shown?.writable && !shown.in_history && openEditor(shown) };
}
