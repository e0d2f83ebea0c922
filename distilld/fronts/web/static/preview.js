// What a new session would be given.

import { post, showing } from "./api.js";
import { empty, field, fill, h, refill } from "./dom.js";
import { t } from "./language.js";
import { memoryLink, placeName, shell } from "./shell.js";

export function preview() {
  const result = h("section.card");
  const load = showing(
    () => post("preview", { place: project.value, prompt: prompt.value }),
    ({ text, chars, budget, memories }) => {
      if (!text)
        return fill(
          result,
          empty(
            t("It would be given nothing"),
            h("p", t("See the settings enabled, inject_budget_chars and ignored_projects.")),
          ),
        );
      fill(
        result,
        h("div.line", h("h2", t("The session is given")), h("small", t("{0} of {1} characters", chars, budget))),
        h("pre.digest", text),
        h("nav.chips", memories.map(memoryLink)),
      );
    },
  );
  const project = h("select", { onchange: load });
  const prompt = h("textarea", { rows: 2, placeholder: t("For example: deploy this to staging"), oninput: load });
  const node = h(
    "div.page",
    h("p.note", t("Exactly what a new session would be given with its first prompt. Nothing is sent or recorded.")),
    h("div.ask", field(t("Project"), project), field(t("First prompt"), prompt)),
    result,
  );

  function update() {
    const places = shell.overview.places.filter((place) => place.scope !== "user");
    refill(
      project,
      places.map((place) => h("option", { value: place.id, selected: place.id === project.value }, placeName(place))),
    );
    return load();
  }
  return { node, update };
}
