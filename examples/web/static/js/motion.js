// Cards glide from where they were to where a new drawing puts them.

const GLIDE = { duration: 380, easing: "cubic-bezier(.3, .7, .3, 1)" };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Call `redraw`, and animate what it did to the cards in `area`.
 * New cards come from the rectangle `places.from(card)`, and vanished ones go to `places.to(card)`.
 */
export function gliding(area, places, redraw) {
  if (reducedMotion.matches) return redraw();
  const before = locate(area);
  redraw();
  const after = locate(area);
  for (const [card, { element, box }] of after) {
    const start = before.get(card)?.box ?? places.from(card);
    if (start.x === box.x && start.y === box.y) continue;
    const arriving = { transform: displacement(box, start), opacity: before.has(card) ? 1 : 0 };
    element.animate([arriving, {}], GLIDE);
  }
  for (const [card, { element, box }] of before) {
    // A pile hides what is outside it, so a card that glides there would not be seen on its way.
    const hidden = !after.has(card) || after.get(card).element.closest(".spread");
    if (hidden && box.width && !element.isConnected) flyAway(element, box, places.to(card));
  }
}

function locate(area) {
  const entry = (element) => [
    element.dataset.card,
    { element, box: element.getBoundingClientRect() },
  ];
  return new Map([...area.querySelectorAll(".card")].map(entry));
}

/** The transform that puts something at `box` over `other` instead. */
function displacement(box, other) {
  const x = other.x + other.width / 2 - box.x - box.width / 2;
  const y = other.y + other.height / 2 - box.y - box.height / 2;
  return `translate(${x}px, ${y}px) scale(${other.height / box.height})`;
}

function flyAway(element, box, destination) {
  element.classList.add("flying");
  element.style.cssText = `--card: ${box.width}px; left: ${box.x}px; top: ${box.y}px`;
  document.body.append(element);
  const gone = { transform: displacement(box, destination), opacity: 0.4 };
  const flight = element.animate([{}, gone], { ...GLIDE, duration: 520 });
  flight.onfinish = flight.oncancel = () => element.remove();
}
