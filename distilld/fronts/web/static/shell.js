// What the views share: the address, the overview, and messages to the user.

import { query } from "./api.js";
import { button, fill, h } from "./dom.js";
import { t } from "./language.js";

/** `refresh` asks the server again for everything on the screen. */
export const shell = { overview: null, refresh: null };

export function route() {
  const [view, fields] = location.hash.slice(1).split("?");
  return { view, ...Object.fromEntries(new URLSearchParams(fields)) };
}

export const address = ({ view, ...fields }) => `#${view || "memories"}?${query(fields)}`;

export function go(changes, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address({ ...route(), ...changes }));
  dispatchEvent(new Event("hashchange"));
}

export const memoryLink = ({ scope_id, slug, title }) =>
  scope_id ? h("a", { href: address({ scope_id, slug }), "data-key": scope_id + slug }, title) : h("span", title);

export const projectName = (path) => (path ? path.split("/").pop() : t("No project"));

export function placeName({ scope, project, shared }) {
  if (scope === "user") return t("About you");
  const twins = shell.overview.places.filter((place) => place.project?.endsWith(`/${projectName(project)}`));
  const name = twins.length > 1 ? project.split("/").slice(-2).join("/") : projectName(project);
  return shared ? t("{0} (shared)", name) : name;
}

export const badge = (word) => h("span", { class: `badge ${word}` }, t(word));

let timer;

/** A message that needs reading or offers an action stays until it is closed. */
export function toast(message, { stays = false, action } = {}) {
  const box = document.querySelector("#toast");
  const close = () => fill(box);
  const act = action && button(action.label, () => (close(), action.run()));
  fill(box, h("div", h("span", message), act, (stays || action) && button(t("Close"), close)));
  clearTimeout(timer);
  if (!stays && !action) timer = setTimeout(close, 4000);
}
