// A reference, a defined term or a delegation opens in place: under its line, or under its row of a table.
"use strict";

const openerOf = (panel) => document.querySelector(`a[aria-controls="${panel.id}"]`);

async function togglePeek(link) {
  if (link.getAttribute("aria-expanded") === "true") return closePeek(link);
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  const panel = await fragment(link.href).catch((error) => {
    const note = document.getElementById("peek-error").content.firstElementChild.cloneNode(true);
    note.querySelector("p").textContent = error.message;
    return note;
  });
  link.removeAttribute("aria-busy");
  link.setAttribute("aria-expanded", "true");
  link.setAttribute("aria-controls", idOf(panel));
  const holder = link.closest(".line, tr");
  if (holder.matches("tr")) openUnderRow(holder, panel);
  else holder.after(panel);
  panel.focus({ preventScroll: true });
  panel.scrollIntoView({ block: "nearest" });
}

/** The merged cells that start above a row and reach down into it. */
function cellsInto(table, index) {
  return [...table.rows].slice(0, index).flatMap((row) => [...row.cells].filter((cell) => row.rowIndex + cell.rowSpan > index));
}

function openUnderRow(row, panel) {
  const table = row.closest("table");
  const merged = cellsInto(table, row.rowIndex + 1);
  const columns = (cells) => cells.reduce((sum, cell) => sum + cell.colSpan, 0);
  const width = Math.max(...[...table.rows].map((other) => columns([...other.cells])));
  for (const cell of merged) cell.rowSpan += 1;
  const added = Object.assign(table.insertRow(row.rowIndex + 1), { className: "peek-row" });
  Object.assign(added.insertCell(), { colSpan: Math.max(1, width - columns(merged)) }).append(panel);
}

function closePeek(link) {
  const panel = document.getElementById(link.getAttribute("aria-controls"));
  const row = panel.parentElement.matches(".peek-row > td") ? panel.closest("tr") : null;
  for (const cell of row ? cellsInto(row.closest("table"), row.rowIndex) : []) cell.rowSpan -= 1;
  (row ?? panel).remove();
  link.removeAttribute("aria-controls");
  link.setAttribute("aria-expanded", "false");
  link.focus();
}

enhanceWith((root) => {
  for (const link of root.querySelectorAll("a[data-peek]")) {
    link.setAttribute("role", "button");
    link.setAttribute("aria-expanded", "false");
  }
});

onPress("a[data-peek]", togglePeek);
onPress(".close", (button) => closePeek(openerOf(button.closest(".peek"))));

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && target.closest(".peek")) closePeek(openerOf(target.closest(".peek")));
});
