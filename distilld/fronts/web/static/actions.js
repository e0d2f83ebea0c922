// What can be done to one memory, or to many at once.

import { post, seen } from "./api.js";
import { openDialog } from "./dialog.js";
import { field, h, select } from "./dom.js";
import { t } from "./language.js";
import { go, opening, placeName, shell, toast } from "./shell.js";

const NAMED_EVICTIONS = 10;
// Ends once the latest change has been drawn, whether or not it failed.
let changing;

/** Says what came of a change, with anything that it evicted, and offers to take it back if the server says how. */
export function announce(message, { evicted = [], undo }) {
  async function takeBack() {
    // Undo is offered before the change has been drawn.
    await changing;
    await change(undo.name, undo.fields, t("Undone."), { isUndoing: true });
  }
  if (!evicted.length) return toast(message, { undo: undo && takeBack });
  const titles = evicted.slice(0, NAMED_EVICTIONS).join(", ") + (evicted.length > NAMED_EVICTIONS ? "…" : "");
  const remark = t("max_entries is reached, so {0} went to Forgotten: {1}", evicted.length, titles);
  toast(`${message} ${remark}`, { stays: true });
}

/** One at a time: a key that is held down must not act on what has not been drawn yet. */
export function change(name, fields, message, { isUndoing = false } = {}) {
  if (document.body.ariaBusy) return null;
  const mine = sendChange(name, fields, message, isUndoing);
  changing = Promise.allSettled([mine]);
  return mine;
}

export async function undoLatest() {
  await changing;
  document.querySelector("#toast .undo")?.click();
}

async function sendChange(name, fields, message, isUndoing) {
  document.body.ariaBusy = "true";
  try {
    const result = await post(name, fields);
    // The memory that was open may have been merged into another, or be gone.
    if ("memory" in result) go(opening(result.memory ?? {}), { replace: true });
    announce(message, isUndoing ? {} : result);
  } finally {
    await shell.refresh().finally(() => (document.body.ariaBusy = null));
  }
}

function ask({ title, verb, fields, name, memories, message }) {
  async function submit(values) {
    const result = await post(name, { ...values, memories: memories.map(seen) });
    return () => {
      announce(message, result);
      shell.refresh();
    };
  }
  openDialog({ title, verb, fields, submit, isDraft: false });
}

const subject = (memories) => (memories.length === 1 ? memories[0].title : t("{0} memories", memories.length));

function forget(memories) {
  const message =
    memories.length === 1
      ? t("Forgotten. It stays in history.")
      : t("{0} memories forgotten. They stay in history.", memories.length);
  return change("forget", { memories: memories.map(seen) }, message);
}

const restore = (memories) => change("restore", { memories: memories.map(seen) }, t("Restored."));

function move(memories) {
  const elsewhere = shell.overview.places.filter((place) => memories.some((memory) => memory.place !== place.id));
  const options = elsewhere.map((place) => [place.id, placeName(place)]);
  const fields = [
    field(t("Move to"), select({ name: "to", autofocus: true }, options)),
    h("p.note", t("Memories about you reach every project. A shared project's are written into its repository.")),
    memories.some((memory) => memory.shared) && h("p.warning", t("Your teammates lose what is shared with them.")),
  ];
  ask({ title: subject(memories), verb: t("Move"), fields, name: "move", memories, message: t("Moved.") });
}

async function share(memories) {
  const { entries } = await post("preview_sharing", { memories: memories.map(seen) });
  const shown = [...new Set(entries.map((entry) => entry.project))].map((project) => [
    h("small", t("Into {0}:", project)),
    entries
      .filter((entry) => entry.project === project)
      .map(({ title, body }) => h("div", h("strong", title), h("p", body))),
  ]);
  const fields = [
    h("p", t("This goes into .dsh/memory in the repository, for you to commit. Your other memories stay private.")),
    h("div.current", shown),
  ];
  ask({ title: subject(memories), verb: t("Share"), fields, name: "share", memories, message: t("Shared.") });
}

function unshare(memories) {
  const fields = [
    h("p", t("This leaves the repository and stays yours. Once you commit that, your teammates no longer have it.")),
  ];
  const verb = t("Make private");
  ask({ title: subject(memories), verb, fields, name: "unshare", memories, message: t("Made private.") });
}

const isChangeable = (memory) => memory.writable && !memory.in_history;

const ACTIONS = [
  { key: "r", label: () => t("Restore"), run: restore, suits: (memory) => memory.in_history, kind: "primary" },
  { key: "m", label: () => t("Move"), run: move, suits: isChangeable },
  { key: "s", label: () => t("Share"), run: share, suits: (m) => isChangeable(m) && m.project && !m.shared },
  { key: "p", label: () => t("Make private"), run: unshare, suits: (m) => isChangeable(m) && m.shared },
  { key: "f", label: () => t("Forget"), run: forget, suits: isChangeable, kind: "danger" },
];

export const ACTION_KEYS = ACTIONS.map((action) => action.key);

/** Each action that suits any of the memories, bound to those that it suits. */
export function actionsFor(memories) {
  return ACTIONS.flatMap(({ key, label, run, suits, kind }) => {
    const suited = memories.filter(suits);
    const wording = suited.length < memories.length ? `${label()} (${suited.length})` : label();
    return suited.length ? [{ key, kind, label: wording, run: () => run(suited) }] : [];
  });
}
