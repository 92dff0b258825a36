// The server answers at once. Here its pictures queue up, so that each play can be followed.

import { drawCards, drawPlayInTheMaking, drawSeats } from "./board.js";
import { forgetChoices, offerChoices, suspendChoices } from "./choice.js";
import { $, announce, showScreen } from "./dom.js";
import { rescueFocus } from "./keyboard.js";
import { drawScorecard, isScorecardUnseen, showScorecard } from "./scorecard.js";
import {
  absenceInWords,
  isToMove,
  leftoversInWords,
  nameOf,
  otherSeat,
  playInWords,
  spoken,
} from "./words.js";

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
  forgetChoices();
  for (const id of ["hand", "table", "my-pile", "their-pile"]) $(id).replaceChildren();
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
    drawPlayInTheMaking(before, play, game.movements);
    await wait(play.seat === view.seat ? OWN_PLAY : 1);
    if (!shown) return; // the player has left meanwhile
  }

  shown = game;
  showScreen("game");
  drawSeats(game);
  drawScorecard(game);
  if (newPlays !== 0) drawCards(game);
  offerChoices(game);
  if (newPlays !== 0) rescueFocus();
  if (play && view.leftovers.length) announce(spoken(leftoversInWords(game)));
  tellOfPresence(before, game);
  document.title = isToMove(game, view.seat) ? "Your turn · Cassino" : "Cassino";

  if (play && (play.seat === view.seat || view.deal_over)) await wait(SETTLING);
  const dealHasEnded = view.deal_over && newPlays !== 0;
  if (shown && (dealHasEnded || isScorecardUnseen() || hasNews(before, game))) showScorecard();
}

/** Whether the game has just been given up, or a rematch offered or declined. */
function hasNews(before, game) {
  const offers = (picture) => picture?.rematch.wanted[otherSeat(game)];
  const news = [(picture) => picture?.given_up, (picture) => picture?.end_unseen, offers];
  return news.some((holds) => holds(game) && !holds(before));
}

function tellOfPresence(before, game) {
  const seat = otherSeat(game);
  if (before && before.players[seat].absence !== game.players[seat].absence) {
    announce(spoken(absenceInWords(game)) || `${nameOf(game, seat)} is here.`);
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
