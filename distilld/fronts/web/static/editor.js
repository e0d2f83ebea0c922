// The dialog that writes or edits a memory.

import { announce } from "./actions.js";
import { get, post, seen } from "./api.js";
import { openDialog } from "./dialog.js";
import { button, field, h, prose, select } from "./dom.js";
import { t } from "./language.js";
import { badge, go, opening, placeName, route, shell } from "./shell.js";

const CONFLICT = 409;

function fieldsFor(memory) {
  const { places, categories, home } = shell.overview;
  const input = (name, value, more) => h("input", { name, value, autocomplete: "off", ...more });
  const placeOptions = places.map((place) => [place.id, placeName(place)]);
  const categoryOptions = categories.map((name) => [name, t(name)]);
  // A title that was cut from the text is left empty, so that it goes on following the text.
  const title = memory?.derived_title ? "" : memory?.title;
  return [
    memory?.hides_secret &&
      h(
        "p.warning",
        t(
          "The file holds a secret, shown here as [REDACTED]. To save, take that out: the secret then stays only in history.",
        ),
      ),
    field(t("Title"), input("title", title, { placeholder: t("If empty, the start of the text") })),
    field(t("Text (Markdown)"), h("textarea", { name: "body", rows: 9, required: true }, memory?.body)),
    h(
      "div.pair",
      !memory && field(t("Scope"), select({ name: "place" }, placeOptions, route().place || home)),
      field(t("Category"), select({ name: "category" }, categoryOptions, memory?.category ?? route().category)),
      memory?.scope !== "user" &&
        field(t("Subdirectory"), input("path", memory?.path, { placeholder: t("The whole project") })),
      field(t("Holds until"), input("until", memory?.until, { type: "date" })),
    ),
    field(
      t("Keywords"),
      h("textarea", { name: "keywords", rows: 3, placeholder: t("Separated by commas") }, memory?.keywords.join(", ")),
    ),
  ];
}

/** The version that a save would replace, with all that it has. */
function versionBox(heading, memory) {
  const details = [memory.keywords.join(", "), memory.path, memory.until].filter(Boolean).join(" · ");
  return h(
    "div.current",
    h("small", heading),
    h("strong", memory.title),
    prose(memory.tree),
    h("small.line", badge(memory.category), details),
  );
}

async function save(name, fields) {
  const result = await post(name, fields);
  return () => {
    const existed = t("A memory with this text existed, so it was updated.");
    announce(result.existed && !fields.replace ? existed : t("Saved."), result);
    go(opening(result.memory));
    shell.refresh();
    // The button that opened the editor may have been drawn again meanwhile.
    if (document.activeElement === document.body) document.querySelector(".detail").focus();
  };
}

function openForNew() {
  const add = (values) => save("add", values);
  // Only what was filled in replaces anything: the other memory keeps its category and keywords.
  const replace = ({ place }, changed) => save("add", { ...changed, place, replace: true });
  const explain = async ({ existing }, send) =>
    existing && [versionBox(t("It says:"), existing), button(t("Replace its text with mine"), () => send(replace))];
  openDialog({ title: t("New memory"), verb: t("Save"), fields: fieldsFor(null), submit: add, explain });
}

function openForEditing(memory) {
  // Only the fields that were changed here, so that nothing else that the file has gained is lost.
  const saveOver = (version) => (values, changed) => {
    // Left out, the subdirectory of a distilled memory would be cleared, though the form shows it.
    const shownPath = values.path && version.path === memory.path ? { path: values.path } : {};
    return save("edit", { ...shownPath, ...changed, memory: seen(version) });
  };
  const saveAnew = (values) => save("add", { ...values, place: memory.place });

  async function explain(error, send) {
    if (error.status !== CONFLICT) return null;
    if (error.existing) return versionBox(t("It says:"), error.existing);
    const now = await get("memory", opening(memory)).catch(() => null);
    if (!now || now.in_history) return button(t("Save mine as a new memory"), () => send(saveAnew));
    return [versionBox(t("It now says:"), now), button(t("Save mine over it"), () => send(saveOver(now)))];
  }
  openDialog({
    title: t("Edit memory"),
    verb: t("Save"),
    fields: fieldsFor(memory),
    submit: saveOver(memory),
    explain,
  });
}

export const openEditor = (memory) => (memory ? openForEditing(memory) : openForNew());
