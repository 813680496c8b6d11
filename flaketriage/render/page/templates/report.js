// Filtering, sorting and links to a cause. The page reads without any of this.
"use strict";

const controls = document.getElementById("controls");
const causes = [...document.querySelectorAll(".cause")];
const textOf = new Map();

function searchedText(cause) {
  if (!textOf.has(cause)) {
    const parts = [...cause.querySelectorAll(".searched")].map((part) => part.textContent);
    textOf.set(cause, [cause.id, cause.dataset.jobs, ...parts].join(" ").toLowerCase());
  }
  return textOf.get(cause);
}

function filter() {
  const words = document.getElementById("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const verdict = document.getElementById("verdict").value;
  for (const cause of causes) {
    const text = searchedText(cause);
    cause.hidden = (verdict !== "" && cause.dataset.verdict !== verdict) || !words.every((word) => text.includes(word));
  }
  for (const group of document.querySelectorAll(".group")) {
    group.hidden = !group.querySelector(".cause:not([hidden])");
  }
  const shown = causes.filter((cause) => !cause.hidden).length;
  document.getElementById("matches").textContent =
    words.length || verdict ? `Showing ${shown} of ${causes.length} causes.` : "";
}

function sort() {
  const key = document.getElementById("order").value;
  const ordered = key ? [...causes].sort((a, b) => b.dataset[key] - a.dataset[key]) : causes;
  for (const cause of ordered) cause.parentNode.append(cause);
}

function reveal(id) {
  const cause = document.getElementById(id)?.closest(".cause");
  if (!cause) return;
  if (cause.hidden) {
    document.getElementById("search").value = document.getElementById("verdict").value = "";
    filter();
  }
  cause.open = true;
  cause.scrollIntoView();
  cause.querySelector("summary").focus({ preventScroll: true });
}

if (controls) {
  controls.hidden = false;
  document.getElementById("search").addEventListener("input", filter);
  document.getElementById("verdict").addEventListener("change", filter);
  document.getElementById("order").addEventListener("change", sort);
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.closest("input, select") && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      document.getElementById("search").focus();
    }
  });
  // A second click on the same link changes no hash.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (link) reveal(link.hash.slice(1));
  });
  window.addEventListener("hashchange", () => reveal(location.hash.slice(1)));
  reveal(location.hash.slice(1));
}
