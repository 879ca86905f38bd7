// The console's only script. It keeps the CSRF token and adds it to forms (sessions.py explains why),
// brings the next item into view after an action, and adds keyboard shortcuts.
"use strict";

// A sign-in redirects to a URL that ends in #csrf=TOKEN, and an action to one that ends in #decided.
const csrfMatch = location.hash.match(/^#csrf=([0-9a-f]{64})$/);
if (csrfMatch) localStorage.setItem("csrf", csrfMatch[1]);

const hasDecided = location.hash === "#decided";
if (csrfMatch || hasDecided) history.replaceState(null, "", location.pathname + location.search);
if (hasDecided) {
  document.getElementById("done")?.removeAttribute("hidden");
  // The decided item has left the inbox, so the next one now has its place.
  const items = [...document.querySelectorAll("section > .item")];
  const next = items[sessionStorage.getItem("place")] ?? items.at(-1);
  next?.querySelector("[data-item]").focus({ preventScroll: true });
  next?.scrollIntoView();
}

document.addEventListener("submit", ({ target }) => {
  if (target.elements.csrf) target.elements.csrf.value = localStorage.getItem("csrf") ?? "";
  sessionStorage.setItem("place", [...document.querySelectorAll("section > .item")].indexOf(target.closest(".item")));
});

// The second half of a double click would send the form again, or press a button on the page that follows.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});

// The keys j and k move to the next and the previous item, and / moves to the search box.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not([type=checkbox]), textarea, select")) return;
  const step = { j: 1, k: -1 }[event.key];
  if (step) {
    const items = [...document.querySelectorAll("[data-item]")];
    const current = document.activeElement.closest(".item, .row")?.querySelector("[data-item]");
    items[Math.max(0, items.indexOf(current) + step)]?.focus();
  } else if (event.key === "/") {
    event.preventDefault();
    document.querySelector("[type=search]")?.focus();
  }
});
