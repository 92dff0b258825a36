// Drawing and naming cards. A card is the library's text for it, such as "TD".

import { html, icon, svg } from "./dom.js";

const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

// Where the pips of each rank lie, on a card of 100 by 140.
const pairs = (...rows) =>
  rows.flatMap((y) => [
    [34, y],
    [66, y],
  ]);
const middle = (...rows) => rows.map((y) => [50, y]);
const PIPS = {
  2: middle(34, 106),
  3: middle(34, 70, 106),
  4: pairs(34, 106),
  5: [...pairs(34, 106), ...middle(70)],
  6: pairs(34, 70, 106),
  7: [...pairs(34, 70, 106), ...middle(52)],
  8: [...pairs(34, 70, 106), ...middle(52, 88)],
  9: [...pairs(28, 56, 84, 112), ...middle(70)],
  T: [...pairs(28, 56, 84, 112), ...middle(42, 98)],
};

const numeral = (rank) => (rank === "T" ? "10" : rank);

export const cardName = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;

function symbol(name, x, y, size, attributes = {}) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#${name}`, ...box, ...attributes });
}

function index(rank, x, y, size, width) {
  const squeeze = rank === "T" ? { textLength: width, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    "text",
    { x, y, "font-size": size, "text-anchor": "middle", ...squeeze },
    numeral(rank),
  );
}

function centre(rank, suit) {
  if (rank === "A") return [symbol(suit, 50, 70, 48)];
  if (rank in PIPS) {
    const turned = (x, y) => (y > 70 ? { transform: `rotate(180 ${x} ${y})` } : {});
    return PIPS[rank].map(([x, y]) => symbol(suit, x, y, 18, turned(x, y)));
  }
  return [
    svg("rect", { class: "frame", x: 26, y: 27, width: 48, height: 86, rx: 5 }),
    symbol(`court-${rank}`, 50, 54, 36, { class: "emblem" }),
    symbol(suit, 50, 92, 25),
  ];
}

/** A card's face, drawn twice: cards.css shows the drawing that suits its size. */
export function face(card) {
  const [rank, suit] = [card[0], `suit-${card[1]}`];
  const corner = (attributes) =>
    svg("g", attributes, index(rank, 13.5, 22, 21, 19), symbol(suit, 13.5, 33, 12));
  const wide = [corner({}), corner({ transform: "rotate(180 50 70)" }), ...centre(rank, suit)];
  const narrow = [index(rank, 28, 45, 47, 46), symbol(suit, 27, 67, 27), symbol(suit, 66, 105, 52)];
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": true },
    svg("g", { class: "wide" }, ...wide),
    svg("g", { class: "narrow" }, ...narrow),
  );
  return html("span", { class: `card ${suit}`, "data-card": card }, drawing);
}

export const back = (empty = false) => html("i", { class: empty ? "back empty" : "back" });

/** A card for a line of text. */
export function chip(card) {
  const suit = `suit-${card[1]}`;
  const attributes = { class: `chip ${suit}`, role: "img", "aria-label": cardName(card) };
  return html("span", attributes, numeral(card[0]), icon(suit));
}

/** One of the library's sentences, with chips for its cards. A stop keeps to its chip's line. */
export function withChips(sentence) {
  const word = (part) => html("span", { class: "word" }, chip(part), part.slice(2));
  return sentence.split(/\b([2-9TJQKA][CDHS]\b[.,:]?)/).map((it, at) => (at % 2 ? word(it) : it));
}
