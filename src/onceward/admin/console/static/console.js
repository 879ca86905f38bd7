// The console's only script. It keeps the CSRF token and adds it to forms (sessions.py explains why),
// shows the banner after an action, and adds keyboard shortcuts.
"use strict";

// A sign-in redirects to a URL that ends in #csrf=TOKEN, and an action to one that ends in #decided.
const csrfMatch = location.hash.match(/^#csrf=([0-9a-f]{64})$/);
if (csrfMatch) localStorage.setItem("csrf", csrfMatch[1]);

const doneBanner = document.getElementById("done");
if (doneBanner) doneBanner.hidden = location.hash !== "#decided";
if (csrfMatch || location.hash === "#decided") history.replaceState(null, "", location.pathname + location.search);

document.addEventListener("submit", ({ target }) => {
  if (target.elements.csrf) target.elements.csrf.value = localStorage.getItem("csrf") ?? "";
});

// The keys j and k move to the next and the previous item, and / moves to the search box.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea")) return;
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
