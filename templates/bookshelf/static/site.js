// Every page works without this. It adds the Copy buttons and a few conveniences.

// The text may be a promise.
async function copyText(text, button) {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(await text);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Could not copy";
  }
  setTimeout(() => (button.textContent = label), 1500);
}

// Browsers offer the clipboard only over HTTPS and on this machine.
if (navigator.clipboard) {
  for (const button of document.querySelectorAll("button[data-copy]")) {
    button.hidden = false;
    button.addEventListener("click", () => {
      copyText(document.getElementById(button.dataset.copy).textContent, button);
    });
  }
}

// On a phone the navigation scrolls sideways.
const here = document.querySelector(".masthead [aria-current]");
if (here) here.parentElement.scrollLeft = here.offsetLeft - innerWidth / 2;

for (const menu of document.querySelectorAll("details.menu")) {
  document.addEventListener("click", (event) => (menu.open &&= menu.contains(event.target)));
  document.addEventListener("keydown", (event) => (menu.open &&= event.key !== "Escape"));
  menu.addEventListener("toggle", () => {
    const current = menu.querySelector("[aria-current]");
    if (menu.open && current) current.offsetParent.scrollTop = current.offsetTop - 120;
  });
}

document.addEventListener("keydown", (event) => {
  const field = event.target.closest("input, textarea, select");
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && field?.matches("[data-sends]")) {
    field.form.requestSubmit();
  }
  const search = document.querySelector("input[type=search]");
  if (event.key === "/" && search && !field) {
    event.preventDefault();
    search.select();
  }
});
