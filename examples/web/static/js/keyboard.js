// Moving about the table with the arrow keys, and single keys for the rest.

import { $, isVisible, openDialog } from "./dom.js";

const ZONES = ["my-pile", "their-pile", "table", "hand", "actions"].map($); // from top to bottom
const shortcuts = new Map();
let touched = false; // a page that has only been loaded leaves the focus alone

/** Make a key do something, except while the player is typing or, as a rule, in a dialog. */
export function onKey(key, action, { inDialogsToo = false } = {}) {
  shortcuts.set(key, { action, inDialogsToo });
}

/** Call `redraw`, and leave the focus on the same card or move, or else on a card in the hand. */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const zone = ZONES.find((zone) => zone.contains(focused));
  redraw();
  if (zone && document.activeElement !== focused) {
    const same = [...zone.children].find((button) => button.dataset.key === focused.dataset.key);
    (same ?? $("hand").firstChild ?? $("table")).focus({ preventScroll: true });
  }
  setTabStops();
}

/** Put a focus that has nowhere to be on the hand, as when a new round fills it. */
export function rescueFocus() {
  const adrift = [document.body, $("table")].includes(document.activeElement);
  if (adrift && touched) focusHand();
}

function focusHand() {
  const card = $("hand").querySelector('[tabindex="0"]');
  (card ?? $("actions").firstChild ?? $("table")).focus({ preventScroll: true });
}

/** Go to the log, which on a narrow screen is a popover, or back from it to the hand. */
function toggleLog() {
  const popover = isVisible($("show-log"));
  const leaving = popover ? $("log-panel").matches(":popover-open") : isInLog();
  if (popover) $("log-panel").togglePopover();
  if (leaving) focusHand();
  else $("log").focus();
}

const isInLog = () => $("log-panel").contains(document.activeElement);

// The hand, the table and the piles are one stop each for Tab, however many cards they hold.
function setTabStops() {
  for (const zone of ZONES.slice(0, -1)) {
    const buttons = [...zone.children];
    const stop =
      buttons.find((button) => button === document.activeElement) ??
      buttons.find((button) => button.getAttribute("tabindex") === "0") ??
      buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }
}

/** The button that a key leads to, if it is a key for moving about. */
function destination(key) {
  const zones = ZONES.filter((zone) => zone.children.length);
  const zone = zones.find((zone) => zone.contains(document.activeElement));
  const entry = (zone) => zone?.querySelector('[tabindex="0"], .primary') ?? zone?.firstChild;
  if (!zone) return key.startsWith("Arrow") ? entry($("hand")) : null;
  const buttons = [...zone.children];
  const at = buttons.indexOf(document.activeElement);
  return {
    ArrowLeft: buttons.at(at - 1),
    ArrowRight: buttons[(at + 1) % buttons.length],
    Home: buttons[0],
    End: buttons.at(-1),
    ArrowUp: entry(zones[zones.indexOf(zone) - 1]),
    ArrowDown: entry(zones[zones.indexOf(zone) + 1]),
  }[key];
}

onKey("l", () => $("game").hidden || toggleLog());
for (const event of ["keydown", "click"]) addEventListener(event, () => (touched = true), true);
$("felt").addEventListener("focusin", setTabStops);
// A dialog hands the focus back to what had it, which may have left the table since.
document.addEventListener("close", () => openDialog() || rescueFocus(), true);

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches(".field:not([readonly])");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || modified) return;
  const inDialog = openDialog();
  const atTable = !$("game").hidden && !inDialog && !isInLog();
  const button = atTable && destination(event.key);
  const shortcut = shortcuts.get(event.key.toLowerCase());
  if (isInLog() && ["Escape", "ArrowLeft"].includes(event.key)) {
    event.preventDefault();
    toggleLog();
  } else if (button) {
    event.preventDefault();
    button.focus();
  } else if (shortcut && !event.repeat && (shortcut.inDialogsToo || !inDialog)) {
    shortcut.action();
  }
});
