// How to play: the library's own description of the rules in force.

import { withChips } from "./cards.js";
import { $, html, showDialog } from "./dom.js";
import { insist, link, onLinkChange } from "./server.js";
import { capitalised, topicsOf } from "./words.js";

let openings = 0; // tells an answer that has been overtaken

/** Show a description that we have, or else ask for the one that fits the lobby's options. */
export async function showHelp(description, options) {
  const opening = ++openings;
  draw(description);
  showDialog("help");
  if (description) return;
  const answer = await insist({ type: "describe", options });
  if (opening === openings) draw(answer.how_to_play ?? answer.message);
}

function draw(description = "") {
  const parts = topicsOf(description).flatMap(([topic, text]) => [
    html("h3", {}, topic),
    html("p", {}, ...withChips(capitalised(text))),
  ]);
  $("rules").replaceChildren(...parts);
  $("rules-pending").hidden = Boolean(description);
}

onLinkChange(() => ($("rules-offline").hidden = link !== "stalled"));
