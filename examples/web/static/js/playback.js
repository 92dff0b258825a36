// The server answers at once. Here its pictures queue up, so that each play can be followed.

import { drawCards, drawPlayInTheMaking, drawSeats } from "./board.js";
import { offerChoices, suspendChoices } from "./choice.js";
import { $, announce, showScreen } from "./dom.js";
import { drawScorecard, showScorecard } from "./scorecard.js";
import { nameOf, otherSeat, playInWords, spoken } from "./words.js";

// As shares of the pause for an opponent's capture or build.
const OWN_PLAY = 0.4;
const SETTLING = 0.3;

let pauseMs = 0;
let queue = [];
let shown = null;
let playing = false;
let hurry = () => {};

export function setPause(seconds) {
  pauseMs = seconds * 1000;
}

export function showGame(game) {
  queue.push(game);
  if (!playing) playQueue();
}

export function clearGame() {
  queue = [];
  shown = null;
  hurry();
  suspendChoices();
  for (const id of ["hand", "table"]) $(id).replaceChildren();
  document.title = "Cassino";
}

async function playQueue() {
  playing = true;
  try {
    while (queue.length) await present(queue.shift());
  } finally {
    playing = false;
  }
}

async function present(game) {
  const before = shown;
  const { view } = game;
  const sameDeal = before?.view.deal_number === view.deal_number;
  const newPlays = sameDeal ? view.log.length - before.view.log.length : null;
  const play = newPlays === 1 ? view.log.at(-1) : null;

  if (newPlays !== 0) suspendChoices();
  if (play) announce(spoken(playInWords(game, play)));
  // A trail needs no showing, unless its card is about to leave with the rest of the table.
  if (play && (play.move.type !== "trail" || view.deal_over)) {
    drawPlayInTheMaking(before, play);
    await wait(play.seat === view.seat ? OWN_PLAY : 1);
    if (!shown) return; // the player has left meanwhile
  }

  shown = game;
  showScreen("game");
  drawSeats(game);
  drawScorecard(game);
  if (newPlays !== 0) drawCards(game);
  offerChoices(game);
  tellOfPresence(before, game);
  document.title =
    view.to_move === view.seat && !view.deal_over ? "Your turn · Cassino" : "Cassino";

  if (play && (play.seat === view.seat || view.deal_over)) await wait(SETTLING);
  if (shown && view.deal_over && newPlays !== 0) showScorecard();
}

function tellOfPresence(before, game) {
  const seat = otherSeat(game);
  const { present } = game.players[seat];
  if (before && before.players[seat].present !== present) {
    announce(`${nameOf(game, seat)} ${present ? "is here" : "has left"}.`);
  }
}

function wait(share) {
  return new Promise((resolve) => {
    hurry = resolve;
    setTimeout(resolve, share * pauseMs);
  });
}

// A player who reaches for a card has seen enough.
$("hand").addEventListener("click", () => hurry());
