// The scorecard of the latest finished deal, or of the first deal so far.
// From it come the next deal, a rematch and the record.

import { chip, withChips } from "./cards.js";
import { $, html, openDialog, place, setNotice, showDialog } from "./dom.js";
import { quit } from "./games.js";
import { onKey } from "./keyboard.js";
import { recall, remember } from "./memory.js";
import { ask, insistFor, isRefusal } from "./server.js";
import {
  absenceInWords,
  colourOf,
  isolated,
  isOver,
  leftoversInWords,
  nameOf,
  otherSeat,
  topicsOf,
  verb,
} from "./words.js";

// By the fields of the library's scorecard.
const CARDS = { big_cassino: "TD", little_cassino: "2S" };
const TABLES_REMEMBERED = 100;

let game = null;
let due = null; // the table whose scorecard waits for another dialog to close

export function drawScorecard(next) {
  game = next;
  const { view, rematch } = game;
  const [mine, theirs] = [rematch.wanted[view.seat], rematch.wanted[otherSeat(game)]];
  const undecided = isOver(game) && !rematch.table && theirs !== false;
  drawPoints();
  $("scorecard").classList.toggle("final", view.game_over);
  $("scorecard-title").replaceChildren(...title());
  $("scorecard-note").replaceChildren(...note());
  $("scorecard-detail").replaceChildren(...detail());
  $("deal").hidden = !(game.is_host && view.deal_over && !isOver(game));
  $("rematch").hidden = !(undecided || rematch.table);
  $("rematch").textContent = rematchLabel(mine, theirs);
  $("rematch").ariaDisabled = Boolean(undecided && mine);
  $("rematch").classList.toggle("primary", !(undecided && mine));
  $("decline").hidden = !(undecided && theirs && mine === null);
  $("after-game").hidden = !isOver(game);
  $("after-game").classList.toggle("primary", $("rematch").hidden);
  const playOn = !view.deal_over && !isOver(game);
  $("close-scorecard").textContent = playOn ? "Play on" : "Close";
  $("close-scorecard").classList.toggle("primary", playOn);
  if ($("scorecard").open && document.activeElement.hidden) focusMainButton();
  saySeen();
}

/** Until the server hears this, a game that has ended stays in the lobby. */
function saySeen() {
  const inSight = $("scorecard").open && !document.hidden && game.table === place();
  if (inSight && game.end_unseen) ask({ type: "seen" });
}

/** Open it now, or as soon as the player is done with another dialog. */
export function showScorecard() {
  if ($("game").hidden || game?.table !== place()) return;
  due = openDialog() && !$("scorecard").open ? game.table : null;
  if (due) return;
  const others = Object.entries(recall("scorecards") ?? {}).slice(-TABLES_REMEMBERED);
  remember("scorecards", { ...Object.fromEntries(others), [game.table]: finishedDeals() });
  if ($("scorecard").open) return;
  setNotice($("scorecard-notice"), "");
  showDialog("scorecard");
  focusMainButton();
  saySeen();
}

/** Whether the player comes to a new deal without having seen how the last one ended. */
export function isScorecardUnseen() {
  const hasPlayed = game.view.log.some(({ seat }) => seat === game.view.seat);
  return !hasPlayed && finishedDeals() > (recall("scorecards")?.[game.table] ?? 0);
}

const finishedDeals = () => game.view.deal_number - (game.view.deal_over ? 0 : 1);

function focusMainButton() {
  const main = $("scorecard").querySelector(".primary:not([hidden])");
  (main ?? $("close-scorecard")).focus({ preventScroll: true });
}

function drawPoints() {
  const { view, scorecard, rules } = game;
  const seats = [view.seat, otherSeat(game)];
  const cells = (cell, tag = "td") =>
    seats.map((seat) => html(tag, { class: colourOf(game, seat) }, ...cell(seat)));
  const row = (label, cell) =>
    html("tr", {}, html("th", { scope: "row" }, ...label), ...cells(cell));
  const remark = (words) => html("tr", { class: "reason" }, html("td", { colspan: 3 }, ...words));
  const categories = Object.entries(rules.categories).flatMap(([field, label]) => [
    row([label, ...(field in CARDS ? [" ", chip(CARDS[field])] : [])], (seat) => {
      const count = scorecard[seat].counts[field];
      return [points(scorecard[seat].points[field]), count ? html("small", {}, count) : ""];
    }),
    ...reasons(field).map(remark),
  ]);
  const deal = Math.max(finishedDeals(), 1);
  const names = cells((seat) => [nameOf(game, seat)], "th");
  const inDeal = (seat) => scorecard[seat].points.total;
  const since = (seat) => finishedDeals() && view.figures[seat] - view.scores[seat];
  const before = (seat) => view.figures[seat] - since(seat) - inDeal(seat);
  const sums = [
    [finishedDeals() ? `Points in deal ${deal}` : "Points so far", inDeal, true],
    [`Before deal ${deal}`, before, deal > 1 || seats.some(before)],
    [`So far in deal ${view.deal_number}`, since, seats.some(since)],
  ].flatMap(([label, sum, shown]) => (shown ? row([label], (seat) => [points(sum(seat))]) : []));
  const total = row(["Game", html("small", {}, rules.goal)], (seat) => [
    html("b", {}, view.figures[seat]),
  ]);
  $("points").replaceChildren(
    html("thead", {}, html("tr", {}, html("td", {}, `Deal ${deal}`), ...names)),
    html("tbody", {}, ...categories),
    html("tfoot", {}, ...sums, total),
  );
}

/** Mark that more lines are hidden behind the totals. */
function markMore() {
  const { scrollTop, clientHeight, scrollHeight } = $("lines");
  $("lines").classList.toggle("more", scrollTop + clientHeight < scrollHeight - 2);
}

/** The library's reasons for a line. One that is a single player's is not repeated further down. */
function reasons(field) {
  const seats = [game.view.seat, otherSeat(game)];
  const of = (seat, line = field) => game.scorecard[seat].reasons[line];
  if (of(0) && of(0) === of(1)) return [withChips(of(0))];
  const isFirst = (seat) =>
    field === Object.keys(game.rules.categories).find((line) => of(seat, line) === of(seat));
  return seats
    .filter((seat) => of(seat) && isFirst(seat))
    .map((seat) => [isolated(nameOf(game, seat)), ": ", ...withChips(of(seat))]);
}

function points(count) {
  return html("b", count ? {} : { class: "nothing" }, count);
}

const quitter = () => game.players.findIndex(({ absence }) => absence === "gave_up");

function title() {
  const { game_over, winner } = game.view;
  if (game.given_up) return [isolated(nameOf(game, quitter())), " gave up"];
  if (game_over) return [isolated(nameOf(game, winner)), ` ${verb(game, winner, "win")}!`];
  return [finishedDeals() ? `Deal ${finishedDeals()}` : "Scores"];
}

function note() {
  const { deal_over, deal_number, log, ordered_piles } = game.view;
  const opponent = isolated(nameOf(game, otherSeat(game)));
  const absence = absenceInWords(game);
  if (isOver(game)) return rematchNote(opponent) ?? endNote(absence);
  if (absence.length) return absence;
  if (deal_over && game.is_host) return ["Deal again when you are ready."];
  if (deal_over) return ["Waiting for ", opponent, " to deal."];
  const progress = log.length ? "is under way" : "has been dealt";
  if (finishedDeals()) return [`Deal ${deal_number} ${progress}.`];
  return [ordered_piles ? "As the piles stand now." : "The points that can no longer be lost."];
}

function rematchNote(opponent) {
  const { wanted, table } = game.rematch;
  const [mine, theirs] = [wanted[game.view.seat], wanted[otherSeat(game)]];
  if (table) return ["The rematch has been dealt."];
  if (theirs === false) return [opponent, " does not want a rematch."];
  if (theirs && mine === null) return [opponent, " offers a rematch."];
  if (theirs && mine === false) return ["You declined the rematch."];
  if (!mine) return null;
  if (game.players[otherSeat(game)].present) return ["Waiting for ", opponent, " to accept."];
  return [...absenceInWords(game), " Your offer is in their lobby."];
}

function endNote(absence) {
  const { deal_number } = game.view;
  if (!game.given_up) return [`The game ended with deal ${deal_number}. `, ...absence];
  const winner = 1 - quitter();
  const ending = ` ${verb(game, winner, "win")}. The game ended in deal ${deal_number}.`;
  return [isolated(nameOf(game, winner)), ending];
}

function rematchLabel(mine, theirs) {
  if (game.rematch.table) return "Go to the rematch";
  if (mine) return "Rematch offered";
  return theirs && mine === null ? "Accept the rematch" : "Rematch";
}

/** What the figures leave unexplained: the last cards, and a win without the higher score. */
function detail() {
  const { game_over, winner, scores } = game.view;
  const lines = [leftoversInWords(game)];
  if (game_over && scores[winner] <= scores[1 - winner]) {
    lines.unshift([topicsOf(game.how_to_play).find(([topic]) => topic === "Winning").join(": ")]);
  }
  return lines.filter((line) => line.length).map((line) => html("p", {}, ...line));
}

const send = async (button, request) => report(await insistFor(button, request));

/** Show a refusal. Only an "ok" is passed on. */
function report(answer) {
  setNotice($("scorecard-notice"), isRefusal(answer) ? answer.message : "");
  return answer.type === "ok" ? answer : null;
}

$("deal").onclick = async () => {
  if (await send($("deal"), { type: "deal", after: game.view.deal_number })) $("scorecard").close();
};

$("rematch").onclick = () => {
  if (game.rematch.table) location.assign(`#${game.rematch.table}`);
  else send($("rematch"), { type: "rematch" });
};

$("decline").onclick = async () => report(await quit($("decline"), game.table, "rematch"));

$("record").onclick = async () => {
  const answer = await send($("record"), { type: "record" });
  if (!answer) return;
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(answer.record)}`;
  html("a", { href, download: `cassino-${game.table.slice(0, 6)}.txt` }).click();
};

// A dialog's "close" does not bubble, so it is caught on its way down.
document.addEventListener("close", () => due === place() && showScorecard(), true);
document.addEventListener(
  "click",
  ({ target }) => target.closest("[data-scores]") && showScorecard(),
);
document.addEventListener("visibilitychange", saySeen);
$("lines").onscroll = markMore;
for (const id of ["lines", "points"]) new ResizeObserver(markMore).observe($(id));
onKey("s", showScorecard);
