// Choosing a move. The page knows no rule: after each tap it asks the server for the library's
// `select`, which gives the legal moves, the cards that can join, and why a move is not allowed.

import { dimActions, drawActions, drawHint, focusNext, offerScores } from "./actions.js";
import { cardsOf } from "./board.js";
import { chip, withChips } from "./cards.js";
import { $, html } from "./dom.js";
import { onKey } from "./keyboard.js";
import { ask, insist } from "./server.js";
import { nameOf, otherSeat } from "./words.js";

const KINDS = ["capture", "build", "trail"];
const CHOOSE_A_CARD = "Choose a card from your hand.";

let game = null; // null while a play is being shown
let card = null;
let targets = new Set();
let selection = null; // the server's answer about `card` and `targets`
let changes = 0; // tells an answer that has been overtaken
let asking = false;
let sending = false;
let problem = null;
let early = null; // the kind of a move that was pressed before the answer came

/** Take choices in this game. Those made so far stay, unless it is a new turn. */
export function offerChoices(next) {
  if (!game) {
    letGo();
    if ($("actions").contains(document.activeElement)) $("hand").firstChild?.focus();
  }
  game = next;
  problem = null;
  draw();
  askAboutChoice();
}

export function suspendChoices() {
  game = null;
  letGo();
  draw();
}

const myTurn = () => game && !game.view.deal_over && game.view.to_move === game.view.seat;
const canChoose = () => myTurn() && !sending;

function letGo() {
  card = null;
  targets = new Set();
  sending = false;
  forgetAnswer();
}

function forgetAnswer() {
  selection = problem = early = null;
  changes += 1;
}

function change(update) {
  if (!canChoose()) return;
  update();
  forgetAnswer();
  draw();
  askAboutChoice();
}

// One question at a time, so that quick taps on a crowded table do not pile up.
async function askAboutChoice() {
  if (asking || !card || selection) return;
  const asked = changes;
  asking = true;
  const answer = await ask({ type: "select", card, targets: [...targets] });
  asking = false;
  if (asked !== changes) return askAboutChoice();
  selection = answer.selection ?? null;
  problem = answer.message ?? null;
  draw();
  const kind = early;
  early = null;
  if (kind && selection) pressKind(kind);
}

async function play(move) {
  const asked = changes;
  const { deal_number, log } = game.view;
  sending = true;
  problem = null;
  draw();
  const answer = await insist({ type: "play", turn: [deal_number, log.length], move });
  if (answer.type === "ok" || asked !== changes) return;
  sending = false;
  problem = answer.message;
  draw();
}

/** Play the only move of a kind, offer the next of several, or say why there is none. */
function pressKind(kind) {
  if (!canChoose()) return;
  const moves = movesOf(kind);
  if (moves.length === 1) return play(moves[0]);
  if (moves.length > 1) return focusNext(kind);
  if (card && !selection) {
    early = kind;
    return askAboutChoice();
  }
  problem = whyNot(kind);
  draw();
}

const movesOf = (kind) => selection?.moves.filter((move) => move.type === kind) ?? [];

function whyNot(kind) {
  if (!myTurn()) return "It is not your turn.";
  return card ? (selection?.why_not[kind]?.message ?? "One moment…") : CHOOSE_A_CARD;
}

function hint() {
  if (!game) return [];
  const opponent = html("bdi", {}, nameOf(game, otherSeat(game)));
  const away = !game.players[otherSeat(game)].present;
  if (problem) return withChips(problem);
  if (game.view.deal_over) return [game.view.game_over ? "The game is over." : "The deal is over."];
  if (away && !card) return [opponent, " has left. The game is kept in case they come back."];
  if (!myTurn()) return ["Waiting for ", opponent, "."];
  if (!card) return [`Your turn. ${CHOOSE_A_CARD}`];
  const more = selection.addable.length > 0;
  const legal = selection.moves.length > 0;
  if (!targets.size) {
    if (more)
      return ["Choose marked cards to go with ", chip(card), legal ? ", or trail it." : "."];
    return legal
      ? ["Nothing goes with ", chip(card), ", but you can trail it."]
      : withChips(whyNot("trail"));
  }
  if (legal) return [more ? "Make your move, or add more marked cards." : "Make your move."];
  return more ? ["Add a marked card to complete the move."] : withChips(whyNot("capture"));
}

function draw() {
  for (const piece of $("hand").children) mark(piece, piece.dataset.key === card, false);
  for (const piece of $("table").children) {
    const has = (cards) => cardsOf(piece).some((card) => cards.includes(card));
    const [chosen, addable] = [has([...targets]), has(selection?.addable ?? [])];
    mark(piece, chosen, addable);
    if (card) delete piece.dataset.lit;
    // While an answer is on its way, the shading stays as it was and does not flicker.
    if (selection || !card) piece.classList.toggle("idle", Boolean(card) && !chosen && !addable);
  }
  const awaitingServer = sending || Boolean(card && !selection && !problem);
  if (!awaitingServer) drawHint(hint(), Boolean(problem));
  $("actions").ariaBusy = !game || awaitingServer;
  if (!game) dimActions();
  else if (game.view.deal_over) offerScores();
  else drawActions(offers());
}

function mark(piece, chosen, addable) {
  piece.ariaPressed = chosen;
  piece.ariaDisabled = !canChoose();
  piece.ariaLabel = piece.dataset.name + (addable ? ", can join" : "");
  piece.classList.toggle("addable", addable);
}

function offers() {
  const kinds = KINDS.filter((kind) => kind !== "build" || !game.options.simple);
  return kinds.flatMap((kind) => {
    const moves = canChoose() ? movesOf(kind) : [];
    if (!moves.length) return [{ kind, whyNot: whyNot(kind), press: () => pressKind(kind) }];
    return moves.map((move) => ({ kind, value: move.value, press: () => play(move) }));
  });
}

function chooseCard(piece) {
  const { key } = piece.dataset;
  change(() => {
    // Table cards may be chosen first, but those chosen for another card are let go.
    if (card) targets.clear();
    card = key === card ? null : key;
  });
}

function onPiece(zone, action) {
  $(zone).addEventListener("click", ({ target }) => {
    const piece = target.closest(".piece");
    if (piece) action(piece);
  });
}

onPiece("hand", chooseCard);
// One card of a build stands for all of it.
onPiece("table", ({ dataset: { key } }) => change(() => targets.delete(key) || targets.add(key)));

onKey("escape", () => change(letGo));
for (const kind of KINDS) onKey(kind[0], () => pressKind(kind));
for (const place of [1, 2, 3, 4]) {
  onKey(`${place}`, () => {
    const piece = $("hand").children[place - 1];
    piece?.focus();
    piece?.click();
  });
}
