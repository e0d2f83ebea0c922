// The frame around the views: navigation, language, theme and live updates.

import { activity } from "./activity.js";
import { follow, get, stoppedMessage } from "./api.js";
import { button, fill, h, refill, withCode } from "./dom.js";
import { language, locale, said, t } from "./language.js";
import { memories } from "./memories.js";
import { preview } from "./preview.js";
import { sessions } from "./sessions.js";
import { settings } from "./settings.js";
import { route, shell, toast } from "./shell.js";

// Each makes `{node, update}`, once: a view that is left keeps what was typed into it.
const VIEWS = { memories, sessions, activity, preview, settings };
const NEWS_PAUSE_MS = 300;
const [header, main, alerts] = ["header", "main", "#alerts"].map((name) => document.querySelector(name));
let made = {};

const viewName = () => (Object.hasOwn(VIEWS, route().view) ? route().view : "memories");
const hasDraft = () => Object.values(made).some((view) => view.isDirty?.());
const report = (error) => toast(error.message, { stays: true });

function isDark() {
  if (localStorage.theme) return localStorage.theme === "dark";
  return matchMedia("(prefers-color-scheme: dark)").matches;
}

function switchTheme() {
  localStorage.theme = isDark() ? "light" : "dark";
  drawFrame();
}

function switchLanguage() {
  if (hasDraft() && !confirm(t("Discard your changes?"))) return;
  localStorage.language = language() === "zh" ? "en" : "zh";
  made = {};
  show();
}

function daemonState() {
  const { daemon, switched_off } = shell.overview.status;
  if (!shell.connected) return { text: t("Not connected") };
  if (!daemon.running) return { text: t("Daemon not running") };
  if (switched_off) return { text: t("{0} is off", switched_off) };
  return { text: t("Daemon running"), isOn: true };
}

function drawAlerts() {
  const { problems } = shell.overview.status;
  const lines = problems.map((text) => h("p", said(text)));
  const notices = [
    !shell.connected && h("p", stoppedMessage()),
    shell.overview.hint && h("p", withCode(shell.overview.hint[language()])),
    lines.length > 0 && h("details", h("summary", t("Problems: {0}", lines.length)), lines),
  ].filter(Boolean);
  // By their text, so that an unfolded list stays so.
  if (alerts.textContent !== notices.map((notice) => notice.textContent).join("")) fill(alerts, notices);
}

function drawFrame() {
  const titles = {
    memories: t("Memories"),
    sessions: t("Sessions"),
    activity: t("Activity"),
    preview: t("Preview"),
    settings: t("Settings"),
  };
  const tab = ([name, title]) =>
    h("a", { href: `#${name}`, "data-key": name, "aria-current": name === viewName() && "page" }, title);
  const state = daemonState();
  document.documentElement.lang = locale();
  document.documentElement.dataset.theme = localStorage.theme ?? "";
  document.title = `${titles[viewName()]} · distilld`;
  refill(
    header,
    h("h1", h("img", { src: "/static/icon.svg", alt: "" }), "distilld"),
    h("nav", Object.entries(titles).map(tab)),
    h("a.daemon", { href: "#activity", "data-on": state.isOn, "data-key": "daemon" }, state.text),
    button(language() === "zh" ? "English" : "中文", switchLanguage, "quiet", "language"),
    button(isDark() ? t("Light") : t("Dark"), switchTheme, "quiet", "theme"),
  );
  drawAlerts();
}

function show({ isRefresh = false } = {}) {
  drawFrame();
  made[viewName()] ??= VIEWS[viewName()]();
  const view = made[viewName()];
  const isEntered = main.firstChild !== view.node;
  if (isEntered) fill(main, view.node);
  return view.update(isRefresh || isEntered);
}

async function refresh() {
  shell.overview = await get("overview");
  await show({ isRefresh: true });
}

// However fast news comes, one refresh runs at a time, with a pause before it.
let isPending = false;
let queue = Promise.resolve();
function refreshSoon() {
  if (isPending) return;
  isPending = true;
  queue = queue.then(async () => {
    await new Promise((resolve) => setTimeout(resolve, NEWS_PAUSE_MS));
    isPending = false;
    // A stopped server has no status, and has its own notice.
    await refresh().catch((error) => error.status && report(error));
  });
}

function onConnection(isUp) {
  shell.connected = isUp;
  drawFrame();
  made.activity?.showConnection();
  if (isUp) refreshSoon();
}

shell.refresh = () => {
  refreshSoon();
  return show({ isRefresh: true });
};
addEventListener("unhandledrejection", (event) => report(event.reason));
addEventListener("beforeunload", (event) => hasDraft() && event.preventDefault());
await refresh().catch(report);
addEventListener("hashchange", () => show());
addEventListener("focus", refreshSoon);
follow(refreshSoon, onConnection);
