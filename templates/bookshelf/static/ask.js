// The form works without this. It shows the answer as it comes, and keeps the conversation in view.

const form = document.getElementById("ask");
const progress = document.getElementById("progress");
const send = document.getElementById("send");
// Each turn's question and events. The tab keeps them, so that they outlast Back and reload.
const STORAGE_KEY = `bookshelf-ask ${form.action}`;
const turns = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]");
let running = null;

const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

function append(parent, tag, text, className = "") {
  parent.append(Object.assign(document.createElement(tag), { textContent: text, className }));
}

const show = {
  trace(turn, { message, tool, warning }) {
    append(turn.querySelector(".trace ol"), "li", message);
    if (warning) append(turn.querySelector(".warnings"), "p", message, "notice warning");
    else if (!tool) progress.textContent = message;
  },
  source(turn, source) {
    const card = copyOf("source");
    card.querySelector("cite").textContent = source.book_title;
    card.querySelector(".place").textContent = source.place;
    card.querySelector("blockquote").textContent = source.text;
    card.querySelector("a").href = source.url;
    turn.querySelector(".sources").append(card);
    turn.querySelector(".retrieved").hidden = false;
  },
  text(turn, { html }) {
    // The server writes this HTML, and escapes all that a book or the model says.
    turn.querySelector(".answer").insertAdjacentHTML("beforeend", html);
  },
  error(turn, { message }) {
    Object.assign(turn.querySelector(".error"), { textContent: message, hidden: false });
  },
};

async function* eventsFor(request, signal) {
  const response = await fetch(form.action, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal,
  });
  if (!response.ok) {
    const refusal = await response.json().catch(() => ({}));
    yield { event: "error", message: refusal.error ?? `The server answered ${response.status}.` };
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

const hasEnded = ({ events }) => ["done", "error"].includes(events.at(-1)?.event);
const hasFailed = ({ events }) => events.at(-1)?.event === "error";

function remember() {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(turns));
  } catch (failure) {
    console.debug(failure); // A full store costs only the restoring.
  }
}

function begin(turn) {
  const element = copyOf("turn");
  element.querySelector(".question").textContent = turn.question;
  document.getElementById("conversation").append(element);
  document.getElementById("restart").hidden = false;
  form.querySelector("label").textContent = "Follow up";
  return element;
}

function end(turn, element, otherwise) {
  if (!hasEnded(turn)) {
    turn.events.push({ event: "error", message: otherwise });
    show.error(element, turn.events.at(-1));
  }
  if (hasFailed(turn) && turn === turns.at(-1)) {
    form.elements.question.value ||= turn.question;
    send.textContent = "Try again";
  }
}

async function ask(question, settings) {
  const history = turns
    .filter((turn) => !hasFailed(turn))
    .map((turn) => ({ question: turn.question, answer: turn.events.at(-1).answer }));
  const turn = { question, events: [] };
  turns.push(turn);
  const element = begin(turn);
  element.scrollIntoView();
  try {
    for await (const event of eventsFor({ question, history, settings }, running.signal)) {
      show[event.event]?.(element, event);
      turn.events.push(event);
    }
  } catch (failure) {
    console.debug(failure);
  }
  end(turn, element, running.signal.aborted ? "Stopped." : "The connection to the server was lost.");
}

function setRunning(controller) {
  running = controller;
  progress.textContent = running ? "Searching…" : "";
  send.disabled = Boolean(running);
  document.getElementById("stop").hidden = !running;
}

form.addEventListener("submit", async (submission) => {
  submission.preventDefault();
  if (running) return;
  const { question, history: _, ...settings } = Object.fromEntries(new FormData(form));
  if (turns.length && hasFailed(turns.at(-1)) && turns.at(-1).question === question) {
    turns.pop();
    document.getElementById("conversation").lastElementChild.remove();
  }
  form.elements.question.value = "";
  send.textContent = "Ask";
  setRunning(new AbortController());
  await ask(question, settings);
  setRunning(null);
});

// The browser cannot point at a setting that is out of range while its section is closed.
form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
document.getElementById("stop").addEventListener("click", () => running?.abort());
document.getElementById("restart").addEventListener("click", () => turns.splice(0));
addEventListener("pagehide", remember);

for (const turn of turns) {
  const element = begin(turn);
  for (const event of turn.events) show[event.event]?.(element, event);
  end(turn, element, "Stopped when the page was left.");
}
progress.textContent = "";
