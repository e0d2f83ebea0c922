// The settings form, drawn from the fields that the server describes.

import { get, post } from "./api.js";
import { button, fill, h, select } from "./dom.js";
import { t } from "./language.js";
import { shell, toast } from "./shell.js";

function control(field, value) {
  const common = {
    id: field.name,
    disabled: Boolean(field.variable),
    "aria-describedby": `${field.name}-help`,
    "data-key": field.name,
  };
  if (field.secret) {
    return h("input", {
      ...common,
      type: "password",
      autocomplete: "new-password",
      placeholder: value ? t("Set. Type to replace it.") : t("Not set"),
    });
  }
  if (field.enum)
    return select(
      common,
      field.enum.map((name) => [name, t(name)]),
      value,
    );
  if (field.type === "boolean") return h("input", { ...common, type: "checkbox", checked: value });
  if (field.type === "array")
    return h("textarea", { ...common, rows: 2, placeholder: t("One folder on each line") }, value.join("\n"));
  if (field.type === "string") return h("input", { ...common, value, autocomplete: "off", spellcheck: "false" });
  const step = field.type === "integer" ? 1 : "any";
  return h("input", {
    ...common,
    type: "number",
    value,
    step,
    min: field.minimum,
    max: field.maximum,
    placeholder: field.default,
  });
}

/** An emptied field goes back to its default. */
function valueOf(field, input) {
  if (field.type === "boolean") return input.checked;
  if (!input.value.trim()) return null;
  return field.type === "array" ? input.value.split("\n").filter((line) => line.trim()) : input.value;
}

export function settings() {
  // Only what was changed is sent, so neither a mask nor a stale value is ever written back.
  let changes = {};
  let shown;
  const isDirty = () => Object.keys(changes).length > 0;
  const [rows, problem] = [h("div"), h("div.problem", { role: "alert" })];
  const bar = h(
    "div.savebar",
    { hidden: true },
    problem,
    h(
      "div.actions",
      h("button.primary", t("Save")),
      button(t("Cancel"), () => draw(shown)),
      h("small", t("Not saved yet")),
    ),
  );
  const node = h("form.page.settings", { onsubmit: save }, rows, bar);

  function row(field) {
    const slot = h("div.control", control(field, field.value));
    function record(value, isChanged) {
      if (isChanged) changes[field.name] = value;
      else delete changes[field.name];
      bar.hidden = !isDirty();
    }
    const original = valueOf(field, slot.firstChild);
    slot.addEventListener("input", ({ target }) =>
      record(valueOf(field, target), `${valueOf(field, target)}` !== `${original}`),
    );
    function reset() {
      fill(slot, control(field, field.default));
      slot.firstChild.focus();
      record(null, true);
    }
    if (field.variable) slot.append(h("small", t("Set by {0}", field.variable)));
    else if (!field.is_default)
      slot.append(button(field.secret ? t("Remove") : t("Reset"), reset, "quiet", `reset-${field.name}`));
    return h(
      "div.setting",
      h(
        "div",
        h("label", { for: field.name }, field.name),
        h("p.note", { id: `${field.name}-help` }, t(field.description)),
      ),
      slot,
    );
  }

  function draw(form) {
    [shown, changes, bar.hidden] = [form, {}, true];
    // Each heading stands before the first setting of its group.
    const headings = { enabled: t("General"), provider: t("Distilling"), inject_budget_chars: t("Recall and limits") };
    const cards = [];
    for (const field of form.fields) {
      if (headings[field.name] || !cards.length) cards.push(h("section.card", h("h2", headings[field.name])));
      cards.at(-1).append(row(field));
    }
    fill(problem);
    fill(
      rows,
      h("p.note", t("Changes go to {0}, and apply without a restart.", form.file)),
      form.problem && h("p.warning", form.problem),
      cards,
    );
  }

  async function save(event) {
    event.preventDefault();
    try {
      const { key_dropped, ...form } = await post("configure", { changes });
      draw(form);
      toast(key_dropped ? t("Saved. The old key was removed, because it belongs to the old endpoint.") : t("Saved."), {
        stays: key_dropped,
      });
      shell.refresh();
    } catch (error) {
      fill(problem, h("p", error.message));
    }
  }

  async function update() {
    const form = await get("settings");
    if (!isDirty() && JSON.stringify(form) !== JSON.stringify(shown)) draw(form);
  }
  return { node, update, isDirty };
}
