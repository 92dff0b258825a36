// Making elements. Strings only ever become text nodes, so a player's name is never markup.

export const $ = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** One of the symbols in index.html. */
export function icon(name, attributes = {}) {
  return svg("svg", { "aria-hidden": true, ...attributes }, svg("use", { href: `#${name}` }));
}

export const stars = (count) =>
  Array.from({ length: count }, () => icon("icon-star", { class: "star" }));

/** Like `replaceChildren`, but without disturbing the children that stay. */
export function setChildren(parent, wanted) {
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, place) => {
    if (parent.children[place] !== child)
      parent.insertBefore(child, parent.children[place] ?? null);
  });
}

export const isVisible = (node) => node.getClientRects().length > 0;

export function showScreen(id) {
  if (!$(id).hidden) return;
  const first = !document.querySelector("main:not([hidden])");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== id;
  scrollTo(0, 0);
  if (!first) $(id).querySelector("[data-focus]")?.focus({ preventScroll: true });
}

/** Say something to a screen reader. */
export function announce(text) {
  const line = html("p", {}, text);
  $("announcer").append(line);
  setTimeout(() => line.remove(), 10_000);
}
