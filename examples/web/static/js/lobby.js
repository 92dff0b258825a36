// The screens before a game: the lobby, the invite link and the invitation.

import { face } from "./cards.js";
import { $, html, setNotice, showScreen, stars } from "./dom.js";
import { recall, remember } from "./memory.js";
import { opponentName } from "./words.js";

const MAX_NAME_LENGTH = 20;

const form = $("setup");
const switches = [...form.querySelectorAll("[role=switch]")];
const saved = recall("choices") ?? {};

let presets = [];

/** As much of a name as the server takes. `maxlength` would count an emoji as two letters. */
function fitted(name) {
  const plain = name.replace(/[\p{Bidi_Control}\p{Cs}]/gu, "").replace(/\p{Cc}/gu, " ");
  return [...plain].slice(0, MAX_NAME_LENGTH).join("");
}

$("fan").append(...["2S", "TD", "KC", "QH", "AS"].map(face));
for (const input of document.getElementsByName("name")) input.value = fitted(saved.name ?? "");

for (const input of switches) input.checked = saved.options?.[input.name] ?? input.checked;

const isOffered = ({ name }) => presets[$("preset").selectedIndex]?.switches.includes(name);
const positionsOf = (inputs) => Object.fromEntries(inputs.map((one) => [one.name, one.checked]));

/** What is chosen in the lobby. */
export function choices() {
  return {
    name: fitted(form.elements.name.value),
    bot: form.elements.bot?.value,
    options: { ...positionsOf(switches.filter(isOffered)), preset: $("preset").value },
  };
}

/** Offer the server's presets, and its bots, which come weakest first. */
export function fillLobby(bots, offered) {
  if (presets.length) return; // a reconnection must not disturb the form
  presets = offered;
  const chosen = bots.includes(saved.bot) ? saved.bot : bots[1];
  const label = (name, rank) => {
    const input = html("input", { type: "radio", name: "bot", value: name });
    input.checked = name === chosen;
    return html("label", {}, input, name, html("span", { class: "strength" }, ...stars(rank + 1)));
  };
  const option = ({ name, title, goal }) =>
    new Option(`${title}, ${goal}`, name, false, name === saved.options?.preset);
  $("bots").replaceChildren(...bots.map(label));
  $("preset").replaceChildren(...presets.map(option));
  drawSwitches();
}

function drawSwitches() {
  for (const input of switches) input.parentElement.hidden = !isOffered(input);
  const { royal } = form.elements;
  $("simple-faces").hidden = !isOffered(royal) || royal.checked;
}

export function showLobby(notice = "") {
  showScreen("lobby");
  setNotice($("notice"), notice);
}

export function showInviteLink(isWithdrawing) {
  $("inviting").classList.toggle("withdrawing", isWithdrawing);
  $("invite-link").value = location.href;
  $("copy-link").textContent = "Copy";
  $("local-link").hidden = !["localhost", "127.0.0.1", "[::1]", "0.0.0.0"].includes(
    location.hostname,
  );
  showScreen("inviting");
}

export function showInvitation({ invitation, rules }) {
  $("host-name").textContent = opponentName(invitation.host || "A friend");
  $("invited-options").textContent = `${rules.title} · ${rules.goal}`;
  setNotice($("invited-notice"), "");
  showScreen("invited");
}

document.addEventListener("input", ({ target, isComposing }) => {
  if (form.contains(target)) drawSwitches();
  // The lobby and the invitation both ask for the name.
  if (target.name === "name") {
    const name = isComposing ? target.value : fitted(target.value);
    for (const input of document.getElementsByName("name"))
      if (input.value !== name) input.value = name;
  }
  remember("choices", choices());
});

// Only a button starts a game. Enter flips a switch, and from the other fields leads to a button.
form.addEventListener("keydown", (event) => {
  const { key, target, isComposing } = event;
  if (key !== "Enter" || isComposing || !target.matches("input")) return;
  event.preventDefault();
  if (switches.includes(target)) target.click();
  else $("play-bot").focus();
});
form.addEventListener("submit", (event) => event.preventDefault());

$("copy-link").addEventListener("click", async () => {
  $("invite-link").select();
  try {
    await navigator.clipboard.writeText($("invite-link").value);
  } catch {
    // Without HTTPS there is no clipboard API.
    if (!document.execCommand("copy")) return;
  }
  $("copy-link").textContent = "Copied";
});
