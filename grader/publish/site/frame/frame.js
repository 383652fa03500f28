// A report inside the practice site. Each line that it names becomes a link to the editor.

// Drawings are fitted to the window's height, which a new or hidden frame does not know yet.
window.innerHeight = Math.max(innerHeight, 700);

function placeLink(text, place) {
  const link = html("a", { href: "#", class: "place" }, text);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    parent.postMessage({ place }, "*");
  });
  return link;
}

/** A line with no file is one of the student's only if the traceback beside it has that line. */
function fileWithLine(element, line) {
  const trace = element.closest(".body")?.querySelector(".trace")?.textContent ?? "";
  return trace.match(new RegExp(`^(\\S+), line ${line}\\b`, "m"))?.[1];
}

/** Such as "m.py, line 3", "line 3 of m.py", "m.ipynb, cell 2, line 3", or just "line 3". */
function placePattern() {
  const before = /(?<before>[^\s(,]+\.py),? /.source;
  const notebook = /(?<notebook>[^\s(,]+)\.ipynb, cell (?<cell>\d+), /.source;
  const line = /\b[Ll]ine (?<line>\d+)/.source;
  const after = / (?:of|in) (?<after>\S+\.py)/.source;
  return new RegExp(`(?:${before}|${notebook})?${line}(?:${after})?`, "g");
}

function fileOfPlace({ before, after, notebook, line }, element) {
  if (notebook) return `${notebook}.py`;
  return before ?? after ?? fileWithLine(element, line);
}

function linkPlaces(node) {
  const pieces = [];
  let done = 0;
  for (const match of node.data.matchAll(placePattern())) {
    const file = fileOfPlace(match.groups, node.parentElement);
    if (!file) continue;
    const place = { file, cell: match.groups.cell, line: Number(match.groups.line) };
    pieces.push(node.data.slice(done, match.index), placeLink(match[0], place));
    done = match.index + match[0].length;
  }
  if (pieces.length) node.replaceWith(...pieces, node.data.slice(done));
}

for (const element of document.querySelectorAll(".message, .advice, p.row, .trace span")) {
  for (const node of [...element.childNodes]) {
    if (node.nodeType === Node.TEXT_NODE) linkPlaces(node);
  }
}

// With nothing to correct, the cases are all that there is to read, and a print may be among them.
if (!document.querySelector("details.case[open]")) {
  document.querySelector("details.case")?.setAttribute("open", "");
}

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    parent.postMessage({ grade: true }, "*");
  }
});
