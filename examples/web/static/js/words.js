// Players, rules and plays in words. `game` is the server's latest "table" message.
// With two players, a seat and its side have the same number.

import { withChips } from "./cards.js";
import { html } from "./dom.js";
import { recall } from "./memory.js";

const LONG_LIST = /\b(?:\w[CDHS] ){12,}\w[CDHS]\b/g; // of cards

const ABSENCES = {
  awaited: { status: "Joining…", sentence: " is on the way." },
  away: { status: "Not here", sentence: " is not at the table." },
  left: { status: "Has left", sentence: " has left the table." },
  dropped: { status: "Connection lost", sentence: " has lost the connection." },
  gave_up: { status: "Gave up", sentence: " has given up." },
};

export const otherSeat = (game) => 1 - game.view.seat;

export const isOver = (game) => game.view.game_over || game.given_up;

/** Whether we have asked to end a game or an invitation, and the server has yet to answer. */
export const isQuitting = ({ table }) => Boolean(recall("quits")?.[table]);

export const isToMove = (game, seat) =>
  game.view.to_move === seat && !game.view.deal_over && !game.given_up && !isQuitting(game);

/** The class that gives a seat its colour. */
export const colourOf = (game, seat) => (seat === game.view.seat ? "mine" : "theirs");

export const nameOf = (game, seat) =>
  seat === game.view.seat ? "You" : opponentName(game.players[seat].name);

/** Somebody else's name, which must not be taken for the reader's. */
export const opponentName = (name) =>
  /^\P{L}*you\P{L}*$/iu.test(name) ? `Opponent “${name}”` : name || "Opponent";

/** A name in a line, whose direction it must not turn. */
export const isolated = (name) => html("bdi", {}, name);

/** "You win" or "North wins". */
export const verb = (game, seat, stem) => (seat === game.view.seat ? stem : `${stem}s`);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Each line of `rules.describe()` is "Topic: text". */
export const topicsOf = (description) =>
  [...description.matchAll(/^(?:([\w ]+): )?(.+)/gm)].map(([, topic, text]) => [topic ?? "", text]);

/** A word or two for a player who is not at the table. */
export const absenceOf = ({ absence }) => ABSENCES[absence]?.status;

/** Why the opponent is not at the table, or no words if they are. */
export function absenceInWords(game) {
  const { absence } = game.players[otherSeat(game)];
  return absence ? [isolated(nameOf(game, otherSeat(game))), ABSENCES[absence].sentence] : [];
}

/** The library's words for a play, as the parts of a line. A brief line counts a long list. */
export function playInWords(game, { words }, { brief = false } = {}) {
  return (brief ? shortened(words) : words)
    .split(/@(\d)/)
    .flatMap((part, at) => (at % 2 ? actor(game, Number(part)) : withChips(part)));
}

/** How to make the move of a hint. */
export function adviceInWords({ type, card, targets, value }) {
  const play = [card, ...(targets.length ? ["on", ...targets] : [])].join(" ");
  const button = `${capitalised(type)} ${value ?? ""}`.trim();
  return withChips(shortened(`Hint: play ${play}, and press ${button}.`));
}

const shortened = (words) => words.replace(LONG_LIST, (list) => `${list.split(" ").length} cards`);

/** Who got what lay on the table after the last play, or no words if nothing did. */
export function leftoversInWords(game) {
  const { leftovers, last_capturer: seat } = game.view;
  if (!leftovers.length) return [];
  const cards = withChips(` ${leftovers.join(" ")}`);
  if (seat === null) return ["Nobody captured, so nobody gets the last cards:", ...cards];
  const gets = ` captured last, and ${verb(game, seat, "get")} the last cards:`;
  return [actor(game, seat), gets, ...cards];
}

/** The parts of a line, as a screen reader should say them. */
export function spoken(parts) {
  const say = (part) => part.ariaLabel ?? (part.children ? spoken(part.childNodes) : part.data);
  return [...parts].map((part) => say(part) ?? part).join("");
}

const actor = (game, seat) =>
  html("bdi", { class: `actor ${colourOf(game, seat)}` }, nameOf(game, seat));
