// Datasette leaves some of its fields without a name for screen readers.
addEventListener("load", () => {
  for (const field of document.querySelectorAll(".content :is(input, select, textarea)")) {
    if (!field.labels?.length && !["hidden", "submit"].includes(field.type)) {
      field.ariaLabel = field.name.replace(/_|\d/g, " ").trim() || "SQL";
    }
  }
  for (const region of document.querySelectorAll(".table-wrapper")) region.tabIndex = 0;
});
