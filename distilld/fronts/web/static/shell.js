// What the views share: the address, the overview, names and links, and messages to the user.

import { query } from "./api.js";
import { button, fill, h } from "./dom.js";
import { number, t } from "./language.js";

/** `refresh` asks the server again for everything on the screen. */
export const shell = { overview: null, connected: true, refresh: null };

export function route() {
  const [view, fields] = location.hash.slice(1).split("?");
  return { ...Object.fromEntries(new URLSearchParams(fields)), view };
}

export const address = ({ view, ...fields }) => `#${view || "memories"}?${query(fields)}`;

export function go(changes, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address({ ...route(), ...changes }));
  dispatchEvent(new Event("hashchange"));
}

/** The part of an address that opens a memory. Only events from before memories had a uid go by the slug. */
export const opening = ({ scope_id, uid, slug }) => ({ scope_id, name: uid || slug });

export function memoryLink(memory) {
  if (!memory.scope_id) return h("span", memory.title);
  return h("a", { href: address(opening(memory)), "data-key": memory.uid }, memory.title);
}

/** A turn by its opening words, which lead to the conversation. One that is not indexed has only its number. */
export function turnLink(turn) {
  if (!turn.opening) return h("span.opening", t("{0}, turn {1}", turn.session, turn.turn));
  const href = address({ view: "sessions", session: turn.session, turn: turn.turn });
  return h("a.opening", { href, "data-key": turn.id }, turn.opening);
}

export function projectName(root) {
  if (!root) return t("No project");
  return shell.overview.places.find((place) => place.project === root)?.name ?? root.split(/[\\/]/).pop();
}

export function placeName({ scope, project, name }) {
  if (scope === "user") return t("About you");
  return name || projectName(project);
}

export const badge = (word) => h("span", { class: `badge ${word}` }, t(word));

/** A sidebar's group of links. */
export const choices = (title, ...links) => h("nav", { "aria-label": title }, h("h2", title), links);

export function choice({ to, isChosen, key, label, count, isUrgent, title }) {
  return h(
    "a",
    { href: address(to), "aria-current": isChosen && "true", "data-key": key, "data-urgent": isUrgent, title },
    h("span", label),
    count > 0 && h("small", number(count)),
  );
}

/** Calls `handle` for keys that are meant for this view: not for a dialog, an input method or the browser. */
export function onKeys(view, handle) {
  addEventListener("keydown", (event) => {
    const isOthers = !view.isConnected || document.querySelector("dialog") || event.isComposing || event.altKey;
    const action = !isOthers && handle(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

export const isTyping = (event) => event.target.matches("input:not([type=checkbox]), select, textarea");

const TOAST_MS = 4000;
let timer;

/** A message that needs reading or can be undone stays until it is closed. */
export function toast(message, { stays = false, undo } = {}) {
  const box = document.querySelector("#toast");
  const waits = stays || Boolean(undo);
  function takeBack() {
    closeToast();
    undo();
  }
  const buttons = [undo && button(t("Undo"), takeBack, "undo"), waits && button(t("Close"), closeToast)];
  fill(box, h("div", h("span", message), buttons));
  clearTimeout(timer);
  if (!waits) timer = setTimeout(closeToast, TOAST_MS);
}

export const closeToast = () => fill(document.querySelector("#toast"));
