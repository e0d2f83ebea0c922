// The frame around the views: navigation, language, theme and live updates.

import { activity } from "./activity.js";
import { follow, get } from "./api.js";
import { button, fill, h, refill } from "./dom.js";
import { language, locale, t } from "./language.js";
import { memories } from "./memories.js";
import { preview } from "./preview.js";
import { settings } from "./settings.js";
import { route, shell, toast } from "./shell.js";

// Each makes `{node, update}`, once: a view that is left keeps what was typed into it.
const VIEWS = { memories, activity, preview, settings };
const NEWS_PAUSE_MS = 400;
const [header, main, alerts] = ["header", "main", "#alerts"].map((name) => document.querySelector(name));
let made = {};
let connected = true;

const viewName = () => (Object.hasOwn(VIEWS, route().view) ? route().view : "memories");
const isDark = () => (localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";

function switchTheme() {
  localStorage.theme = isDark() ? "light" : "dark";
  drawFrame();
}

function switchLanguage() {
  if (Object.values(made).some((view) => view.isDirty?.()) && !confirm(t("Discard your changes?"))) return;
  localStorage.language = language() === "zh" ? "en" : "zh";
  made = {};
  show();
}

function drawFrame() {
  const { daemon, switched_off, problems } = shell.overview.status;
  const titles = { memories: t("Memories"), activity: t("Activity"), preview: t("Preview"), settings: t("Settings") };
  const tab = ([name, title]) =>
    h("a", { href: `#${name}`, "data-key": name, "aria-current": name === viewName() && "page" }, title);
  const state = !daemon.running
    ? t("Daemon not running")
    : switched_off
      ? t("{0} is off", switched_off)
      : t("Daemon running");
  document.documentElement.lang = locale();
  document.documentElement.dataset.theme = localStorage.theme ?? "";
  document.title = `${titles[viewName()]} · distilld`;
  refill(
    header,
    h("h1", h("img", { src: "/static/icon.svg", alt: "" }), "distilld"),
    h("nav", Object.entries(titles).map(tab)),
    h("a.daemon", { href: "#activity", "data-on": daemon.running && !switched_off, "data-key": "daemon" }, state),
    button(language() === "zh" ? "English" : "中文", switchLanguage, "quiet", "language"),
    button(isDark() ? t("Light") : t("Dark"), switchTheme, "quiet", "theme"),
  );
  const notices = [
    !connected && h("p", t("distilld ui has stopped. Run it again, and open the address that it prints.")),
    problems.length > 0 &&
      h(
        "details",
        h("summary", t("Files with problems: {0}", problems.length)),
        problems.map((text) => h("p", text)),
      ),
  ].filter(Boolean);
  if (alerts.textContent !== notices.map((notice) => notice.textContent).join("")) fill(alerts, notices);
}

function show(reason) {
  drawFrame();
  const view = (made[viewName()] ??= VIEWS[viewName()]());
  if (main.firstChild !== view.node) fill(main, view.node);
  return view.update(reason === "refresh");
}

async function refresh() {
  shell.overview = await get("overview");
  await show("refresh");
}

// However fast events come, one refresh runs at a time, with a pause before it.
let pending = false;
let queue = Promise.resolve();
function refreshSoon() {
  if (pending) return;
  pending = true;
  queue = queue.then(async () => {
    await new Promise((resolve) => setTimeout(resolve, NEWS_PAUSE_MS));
    pending = false;
    await refresh().catch((error) => error.status && report(error));
  });
}

const report = (error) => toast(error.message, { stays: true });
addEventListener("unhandledrejection", (event) => report(event.reason));
addEventListener(
  "beforeunload",
  (event) => Object.values(made).some((view) => view.isDirty?.()) && event.preventDefault(),
);

shell.refresh = () => (refreshSoon(), show("refresh"));
await refresh().catch(report);
addEventListener("hashchange", show);
addEventListener("focus", refreshSoon);
follow(refreshSoon, (isUp) => {
  connected = isUp;
  drawFrame();
  if (isUp) refreshSoon();
});
