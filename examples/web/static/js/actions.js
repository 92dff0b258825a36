// The buttons for moves, and the line of advice above the hand.

import { $, html, setChildren } from "./dom.js";
import { keepingFocus } from "./keyboard.js";
import { capitalised, spoken } from "./words.js";

// Buttons are reused: one that was replaced under a finger would never be clicked.
const buttons = new Map();
const scoresButton = html(
  "button",
  { class: "button primary", "data-scores": "" },
  "Show the scores",
);
let advice = "";

/** Show a button for each offer: `{ kind, press }`, with a build's `value` or with `whyNot`. */
export function drawActions(offers) {
  show(
    offers.map((offer, place) => {
      const button = buttonFor(
        offer.kind,
        place - offers.findIndex(({ kind }) => kind === offer.kind),
      );
      button.firstChild.data = `${capitalised(offer.kind)} ${offer.value ?? ""}`.trim();
      button.title = offer.whyNot ?? "";
      button.onclick = offer.press;
      setEnabled(button, !offer.whyNot);
      return button;
    }),
  );
}

export function dimActions() {
  for (const button of buttons.values()) {
    setEnabled(button, false);
    button.onclick = null;
  }
}

export const offerScores = () => show([scoresButton]);

/** Move the focus on among the buttons of one kind. */
export function focusNext(kind) {
  const alike = [...$("actions").querySelectorAll(`[data-kind="${kind}"]`)];
  alike[(alike.indexOf(document.activeElement) + 1) % alike.length].focus();
}

export function drawAdvice(parts, isProblem) {
  $("hint").classList.toggle("problem", isProblem);
  if (spoken(parts) === advice) return; // or a screen reader would say it again
  advice = spoken(parts);
  $("hint").replaceChildren(...parts);
}

function buttonFor(kind, number) {
  const key = `${kind}-${number}`;
  if (!buttons.has(key)) {
    const letter = kind[0].toUpperCase();
    const attributes = {
      class: "button",
      "data-kind": kind,
      "data-key": key,
      "aria-keyshortcuts": letter,
    };
    buttons.set(key, html("button", attributes, "", html("kbd", { "aria-hidden": true }, letter)));
  }
  return buttons.get(key);
}

// Not `disabled`, which would keep a button from the keyboard and from being pressed for its reason.
function setEnabled(button, enabled) {
  button.classList.toggle("primary", enabled);
  button.ariaDisabled = !enabled;
}

function show(wanted) {
  keepingFocus(() => setChildren($("actions"), wanted));
}
