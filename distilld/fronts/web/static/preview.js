// What a new session would be given.

import { get, post, showing } from "./api.js";
import { empty, field, fill, h, refill, textInput, withCode } from "./dom.js";
import { t } from "./language.js";
import { memoryLink, placeName } from "./shell.js";

function whyNothing(setting) {
  const reasons = {
    ignored_projects: t("This project is in `ignored_projects`: its sessions are neither read nor given memories."),
    enabled: t("`enabled` is off."),
    inject_budget_chars: t("`inject_budget_chars` is 0, or too small for anything."),
  };
  return empty(t("It would be given nothing"), h("p", withCode(reasons[setting])));
}

function given({ text, chars, budget, memories }) {
  return [
    h("div.line", h("h2", t("The session is given")), h("small", t("{0} of {1} characters", chars, budget))),
    h("pre.digest", text),
    h("nav.chips", memories.map(memoryLink)),
  ];
}

export function preview() {
  const result = h("section.card");
  const load = showing(
    () => post("preview", { place: project.value, prompt: prompt.value }),
    (answer) => fill(result, answer.text ? given(answer) : whyNothing(answer.stopped_by)),
  );
  const project = h("select", { onchange: load });
  const prompt = textInput("textarea", { rows: 2, placeholder: t("For example: deploy this to staging") }, load);
  const node = h(
    "div.page",
    h("p.note", t("What a new session would be given with its first prompt. Nothing is sent or recorded.")),
    h("div.ask", field(t("Project"), project), field(t("First prompt"), prompt)),
    result,
  );

  function option(place) {
    const label = place.ignored ? t("{0} (ignored)", placeName(place)) : placeName(place);
    return h("option", { value: place.id, selected: place.id === project.value, title: place.project }, label);
  }

  async function update() {
    const { projects } = await get("projects");
    refill(project, projects.map(option));
    return load();
  }
  return { node, update };
}
