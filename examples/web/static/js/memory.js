// What this browser remembers: its token, the lobby's choices, unsent moves and shown scorecards.

// Where storage is forbidden, things last as long as the page does.
const fallback = new Map();

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`cassino.${name}`)) ?? fallback.get(name);
  } catch {
    return fallback.get(name);
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`cassino.${name}`, JSON.stringify(value));
  } catch {
    fallback.set(name, value);
  }
}
