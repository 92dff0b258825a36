// Where the page starts. The part of the address after "#" says where the player is:
// nothing for the lobby, "online" while waiting to be matched, and otherwise a table's id.
// So a reload, a reconnection and the Back button all come to the same thing: `enter`.

import { $, closeOverlays, openDialog, place, setNotice, showDialog, showScreen } from "./dom.js";
import { confirmQuit, drawGames, quit, refreshGames, resendQuits, updateGame } from "./games.js";
import { showHelp } from "./help.js";
import { onKey } from "./keyboard.js";
import { choices, fillLobby, showInvitation, showInviteLink, showLobby } from "./lobby.js";
import { recall, remember } from "./memory.js";
import { clearGame, setPause, showGame } from "./playback.js";
import { ask, connect, insistFor, isRefusal, link, onLinkChange, stopInsisting } from "./server.js";
import { counted, isOver, isQuitting, otherSeat } from "./words.js";

const ONLINE = "online";

let game = null; // the latest picture of our table
let invitation = null; // the answer that showed us one

const identity = () => ({ token: recall("token"), name: choices().name });
const isTable = (place) => /^[0-9a-f]{32}$/.test(place);

async function enter() {
  if (!place()) {
    if ($("lobby").hidden) showLobby();
    ask({ type: "leave" });
  } else if (place() === ONLINE) {
    showScreen("matching");
    askHere({ type: "seek", options: choices().options });
  } else if (isTable(place())) {
    const answer = await askHere({ type: "open", table: place() });
    invitation = answer?.invitation ? answer : invitation;
    if (answer?.invitation) showInvitation(invitation);
  } else {
    turnAway("That link is not complete. Ask for it again.");
  }
}

/** Ask about the present place. A refusal leads to the lobby, and gives no answer. */
async function askHere(request) {
  const here = place();
  const answer = await ask({ ...request, ...identity() });
  if (here !== place()) return null;
  if (isRefusal(answer)) turnAway(answer.message);
  return answer.type === "ok" ? answer : null;
}

function turnAway(notice) {
  history.replaceState(null, "", "#");
  leavePlace();
  showLobby(notice);
  refreshGames();
}

function leavePlace() {
  game = invitation = null;
  stopInsisting();
  clearGame();
  closeOverlays();
  drawGames();
}

function receiveTable(message) {
  if (message.table !== place()) return;
  // A rematch that was agreed before we came is only offered as a button.
  if (game && !game.rematch.table && message.rematch.table) {
    return location.assign(`#${message.rematch.table}`);
  }
  game = message;
  if (game.view) showGame(game);
  else if (!game.given_up) showInviteLink(isQuitting(game));
  else turnAway($("withdraw").ariaBusy ? "" : "You have withdrawn that invitation.");
}

const redraw = () => game && receiveTable(game);

async function start(button, opponent) {
  const here = place();
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const nonce = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const request = { type: "create", opponent, options: choices().options, nonce, ...identity() };
  const answer = await insistFor(button, request);
  if (here !== place()) return;
  if (isRefusal(answer)) showLobby(answer.message);
  else if (answer.table) location.assign(`#${answer.table}`);
}

async function takeTheSeat(event) {
  event.preventDefault();
  const table = place();
  const request = { type: "join", table, ...identity() };
  const answer = await insistFor($("take-seat"), request);
  if (table !== place() || !isRefusal(answer)) return;
  // A fault can pass, so the invitation stays.
  if (answer.code === "server_error") setNotice($("invited-notice"), answer.message);
  else turnAway(answer.message);
}

function newGame() {
  if (openDialog() && !$("scorecard").open) return;
  closeOverlays();
  if (game?.view && !isOver(game) && !isQuitting(game)) showDialog("confirm");
  else if ($("lobby").hidden) location.assign("#");
  else $("play-bot").click();
}

/** The table's next picture shows the outcome: the scorecard, even if the other gave up first. */
async function quitTable(busyButton) {
  const { table, view, players } = game;
  if (!(await confirmQuit(view ? players[otherSeat(game)].name : null))) return;
  const answered = quit(busyButton, table, view ? "game" : "invitation");
  redraw();
  const answer = await answered;
  if (place() === table && isRefusal(answer) && answer.code !== "ended") turnAway(answer.message);
}

function showLink() {
  $("offline").hidden = link !== "stalled";
  if (link !== "good" && isTable(place()) && !game && !invitation) showScreen("opening");
}

const help = () => showHelp((game ?? invitation)?.how_to_play, choices().options);

$("play-bot").onclick = () => start($("play-bot"), choices().bot);
$("invite-friend").onclick = () => start($("invite-friend"), "friend");
$("play-online").onclick = () => location.assign(`#${ONLINE}`);
$("accept").onsubmit = takeTheSeat;
$("leave").onclick = () => location.assign("#");
$("resign").onclick = $("quit").onclick = () => quitTable($("resign"));
$("withdraw").onclick = () => quitTable($("withdraw"));
for (const button of document.querySelectorAll("[data-new-game]")) button.onclick = newGame;
for (const button of document.querySelectorAll("[data-help]")) button.onclick = help;
onKey("n", newGame, { inDialogsToo: true });
onKey("h", help);
onKey("?", help);
onLinkChange(showLink);

addEventListener("hashchange", () => {
  leavePlace();
  enter();
  showLink();
  if (!place()) refreshGames();
});

connect({
  welcome({ token, bots, presets, pause, keep_days }) {
    if (!recall("token")) remember("token", token);
    $("never-online").hidden = true;
    $("keep-days").textContent = counted(keep_days, "day");
    fillLobby(bots, presets);
    setPause(pause);
    enter();
    resendQuits(redraw);
    refreshGames();
  },
  async proposed({ table }) {
    if (place() !== ONLINE) return;
    // If we were too late, the server has taken us out of the queue.
    if (isRefusal(await ask({ type: "confirm", table })) && place() === ONLINE) enter();
  },
  matched({ table }) {
    if (place() === ONLINE) location.replace(`#${table}`);
  },
  invitation_closed: ({ table }) => table === place() && !game && enter(),
  refused({ message }) {
    if (place() === ONLINE) turnAway(message);
  },
  listed: ({ game }) => updateGame(game),
  table: receiveTable,
});
