// The form works without this. It shows the answer as it comes, and keeps the conversation in view.

const form = document.getElementById("ask");
const progress = document.getElementById("progress");
const turns = JSON.parse(form.elements.history.value);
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
    const page = source.page ? `, p. ${source.page}` : "";
    card.querySelector("cite").textContent = source.book_title;
    card.querySelector(".place").textContent = source.chapter_title + page;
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

async function ask(question, settings, turn) {
  let answer = "";
  let ended = false;
  try {
    for await (const event of eventsFor({ question, history: turns, settings }, running.signal)) {
      show[event.event]?.(turn, event);
      if (event.event === "text") answer += event.text;
      ended = event.event === "done" || event.event === "error";
    }
  } catch (failure) {
    console.debug(failure);
  }
  if (!ended) {
    const message = running.signal.aborted ? "Stopped." : "The connection to the server was lost.";
    show.error(turn, { message });
  }
  turns.push({ question, answer });
}

function setRunning(controller) {
  running = controller;
  progress.textContent = running ? "Searching…" : "";
  document.getElementById("send").disabled = Boolean(running);
  document.getElementById("stop").hidden = !running;
}

form.addEventListener("submit", async (submission) => {
  submission.preventDefault();
  if (running) return;
  const { question, history: _, ...settings } = Object.fromEntries(new FormData(form));
  const turn = copyOf("turn");
  turn.querySelector(".question").textContent = question;
  document.getElementById("conversation").append(turn);
  document.getElementById("restart").hidden = false;
  form.querySelector("label").textContent = "Follow up";
  form.elements.question.value = "";
  setRunning(new AbortController());
  turn.scrollIntoView();
  await ask(question, settings, turn);
  setRunning(null);
});

document.getElementById("stop").addEventListener("click", () => running?.abort());
