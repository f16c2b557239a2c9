// Long parentheses fold. Their words stay in the text, and a fold's own label is drawn by the style sheet.
"use strict";

const UNFOLDED = "unfolded";
let allUnfolded = withStorage((storage) => storage.getItem(UNFOLDED)) === "true";

function setFold(aside, open) {
  const fold = aside.previousElementSibling;
  const label = open ? "たたむ" : `（…${aside.dataset.gist}）`;
  fold.firstChild.dataset.label = label;
  fold.setAttribute("aria-label", open ? "かっこ書きをたたむ" : `かっこ書きを開く：${label}`);
  fold.setAttribute("aria-expanded", open);
  // This value makes the browser's find tell us, by beforematch, when it has found something inside.
  if (open) aside.removeAttribute("hidden");
  else aside.setAttribute("hidden", "until-found");
  for (const link of aside.querySelectorAll("a")) link.tabIndex = open ? 0 : -1;
}

/** In the contents the button opens the chapters, and is not remembered. */
function labelUnfoldButtons(root) {
  const chapters = [...root.querySelectorAll(".contents details")];
  for (const button of root.querySelectorAll(".unfold")) {
    const isOpen = chapters.length ? chapters.every((chapter) => chapter.open) : allUnfolded;
    button.hidden = !chapters.length && !(button.closest(".turn") ?? root).querySelector(".aside, .statute details");
    button.dataset.label = `${chapters.length ? "目次" : "かっこ書き"}をすべて${isOpen ? "たたむ" : "開く"}`;
    button.dataset.opens = !isOpen;
    button.setAttribute("aria-label", button.dataset.label);
  }
}

function unfoldAll(open) {
  for (const aside of document.querySelectorAll(".aside")) setFold(aside, open);
  for (const details of document.querySelectorAll(".contents details, .statute details")) details.open = open;
  if (!document.querySelector(".contents")) {
    allUnfolded = open;
    withStorage((storage) => storage.setItem(UNFOLDED, open));
  }
  labelUnfoldButtons(document);
}

enhanceWith((root) => {
  for (const aside of root.querySelectorAll(".aside")) {
    // A real button would be a box of its own, and the browser's find does not match across one.
    const fold = Object.assign(document.createElement("span"), { className: "fold", tabIndex: 0 });
    // Firefox searches what a style sheet draws too, unless it is inert.
    fold.append(Object.assign(document.createElement("span"), { inert: true }));
    fold.setAttribute("role", "button");
    fold.setAttribute("aria-controls", idOf(aside));
    aside.before(fold);
    setFold(aside, allUnfolded);
  }
  for (const details of root.querySelectorAll(".statute details")) details.open = allUnfolded;
  labelUnfoldButtons(root);
});

onPress(".fold", (fold) => setFold(fold.nextElementSibling, fold.getAttribute("aria-expanded") === "false"));
onPress(".unfold", (button) => unfoldAll(button.dataset.opens === "true"));

document.addEventListener("beforematch", ({ target }) => {
  if (target.matches(".aside")) setFold(target, true);
});

// The find bar highlights every match at once, but tells only of the current one, and only if it starts inside a fold.
document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key !== "F3" && !((ctrlKey || metaKey) && key === "f")) return;
  for (const aside of document.querySelectorAll(".aside[hidden]")) setFold(aside, true);
});

// Some browsers' find only selects what it has found. No selection may start or end out of sight.
let isDragging = false;
addEventListener("pointerdown", () => { isDragging = true; });
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => { isDragging = false; });
document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (isDragging || selection.isCollapsed) return;
  const { startContainer, endContainer } = selection.getRangeAt(0);
  for (const node of [startContainer, endContainer]) {
    const aside = node.parentElement?.closest(".aside[hidden]");
    if (aside) setFold(aside, true);
  }
});
