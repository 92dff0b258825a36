// The scorecard of the latest finished deal, from which the host deals the next.

import { chip } from "./cards.js";
import { $, html } from "./dom.js";
import { onKey } from "./keyboard.js";
import { insist } from "./server.js";
import { colourOf, counted, nameOf, otherSeat, verb } from "./words.js";

// The fields of the library's scorecard. `noun` names what is counted to win the points.
const CATEGORIES = [
  { field: "cards", label: "Most cards", noun: "card" },
  { field: "spades", label: "Most spades", noun: "spade" },
  { field: "big_cassino", label: "Big Cassino", card: "TD" },
  { field: "little_cassino", label: "Little Cassino", card: "2S" },
  { field: "aces", label: "Aces" },
  { field: "sweeps", label: "Sweeps", noun: "sweep" },
];

let game = null;

export function drawScorecard(next) {
  game = next;
  const { view, last_deal, is_host } = game;
  const seats = [view.seat, otherSeat(game)];
  const cells = (cell, tag = "td") =>
    seats.map((seat) => html(tag, { class: colourOf(game, seat) }, ...cell(seat)));
  const row = (label, cell) =>
    html("tr", {}, html("th", { scope: "row" }, ...label), ...cells(cell));
  const categories = CATEGORIES.map(({ field, label, noun, card }) =>
    row([label, ...(card ? [" ", chip(card)] : [])], (seat) => {
      const { points: won, counts } = last_deal?.[seat] ?? {};
      return [
        points(won?.[field]),
        ...(noun && counts ? [html("small", {}, counted(counts[field], noun))] : []),
      ];
    }),
  );
  $("points").replaceChildren(
    html("thead", {}, html("tr", {}, html("td"), ...cells((seat) => [nameOf(game, seat)], "th"))),
    html("tbody", {}, ...categories),
    html(
      "tfoot",
      {},
      row(["Points in the deal"], (seat) => [points(last_deal?.[seat].points.total)]),
      row(["Game"], (seat) => [html("b", {}, view.scores[seat])]),
    ),
  );
  $("scorecard").classList.toggle("final", view.game_over);
  $("scorecard-title").textContent = title();
  $("scorecard-note").textContent = note();
  $("deal").hidden = !(is_host && view.deal_over && !view.game_over);
  $("after-game").hidden = !view.game_over;
  $("close-scorecard").textContent = view.deal_over ? "Close" : "Play on";
  $("close-scorecard").classList.toggle("primary", !view.deal_over);
}

export function showScorecard() {
  if ($("game").hidden || $("scorecard").open) return;
  $("scorecard").showModal();
  $("scorecard").querySelector(".primary:not([hidden])")?.focus({ preventScroll: true });
}

function points(count) {
  return html("b", count ? {} : { class: "nothing" }, count ?? 0);
}

function title() {
  const { game_over, winner, deal_number, deal_over } = game.view;
  if (game_over) return `${nameOf(game, winner)} ${verb(game, winner, "win")}!`;
  return game.last_deal ? `Deal ${deal_over ? deal_number : deal_number - 1}` : "Scores";
}

function note() {
  const { game_over, deal_over, deal_number, log } = game.view;
  const opponent = nameOf(game, otherSeat(game));
  if (game_over) return `The game ended with deal ${deal_number}.`;
  if (!game.players[otherSeat(game)].present) return `${opponent} has left.`;
  if (deal_over)
    return game.is_host ? "Deal again when you are ready." : `Waiting for ${opponent} to deal.`;
  if (!game.last_deal) return "Points are counted when this deal is over.";
  return `Deal ${deal_number} ${log.length ? "is under way" : "has been dealt"}.`;
}

$("deal").addEventListener("click", async () => {
  const answer = await insist({ type: "deal", after: game.view.deal_number });
  if (answer.type === "ok") $("scorecard").close();
  else $("scorecard-note").textContent = answer.message;
});

document.addEventListener(
  "click",
  ({ target }) => target.closest("[data-scores]") && showScorecard(),
);
onKey("s", showScorecard);
