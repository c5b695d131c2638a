// The reader's conveniences: keys to turn the page, notes in place, and copying with a citation.

const text = document.querySelector(".text");
const copyButton = document.getElementById("copy-selection");

// The address names a paragraph, but a long one can leave the very words off the screen.
addEventListener("load", () => {
  const mark = text.querySelector("mark");
  const [visit] = performance.getEntriesByType("navigation");
  if (visit.type === "navigate") mark?.scrollIntoView({ block: "center" });
});

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (modified || event.target.closest(".scrolls")) return;
  const [back, on] = text.dir === "rtl" ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
  const turn = { [back]: "prev", [on]: "next" }[event.key];
  if (turn) document.querySelector(`.turns [rel=${turn}]`)?.click();
});

async function noteOf(call) {
  const id = `note-${call.dataset.note}`;
  if (call.hash) return document.getElementById(id);
  const html = await (await fetch(call.href)).text();
  return new DOMParser().parseFromString(html, "text/html").getElementById(id);
}

function showNote(call, note) {
  const card = document.createElement("aside");
  card.className = "card note-card";
  card.popover = "auto";
  card.tabIndex = -1;
  card.lang = text.lang;
  card.dir = text.dir;
  card.append(...note.cloneNode(true).childNodes);
  card.addEventListener("toggle", (event) => event.newState === "closed" && card.remove());
  document.body.append(card);
  card.showPopover();
  placeUnder(card, call.getBoundingClientRect());
  card.focus();
}

function placeUnder(element, box) {
  const { offsetWidth: width, offsetHeight: height } = element;
  const widest = document.documentElement.clientWidth - width - 8;
  const left = Math.max(8, Math.min(box.left + box.width / 2 - width / 2, widest));
  const fits = box.bottom + height + 16 < innerHeight;
  element.style.left = `${left + scrollX}px`;
  element.style.top = `${Math.max(8, fits ? box.bottom + 8 : box.top - height - 8) + scrollY}px`;
}

text.addEventListener("click", async (event) => {
  const call = event.target.closest(".call");
  if (!call || !("popover" in call) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const note = await noteOf(call).catch(() => null);
  if (note) showNote(call, note);
  else location = call.href;
});

function selectedRange() {
  const selection = getSelection();
  const range = selection.toString().trim() && selection.getRangeAt(0);
  return range && text.contains(range.commonAncestorContainer) ? range : null;
}

// The printed pages of the first and last words of a range.
function pagesOf(range) {
  let first = text.dataset.page;
  let last = first;
  for (const folio of text.querySelectorAll(".folio")) {
    const place = range.comparePoint(folio, 0);
    const [before, after] = [range.cloneRange(), range.cloneRange()];
    before.setEndBefore(folio);
    after.setStartAfter(folio);
    if (place > 0 || !after.toString().trim()) break;
    last = folio.dataset.page;
    if (place < 0 || !before.toString().trim()) first = last;
  }
  if (!first) return "";
  return last && last !== first ? `pp. ${first}–${last}` : `p. ${first}`;
}

function withCitation(range) {
  const start = range.startContainer;
  const paragraph = (start.closest ? start : start.parentElement).closest(".text > div");
  const link = paragraph?.querySelector(".anchor")?.href ?? location.href;
  const place = [text.dataset.chapter, pagesOf(range)].filter(Boolean).join(", ");
  const words = getSelection().toString().trim().replace(/ {2,}/g, " ");
  return `“${words}”\n\n${text.dataset.citation} ${place}. ${link}`;
}

if (navigator.clipboard) {
  document.addEventListener("selectionchange", () => {
    const range = selectedRange();
    copyButton.hidden = !range;
    if (range) placeUnder(copyButton, [...range.getClientRects()].at(-1));
  });
  // A press on the button would otherwise clear the selection.
  copyButton.addEventListener("mousedown", (event) => event.preventDefault());
  copyButton.addEventListener("click", () => copyText(withCitation(selectedRange()), copyButton));
}
