// This browser's games. The server keeps the list, and tells of each change to it.

import { $, html, place, setChildren, setNotice } from "./dom.js";
import { recall } from "./memory.js";
import { ask, insistFor, isRefusal } from "./server.js";
import { isolated } from "./words.js";

// For each status: how it reads, whether it waits for us, and the button that ends it.
const STATUSES = {
  invitation: { words: "Not accepted yet", end: "Withdraw" },
  your_turn: { words: "Your turn", ours: true, end: "Give up" },
  their_turn: { words: "Their turn", end: "Give up" },
  your_deal: { words: "Your deal", ours: true, end: "Give up" },
  their_deal: { words: "Their deal", end: "Give up" },
  your_offer: { words: "You offered a rematch", end: "Withdraw", finished: true },
  their_offer: { words: "Offers a rematch", ours: true, end: "Decline", finished: true },
  won: { words: "You won", end: "Remove", finished: true },
  lost: { words: "You lost", end: "Remove", finished: true },
  given_up: { words: "Gave up", end: "Remove", finished: true },
};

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

/** Be done with a table. The promise gives the server's answer. */
export async function quit(button, table) {
  const answer = await insistFor(button, { type: "quit", token: recall("token"), table });
  if (answer.type === "ok" || answer.code === "no_table") updateGame({ table, status: null });
  return answer;
}

const nameIn = ({ opponent }) =>
  isolated(opponent === null ? "Invitation" : opponent || "Opponent");

function row(game) {
  const { table, title, scores, opponent } = game;
  const { words, ours, end, finished } = STATUSES[game.status];
  if (!rows.has(table)) {
    const link = html("a", { href: `#${table}`, id: `game-${table}` });
    const button = html("button", { class: "link", "aria-describedby": link.id });
    rows.set(table, html("li", {}, link, button));
  }
  const [link, button] = rows.get(table).children;
  link.replaceChildren(
    html("b", {}, nameIn(game)),
    " ",
    html("span", { class: ours ? "status ours" : "status" }, words),
    " ",
    html("small", {}, opponent === null ? title : `${scores.join("–")} · ${title}`),
  );
  button.textContent = end;
  button.onclick = async () => {
    if (!finished && !(await confirmQuit(opponent))) return;
    const answer = await quit(button, table);
    if (isRefusal(answer)) setNotice($("notice"), answer.message);
  };
  return rows.get(table);
}

/** Away from the lobby, say so when somebody sits at another of our tables and waits for us. */
function drawCall() {
  const calls = (game) =>
    game.table !== place() && game.opponent_is_there && STATUSES[game.status].ours;
  const game = place() && [...games.values()].find(calls);
  $("call").hidden = !game;
  const link = $("call").firstChild;
  if (game && link.hash !== `#${game.table}`) {
    link.href = `#${game.table}`;
    link.replaceChildren(nameIn(game), " is waiting for you at another table");
  }
}
