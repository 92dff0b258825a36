// The connection to the server. It comes back by itself, and sends again what must not be lost.

const HEARTBEAT_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4_000;

// When a phone changes networks, its socket dies without closing. Silence is the only sign.
const SLOW_MS = 300;
const STALLED_MS = 2_000;
const FIRST_PATIENCE_MS = 5_000;
const LONGEST_PATIENCE_MS = 30_000;

const OFFLINE = { type: "refused", code: "offline", message: "No connection to the server." };

const pending = new Map(); // by id: { message, resolve, insist }
const linkListeners = [];
let handlers;
let socket;
let ready = false;
let lastId = 0;
let retryMs = FIRST_RETRY_MS;
let patienceMs = FIRST_PATIENCE_MS;
let alarms = [];

/** "good"; "slow" while an answer is overdue; or "stalled" if nothing seems to get through. */
export let link = "good";

export const onLinkChange = (listener) => linkListeners.push(listener);

/** Connect. Each message that answers no request goes to the handler named after its type. */
export function connect(handlersByType) {
  handlers = handlersByType;
  open();
  const ping = () => pending.size || ask({ type: "ping" });
  setInterval(ping, HEARTBEAT_MS);
  for (const event of ["offline", "visibilitychange"]) addEventListener(event, ping);
}

/** Send a request. The promise gives the answer, whose type is "ok" or "refused". */
export function ask(request) {
  return ready ? send(request, false) : Promise.resolve(OFFLINE);
}

/** The same, but repeated after each reconnection until it is answered. */
export function insist(request) {
  return send(request, true);
}

/** Insist for a button, which meanwhile shows that it is busy and sends nothing more. */
export async function insistFor(button, request) {
  if (button.ariaBusy === "true") return OFFLINE;
  button.ariaBusy = true;
  const answer = await insist(request);
  button.ariaBusy = null;
  return answer;
}

/** Whether the server turned a request down, as against never hearing of it. */
export const isRefusal = (answer) => answer.type === "refused" && answer !== OFFLINE;

/** Stop repeating requests, which were meant for a place that we are leaving. */
export function stopInsisting() {
  for (const request of pending.values()) request.insist = false;
  if (!ready) giveUp();
}

function send(request, insist) {
  const message = { ...request, id: ++lastId };
  const answer = new Promise((resolve) => pending.set(message.id, { message, resolve, insist }));
  if (ready) socket.send(JSON.stringify(message));
  if (ready && !alarms.length) awaitWord();
  return answer;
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
  awaitWord();
}

function receive(message) {
  stopAlarms();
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
  if (pending.size) awaitWord();
  else patienceMs = FIRST_PATIENCE_MS;
  setLink("good");
}

function reconnect() {
  stopAlarms();
  socket.onmessage = socket.onclose = null;
  socket.close();
  ready = false;
  giveUp();
  setLink("stalled");
  setTimeout(open, retryMs);
  retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
}

function awaitWord() {
  stopAlarms();
  alarms = [
    setTimeout(() => link === "good" && setLink("slow"), SLOW_MS),
    setTimeout(setLink, STALLED_MS, "stalled"),
    setTimeout(() => {
      // The server may only be slow, and must get time enough in the end.
      patienceMs = Math.min(2 * patienceMs, LONGEST_PATIENCE_MS);
      reconnect();
    }, patienceMs),
  ];
}

function stopAlarms() {
  for (const alarm of alarms.splice(0)) clearTimeout(alarm);
}

function setLink(next) {
  if (next === link) return;
  link = next;
  for (const listener of linkListeners) listener();
}
