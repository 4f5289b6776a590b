// Says so if the page's file was cut short. It comes first, since the other scripts may then be missing.
"use strict";

addEventListener("DOMContentLoaded", () => {
  if (document.getElementById("end")) return;
  const textContent = "This page was cut short, so the game cannot start. Load it again, or get a whole copy of it.";
  document.body.replaceChildren(Object.assign(document.createElement("p"), { id: "message", textContent }));
});
