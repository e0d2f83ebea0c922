// The dialogs that write, edit and move a memory.

import { get, post, seen } from "./api.js";
import { button, field, fill, h, prose, select } from "./dom.js";
import { t } from "./language.js";
import { go, placeName, route, shell, toast } from "./shell.js";

/** `submit` is given the form's values. If it fails, the dialog stays open with what was typed. */
function openDialog(title, verb, fields, submit, explain = async () => null) {
  const [problem, save] = [h("div.problem", { role: "alert" }), h("button.primary", verb)];
  const mayClose = () => !dialog.dataset.dirty || confirm(t("Discard your changes?"));

  async function send(how) {
    if (save.disabled) return;
    save.disabled = true;
    try {
      const { scope_id, slug, existed } = await how(Object.fromEntries(new FormData(form)));
      dialog.close();
      toast(
        existed
          ? t("A memory with this title or text existed, so it was updated. Its history has the earlier text.")
          : t("Saved."),
        { stays: existed },
      );
      go({ scope_id, slug });
      shell.refresh();
    } catch (error) {
      fill(problem, h("p", error.message), await explain(error, send));
      problem.scrollIntoView({ block: "nearest" });
    } finally {
      save.disabled = false;
    }
  }

  const form = h(
    "form",
    {
      onsubmit: (event) => (event.preventDefault(), send(submit)),
      oninput: (event) => event.target.matches("select") || (dialog.dataset.dirty = "true"),
      onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit(),
    },
    h("h2", title),
    fields,
    problem,
    h(
      "div.actions",
      save,
      button(t("Cancel"), () => mayClose() && dialog.close()),
    ),
  );
  const dialog = h(
    "dialog",
    { "aria-label": title, oncancel: (event) => mayClose() || event.preventDefault(), onclose: () => dialog.remove() },
    form,
  );
  document.body.append(dialog);
  dialog.showModal();
}

const choices = (places) => places.map((place) => [place.scope_id, placeName(place)]);

export function openEditor(memory) {
  const { places, categories } = shell.overview;
  const home = places.find((place) => place.id === route().place) ?? places[1];
  const input = (name, value, placeholder) => h("input", { name, value, placeholder, autocomplete: "off" });
  const fields = [
    memory?.hides_secret &&
      h(
        "p.warning",
        t(
          "The file holds a secret, shown here as [REDACTED]. To save, take that out: the secret then stays only in history.",
        ),
      ),
    field(t("Title"), input("title", memory?.title)),
    field(t("Text (Markdown)"), h("textarea", { name: "body", rows: 9, required: true }, memory?.body)),
    h(
      "div.pair",
      !memory && field(t("Scope"), select({ name: "scope_id" }, choices(places), home.scope_id)),
      field(
        t("Category"),
        select(
          { name: "category" },
          categories.map((name) => [name, t(name)]),
          memory?.category ?? route().category,
        ),
      ),
      field(t("Keywords"), input("keywords", memory?.keywords.join(", "), t("Separated by commas"))),
      memory?.scope !== "user" && field(t("Subdirectory"), input("path", memory?.path, t("The whole project"))),
    ),
  ];
  if (!memory) return openDialog(t("New memory"), t("Save"), fields, (values) => post("add", values));

  const saveOver = (version) => (values) => post("edit", { ...values, ...seen(version) });
  async function explain(error, send) {
    if (error.status !== 409) return null;
    const now = await get("memory", { scope_id: memory.scope_id, slug: memory.slug }).catch(() => null);
    if (!now || now.in_history) {
      return button(t("Save mine as a new memory"), () =>
        send((values) => post("add", { ...values, scope_id: memory.scope_id })),
      );
    }
    return [
      h("div.current", h("small", t("It now says:")), h("strong", now.title), prose(now.tree)),
      button(t("Save mine over it"), () => send(saveOver(now))),
    ];
  }
  openDialog(t("Edit memory"), t("Save"), fields, saveOver(memory), explain);
}

export function openMover(memory) {
  const elsewhere = shell.overview.places.filter((place) => place.scope_id !== memory.scope_id);
  const fields = [
    field(t("Move to"), select({ name: "to" }, choices(elsewhere))),
    h("p.note", t("Memories about you reach every project. A shared project's are written into its repository.")),
  ];
  openDialog(memory.title, t("Move"), fields, (values) => post("move", { ...values, ...seen(memory) }));
}
