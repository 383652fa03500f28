// A click on a question's tile opens its first failure, or else its list of passed cases.
for (const tile of document.querySelectorAll(".scores a[href^='#'], .next a[href^='#']")) {
  tile.addEventListener("click", () => {
    const first = document.getElementById(tile.hash.slice(1))?.querySelector("details.case");
    if (first) first.open = true;
  });
}
