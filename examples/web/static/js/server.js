// The connection to the server. It comes back by itself, and sends again what must not be lost.

const HEARTBEAT_MS = 15_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4_000;

const OFFLINE = { type: "refused", code: "offline", message: "No connection to the server." };

const pending = new Map(); // by id: { message, resolve, insist }
let handlers;
let socket;
let ready = false;
let lastId = 0;
let retryMs = FIRST_RETRY_MS;
let silent = false;

/** Connect. Each message that answers no request goes to the handler named after its type. */
export function connect(handlersByType) {
  handlers = handlersByType;
  open();
  setInterval(heartbeat, HEARTBEAT_MS);
}

/** Send a request. The promise gives the answer, whose type is "ok" or "refused". */
export function ask(request) {
  return ready ? send(request, false) : Promise.resolve(OFFLINE);
}

/** The same, but repeated after each reconnection until it is answered. */
export function insist(request) {
  return send(request, true);
}

/** Stop repeating requests, which were meant for a table that we are leaving. */
export function stopInsisting() {
  for (const request of pending.values()) request.insist = false;
  if (!ready) giveUp();
}

function send(request, insist) {
  const message = { ...request, id: ++lastId };
  if (ready) socket.send(JSON.stringify(message));
  return new Promise((resolve) => pending.set(message.id, { message, resolve, insist }));
}

function settle(id, answer) {
  pending.get(id).resolve(answer);
  pending.delete(id);
}

function giveUp() {
  for (const [id, { insist }] of pending) if (!insist) settle(id, OFFLINE);
}

function open() {
  const url = new URL("ws", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = reconnect;
  silent = false;
}

function receive(message) {
  silent = false;
  if (pending.has(message.id)) {
    settle(message.id, message);
  } else if (message.type === "welcome") {
    ready = true;
    retryMs = FIRST_RETRY_MS;
    const unanswered = [...pending.values()];
    handlers.welcome(message); // which asks for our seat, so it comes first
    for (const { message } of unanswered) socket.send(JSON.stringify(message));
  } else {
    handlers[message.type]?.(message);
  }
}

function reconnect() {
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  ready = false;
  giveUp();
  handlers.offline();
  setTimeout(open, retryMs);
  retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
}

// When a phone changes networks, its socket dies without closing.
function heartbeat() {
  if (!socket) return;
  if (silent) return reconnect();
  silent = true;
  ask({ type: "ping" });
}
