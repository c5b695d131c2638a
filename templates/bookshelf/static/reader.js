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
  if (modified || event.target.closest(".scrolls") || document.querySelector(".note-card")) return;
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
  card.dataset.start = note.closest("[data-start]").dataset.start;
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

function lengthOf(range) {
  const copy = range.cloneContents();
  copy.querySelector("button")?.remove();
  return [...copy.textContent.replace(/\s/g, "")].length;
}

// A point is a block's place in the book, and how many of its characters, spaces aside, come first.
function pointIn(block, node, offset, otherwise) {
  const before = document.createRange();
  before.selectNodeContents(block);
  if (block.contains(node)) before.setEnd(node, offset);
  else before.collapse(otherwise === "start");
  return `${block.dataset.start}.${lengthOf(before)}`;
}

// A triple click runs on into what follows the paragraph, so only blocks with selected words count.
function selectedBlocks(range) {
  return [...document.querySelectorAll("[data-start]")].filter((block) => {
    if (!range.intersectsNode(block)) return false;
    const own = document.createRange();
    own.selectNodeContents(block);
    if (block.contains(range.startContainer)) own.setStart(range.startContainer, range.startOffset);
    if (block.contains(range.endContainer)) own.setEnd(range.endContainer, range.endOffset);
    return lengthOf(own) > 0;
  });
}

async function withCitation(range) {
  const blocks = selectedBlocks(range);
  const from = pointIn(blocks[0], range.startContainer, range.startOffset, "start");
  const to = pointIn(blocks.at(-1), range.endContainer, range.endOffset, "end");
  const reply = await fetch(`${text.dataset.selection}?${new URLSearchParams({ from, to })}`);
  if (!reply.ok) throw new Error(`The server answered ${reply.status}.`);
  const { words, citation, url } = await reply.json();
  return `“${words}”\n\n${citation} ${new URL(url, location.href)}`;
}

// The browser's own triple click stops at a page number in the margin.
text.addEventListener("click", (event) => {
  const paragraph = event.detail === 3 && event.target.closest(".line, p");
  if (paragraph) getSelection().selectAllChildren(paragraph);
});

if (navigator.clipboard) {
  let cited, timer;
  document.addEventListener("selectionchange", () => {
    const range = getSelection().isCollapsed ? null : getSelection().getRangeAt(0);
    const last = range && selectedBlocks(range).at(-1);
    copyButton.hidden = !last;
    clearTimeout(timer);
    if (!last) return;
    // Outside an open note, the button would be hidden under it, and a click would close it.
    const home = last.matches(".note-card") ? last : document.body;
    if (copyButton.parentNode !== home) home.append(copyButton);
    const boxes = [...range.getClientRects()];
    const bottom = last.getBoundingClientRect().bottom;
    placeUnder(copyButton, boxes.findLast((box) => box.width && box.bottom <= bottom + 1) ?? boxes[0]);
    // Safari lets a page copy only at once on a click, so the citation is fetched beforehand.
    cited = null;
    timer = setTimeout(() => (cited = withCitation(range)), 200);
  });
  // A press on the button would otherwise clear the selection.
  copyButton.addEventListener("mousedown", (event) => event.preventDefault());
  copyButton.addEventListener("click", () => {
    copyText(cited ?? withCitation(getSelection().getRangeAt(0)), copyButton);
  });
}
