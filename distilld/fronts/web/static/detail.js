// One memory: its text, and what can be done to it.

import { actionsFor, change } from "./actions.js";
import { getIfThere, seen, showing } from "./api.js";
import { button, empty, fill, h, prose, withCode } from "./dom.js";
import { openEditor } from "./editor.js";
import { day, t } from "./language.js";
import { badge, opening, placeName, route, shell } from "./shell.js";
import { story } from "./story.js";

const canEdit = (memory) => memory?.writable && !memory.in_history;

/** What sets a memory apart, in the list and above its text. */
export const badges = (memory) => [
  badge(memory.category),
  memory.in_history && badge(memory.fate),
  !memory.in_history && memory.corrects && badge(memory.retracts ? "retraction" : "correction"),
  memory.corrections > 0 && badge("contradicted"),
  memory.expired && badge("expired"),
  memory.shared && badge("shared"),
];

function actions(memory) {
  if (!memory.writable) {
    return h("p.note", withCode(t("The project shares this memory. To change it, run `distilld share` there.")));
  }
  return h(
    "div.actions",
    canEdit(memory) && button(t("Edit"), () => openEditor(memory)),
    // Forget and Restore share a key, so that the focus passes from one to the other.
    actionsFor([memory]).map(({ label, run, kind }) => button(label, run, kind, kind ? "fate" : label)),
  );
}

function dispute({ mine, correction }) {
  const side = (label, entry) => h("div", h("small", `${label} · ${day(entry.said)}`), prose(entry.tree));
  const decide = (keep) => change("decide", { mine: seen(mine), correction: seen(correction), keep }, t("Saved."));
  const choice = (label, keep) => button(label, () => decide(keep));
  return h(
    "section.dispute",
    h(
      "h3",
      correction.retracts ? t("A later session takes this back") : t("A later session contradicts what you wrote"),
    ),
    h(
      "div.sides",
      side(t("Yours"), mine),
      side(correction.retracts ? t("What was said") : t("The correction"), correction),
    ),
    h(
      "div.actions",
      choice(t("Keep mine"), "mine"),
      choice(correction.retracts ? t("Forget mine") : t("Accept the correction"), "correction"),
      !correction.retracts && choice(t("Keep both"), "both"),
    ),
  );
}

function facts(memory) {
  const known = [
    [t("Keywords"), memory.keywords.join(", ")],
    [t("Subdirectory"), memory.path],
    [t("Holds until"), memory.until && day(`${memory.until}T12:00`)],
    [t("Sources"), memory.sources.join(", ")],
    [t("File"), h("code", { title: memory.file }, memory.file.split(/[\\/]/).slice(-2).join("/"))],
  ];
  return h(
    "dl",
    known.map(([name, value]) => value && [h("dt", name), h("dd", value)]),
  );
}

function whole(memory) {
  const byline = [placeName(memory), t(memory.origin), day(memory.said)].join(" · ");
  return [
    h("h2", memory.title),
    h("small.line", badges(memory), byline),
    prose(memory.tree),
    memory.disputes.map(dispute),
    actions(memory),
    facts(memory),
  ];
}

async function fetchOpen() {
  const { scope_id, name } = route();
  // The placeholder depends on the overview.
  if (!name) return { overview: shell.overview };
  return getIfThere("memory", { scope_id, name });
}

export function detail(placeholder, close) {
  const [top, past] = [h("div"), h("div.story")];
  const node = h("article.detail", { tabindex: -1 }, top, past);
  let shown;
  let wanted;

  // Apart from the text, which need not wait for the diffs and turns.
  const loadStory = showing(
    async () => ({ memory: shown, told: shown && (await getIfThere("story", opening(shown))).found }),
    ({ memory, told }) => told && memory.uid === shown?.uid && fill(past, story(memory, told)),
  );

  function draw({ found: memory, missing }) {
    const isOther = memory?.uid !== shown?.uid;
    const back = button(`← ${t("Memories")}`, close, "quiet back");
    shown = memory;
    if (isOther) {
      fill(past);
      node.scrollTop = 0;
    }
    if (memory) fill(top, back, whole(memory));
    else if (missing) fill(top, back, empty(t("This memory is not here"), h("p", missing)));
    else fill(top, placeholder());
    // On a narrow screen the list that had the focus is now hidden.
    if (isOther && back.offsetWidth) node.focus({ preventScroll: true });
    loadStory();
  }

  const load = showing(fetchOpen, draw);

  function update(isRefresh) {
    const before = wanted;
    wanted = `${route().scope_id}/${route().name}`;
    return (isRefresh || wanted !== before) && load();
  }
  return { node, update, shown: () => shown, edit: () => canEdit(shown) && openEditor(shown) };
}
