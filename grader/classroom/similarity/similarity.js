// Search the pairs by name, and draw a pair's passages when it is opened.

function startSimilarity() {
  const { files, passages } = JSON.parse(document.querySelector("#code").textContent);
  const pairs = [...document.querySelectorAll(".pair")];
  const ownersOf = (pair) => [...pair.querySelectorAll("summary .who > bdi")];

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
    const name = html("bdi", { class: "soft" }, file.name);
    const caption = html("figcaption", {}, owner.cloneNode(true), " ", name);
    return html("figure", {}, caption, listing);
  }

  function draw(pair, rank) {
    const body = pair.querySelector(".body");
    if (body.children.length) return;
    const owners = ownersOf(pair);
    for (const sides of passages[rank]) {
      const excerpts = sides.map((side, n) => excerpt(owners[n], side));
      body.append(html("div", { class: "sides" }, excerpts));
    }
  }

  pairs.forEach((pair, rank) => {
    pair.addEventListener("toggle", () => {
      if (pair.open) draw(pair, rank);
      else pair.scrollIntoView({ block: "nearest" }); // Its start may be far above.
    });
  });

  const search = document.querySelector("#search");
  const names = pairs.map((pair) => {
    const texts = ownersOf(pair).map((owner) => owner.textContent);
    return searchable(texts.join(" "));
  });
  search.addEventListener("input", () => {
    const isFound = searchFor(search.value);
    for (const [rank, pair] of pairs.entries()) pair.hidden = !isFound(names[rank]);
    document.querySelector("#not-found").hidden = pairs.some((pair) => !pair.hidden);
  });
}

startSimilarity();
