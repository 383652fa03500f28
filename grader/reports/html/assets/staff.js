// The table of students, links that open a case, and the slide.

function cellValue(row, column) {
  const cell = row.querySelector(`.${column}`);
  return cell.dataset.value ?? cell.textContent;
}

/** With a failed case chosen, a student's link opens that failure. */
function linkToFailure(row, caseId) {
  const link = row.querySelector(".report");
  const [file] = link.getAttribute("href").split("#");
  link.setAttribute("href", caseId ? `${file}#case=${encodeURIComponent(caseId)}` : file);
}

function shownInWords(shown, rows) {
  const count = `${grouped(shown.length)} of ${counted(rows.length, "student")}`;
  const cells = shown.map((row) => cellValue(row, "score"));
  const scores = cells.filter(Boolean).map(Number);
  if (!scores.length) return count;
  const mean = Number((total(scores) / scores.length).toFixed(2));
  return `${count}, mean ${mean} over ${counted(scores.length, "score")}`;
}

function startFilters(card, rows) {
  const search = card.querySelector("#search");
  const filters = [...card.querySelectorAll("[data-filter]")];
  const names = rows.map((row) => searchable(`${cellValue(row, "name")} ${cellValue(row, "key")}`));

  function filter() {
    const isFound = searchFor(search.value);
    const chosen = filters.filter((one) => one.value);
    rows.forEach((row, n) => {
      const passes = (one) => row.dataset[one.dataset.filter].split(" ").includes(one.value);
      row.hidden = !(isFound(names[n]) && chosen.every(passes));
    });
    const shown = rows.filter((row) => !row.hidden);
    const caseId = card.querySelector("[data-case-id]:checked")?.dataset.caseId;
    for (const row of shown) linkToFailure(row, caseId);
    card.querySelector("#shown").textContent = shownInWords(shown, rows);
  }

  function filterBy({ choose, show }) {
    search.value = "";
    for (const one of filters) one.value = one.dataset.filter === choose ? show : "";
    filter();
  }

  for (const control of [search, ...filters]) control.addEventListener("input", filter);
  for (const tile of document.querySelectorAll("[data-show]")) {
    tile.addEventListener("click", () => filterBy(tile.dataset));
  }
  // On the way back to this page, the browser fills the controls in again.
  addEventListener("pageshow", () => setTimeout(filter));
}

function sortStudents(card, rows, button) {
  const heading = button.parentElement;
  const descending = heading.getAttribute("aria-sort") === "ascending";
  const asNumbers = (a, b) => a - b;
  const asText = new Intl.Collator(undefined, { numeric: true }).compare;
  const compare = button.dataset.kind ? asNumbers : asText;
  const keyed = rows.map((row) => [cellValue(row, button.dataset.sort), row]);
  keyed.sort(([a], [b]) => {
    // An empty cell goes last in both directions.
    if (a && !b) return -1;
    if (b && !a) return 1;
    return descending ? compare(b, a) : compare(a, b);
  });
  const body = card.querySelector("tbody");
  body.replaceChildren();
  body.append(...keyed.map(([, row]) => row));
  card.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
}

function startStudents() {
  const card = document.querySelector("#students");
  if (!card) return;
  const rows = [...card.querySelector("tbody").rows];
  startFilters(card, rows);
  for (const button of card.querySelectorAll("[data-sort]")) {
    button.addEventListener("click", () => sortStudents(card, rows, button));
  }
}

function openLinkedCase() {
  const id = new URLSearchParams(location.hash.slice(1)).get("case");
  if (!id) return;
  const cases = [...document.querySelectorAll("details[data-case]")];
  const own = cases.find((one) => one.dataset.case === id);
  for (let part = own; part; part = part.parentElement.closest("details")) part.open = true;
  // A case that only met a stub, or a file that did not load, has no part of its own on the page.
  const numbers = JSON.parse(document.querySelector("#question-numbers").textContent);
  const question = document.querySelector(`#q${numbers[id]}`);
  const target = own ?? question ?? document.querySelector("#unloaded");
  target?.scrollIntoView();
}

function startReport() {
  const listed = document.querySelector("#hidden-cases");
  if (!listed) return;
  const hidden = JSON.parse(listed.textContent);
  for (const one of document.querySelectorAll("details[data-case]")) {
    if (!hidden.includes(one.dataset.case)) continue;
    one.querySelector("summary .id").after(html("b", { class: "tag" }, "hidden"));
  }
  addEventListener("load", openLinkedCase);
  addEventListener("hashchange", openLinkedCase);
}

function startSlide() {
  const button = document.querySelector("#present");
  if (!button) return;
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => document.querySelector("#slide").requestFullscreen());
}

startStudents();
startReport();
startSlide();
