// One row of the settings form.

import { button, fill, h, markRefused, select, withCode } from "./dom.js";
import { said, t } from "./language.js";

function control(field, value) {
  const common = {
    id: field.name,
    disabled: Boolean(field.variable),
    "aria-describedby": `${field.name}-help ${field.name}-remarks`,
    "data-key": field.name,
  };
  if (field.secret) {
    const placeholder = value ? t("Set. Type to replace it.") : t("Not set");
    return h("input", { ...common, type: "password", autocomplete: "new-password", placeholder });
  }
  if (field.enum) {
    const options = field.enum.map((name) => [name, t(name)]);
    return select(common, options, value);
  }
  switch (field.type) {
    case "boolean":
      return h("input", { ...common, type: "checkbox", checked: value });
    case "array": {
      const looks = { rows: Math.max(2, value.length + 1), placeholder: t("One folder on each line") };
      return h("textarea", { ...common, ...looks, spellcheck: "false" }, value.join("\n"));
    }
    case "string":
      return h("input", { ...common, value, autocomplete: "off", spellcheck: "false" });
    default:
      // Not `type=number`, which gives nothing for a slip such as "8o0": that would read as going back to the default.
      return h("input", { ...common, value, inputmode: "decimal", autocomplete: "off", placeholder: field.default });
  }
}

/** What was added and removed, so that saving cannot undo a change that was made elsewhere meanwhile. */
function listChange(before, text) {
  const lines = text.split("\n").map((line) => line.trim());
  const add = lines.filter((line) => line && !before.includes(line));
  const remove = before.filter((item) => !lines.includes(item));
  return add.length || remove.length ? { add, remove } : undefined;
}

export function settingRow(field, onChange) {
  const slot = h("div.control", { oninput: onChange }, control(field, field.value));
  const remarks = h("div.remarks", { id: `${field.name}-remarks` });
  const input = () => slot.firstChild;
  const isUntouched = (value) => String(input().type === "checkbox" ? input().checked : input().value) === `${value}`;
  let wasReset = false;

  /** Undefined if there is none, and null for going back to the default. */
  function change() {
    if (field.type === "array") return listChange(field.value, input().value);
    if (field.secret) return input().value.trim() || (wasReset ? null : undefined);
    if (wasReset && isUntouched(field.default)) return null;
    if (isUntouched(field.value)) return undefined;
    return field.type === "boolean" ? input().checked : input().value.trim() || null;
  }

  function reset() {
    wasReset = true;
    fill(slot, control(field, field.default));
    if (field.secret) input().placeholder = t("Will be removed when you save");
    input().focus();
    onChange();
  }

  function refuse(message) {
    fill(remarks, h("p.refusal", withCode(message)));
    markRefused(input());
  }

  function showRemarks(texts) {
    const warnings = texts.map((text) => h("p.warning", withCode(said(text))));
    fill(remarks, warnings);
  }

  if (field.variable) slot.append(h("small", t("Set by {0}", field.variable)));
  else if (!field.is_default) slot.append(button(field.secret ? t("Remove") : t("Reset"), reset, "quiet"));
  showRemarks(field.remarks);
  const help = h("p.note", { id: `${field.name}-help` }, t(field.description));
  const node = h("div.setting", h("div", h("label", { for: field.name }, field.name), help), slot, remarks);
  return { node, field, change, refuse, forgive: () => showRemarks(field.remarks) };
}
