// The form works without this. With it, the result is kept in the tab's own history, so Back
// shows it again: the server keeps nothing, and a browser will not post a file twice.

const form = document.getElementById("manuscript");
const result = document.getElementById("result");
const MOST_BYTES = 12 * 2 ** 20;

function say(sentence) {
  const notice = Object.assign(document.createElement("p"), { textContent: sentence });
  notice.className = "column notice error";
  notice.setAttribute("role", "alert");
  result.replaceChildren(notice);
}

function remember(changes) {
  try {
    history.replaceState({ ...history.state, ...changes }, "");
  } catch {
    // It is too large for this browser's history, so leave the tab where it is.
    for (const link of result.querySelectorAll(".entry a.button")) link.target = "_blank";
  }
}

async function check() {
  const sent = new FormData(form);
  const [file, bib] = [sent.get("file"), sent.get("bib")];
  if (!file.name && !sent.get("text").trim()) return say("Paste some text, or choose a file.");
  if (file.size + bib.size > MOST_BYTES) return say("The file is past the limit of 12 MB.");
  const reply = await fetch(form.action, { method: "POST", body: sent });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const answer = page.getElementById("result");
  if (!answer) return say(`The library did not check it: ${reply.status} ${reply.statusText}.`);
  // Both are the server's own markup, in which all text is escaped.
  const kept = { result: answer.innerHTML, footer: page.querySelector(".colophon").innerHTML };
  show(kept);
  remember({ ...kept, onlyProblems: false });
}

function show(kept) {
  result.innerHTML = kept.result;
  document.querySelector(".colophon").innerHTML = kept.footer;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [button, progress] = ["button", "progress"].map((name) => form.querySelector(name));
  [button.disabled, progress.hidden] = [true, false];
  await check().catch(() => say("The library could not be reached. Try again."));
  [button.disabled, progress.hidden] = [false, true];
  result.focus({ preventScroll: true });
  result.scrollIntoView();
});

// Typing means that the text is to be checked, and no longer the file.
form.elements.text.addEventListener("input", () => (form.elements.file.value = ""));

result.addEventListener("change", (event) => remember({ onlyProblems: event.target.checked }));

// A jump within the page must not make a new entry in the history, which would lack the result.
result.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || !history.state?.result) return;
  event.preventDefault();
  const kept = history.state;
  location.replace(link.href);
  remember(kept);
});

if (history.state?.result) {
  show(history.state);
  const filter = document.getElementById("only-problems");
  if (filter) filter.checked = history.state.onlyProblems;
}
