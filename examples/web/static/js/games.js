// This browser's games. The server keeps the list, and tells of each change to it.

import { $, html, place, setChildren, setNotice } from "./dom.js";
import { recall } from "./memory.js";
import { ask, insistFor, isRefusal } from "./server.js";
import { isolated, opponentName } from "./words.js";

// For each status: how it reads, whether it waits for us, and its button with what that ends.
const STATUSES = {
  invitation: { words: "Not accepted yet", end: "Withdraw", what: "invitation" },
  your_turn: { words: "Your turn", ours: true, end: "Give up", what: "game" },
  their_turn: { words: "Their turn", end: "Give up", what: "game" },
  your_deal: { words: "Your deal", ours: true, end: "Give up", what: "game" },
  their_deal: { words: "Their deal", end: "Give up", what: "game" },
  your_offer: { words: "You offered a rematch", end: "Withdraw", what: "rematch" },
  their_offer: { words: "Offers a rematch", ours: true, end: "Decline", what: "rematch" },
  won: { words: "You won", end: "Remove" },
  lost: { words: "You lost", end: "Remove" },
  given_up: { words: "Gave up, so you won", end: "Remove" },
};
const WHEN = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

let games = new Map(); // by table, in the order shown
const rows = new Map(); // by table. A row is reused, so that it keeps the focus.

export async function refreshGames() {
  const known = [...games.keys()];
  const answer = await ask({ type: "games", token: recall("token") });
  if (!answer.games) return;
  for (const table of known) games.delete(table); // what is left began while we asked
  for (const game of answer.games) games.set(game.table, game);
  drawGames();
}

export function updateGame(game) {
  if (!game.status) games.delete(game.table);
  else if (games.has(game.table)) games.set(game.table, game);
  else games = new Map([[game.table, game], ...games]);
  drawGames();
}

export function drawGames() {
  const hadFocus = $("games").contains(document.activeElement);
  for (const table of rows.keys()) if (!games.has(table)) rows.delete(table);
  setChildren($("game-list"), [...games.values()].map(row));
  $("games").hidden = !games.size;
  if (hadFocus && !$("games").contains(document.activeElement)) {
    ($("game-list").querySelector("a") ?? $("play-bot")).focus();
  }
  drawCall();
}

/** Ask whether to give up a game or withdraw an invitation. The promise gives true or false. */
export function confirmQuit(opponent) {
  const [title, text, button] =
    opponent === null
      ? [["Withdraw the invitation?"], "Its link will stop working.", "Withdraw"]
      : [["Give up the game with ", nameIn({ opponent }), "?"], "It cannot be resumed.", "Give up"];
  $("give-up-title").replaceChildren(...title);
  $("give-up-text").textContent = text;
  $("give-up-now").textContent = button;
  $("give-up").returnValue = "";
  $("give-up").showModal();
  return new Promise((resolve) => {
    $("give-up").onclose = () => resolve($("give-up").returnValue === "yes");
  });
}

/** End `what` the player was asked about, unless the table has moved on. Gives the answer. */
export async function quit(button, table, what) {
  const answer = await insistFor(button, { type: "quit", token: recall("token"), table, what });
  if (answer.type === "ok" || answer.code === "no_table") updateGame({ table, status: null });
  return answer;
}

const nameIn = ({ opponent }) =>
  isolated(opponent === null ? "Invitation" : opponentName(opponent));

const isWaiting = (game) => game.opponent_is_there && STATUSES[game.status].ours;

/** The status, and what it leaves unsaid. */
function badges(game) {
  const { words, ours, what } = STATUSES[game.status];
  const unsent = game.status === "your_turn" && recall("unsent")?.[game.table];
  return [
    what === "rematch" && [STATUSES[game.won ? "won" : "lost"].words],
    [unsent ? "Open it to send your move" : words, ours],
    game.declined && ["Declined the rematch"],
    isWaiting(game) && ["Waiting for you", true],
  ]
    .filter(Boolean)
    .flatMap(([text, lit]) => [" ", html("span", { class: lit ? "status ours" : "status" }, text)]);
}

function row(game) {
  const { table, title, scores, opponent, deal, played } = game;
  const { end, what } = STATUSES[game.status];
  const progress = opponent === null ? [] : [scores.join("–"), `Deal ${deal}`];
  const when = new Date(played * 1000).toLocaleString(undefined, WHEN);
  if (!rows.has(table)) {
    const link = html("a", { href: `#${table}`, id: `game-${table}` });
    const button = html("button", { class: "link", "aria-describedby": link.id });
    rows.set(table, html("li", {}, link, button));
  }
  const [link, button] = rows.get(table).children;
  link.replaceChildren(
    html("b", {}, nameIn(game)),
    ...badges(game),
    " ",
    html("small", {}, [...progress, title].join(" · ")),
    " ",
    html("small", {}, `${opponent === null ? "Made" : "Last played"} ${when}`),
  );
  button.textContent = end;
  button.onclick = async () => {
    if (["invitation", "game"].includes(what) && !(await confirmQuit(opponent))) return;
    const answer = await quit(button, table, what);
    if (isRefusal(answer)) setNotice($("notice"), answer.message);
  };
  return rows.get(table);
}

/** Away from the lobby, say so when somebody sits at another of our tables and waits for us. */
function drawCall() {
  const calls = (game) => game.table !== place() && isWaiting(game);
  const game = place() && [...games.values()].find(calls);
  $("call").hidden = !game;
  const link = $("call").firstChild;
  if (game && link.hash !== `#${game.table}`) {
    link.href = `#${game.table}`;
    link.replaceChildren(nameIn(game), " is waiting for you at another table");
  }
}
