// Players, options and plays in words. `game` is the server's latest "table" message.
// With two players, a seat and its side have the same number.

import { chip } from "./cards.js";
import { html } from "./dom.js";

const MOST_CARDS_NAMED = 12;

export const otherSeat = (game) => 1 - game.view.seat;

/** The class that gives a seat its colour. */
export const colourOf = (game, seat) => (seat === game.view.seat ? "mine" : "theirs");

export function nameOf(game, seat) {
  return seat === game.view.seat ? "You" : game.players[seat].name || "Opponent";
}

/** "You take" or "Ann takes". */
export const verb = (game, seat, stem) => (seat === game.view.seat ? stem : `${stem}s`);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function optionsInWords({ royal, draw, sweeps, simple }) {
  const words = [royal && "Royal", draw && "Draw", simple && "Simple"].filter(Boolean);
  return (words.join(" ") || "Classic") + (sweeps ? " Cassino" : " Cassino, sweeps score nothing");
}

/** A play as the parts of a line. A brief line only counts a long list of cards. */
export function playInWords(game, { seat, move, sweep }, { brief = false } = {}) {
  const actor = html("bdi", { class: `actor ${colourOf(game, seat)}` }, nameOf(game, seat));
  const does = (stem) => ` ${verb(game, seat, stem)}`;
  const targets =
    brief && move.targets.length > MOST_CARDS_NAMED
      ? [` ${move.targets.length} cards`]
      : move.targets.flatMap((card) => [" ", chip(card)]);
  const deed = {
    trail: () => [does("trail"), " ", chip(move.card)],
    capture: () => [does("take"), ...targets, " with ", chip(move.card)],
    build: () => [does("build"), ` ${move.value} with `, chip(move.card), " on", ...targets],
  }[move.type]();
  return [actor, ...deed, ...(sweep ? [" ", html("span", { class: "sweep" }, "Sweep!")] : [])];
}

/** The parts of a line, as a screen reader should say them. */
export function spoken(parts) {
  return parts.map((part) => part.ariaLabel ?? part.textContent ?? part).join("");
}
