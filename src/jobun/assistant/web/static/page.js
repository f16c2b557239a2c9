// Everything here is an enhancement: asking, reading and following references work without it.
// This file holds what the other scripts share, and the forms of the header and the reader.
"use strict";

const OFFLINE = "通信できませんでした。接続を確かめて、もう一度お試しください。";
const announce = (message) => { document.getElementById("announcer").textContent = message; };
let lastId = 0;
const idOf = (element) => (element.id ||= `part-${++lastId}`);

const fragment = async (url, form) => parsed((await fetched(url, form)).text).firstElementChild;

/** HTML that the server rendered and escaped, and the address that it came from. Rejects with a sentence to show. */
async function fetched(url, form) {
  let response, text;
  try {
    response = await fetch(url, {
      method: form ? "POST" : "GET",
      body: form,
      headers: { "X-Fragment": "1" },
      signal: AbortSignal.timeout?.(30000),
    });
    text = await response.text();
  } catch {
    throw new Error(OFFLINE);
  }
  if (!response.ok) {
    // Anything but plain text comes from a proxy, and is not for a visitor.
    throw new Error(response.headers.get("Content-Type")?.startsWith("text/plain") ? text : OFFLINE);
  }
  return { text, url: response.url };
}

const enhancers = [];

/** Runs on the page now, and on each fragment before it is put in. */
function enhanceWith(enhance) {
  enhancers.push(enhance);
  enhance(document);
}

function parsed(text) {
  const template = document.createElement("template");
  template.innerHTML = text;
  for (const enhance of enhancers) enhance(template.content);
  return template.content;
}

/** A browser may refuse storage, as in a frame; what it would keep then lasts as long as the page. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** `act` runs when a control that matches is clicked, or pressed by a key that works a button. */
function onPress(selector, act) {
  document.addEventListener("click", (event) => {
    const control = event.target.closest(selector);
    if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    act(control);
  });
  document.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key) || !event.target.matches(`:is(${selector})[role=button]`)) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    act(event.target);
  });
}

/** Says under a field why it was refused; an empty message clears that. */
function complain(input, message) {
  document.getElementById(input.getAttribute("aria-describedby").split(" ").at(-1)).textContent = message;
  if (message) input.setAttribute("aria-invalid", "true");
  else input.removeAttribute("aria-invalid");
}

/** Leaves the page only for one that exists, so that a mistyped number or day loses no scrolling, fold or peek. */
async function goIfFound(form) {
  const input = form.querySelector("input:not([type=hidden])");
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const url = Object.assign(new URL(form.action), { search: query });
  complain(input, "");
  try {
    location.assign((await fetched(url)).url);
  } catch (error) {
    complain(input, error.message);
    input.focus({ preventScroll: true });
  }
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-checked]")) return;
  event.preventDefault();
  goIfFound(event.target);
});

let suggesting;
function suggestLaws(input) {
  clearTimeout(suggesting);
  suggesting = setTimeout(async () => {
    const query = new URLSearchParams({ q: input.value, as_of: document.getElementById("as-of").value });
    const found = await fragment(`${input.dataset.suggest}?${query}`).catch(() => null);
    if (found) input.list.replaceChildren(...found.children);
  }, 200);
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.suggest) suggestLaws(target);
  if (target.matches("[aria-invalid]")) complain(target, "");
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && target.matches("[aria-invalid]")) complain(target, "");
});

onPress(".print", () => print());

// Paper can't be unfolded.
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll(".answer details:not([open])")) {
    details.open = true;
    addEventListener("afterprint", () => { details.open = false; }, { once: true });
  }
});

enhanceWith((root) => {
  for (const element of root.querySelectorAll("[data-needs-script]")) element.hidden = false;
});

// After the other scripts, since folding moves things. Back and reload restore their own place.
addEventListener("DOMContentLoaded", () => {
  const isNew = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (isNew && !location.hash) document.getElementById("arrival")?.scrollIntoView({ block: "start" });
});
