// Drawing a game: the seats, the cards and the log.

import { back, cardName, face } from "./cards.js";
import { $, html, rewind, setChildren, stars } from "./dom.js";
import { keepingFocus } from "./keyboard.js";
import { gliding } from "./motion.js";
import {
  absenceOf,
  colourOf,
  counted,
  isolated,
  isOver,
  isToMove,
  leftoversInWords,
  nameOf,
  otherSeat,
  playInWords,
} from "./words.js";

// In pixels. The last is the least that can be read and tapped.
const CARD_WIDTHS = [100, 88, 78, 68, 60, 54, 48, 44, 40, 36, 32, 28];

let dealInLog = null;

new ResizeObserver(fitTable).observe($("table"), { box: "border-box" });
$("log-panel").ontoggle = () => rewind($("log"));

/** Draw all but the cards. */
export function drawSeats(game) {
  const { view } = game;
  drawSeat($("my-seat"), game, view.seat);
  drawSeat($("their-seat"), game, otherSeat(game));
  $("round").textContent =
    `Deal ${view.deal_number} · Round ${view.round_number} of ${view.round_count}`;
  $("game-title").textContent = game.rules.title;
  $("game-goal").textContent = ` · ${game.rules.goal}`;
  $("ask-hint").hidden = !game.hints;
  $("resign").hidden = isOver(game);
  $("stock").replaceChildren(...heap(view.stock_size, "left"));
  drawLog(game);
}

/** Draw the cards where they lie. */
export function drawCards(game) {
  const { view } = game;
  const play = view.log.at(-1);
  drawLastPlay(game, play);
  layOut(game, view, game.movements);
  if (play && play.seat !== view.seat) light([play.move.card], "theirs");
}

/** Draw a play half made: its card has left the hand, and lies beside those that it touches. */
export function drawPlayInTheMaking(before, play, movements) {
  const { view } = before;
  const { card, targets } = play.move;
  drawLastPlay(before, play);
  const hand = view.hand.filter((held) => held !== card);
  const hand_sizes = view.hand_sizes.with(play.seat, view.hand_sizes[play.seat] - 1);
  layOut(before, { ...view, hand, hand_sizes, loose: [...view.loose, card] }, movements);
  light([card, ...targets], colourOf(before, play.seat));
  $("table").lastChild.classList.add("played");
}

/** The buttons for all that a hand card might be played on. */
export const targetPieces = () => [...document.querySelectorAll(".table .piece, .spread .piece")];

/** The cards that a button in the hand, on the table or in a pile stands for. */
export const cardsOf = (piece) =>
  [...piece.querySelectorAll(".card")].map((card) => card.dataset.card);

function drawLastPlay(game, play) {
  const dealing = `${nameOf(game, game.view.dealer)} dealt.`;
  $("last-play").replaceChildren(...(play ? playInWords(game, play, { brief: true }) : [dealing]));
  $("last-play").classList.toggle("feat", Boolean(play?.is_feat));
}

function drawLog(game) {
  const deal = `${game.table} ${game.view.deal_number}`;
  if (dealInLog !== deal) $("log").replaceChildren();
  dealInLog = deal;
  const leftovers = leftoversInWords(game);
  const shown = $("log").children.length;
  for (const play of game.view.log.slice(shown)) {
    $("log").prepend(html("li", { class: play.is_feat ? "feat" : "" }, ...playInWords(game, play)));
  }
  if (leftovers.length && shown <= game.view.log.length) {
    $("log").prepend(html("li", { class: "leftovers" }, ...leftovers));
  }
}

function drawSeat(element, game, seat) {
  const { view } = game;
  const away = absenceOf(game.players[seat]);
  const toMove = isToMove(game, seat);
  const turn = seat === view.seat ? "Your turn" : "Thinking…";
  const status = [away ?? (toMove && turn), view.dealer === seat && "Dealer"];
  const [score, { target }] = [view.figures[seat], game.rules];
  const [unit, meaning] = view.ordered_piles
    ? [view.deal_over ? " pts" : " now", `${counted(score, "point")} as the piles stand`]
    : [`/${target}`, `${score} of ${counted(target, "point")}`];
  element.classList.toggle("to-move", toMove);
  element.classList.toggle("away", Boolean(away));
  element.replaceChildren(
    html("b", { class: "score", ...labelled(meaning) }, score, html("small", {}, unit)),
    html(
      "span",
      { class: "who" },
      html("b", {}, isolated(nameOf(game, seat))),
      html("small", { class: "status" }, status.filter(Boolean).join(" · ")),
      html("small", { class: "sending" }, "Sending…"),
    ),
    sweepMark(view.sweeps[seat]),
    html("span", { class: "pile" }, ...heap(view.pile_sizes[seat], "taken")),
  );
}

const labelled = (label) => ({ role: "img", "aria-label": label, title: label });

/** One star for all the sweeps that score, so that the name keeps its room. */
function sweepMark(count) {
  if (!count) return "";
  const attributes = { class: "sweeps", ...labelled(counted(count, "sweep")) };
  return html("span", attributes, ...stars(1), count > 1 ? count : "");
}

function heap(size, word) {
  const cards = html("span", { class: "visually-hidden" }, size === 1 ? " card " : " cards ");
  return [back(size === 0), html("span", {}, html("b", {}, size), cards, word)];
}

/** Where one of the library's places is on the screen. */
function boxOf(game, [area, index]) {
  const whose = index === game.view.seat ? "my" : "their";
  const pile = $(`${whose}-pile`).firstChild ?? $(`${whose}-seat`).querySelector(".back");
  const hand = $(whose === "my" ? "hand" : "their-hand");
  return ({ pile, hand }[area] ?? $("stock")).getBoundingClientRect();
}

function layOut(game, view, movements) {
  const theirCards = view.hand_sizes[otherSeat(game)];
  const of = (card) => movements.filter((movement) => movement.card === card);
  const places = {
    from: (card) => boxOf(game, of(card).at(0)?.source ?? ["stock"]),
    to: (card) => boxOf(game, of(card).at(-1)?.destination ?? ["stock"]),
  };
  const redraw = () => {
    $("their-hand").replaceChildren(...Array.from({ length: theirCards }, () => back()));
    $("their-hand").ariaLabel = `The opponent holds ${counted(theirCards, "card")}`;
    setPieces($("hand"), view.hand.map(cardPiece));
    $("hand").style.setProperty("--count", view.hand.length);
    $("piles").hidden = !view.ordered_piles;
    spreadPile($("my-pile"), view.ordered_piles?.[view.seat]);
    spreadPile($("their-pile"), view.ordered_piles?.[otherSeat(game)]);
    setPieces($("table"), [
      ...view.builds.toSorted(largestFirst).map((build) => buildPiece(game, build)),
      ...view.loose.map(cardPiece),
    ]);
    fitTable();
  };
  gliding($("felt"), places, () => keepingFocus(redraw));
}

// So that a small build can share its row with the loose cards.
const largestFirst = (one, other) => other.cards.length - one.cards.length;

function spreadPile(zone, cards = []) {
  setPieces(zone, cards.map(cardPiece));
  zone.scrollLeft = 0;
}

/** A piece that is already there stays, and keeps the focus if it has it. */
function setPieces(zone, pieces) {
  const present = new Map([...zone.children].map((piece) => [piece.dataset.name, piece]));
  for (const piece of present.values()) {
    delete piece.dataset.lit;
    piece.classList.remove("played");
  }
  setChildren(
    zone,
    pieces.map((piece) => present.get(piece.dataset.name) ?? piece),
  );
}

function piece(key, label, ...content) {
  const attributes = { class: "piece", "data-key": key, "data-name": label, "aria-label": label };
  return html("button", attributes, ...content);
}

const cardPiece = (card) => piece(card, cardName(card), face(card));

function buildPiece(game, { value, owner, cards, groups }) {
  const whose = owner === game.view.seat ? "Your" : `${nameOf(game, owner)}’s`;
  const highestFirst = groups.map((group) => group.toReversed());
  const sums = highestFirst.map((group) => group.map(cardName).join(" plus ")).join("; ");
  const button = piece(
    cards[0],
    `${whose} build of ${value}: ${sums}`,
    html(
      "span",
      { class: "build-label" },
      html("b", {}, value),
      html("span", {}, owner === game.view.seat ? "Yours" : whose),
    ),
    html(
      "span",
      { class: "groups" },
      ...highestFirst.map((group) => html("span", { class: "group" }, ...group.map(face))),
    ),
  );
  button.classList.add("build", colourOf(game, owner));
  return button;
}

function light(cards, colour) {
  for (const button of targetPieces()) {
    if (cardsOf(button).some((card) => cards.includes(card))) button.dataset.lit = colour;
  }
}

/** Shrink the cards until the table fits. Failing that, keep each build to one row; then scroll. */
function fitTable() {
  const table = $("table");
  table.classList.remove("tight", "overfull");
  const widest = Math.max(table.clientWidth / 4.8, CARD_WIDTHS.at(-1));
  const padding = parseFloat(getComputedStyle(table).paddingTop);
  const fits = (width) => {
    table.style.setProperty("--card", `${width}px`);
    // Not scrollHeight, which also counts cards that are still gliding in.
    return [...table.children].every(
      (piece) => piece.offsetTop + piece.offsetHeight + padding <= table.clientHeight,
    );
  };
  for (const resort of ["tight", "overfull"]) {
    if (CARD_WIDTHS.filter((width) => width <= widest).some(fits)) return;
    table.classList.add(resort);
  }
}
