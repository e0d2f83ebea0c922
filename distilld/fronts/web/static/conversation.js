// A past session, around one of its turns.

import { getIfThere, showing } from "./api.js";
import { button, empty, fill, h, nodes, prose } from "./dom.js";
import { moment, t } from "./language.js";
import { badge, memoryLink, projectName, route } from "./shell.js";

const AROUND = 5;

function work({ commands, files, errors }) {
  const parts = [
    [t("Commands: {0}", commands.length), commands],
    [t("Files: {0}", files.length), files],
    [t("Errors: {0}", errors.length), errors],
  ].filter(([, lines]) => lines.length);
  if (!parts.length) return null;
  const listed = parts.map(([, lines]) => lines.map((line) => h("div", nodes(line))));
  const details = h(
    "details.work",
    h("summary", h("small", parts.map(([label]) => label).join(" · "))),
    listed.map((lines) => h("pre", lines)),
  );
  details.open = Boolean(details.querySelector("mark"));
  return details;
}

function turnCard(turn) {
  return h(
    "section.turn",
    { "data-number": turn.number },
    h(
      "small.line",
      h("strong", t("Turn {0}", turn.number)),
      moment(turn.ended),
      turn.reason !== "completed" && badge("unfinished"),
    ),
    turn.human.length > 0 && h("div.human", nodes(turn.human)),
    work(turn),
    prose(turn.answer),
    turn.memories.length > 0 && h("nav.chips", h("small", t("Memories it changed:")), turn.memories.map(memoryLink)),
  );
}

export function conversation(placeholder, close) {
  const body = h("div");
  const node = h("article.detail.conversation", { tabindex: -1 }, body);
  let [before, after] = [AROUND, AROUND];
  let wanted;
  let scrolledTo;

  async function fetchOpen() {
    const { session, turn, query } = route();
    if (!session) return {};
    const place = wanted;
    const { found, missing } = await getIfThere("conversation", { session, number: turn, query, before, after });
    return { place, missing, ...found };
  }

  function extend(earlier, later) {
    [before, after] = [before + earlier, after + later];
    return load();
  }

  function draw({ place, turns, missing, number, has_earlier, has_later }) {
    const back = button(`← ${t("Sessions")}`, close, "quiet back");
    if (missing) return fill(body, back, empty(t("This conversation is not here"), h("p", missing)));
    if (!turns) return fill(body, placeholder());
    const cardOf = (wantedNumber) => body.querySelector(`[data-number="${wantedNumber}"]`);
    const topBefore = cardOf(number)?.offsetTop;
    const [first] = turns;
    fill(
      body,
      back,
      h("small.line", projectName(first.project), " · ", first.provider, " · ", h("code", first.session)),
      has_earlier && button(t("Earlier turns"), () => extend(4 * AROUND, 0), "more"),
      turns.map(turnCard),
      has_later && button(t("Later turns"), () => extend(0, 4 * AROUND), "more"),
    );
    const card = cardOf(number);
    card.ariaCurrent = "true";
    if (scrolledTo === place) node.scrollTop += card.offsetTop - (topBefore ?? card.offsetTop);
    else node.scrollTop = card === body.querySelector(".turn") ? 0 : card.offsetTop - 24;
    scrolledTo = place;
  }

  const load = showing(fetchOpen, draw);

  function update() {
    const now = `${route().session}/${route().turn}`;
    if (now !== wanted) [wanted, before, after] = [now, AROUND, AROUND];
    return load();
  }
  return { node, update };
}
