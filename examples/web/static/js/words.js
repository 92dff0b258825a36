// Players, rules and plays in words. `game` is the server's latest "table" message.
// With two players, a seat and its side have the same number.

import { chip } from "./cards.js";
import { html } from "./dom.js";
import { recall } from "./memory.js";

const MOST_CARDS_NAMED = 12;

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

/** "You take" or "North takes". */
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

/** A play as the parts of a line. A brief line only counts a long list of cards. */
export function playInWords(game, play, { brief = false } = {}) {
  const { seat, sweep, stolen } = play;
  const deed = deedInWords(game, play, (stem) => verb(game, seat, stem), brief);
  const tags = [stolen && "Steal!", sweep && "Sweep!"].filter(Boolean);
  const marks = tags.flatMap((tag) => [" ", html("span", { class: "feat" }, tag)]);
  return [actor(game, seat), " ", ...deed, ...marks];
}

/** A play that is still to be made: "take 4♣ with 4♥". */
export const adviceInWords = (game, play) => deedInWords(game, play, (stem) => stem, true);

/** Who got what lay on the table after the last play, or no words if nothing did. */
export function leftoversInWords(game) {
  const { leftovers, last_capturer: seat } = game.view;
  if (!leftovers.length) return [];
  const cards = cardsInWords(leftovers, false);
  if (seat === null) return ["Nobody captured, so nobody gets the last cards:", ...cards];
  const gets = ` captured last, and ${verb(game, seat, "get")} the last cards:`;
  return [actor(game, seat), gets, ...cards];
}

/** The parts of a line, as a screen reader should say them. */
export function spoken(parts) {
  return parts.map((part) => part.ariaLabel ?? part.textContent ?? part).join("");
}

const actor = (game, seat) =>
  html("bdi", { class: `actor ${colourOf(game, seat)}` }, nameOf(game, seat));

function cardsInWords(cards, brief) {
  if (brief && cards.length > MOST_CARDS_NAMED) return [` ${cards.length} cards`];
  return cards.flatMap((card) => [" ", chip(card)]);
}

function deedInWords(game, { seat, move, old_builds = [], new_build, stolen = [] }, does, brief) {
  const named = ({ owner, value }) => {
    if (owner === game.view.seat) return [`your build of ${value}`];
    if (owner === seat) return [`their own build of ${value}`];
    return [isolated(nameOf(game, owner)), `’s build of ${value}`];
  };
  const fromTable = move.targets.filter((target) => !stolen.includes(target));
  const [card, targets] = [chip(move.card), cardsInWords(fromTable, brief)];
  const raised = new_build && old_builds.find(({ value }) => value !== new_build.value);
  const base = new_build && (raised ?? old_builds[0]); // the build that the card was put on
  const others = fromTable.filter((target) => !base?.cards.includes(target));
  const added = [card, ...(others.length ? [" and", ...cardsInWords(others, brief)] : [])];
  const deed = {
    trail: () => [does("trail"), " ", card],
    capture: () => [does("take"), ...targets, " with ", card],
    build: () => [does("build"), ` ${move.value} with `, card, " on", ...targets],
    raise: () => [does("raise"), " ", ...named(base), ` to ${move.value} with `, ...added],
    add: () => [does("add"), " ", ...added, " to ", ...named(base)],
  }[raised ? "raise" : base ? "add" : move.type]();
  const thefts = old_builds
    .filter(({ owner }) => owner !== seat)
    .map((build) => [" ", ...(build === base ? ["it"] : named(build))]);
  const pile = seat === game.view.seat ? " from their pile" : " from your pile";
  if (stolen.length) thefts.push([...cardsInWords(stolen, brief), pile]);
  const own = old_builds
    .filter(({ owner }) => owner === seat && !new_build)
    .flatMap((build, at) => [at ? " and " : ", including ", ...named(build)]);
  const stealing = thefts.flatMap((theft, at) => [at ? " and" : ", stealing", ...theft]);
  return [...deed, ...own, ...stealing];
}
