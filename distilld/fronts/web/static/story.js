// Where a memory came from: its turns, and its versions.

import { change } from "./actions.js";
import { seen } from "./api.js";
import { button, h, nodes } from "./dom.js";
import { moment, t } from "./language.js";
import { turnLink } from "./shell.js";

const turnItem = (turn) => h("li", turnLink(turn), h("small", moment(turn.ended)));

function changedField({ name, before, after }) {
  const label = { category: t("Category"), keywords: t("Keywords"), path: t("Subdirectory"), until: t("Holds until") };
  const worded = (value) => (name === "category" ? t(value) : value);
  return h("p.note.line", label[name], before && h("del", worded(before)), after && h("ins", worded(after)));
}

function versionItem(memory, version) {
  const restore = () => change("revert", { memory: seen(memory), number: version.number }, t("Restored."));
  const isSame = !version.diff.length && !version.changes.length;
  return h(
    "li",
    h(
      "div.line",
      h("strong", t("Version {0}", version.number)),
      h("small", [moment(version.updated), t(version.origin), t(version.fate)].join(" · ")),
      version.in_history && memory.writable && button(t("Restore this version"), restore, "quiet", version.number),
    ),
    version.diff.length > 0 && h("pre.diff", nodes(version.diff)),
    version.changes.map(changedField),
    isSame && h("p.note", t("The text is the same.")),
  );
}

export function story(memory, { versions, turns }) {
  const items = versions.toReversed().map((version) => versionItem(memory, version));
  return [
    h("h3", t("Came from")),
    turns.length ? h("ul.plain.sources", turns.map(turnItem)) : h("p.note", t("No distilled turn is behind it.")),
    items.length > 1 && [h("h3", t("History")), h("ol.plain.versions", items)],
  ];
}
