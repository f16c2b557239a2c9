// The conversation: asking without leaving the page, and keeping the turns through a reload.
"use strict";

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
    const { text } = await fetched(form.action, fields);
    if (button?.name === "as_typed") for (const earlier of form.querySelectorAll("[name=history]")) earlier.remove();
    if (button?.name !== "offer" || fields.getAll("history").at(-1) !== question) remember(form, question);
    if (box.value === question) box.value = "";
    const turn = addTurn(form, text);
    keepConversation(form);
    showScope(form);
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
  const turn = parsed(text).firstElementChild;
  turns.push(text);
  document.body.classList.add("talking");
  document.getElementById("turns").append(turn);
  form.querySelector("label[for=question]").textContent = form.elements.question.placeholder = "続けて質問する";
  return turn;
}

function keepConversation(form) {
  const kept = { turns: turns.slice(-MOST_KEPT), fields: [...new FormData(form)] };
  withStorage((storage) => storage.setItem(KEPT, JSON.stringify(kept)));
}

/** An address that names a law keeps its own choice. The day is always the address's, as on every page. */
function restoreConversation(form) {
  const kept = withStorage((storage) => JSON.parse(storage.getItem(KEPT)));
  if (!kept?.turns.length || form.elements.history) return;
  const fields = new URLSearchParams(kept.fields);
  for (const question of fields.getAll("history")) remember(form, question);
  for (const input of new URLSearchParams(location.search).has("law") ? [] : form.querySelectorAll(".scope input")) {
    if (input.type === "checkbox") input.checked = fields.getAll("law").includes(input.value);
    else input.value = fields.get(input.name) ?? "";
    if (input.type === "checkbox" ? input.checked : input.value) input.closest("details").open = true;
  }
  history.scrollRestoration = "manual";
  kept.turns.map((text) => addTurn(form, text)).at(-1).scrollIntoView({ block: "start" });
}

function scopeOf(form) {
  const scope = [...new FormData(form)].filter(([name, value]) => value && (name === "law" || name === "as_of"));
  return form.dataset.home + (scope.length ? `?${new URLSearchParams(scope)}` : "");
}

let lastScope = document.forms.ask && scopeOf(document.forms.ask);

/** Makes the address, the links and the examples follow the chosen day and laws. */
async function showScope(form) {
  const url = scopeOf(form);
  if (url === lastScope) return;
  lastScope = url;
  try {
    const { text } = await fetched(url);
    if (url !== lastScope) return;
    for (const part of parsed(text).querySelectorAll("[data-scoped]")) {
      const old = document.getElementById(part.id);
      // What has not changed stays, and so keeps the focus.
      if (old && !old.isEqualNode(part)) old.replaceWith(part);
    }
    history.replaceState(null, "", url);
    complain(form.elements.as_of, "");
  } catch (error) {
    if (url !== lastScope) return;
    lastScope = undefined;
    if (form.elements.as_of.value) complain(form.elements.as_of, error.message);
  }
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

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (submitter?.name === "redate") showScope(form);
  else if (form.id === "ask") ask(form, submitter?.name ? submitter : undefined);
  else if (form.matches(".rating")) rate(form, submitter);
  else return;
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (event.target.closest(".restart a")) withStorage((storage) => storage.removeItem(KEPT));
});

document.addEventListener("keydown", (event) => {
  // Safari ends a composition before the keydown of the Enter that confirms it; only keyCode 229 tells.
  if (event.isComposing || event.keyCode === 229) return;
  if (event.key === "Enter" && event.target.id === "question" && !event.shiftKey) {
    event.preventDefault();
    event.target.form.querySelector(".send").click();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.id === "ask" && ["law", "as_of"].includes(target.name)) showScope(target.form);
});

if (document.forms.ask) restoreConversation(document.forms.ask);
