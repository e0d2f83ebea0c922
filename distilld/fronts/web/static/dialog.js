// A form in a dialog. It never closes over what was typed without asking.

import { button, fill, h, markRefused } from "./dom.js";
import { t } from "./language.js";

const valuesOf = (form) => Object.fromEntries(new FormData(form));

/**
 * `submit(values, changed)` is given all the form's values, and those that differ from how it opened. If it fails the
 * dialog stays open, and `explain(error, send)` may add to the message, with buttons that `send` another way.
 */
export function openDialog({ title, verb, fields, submit, explain = async () => null, isDraft = true }) {
  const problem = h("div.problem", { role: "alert" });
  const save = h("button.primary", { autofocus: !isDraft }, verb);
  const actions = h("div.actions", save, button(t("Cancel"), leave));
  const form = h("form", { onsubmit, oninput }, h("h2", title), fields, problem, actions);
  const dialog = h("dialog", { "aria-label": title, oncancel, onclose }, form);
  const initial = valuesOf(form);

  const changed = () => Object.entries(valuesOf(form)).filter(([name, value]) => value !== initial[name]);

  function leave() {
    if (!dialog.hasAttribute("data-dirty") || confirm(t("Discard your changes?"))) dialog.close();
  }

  async function send(how) {
    if (save.disabled) return;
    save.disabled = true;
    try {
      const afterwards = await how(valuesOf(form), Object.fromEntries(changed()));
      dialog.close();
      dialog.remove();
      afterwards();
    } catch (error) {
      fill(problem, h("p", error.message), await explain(error, send));
      if (form.elements[error.field]) markRefused(form.elements[error.field]);
      actions.scrollIntoView({ block: "nearest" });
    } finally {
      save.disabled = false;
    }
  }

  function onsubmit(event) {
    event.preventDefault();
    send(submit);
  }

  function oninput() {
    dialog.toggleAttribute("data-dirty", isDraft && changed().length > 0);
  }

  function oncancel(event) {
    event.preventDefault();
    leave();
  }

  // A browser lets `cancel` be refused only once or twice, so Esc is taken before it gets that far.
  function onkeydown(event) {
    if (event.isComposing || !dialog.open) return;
    if (event.key === "Escape") oncancel(event);
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  }

  function onclose() {
    removeEventListener("keydown", onkeydown);
    dialog.remove();
  }

  addEventListener("keydown", onkeydown);
  document.body.append(dialog);
  dialog.showModal();
}
