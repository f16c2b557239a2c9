// Everything here is an enhancement: asking, reading and following references work without it.
"use strict";

const OFFLINE = "通信できませんでした。接続を確かめて、もう一度お試しください。";
const announce = (message) => { document.getElementById("announcer").textContent = message; };
let lastId = 0;
const idOf = (element) => (element.id ||= `part-${++lastId}`);

const fragment = async (url, form) => parsed(await html(url, form));

/** HTML that the server rendered and escaped. Rejects with a sentence to show. */
async function html(url, form) {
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
  return text;
}

function parsed(text) {
  const template = document.createElement("template");
  template.innerHTML = text;
  enhance(template.content);
  return template.content.firstElementChild;
}

function enhance(root) {
  for (const element of root.querySelectorAll("[data-needs-script]")) element.hidden = false;
  for (const link of root.querySelectorAll("a[data-peek]")) {
    link.setAttribute("role", "button");
    link.setAttribute("aria-expanded", "false");
  }
  for (const aside of root.querySelectorAll(".aside")) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "fold" });
    button.setAttribute("aria-controls", idOf(aside));
    aside.before(button);
    setFold(button, false);
  }
}

function setFold(button, open) {
  const aside = button.nextElementSibling;
  button.textContent = open ? "たたむ" : `（…${aside.dataset.gist}）`;
  button.setAttribute("aria-label", open ? "かっこ書きをたたむ" : `かっこ書きを開く：${button.textContent}`);
  button.setAttribute("aria-expanded", open);
  aside.classList.toggle("folded", !open);
}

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
  link.closest(".line, .table").after(panel);
  panel.focus({ preventScroll: true });
  panel.scrollIntoView({ block: "nearest" });
}

function closePeek(link) {
  document.getElementById(link.getAttribute("aria-controls")).remove();
  link.removeAttribute("aria-controls");
  link.setAttribute("aria-expanded", "false");
  link.focus();
}

const openerOf = (panel) => document.querySelector(`a[aria-controls="${panel.id}"]`);

async function copy(button) {
  const text = JSON.parse(button.dataset.copy).map(([words, address]) => `${words}\n${new URL(address, location.href)}`).join("\n\n");
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // An intranet without TLS, or a frame without permission, has no clipboard API.
    const area = Object.assign(document.createElement("textarea"), { value: text, className: "visually-hidden" });
    button.after(area);
    area.select();
    copied = document.execCommand("copy");
    area.remove();
    button.focus();
  }
  button.dataset.label ??= button.textContent;
  button.textContent = copied ? "コピーしました" : "コピーできませんでした";
  announce(button.textContent);
  setTimeout(() => { button.textContent = button.dataset.label; }, 3000);
}

/** `button` is an example, an offer or "as typed"; each holds its own question. */
async function ask(form, button) {
  const box = form.elements.question;
  const question = button?.name === "offer" ? button.value.replace(/.*\n/, "") : button?.value ?? box.value;
  const problem = document.getElementById("problem");
  if (form.hasAttribute("aria-busy")) return;
  const fields = new URLSearchParams(new FormData(form));
  fields.set("question", question);
  if (button) fields.set(button.name, button.value);
  form.setAttribute("aria-busy", "true");
  problem.textContent = "";
  announce("条文を探しています");
  try {
    const text = await html(form.action, fields);
    if (button?.name === "as_typed") for (const earlier of form.querySelectorAll("[name=history]")) earlier.remove();
    if (button?.name !== "offer" || fields.getAll("history").at(-1) !== question) remember(form, question);
    if (box.value === question) box.value = "";
    const turn = addTurn(form, text);
    keepConversation(form);
    turn.scrollIntoView({ block: "start" });
    turn.querySelector(".verdict").focus({ preventScroll: true });
  } catch (error) {
    problem.textContent = error.message;
    box.focus();
  } finally {
    announce("");
    form.removeAttribute("aria-busy");
  }
}

const turns = [];
const KEPT = `conversation ${document.getElementById("ask")?.action.split("#")[0]}`;
const MOST_KEPT = 30;

function addTurn(form, text) {
  const turn = parsed(text);
  turns.push(text);
  document.body.classList.add("talking");
  document.getElementById("turns").append(turn);
  form.querySelector("label[for=question]").textContent = form.elements.question.placeholder = "続けて質問する";
  return turn;
}

/** A browser may refuse storage, as in a frame; the conversation then lasts as long as the page. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function keepConversation(form) {
  const kept = { turns: turns.slice(-MOST_KEPT), fields: [...new FormData(form)] };
  withStorage((storage) => storage.setItem(KEPT, JSON.stringify(kept)));
}

/** An address that names a law or a day keeps its own choice. */
function restoreConversation(form) {
  const kept = withStorage((storage) => JSON.parse(storage.getItem(KEPT)));
  if (!kept?.turns.length || form.elements.history) return;
  const fields = new URLSearchParams(kept.fields);
  for (const question of fields.getAll("history")) remember(form, question);
  for (const input of location.search ? [] : form.querySelectorAll(".scope input")) {
    if (input.type === "checkbox") input.checked = fields.getAll("law").includes(input.value);
    else input.value = fields.get(input.name) ?? "";
    if (input.type === "checkbox" ? input.checked : input.value) input.closest("details").open = true;
  }
  history.scrollRestoration = "manual";
  kept.turns.map((text) => addTurn(form, text)).at(-1).scrollIntoView({ block: "start" });
}

let lastChoice = 0;
async function showExamples(form) {
  const choice = ++lastChoice;
  const scope = [...new FormData(form)].filter(([name]) => name === "law" || name === "as_of");
  const examples = await fragment(`${form.dataset.home}?${new URLSearchParams(scope)}`).catch(() => null);
  if (examples && choice === lastChoice) form.querySelector(".examples").replaceWith(examples);
}

function remember(form, question) {
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "history", value: question }));
  const earlier = form.querySelectorAll("[name=history]");
  if (earlier.length > Number(form.dataset.longestHistory)) earlier[0].remove();
}

async function rate(form, choice) {
  try {
    const thanks = await fragment(form.action, new URLSearchParams([...new FormData(form), [choice.name, choice.value]]));
    form.replaceWith(thanks);
    thanks.focus();
  } catch (error) {
    form.querySelector("[role=alert]").textContent = error.message;
  }
}

let suggesting;
function suggestLaws(input) {
  clearTimeout(suggesting);
  suggesting = setTimeout(async () => {
    const found = await fragment(`${input.dataset.suggest}?q=${encodeURIComponent(input.value)}`).catch(() => null);
    if (found) input.list.replaceChildren(...found.children);
  }, 200);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.id === "ask") ask(form, submitter?.name ? submitter : undefined);
  else if (form.matches(".rating")) rate(form, submitter);
  else return;
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (event.target.closest(".restart a")) withStorage((storage) => storage.removeItem(KEPT));
  const control = event.target.closest("a[data-peek], button");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (control.matches("a")) {
    event.preventDefault();
    togglePeek(control);
  } else if (control.matches(".fold")) setFold(control, control.getAttribute("aria-expanded") === "false");
  else if (control.matches(".close")) closePeek(openerOf(control.closest(".peek")));
  else if (control.matches("[data-copy]")) copy(control);
  else if (control.matches(".print")) print();
});

document.addEventListener("keydown", (event) => {
  // Safari ends a composition before the keydown of the Enter that confirms it; only keyCode 229 tells.
  if (event.isComposing || event.keyCode === 229) return;
  const { target, key } = event;
  if (key === "Enter" && target.id === "question" && !event.shiftKey) {
    event.preventDefault();
    target.form.querySelector(".send").click();
  } else if (key === " " && target.matches("a[data-peek]")) {
    event.preventDefault();
    togglePeek(target);
  } else if (key === "Escape" && target.closest(".peek")) {
    closePeek(openerOf(target.closest(".peek")));
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.dataset.suggest) suggestLaws(target);
});

document.addEventListener("change", ({ target }) => {
  if (target.closest(".scope") && document.querySelector("body:not(.talking) .examples")) showExamples(target.form);
});

// Paper can't be unfolded.
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll(".answer details:not([open])")) {
    details.open = true;
    addEventListener("afterprint", () => { details.open = false; }, { once: true });
  }
});

enhance(document);
if (document.forms.ask) restoreConversation(document.forms.ask);
if (!location.hash) document.querySelector(".paragraph.named:not(:first-of-type)")?.scrollIntoView({ block: "start" });
