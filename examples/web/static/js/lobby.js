// The screens before a game: the lobby, the invite link and the invitation.

import { face } from "./cards.js";
import { $, html, showScreen, stars } from "./dom.js";
import { recall, remember } from "./memory.js";
import { optionsInWords } from "./words.js";

const form = $("setup");
const switches = [...form.querySelectorAll("[role=switch]")];

$("fan").append(...["2S", "TD", "KC", "QH", "AS"].map(face));

const saved = recall("choices") ?? {};
for (const input of switches) input.checked = saved.options?.[input.name] ?? input.checked;
for (const input of document.getElementsByName("name")) input.value = saved.name ?? "";

/** What is chosen in the lobby. */
export function choices() {
  return {
    name: form.elements.name.value,
    bot: form.elements.bot?.value,
    options: Object.fromEntries(switches.map((input) => [input.name, input.checked])),
  };
}

/** Offer the server's bots, weakest first. */
export function listBots(names) {
  const chosen = [choices().bot, saved.bot, names[1]].find((name) => names.includes(name));
  const label = (name, place) => {
    const input = html("input", { type: "radio", name: "bot", value: name });
    input.checked = name === chosen;
    return html("label", {}, input, name, html("span", { class: "strength" }, ...stars(place + 1)));
  };
  $("bots").replaceChildren(...names.map(label));
}

export function showLobby(notice = "") {
  $("notice").textContent = notice;
  $("notice").hidden = !notice;
  const unfinished = recall("unfinished");
  $("resume").hidden = !unfinished;
  if (unfinished) {
    const { table, opponent } = unfinished;
    $("resume").href = `#${table}`;
    $("resume").textContent = `Return to your game${opponent ? ` with ${opponent}` : ""}`;
  }
  showScreen("lobby");
}

export function showInviteLink() {
  $("invite-link").value = location.href;
  $("copy-link").textContent = "Copy";
  $("local-link").hidden = !["localhost", "127.0.0.1", "[::1]", "0.0.0.0"].includes(
    location.hostname,
  );
  showScreen("inviting");
}

export function showInvitation({ host, options }) {
  $("host-name").textContent = host || "A friend";
  $("invited-options").textContent = `${optionsInWords(options)}.`;
  showScreen("invited");
}

// The lobby and the invitation both ask for the name.
document.addEventListener("input", ({ target }) => {
  if (target.name === "name") {
    for (const input of document.getElementsByName("name"))
      if (input !== target) input.value = target.value;
  }
  remember("choices", choices());
});

// Enter would otherwise press the form's first button, which starts a game against a bot.
form.elements.name.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  $("invite-friend").focus();
});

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
