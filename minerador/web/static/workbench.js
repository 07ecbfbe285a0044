// Conveniences for every page. Each page also works without them.
"use strict";

const POLL_MILLISECONDS = 1000;

function isTyping(event) {
  return event.target.matches("input:not([type=checkbox]), select, textarea");
}

function onKey(event) {
  const commanded = event.ctrlKey || event.metaKey;
  if (event.key === "Enter" && commanded && event.target.matches("textarea")) {
    event.target.form.requestSubmit(event.target.form.querySelector("button"));
  } else if (event.key === "/" && !commanded && !isTyping(event)) {
    event.preventDefault();
    const words = document.querySelector("input[name=q]");
    words ? words.select() : location.assign("/search");
    words?.focus();
  }
}

// A form that may take a while says so, and is not sent twice.
function showBusy(form) {
  let restore = () => {};
  form.addEventListener("submit", (event) => {
    if (form.ariaBusy === "true") return event.preventDefault();
    const button = event.submitter ?? form.querySelector("button");
    if (button.name === "format") return; // A download loads no page that would end the wait.
    const text = button.textContent;
    [form.ariaBusy, button.textContent] = ["true", form.dataset.busy];
    restore = () => ([form.ariaBusy, button.textContent] = ["false", text]);
  });
  addEventListener("pageshow", () => restore());
}

async function followJob(panel) {
  const changing = panel.querySelector("[data-changing]");
  try {
    const answer = await fetch("/job");
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const latest = page.querySelector("#job[data-active] [data-changing]");
    if (!latest) return finishJob(panel, page);
    if (latest.innerHTML !== changing.innerHTML) changing.replaceChildren(...latest.childNodes);
  } catch {
    changing.textContent = "Minerador does not answer. Is it still running? Trying again…";
  }
  setTimeout(followJob, POLL_MILLISECONDS, panel);
}

// Loading the page again brings its numbers up to date, but must not cost what has been typed meanwhile.
function finishJob(panel, page) {
  const fields = [...document.querySelectorAll("textarea, input[type=file], input[type=search]")];
  if (!fields.some((field) => field.value)) return location.replace(panel.dataset.active);
  panel.replaceWith(page.querySelector("#job") ?? "");
  for (const button of document.querySelectorAll("button:disabled")) button.disabled = false;
}

function filterList(input) {
  input.addEventListener("input", () => {
    const wanted = input.value.trim().toLowerCase();
    for (const item of document.querySelectorAll(input.dataset.filters)) {
      item.hidden = !item.textContent.toLowerCase().includes(wanted);
    }
  });
}

// Choosing a filter loads a new page, on which the filters stay open and the keyboard keeps its place.
function keepFocus(links) {
  const last = sessionStorage.getItem("focus");
  sessionStorage.removeItem("focus");
  for (const link of links) {
    link.addEventListener("click", () => sessionStorage.setItem("focus", link.dataset.keepFocus));
    if (link.dataset.keepFocus === last) reveal(link).focus();
  }
}

function reveal(element) {
  for (let around = element; around; around = around.parentElement) {
    if (around.matches("details")) around.open = true;
  }
  return element;
}

function closeWhenNarrow(details) {
  const narrow = matchMedia("(max-width: 62rem)");
  details.open = !narrow.matches || details.querySelector("[data-whole]") !== null;
  narrow.addEventListener("change", () => (details.open = !narrow.matches));
}

// What a button does, it does once: by the second click of a double one, another thing may stand in its place.
function ignoreSecondClick(event) {
  if (event.detail > 1 && event.target.closest("button")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

// A browser cut off in the middle of an upload shows its own error page, and not our reason.
function limitSize(input) {
  input.addEventListener("change", () => {
    const most = Number(input.dataset.mostMb);
    const tooLarge = [...input.files].some((file) => file.size > most * 1e6);
    input.setCustomValidity(tooLarge ? `A file may hold at most ${most} MB.` : "");
    input.reportValidity();
  });
}

// For a piece that may be slow, and that the rest of its page should not wait for.
async function loadInto(place) {
  place.textContent = "Looking…";
  const answer = await fetch(place.dataset.load).catch(() => null);
  const page = new DOMParser().parseFromString((await answer?.text()) ?? "", "text/html");
  place.replaceChildren(...(answer?.ok ? page.body.childNodes : ["This could not be loaded."]));
}

// Back brings a page as it was left: with a later query above the earlier results, or from before signing out.
async function onReturn() {
  document.querySelector("#search")?.reset();
  if (document.querySelector(".leave") && (await fetch("/job")).status === 401) location.reload();
}

// The rows' example follows the kind of table.
function showExample(select) {
  const show = () => (select.form.elements.text.placeholder = select.selectedOptions[0].dataset.example);
  select.addEventListener("change", show);
  show();
}

addEventListener("keydown", onKey);
addEventListener("click", ignoreSecondClick, true);
addEventListener("pageshow", (event) => event.persisted && onReturn());
document.querySelectorAll("select:has([data-example])").forEach(showExample);
document.querySelectorAll("form[data-busy]").forEach(showBusy);
document.querySelectorAll("[data-filters]").forEach(filterList);
document.querySelectorAll("[data-most-mb]").forEach(limitSize);
document.querySelectorAll("[data-load]").forEach(loadInto);
document.querySelectorAll("[data-closed-when-narrow]").forEach(closeWhenNarrow);
document.querySelectorAll("#job[data-active]").forEach(followJob);
keepFocus(document.querySelectorAll("[data-keep-focus]"));
