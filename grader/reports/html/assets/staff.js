// The table of students, links that open a case, and the slide.

function startStudents(card) {
  const body = card.querySelector("tbody"), search = card.querySelector("#search");
  const filters = [...card.querySelectorAll("[data-filter]")];
  const cell = (row, column) => {
    const one = row.querySelector(`.${column}`);
    return one.dataset.value ?? one.textContent;
  };
  const rows = [...body.rows];
  const names = new Map(rows.map((row) => [row, searchable(`${cell(row, "name")} ${cell(row, "key")}`)]));

  function filter() {
    const isFound = searchFor(search.value);
    const chosen = filters.filter((one) => one.value);
    for (const row of rows)
      row.hidden = !isFound(names.get(row))
        || !chosen.every((one) => row.dataset[one.dataset.filter].split(" ").includes(one.value));
    const shown = rows.filter((row) => !row.hidden);
    // With a failed case chosen, each student's link opens that failure.
    const failed = card.querySelector("[data-case-id]:checked")?.dataset.caseId;
    for (const row of shown) {
      const link = row.querySelector(".report");
      const [file] = link.getAttribute("href").split("#");
      link.setAttribute("href", failed ? `${file}#case=${encodeURIComponent(failed)}` : file);
    }
    const scores = shown.map((row) => cell(row, "score")).filter(Boolean).map(Number);
    const mean = Number((total(scores) / scores.length).toFixed(2));
    card.querySelector("#shown").textContent = `${grouped(shown.length)} of ${counted(rows.length, "student")}`
      + (scores.length ? `, mean ${mean} over ${counted(scores.length, "score")}` : "");
  }

  function sort(button) {
    const heading = button.parentElement, sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const compare = button.dataset.kind ? (a, b) => a - b : new Intl.Collator(undefined, { numeric: true }).compare;
    const keyed = rows.map((row) => [cell(row, button.dataset.sort), row]);
    // An empty cell goes last in both directions.
    keyed.sort(([a], [b]) => !a - !b || sign * compare(a, b));
    body.replaceChildren();
    body.append(...keyed.map(([, row]) => row));
    card.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  }

  for (const control of [search, ...filters]) control.addEventListener("input", filter);
  for (const button of card.querySelectorAll("[data-sort]")) button.addEventListener("click", () => sort(button));
  for (const tile of document.querySelectorAll("[data-show]"))
    tile.addEventListener("click", () => {
      for (const control of [search, ...filters]) control.value = control.dataset.filter === tile.dataset.choose ? tile.dataset.show : "";
      filter();
    });
  // On the way back to this page, the browser fills the controls in again.
  addEventListener("pageshow", () => setTimeout(filter));
}

/** A case that only met a stub, or a file that did not load, has no part of its own on the page. */
function openLinkedCase() {
  const id = new URLSearchParams(location.hash.slice(1)).get("case");
  if (!id) return;
  const own = [...document.querySelectorAll("details[data-case]")].find((one) => one.dataset.case === id);
  for (let part = own; part; part = part.parentElement.closest("details")) part.open = true;
  const place = JSON.parse(document.querySelector("#question-numbers").textContent)[id];
  (own ?? document.querySelector(`#q${place}`) ?? document.querySelector("#unloaded"))?.scrollIntoView();
}

function startReport(hidden) {
  for (const one of document.querySelectorAll("details[data-case]"))
    if (hidden.includes(one.dataset.case)) one.querySelector("summary .id").after(html("b", { class: "tag" }, "hidden"));
  for (const event of ["load", "hashchange"]) addEventListener(event, openLinkedCase);
}

if (document.querySelector("#students")) startStudents(document.querySelector("#students"));
if (document.querySelector("#hidden-cases")) startReport(JSON.parse(document.querySelector("#hidden-cases").textContent));
if (document.querySelector("#present")) {
  document.querySelector("#present").hidden = !document.fullscreenEnabled;
  document.querySelector("#present").addEventListener("click", () => document.querySelector("#slide").requestFullscreen());
}
