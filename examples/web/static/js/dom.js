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
  wanted.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  });
}

export const isVisible = (node) => node.getClientRects().length > 0;

/** Where the player is: the part of the address after "#". */
export const place = () => location.hash.slice(1);

export const openDialog = () => document.querySelector("dialog[open]");

/** Scroll back to the start, since a browser remembers where a hidden element was left. */
export function rewind(root) {
  for (const element of [root, ...root.querySelectorAll("*")]) element.scrollTop = 0;
}

export function showDialog(id) {
  $(id).showModal();
  rewind($(id));
}

export function closeOverlays() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const popover of document.querySelectorAll(":popover-open")) popover.hidePopover();
}

/** Show a complaint, or with no text hide it. */
export function setNotice(notice, text) {
  notice.textContent = text;
  notice.hidden = !text;
  if (text) notice.scrollIntoView({ block: "nearest" });
}

export function showScreen(id) {
  if (!$(id).hidden) return;
  const first = !document.querySelector("main:not([hidden])");
  closeOverlays();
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
