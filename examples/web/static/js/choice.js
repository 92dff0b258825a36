// Choosing a move. The page knows no rule: after each tap it asks the server for the library's
// `select`, which gives the legal moves, the cards that can join, and why a move is not allowed.

import { dimActions, drawActions, drawAdvice, focusNext, offerScores } from "./actions.js";
import { cardsOf, targetPieces } from "./board.js";
import { chip, withChips } from "./cards.js";
import { $ } from "./dom.js";
import { onKey } from "./keyboard.js";
import { recall, rememberFor } from "./memory.js";
import { insist, insistFor, isRefusal, link, onLinkChange } from "./server.js";
import {
  absenceInWords,
  adviceInWords,
  isolated,
  isOver,
  isQuitting,
  isToMove,
  nameOf,
  otherSeat,
} from "./words.js";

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
let reached = null; // a hand card that was pressed before our turn, and waits for it
let suggestion = null; // the move of a hint, while its cards are the chosen ones

/** Take choices in this game. Those made so far stay, unless it is a new turn. */
export function offerChoices(next) {
  if (!game) {
    letGo();
    if ($("actions").contains(document.activeElement)) $("hand").firstChild?.focus();
  }
  game = next;
  problem = null;
  if (!game.view.hand.includes(reached)) reached = null;
  if (game.given_up || isQuitting(game)) letGo();
  if (reached && canChoose()) {
    letGo();
    [card, reached] = [reached, null];
  }
  draw();
  askAboutChoice();
  const unsent = recall("unsent")?.[game.table];
  if (unsent && (!myTurn() || unsent.turn.join() !== turn().join())) keepUnsent(game.table);
  else if (unsent && !sending) play(unsent.move);
}

export function suspendChoices() {
  game = null;
  letGo();
  draw();
}

export function forgetChoices() {
  reached = null;
  suspendChoices();
}

const myTurn = () => game && isToMove(game, game.view.seat);
const canChoose = () => myTurn() && !sending;
const turn = () => [game.view.deal_number, game.view.log.length];

/** A move is kept until it is answered, even if the player leaves the table or the page. */
const keepUnsent = (table, request) => rememberFor(table, "unsent", request);

function letGo() {
  card = null;
  targets = new Set();
  sending = false;
  forgetAnswer();
}

function forgetAnswer() {
  selection = problem = early = suggestion = null;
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
  const answer = await insist({ type: "select", card, targets: [...targets] });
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
  const [{ table }, request] = [game, { type: "play", turn: turn(), move }];
  keepUnsent(table, request);
  sending = true;
  problem = null;
  draw();
  const answer = await insist(request);
  if (answer.type === "ok" || isRefusal(answer)) keepUnsent(table);
  if (answer.type === "ok" || asked !== changes) return;
  sending = false;
  reached = null;
  problem = answer.message;
  draw();
}

/** Choose the cards of the server's hint. Playing it is left to the player. */
async function askForHint() {
  if (!game?.hints || !canChoose()) return;
  const asked = changes;
  const answer = await insistFor($("ask-hint"), { type: "hint" });
  if (asked !== changes) return;
  if (isRefusal(answer)) problem = answer.message;
  if (answer.move && canChoose()) {
    const pieces = targetPieces().map((piece) => piece.dataset.key);
    change(() => {
      card = answer.move.card;
      targets = new Set(pieces.filter((key) => answer.move.targets.includes(key)));
    });
    suggestion = answer.move;
  }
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

function delayInWords() {
  if (link === "slow") return sending ? "Sending your move…" : "Asking the server…";
  if (sending) return "Your move is not getting through. It is kept, and will be sent again.";
  return "The server cannot be reached. Your choice is kept.";
}

function advice() {
  if (!game) return [];
  const absence = absenceInWords(game);
  if (problem) return withChips(problem);
  if (isOver(game)) return game.given_up && absence.length ? absence : ["The game is over."];
  if (isQuitting(game)) return ["You are giving up. The game ends as soon as the server answers."];
  if (game.view.deal_over) return ["The deal is over."];
  if (absence.length && !card) return [...absence, " The game is kept for them."];
  if (!myTurn()) return ["Waiting for ", isolated(nameOf(game, otherSeat(game))), "."];
  if (!card) return [`Your turn. ${CHOOSE_A_CARD}`];
  if (suggestion) return adviceInWords(suggestion);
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
  return more ? ["Add a marked card to complete the move."] : withChips(selection.why_no_move);
}

function draw() {
  for (const piece of $("hand").children) {
    mark(piece, [card, reached].includes(piece.dataset.key), false);
  }
  for (const piece of targetPieces()) {
    const has = (cards) => cardsOf(piece).some((card) => cards.includes(card));
    const [chosen, addable] = [has([...targets]), has(selection?.addable ?? [])];
    mark(piece, chosen, addable);
    if (card) delete piece.dataset.lit;
    // While an answer is on its way, the shading stays as it was and does not flicker.
    if (selection || !card) piece.classList.toggle("idle", Boolean(card) && !chosen && !addable);
  }
  const awaitingServer = sending || Boolean(card && !selection && !problem);
  // A prompt answer replaces the advice at one stroke.
  if (!awaitingServer) drawAdvice(advice(), Boolean(problem));
  else if (link !== "good") drawAdvice([delayInWords()], link === "stalled");
  $("my-seat").classList.toggle("is-sending", sending);
  $("ask-hint").ariaDisabled = !canChoose();
  $("actions").ariaBusy = !game || awaitingServer;
  if (!game) dimActions();
  else if (game.view.deal_over || game.given_up) offerScores();
  else drawActions(offers());
}

function mark(piece, chosen, addable) {
  piece.ariaPressed = chosen;
  piece.ariaDisabled = !canChoose();
  piece.ariaLabel = piece.dataset.name + (addable ? ", can join" : "");
  piece.classList.toggle("addable", addable);
}

function offers() {
  const kinds = KINDS.filter((kind) => kind !== "build" || game.rules.building);
  return kinds.flatMap((kind) => {
    const moves = canChoose() ? movesOf(kind) : [];
    if (!moves.length) return [{ kind, whyNot: whyNot(kind), press: () => pressKind(kind) }];
    return moves.map((move) => ({ kind, value: move.value, press: () => play(move) }));
  });
}

function chooseCard(piece) {
  const { key } = piece.dataset;
  if (!canChoose()) {
    reached = key === reached ? null : key;
    return draw();
  }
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
for (const zone of ["table", "their-pile", "my-pile"]) {
  onPiece(zone, ({ dataset: { key } }) => change(() => targets.delete(key) || targets.add(key)));
}

onLinkChange(draw);
$("ask-hint").onclick = askForHint;
onKey("i", askForHint);
onKey("escape", () => change(letGo));
for (const kind of KINDS) onKey(kind[0], () => pressKind(kind));
for (const [place, key] of [..."1234567890"].entries()) {
  onKey(key, () => {
    const piece = $("hand").children[place];
    piece?.focus();
    piece?.click();
  });
}
