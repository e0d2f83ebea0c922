// The settings form, drawn from the fields that the server describes.

import { get, post } from "./api.js";
import { button, fill, h } from "./dom.js";
import { said, t } from "./language.js";
import { settingRow } from "./setting.js";
import { closeToast, shell, toast } from "./shell.js";

/** Each heading stands before the first setting of its group. */
function cardsOf(rows) {
  const headings = {
    enabled: t("General"),
    provider: t("Distilling"),
    inject_budget_chars: t("Recall"),
    index_sessions: t("Past sessions"),
    proactivity: t("Saving and limits"),
  };
  const cards = [];
  for (const { field, node } of rows) {
    if (headings[field.name] || !cards.length) cards.push(h("section.card", h("h2", headings[field.name])));
    cards.at(-1).append(node);
  }
  return cards;
}

export function settings() {
  const [intro, cards, problem] = [h("div"), h("div"), h("div.problem", { role: "alert" })];
  const cancel = button(t("Cancel"), () => draw(shown));
  const actions = h("div.actions", h("button.primary", t("Save")), cancel, h("small", t("Not saved yet")));
  const bar = h("div.savebar", { hidden: true }, problem, actions);
  const node = h("form.page.settings", { onsubmit: save, oninput: closeToast, novalidate: true }, intro, cards, bar);
  let rows = [];
  let shown;
  let isSaving = false;

  // Only what was changed is sent, so neither a mask nor a stale value is ever written back.
  const changes = () => rows.map((row) => [row.field.name, row.change()]).filter(([, value]) => value !== undefined);
  const isDirty = () => changes().length > 0;
  const showBar = () => (bar.hidden = !isDirty());

  function drawIntro(form) {
    shown = form;
    const note = h("p.note", t("Changes go to {0}, and apply without a restart.", form.file));
    fill(intro, note, form.problem && h("p.warning", said(form.problem)));
  }

  function draw(form) {
    rows = form.fields.map((field) => settingRow(field, showBar));
    drawIntro(form);
    fill(cards, cardsOf(rows));
    fill(problem);
    showBar();
  }

  /** Takes in changes that were made elsewhere, in every row but those that are being edited. */
  function merge(form) {
    drawIntro(form);
    rows = rows.map((row, index) => {
      const field = form.fields[index];
      if (row.change() !== undefined || JSON.stringify(field) === JSON.stringify(row.field)) return row;
      const fresh = settingRow(field, showBar);
      row.node.replaceWith(fresh.node);
      return fresh;
    });
  }

  async function save(event) {
    event.preventDefault();
    if (isSaving) return;
    isSaving = true;
    closeToast();
    for (const row of rows) row.forgive();
    try {
      const { remarks, ...form } = await post("configure", { changes: Object.fromEntries(changes()) });
      draw(form);
      const more = remarks.length > 1 ? ` (+${remarks.length - 1})` : "";
      if (remarks.length) toast(t("Saved, but: {0}", said(remarks[0]) + more), { stays: true });
      else toast(t("Saved."));
      shell.refresh();
    } catch (error) {
      fill(problem, h("p", error.message));
      rows.find((row) => row.field.name === error.field)?.refuse(error.message);
    } finally {
      isSaving = false;
    }
  }

  async function update() {
    const form = await get("settings");
    if (shown) merge(form);
    else draw(form);
  }
  return { node, update, isDirty };
}
