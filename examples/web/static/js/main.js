// Where the page starts. The part of the address after "#" says where the player is:
// nothing for the lobby, "online" while waiting to be matched, and otherwise a table's id.
// So a reload, a reconnection and the Back button all come to the same thing: `enter`.

import { $, html, isVisible, showScreen } from "./dom.js";
import { onKey } from "./keyboard.js";
import { choices, listBots, showInvitation, showInviteLink, showLobby } from "./lobby.js";
import { recall, remember } from "./memory.js";
import { clearGame, setPause, showGame } from "./playback.js";
import { ask, connect, stopInsisting } from "./server.js";
import { capitalised, otherSeat } from "./words.js";

const ONLINE = "online";

let game = null; // the latest picture of our table
let invitation = null;
let creating = false;

const place = () => location.hash.slice(1);
const identity = () => ({ token: recall("token"), name: choices().name });

async function enter() {
  if (!place()) {
    if ($("lobby").hidden) showLobby();
    ask({ type: "leave" });
  } else if (place() === ONLINE) {
    const answer = await askHere({
      type: "create",
      opponent: "anyone",
      options: choices().options,
    });
    if (answer) showScreen("matching");
  } else if (/^[0-9a-f]{32}$/.test(place())) {
    invitation = (await askHere({ type: "open", table: place() }))?.invitation;
    if (invitation) showInvitation(invitation);
  } else {
    turnAway("That link is not complete. Ask for it again.");
  }
}

/** Ask about the present place. A refusal leads to the lobby, and gives no answer. */
async function askHere(request) {
  const here = place();
  const answer = await ask({ ...request, ...identity() });
  if (here !== place() || answer.code === "offline") return null;
  if (answer.type === "ok") return answer;
  if (answer.code === "no_table") forgetUnfinished(here);
  turnAway(answer.message);
  return null;
}

function turnAway(notice) {
  history.replaceState(null, "", "#");
  leaveTable();
  showLobby(notice);
}

function leaveTable() {
  game = invitation = null;
  stopInsisting();
  clearGame();
}

function forgetUnfinished(table) {
  if (recall("unfinished")?.table === table) remember("unfinished", null);
}

function receiveTable(message) {
  if (message.table !== place()) return;
  game = message;
  const opponent = game.view && game.players[otherSeat(game)].name;
  if (game.view?.game_over) forgetUnfinished(game.table);
  else remember("unfinished", { table: game.table, opponent });
  if (game.view) showGame(game);
  else showInviteLink();
}

async function start(opponent) {
  if (opponent === "anyone") return location.assign(`#${ONLINE}`);
  if (creating) return;
  creating = true;
  const answer = await askHere({ type: "create", opponent, options: choices().options });
  creating = false;
  if (answer) location.assign(`#${answer.table}`);
}

function newGame() {
  if (!$("lobby").hidden) $("play-bot").click();
  else if (game?.view && !game.view.game_over) $("confirm").showModal();
  else location.assign("#");
}

async function showHelp() {
  const { options } = invitation ?? choices();
  const { how_to_play } = game ?? (await ask({ type: "describe", options }));
  // Each line of `rules.describe()` is "Topic: text".
  const topics = (how_to_play?.split("\n") ?? []).flatMap((line) => {
    const [, topic, text] = line.match(/^(?:([\w ]+): )?(.*)/);
    return [html("h3", {}, topic ?? ""), html("p", {}, capitalised(text))];
  });
  $("rules").replaceChildren(...topics);
  $("help").showModal();
}

$("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  start(event.submitter.value === "bot" ? choices().bot : event.submitter.value);
});

$("accept").addEventListener("submit", (event) => {
  event.preventDefault();
  askHere({ type: "join", table: place() });
});

$("leave").addEventListener("click", () => location.assign("#"));
for (const button of document.querySelectorAll("[data-new-game]")) button.onclick = newGame;
for (const button of document.querySelectorAll("[data-help]")) button.onclick = showHelp;
onKey("n", newGame, { inDialogsToo: true });
onKey("h", showHelp);
onKey("?", showHelp);
onKey("l", () => (isVisible($("show-log")) ? $("show-log").click() : $("log").focus()));

addEventListener("hashchange", () => {
  leaveTable();
  enter();
});

connect({
  welcome({ token, bots, pause }) {
    if (!recall("token")) remember("token", token);
    $("offline").hidden = $("never-online").hidden = true;
    listBots(bots);
    setPause(pause);
    enter();
  },
  offline() {
    $("offline").hidden = false;
  },
  matched({ table }) {
    if (place() === ONLINE) location.replace(`#${table}`);
  },
  table: receiveTable,
});
