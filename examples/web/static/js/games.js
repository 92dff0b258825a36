// This browser's games. The server keeps the list, and tells of each change to it.

import { $, html, place, setChildren, setNotice, showDialog } from "./dom.js";
import { recall, rememberFor } from "./memory.js";
import { ask, insistFor, isRefusal } from "./server.js";
import { isolated, isQuitting, opponentName } from "./words.js";

// For each status: how it reads, whether it waits for us, its button with what that ends,
// and for an ending, the news that is brought to a player at another table.
const UNDER_WAY = { end: "Give up", what: "game" };
const ENDED = { end: "Remove", what: "result", news: " has finished your other game" };
const STATUSES = {
  invitation: { words: "Not accepted yet", end: "Withdraw", what: "invitation" },
  your_turn: { ...UNDER_WAY, words: "Your turn", ours: true },
  their_turn: { ...UNDER_WAY, words: "Their turn" },
  your_deal: { ...UNDER_WAY, words: "Your deal", ours: true },
  their_deal: { ...UNDER_WAY, words: "Their deal" },
  your_offer: { words: "You offered a rematch", end: "Withdraw", what: "rematch" },
  their_offer: {
    words: "Offers a rematch",
    ours: true,
    end: "Decline",
    what: "rematch",
    news: " offers a rematch",
  },
  won: { ...ENDED, words: "You won" },
  lost: { ...ENDED, words: "You lost" },
  given_up: { ...ENDED, words: "Gave up, so you won", news: " has given up your other game" },
};
const WHEN = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

let games = new Map(); // by table, in the order shown
let note = recall("token") ? "Loading…" : ""; // until the list has come. A new browser has none.
const rows = new Map(); // by table. A row is reused, so that it keeps the focus.
const heard = new Set(); // news that the lobby has shown, or that the player has closed

export async function refreshGames() {
  const known = [...games.keys()];
  const answer = await ask({ type: "games", token: recall("token") });
  if (isRefusal(answer)) note = "The server could not list them. Reload the page to try again.";
  if (!answer.games) return drawGames();
  note = "";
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
  $("games-note").textContent = note;
  $("games").hidden = !games.size && !note;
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
  showDialog("give-up");
  return new Promise((resolve) => {
    $("give-up").onclose = () => resolve($("give-up").returnValue === "yes");
  });
}

/**
 * End `what` the player was asked about, unless the table has moved on. Gives the answer.
 * The request is kept until it has one, even if the player leaves the table or the page.
 */
export async function quit(button, table, what) {
  rememberFor(table, "quits", what);
  return settleQuit(table, await insistFor(button, quitRequest(table, what)));
}

export function resendQuits(whenSettled) {
  for (const [table, what] of Object.entries(recall("quits") ?? {})) {
    ask(quitRequest(table, what)).then((answer) => whenSettled(settleQuit(table, answer)));
  }
}

const quitRequest = (table, what) => ({ type: "quit", token: recall("token"), table, what });

function settleQuit(table, answer) {
  if (answer.type === "ok" || isRefusal(answer)) rememberFor(table, "quits");
  if (isRefusal(answer) && !place()) setNotice($("notice"), answer.message);
  if (answer.code === "no_table") games.delete(table);
  drawGames();
  return answer;
}

const nameIn = ({ opponent }) =>
  isolated(opponent === null ? "Invitation" : opponentName(opponent));

const isWaiting = (game) => game.opponent_is_there && STATUSES[game.status].ours;

/** The status, and what it leaves unsaid. */
function badges(game) {
  const { words, ours, what } = STATUSES[game.status];
  if (isQuitting(game)) return [" ", badge("Ends as soon as the server answers")];
  const unsent = game.status === "your_turn" && recall("unsent")?.[game.table];
  return [
    what === "rematch" && [STATUSES[game.won ? "won" : "lost"].words],
    [unsent ? "Open it to send your move" : words, ours],
    game.declined && ["Declined the rematch"],
    isWaiting(game) && ["Waiting for you", true],
  ]
    .filter(Boolean)
    .flatMap(([text, lit]) => [" ", badge(text, lit)]);
}

const badge = (text, lit) => html("span", { class: lit ? "status ours" : "status" }, text);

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
    quit(button, table, what);
  };
  return rows.get(table);
}

function newsOf(game) {
  if (game.declined) return " does not want a rematch";
  return STATUSES[game.status].news ?? (isWaiting(game) && " is waiting for you at another table");
}

const newsKey = (game) => `${game.table} ${game.played} ${newsOf(game)}`;

/** Away from the lobby, say so when somebody waits at another of our tables, or a game ends. */
function drawCall() {
  const others = [...games.values()].filter((game) => game.table !== place() && newsOf(game));
  if (!place()) for (const game of others) if (!isWaiting(game)) heard.add(newsKey(game));
  const game = place() && others.find((game) => !heard.has(newsKey(game)));
  const link = $("call").firstChild;
  $("call").hidden = !game;
  if (!game || link.dataset.news === newsKey(game)) return;
  link.dataset.news = newsKey(game);
  link.href = `#${game.table}`;
  link.replaceChildren(nameIn(game), newsOf(game));
}

drawGames();
$("close-call").onclick = () => {
  heard.add($("call").firstChild.dataset.news);
  drawCall();
};
