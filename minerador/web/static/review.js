// Shows the Review page's cards one at a time, and answers each with one key.
"use strict";

const cards = [...document.querySelectorAll(".doubt")];
const [end, moves, said, problem, confirmed] = ["review-end", "review-moves", "review-said", "review-problem", "confirmed"]
  .map((id) => document.getElementById(id));
const [skip, back] = moves?.querySelectorAll("button") ?? [];
const SETTLING_MILLISECONDS = 400;
const answered = new Set();
let position = 0;
let saving = false;

function show(wanted, message = "", preventScroll = false) {
  position = wanted;
  [...cards, end].forEach((card, index) => (card.hidden = index !== position));
  (cards[position] ?? end).focus({ preventScroll });
  skip.disabled = position === cards.length;
  back.disabled = position === 0 && !back.value;
  said.textContent = message;
}

// The next card appears under the finger, where a second tap would answer for a company that nobody has seen.
function settle(card) {
  card?.classList.add("settling");
  setTimeout(() => card?.classList.remove("settling"), SETTLING_MILLISECONDS);
}

async function send(path, body) {
  saving = true;
  try {
    const answer = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    problem.textContent = answer.ok ? "" : `Not saved: ${(await answer.json()).detail}.`;
  } catch {
    problem.textContent = "Not saved: Minerador does not answer. Is it still running?";
  }
  saving = false;
  problem.hidden = !problem.textContent;
  return problem.hidden;
}

function count(change) {
  confirmed.textContent = Number(confirmed.textContent) + change;
}

async function answer(event) {
  event.preventDefault();
  const card = cards[position];
  const labels = new FormData(event.target, event.submitter).getAll("labels");
  if (!saving && (await send("/api/labels", { ...card.dataset, labels }))) {
    answered.add(card);
    count(1);
    show(position + 1, `Saved for ${card.querySelector("h2").textContent}.`);
    settle(cards[position]);
  }
}

async function goBack(event) {
  if (position === 0 && !saving) return; // The form undoes an answer from before this page was loaded.
  event.preventDefault();
  const card = cards[position - 1];
  if (saving) return;
  if (!answered.has(card)) return show(position - 1);
  if (await send("/api/review/undo", { ...card.dataset })) {
    answered.delete(card);
    count(-1);
    show(position - 1, "Undone.");
  }
}

function onReviewKey(event) {
  // A key that is held down must not answer for companies that nobody has looked at.
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || saving) return;
  if (event.target.matches("select")) {
    if (event.key === "Escape") cards[position].focus();
    if (event.key !== "Enter" || !event.target.value) return;
    event.preventDefault();
    return event.target.form.requestSubmit();
  }
  if (event.key === "Enter" && event.target.matches("a, button")) return;
  const controls = [cards[position], moves].flatMap((part) => [...(part?.querySelectorAll("[data-key]") ?? [])]);
  const control = controls.find((each) => each.dataset.key.toLowerCase() === event.key.toLowerCase());
  if (control) {
    event.preventDefault();
    control.matches("select") ? control.focus() : control.click();
  }
}

if (moves) {
  cards.forEach((card) => card.addEventListener("submit", answer));
  skip.addEventListener("click", () => saving || show(position + 1));
  moves.addEventListener("submit", goBack);
  addEventListener("keydown", onReviewKey);
  skip.hidden = false;
  show(0, said.textContent, true); // What a retraining changed stands above the first card.
}
