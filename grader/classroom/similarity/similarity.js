// Search the pairs by name, and draw a pair's passages when it is opened.

function startSimilarity() {
  const { files, passages } = JSON.parse(document.querySelector("#code").textContent);
  const pairs = [...document.querySelectorAll(".pair")];

  function excerpt(owner, [number, shown, matching]) {
    const file = files[number];
    const listing = html("div", { class: "listing" });
    for (const [first, last] of shown) {
      for (let n = first; n <= last; n++) {
        const matches = matching.some(([from, to]) => from <= n && n <= to);
        const row = html(matches ? "mark" : "span", { "data-n": n + 1 }, file.lines[n]);
        if (n === first && listing.children.length) row.className = "gap";
        listing.append(row);
      }
    }
    const caption = html("figcaption", {}, owner.cloneNode(true), " ", html("bdi", { class: "soft" }, file.name));
    return html("figure", {}, caption, listing);
  }

  function draw(pair, rank) {
    const body = pair.querySelector(".body");
    if (body.children.length) return;
    const owners = pair.querySelectorAll("summary .who > bdi");
    for (const sides of passages[rank])
      body.append(html("div", { class: "sides" }, sides.map((side, n) => excerpt(owners[n], side))));
  }

  pairs.forEach((pair, rank) => {
    pair.addEventListener("toggle", () => {
      if (pair.open) draw(pair, rank);
      else pair.scrollIntoView({ block: "nearest" }); // It may have been closed from far below its start.
    });
  });

  const search = document.querySelector("#search");
  const names = pairs.map((pair) => searchable([...pair.querySelectorAll("summary .who > bdi")].map((one) => one.textContent).join(" ")));
  search.addEventListener("input", () => {
    const isFound = searchFor(search.value);
    pairs.forEach((pair, rank) => (pair.hidden = !isFound(names[rank])));
    document.querySelector("#not-found").hidden = pairs.some((pair) => !pair.hidden);
  });
}

startSimilarity();
