// Copying gives the law's words as it prints them: by a button with their citation, or from a selection.
"use strict";

const OURS = ".ours, button, summary, .visually-hidden, template, form";
// Not copied along with the law's words, but it can be selected for its own sake.
const BESIDE = ".beside, .peek-row, header, footer";

async function copy(button) {
  const text = JSON.parse(button.dataset.copy).map(([words, address]) => `${words}\n${new URL(address, location.href)}`).join("\n\n");
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // An intranet without TLS, or a frame without permission, has no clipboard API.
    const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "visually-hidden" });
    button.after(area);
    area.select();
    copied = document.execCommand("copy");
    area.remove();
    button.focus({ preventScroll: true });
  }
  button.dataset.said = copied ? "コピーしました" : "コピーできませんでした";
  announce(button.dataset.said);
  setTimeout(() => {
    delete button.dataset.said;
    announce("");
  }, 2500);
}

function isLeftOut(element, start) {
  if (element.matches(OURS) || (element.matches(BESIDE) && !element.contains(start))) return true;
  // A folded list of items is the law's words too.
  return element.matches("details:not([open]):not(.statute *)") || getComputedStyle(element).display === "none";
}

/** The selected words in a node. Firefox holds a selection as several ranges where it passes over a label. */
function wordsIn(node, ranges) {
  const touching = ranges.filter((range) => range.intersectsNode(node));
  if (!touching.length) return "";
  if (node.nodeType === Node.TEXT_NODE) {
    const words = touching.map((range) => node.data.slice(
      node === range.startContainer ? range.startOffset : 0,
      node === range.endContainer ? range.endOffset : undefined,
    )).join("");
    return node.parentElement.closest(".line") ? words : words.replace(/[ \n]*\n[ \n]*/g, "");
  }
  if (node.nodeType !== Node.ELEMENT_NODE || isLeftOut(node, ranges[0].startContainer)) return "";
  if (node.matches(".table tr")) {
    const cells = [...node.cells].filter((cell) => ranges.some((range) => range.intersectsNode(cell)));
    return `\n${cells.map((cell) => wordsIn(cell, ranges)).join("\u3000")}\n`;
  }
  const words = [...node.childNodes].map((child) => wordsIn(child, ranges)).join("");
  if (node.dataset.number && words.trim() && !node.contains(ranges[0].startContainer)) return `\n${node.dataset.number}${words.replace(/^\n+/, "")}\n`;
  // An answer sets the parts of one sentence in rows of their own.
  const isInline = node.matches(".line *, .table td, .provision .part") || getComputedStyle(node).display.startsWith("inline");
  return isInline || !words ? words : `\n${words}\n`;
}

onPress("[data-copy]", copy);

document.addEventListener("copy", (event) => {
  const selection = getSelection();
  const ranges = Array.from({ length: selection.rangeCount }, (_, index) => selection.getRangeAt(index));
  const isLaw = [...document.querySelectorAll(".statute")].some((law) => ranges.some((range) => range.intersectsNode(law)));
  if (!isLaw || selection.isCollapsed || document.activeElement.matches("input, textarea")) return;
  event.clipboardData.setData("text/plain", wordsIn(document.body, ranges).replace(/\n+/g, "\n").replace(/^\n|\n$/g, ""));
  event.preventDefault();
});
