// What this browser remembers: its token, the lobby's choices, shown scorecards,
// and the moves and give-ups that the server has yet to answer.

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

/** Under a name, remember a value for one table. With no value, forget it. */
export const rememberFor = (table, name, value) =>
  remember(name, { ...recall(name), [table]: value });
