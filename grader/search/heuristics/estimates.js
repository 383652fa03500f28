// A heuristic's value at one state of a maze.

function estimateView(figure, scene) {
  const board = mazeBoard(stageIn(figure), scene.maze);
  board.trail("route", scene.way);
  board.place(scene.maze.start, scene.way.at(-2));
  const facts = [
    ["at", `(${scene.maze.start.join(", ")})`],
    scene.expected ? ["✗ your h", scene.h, "did"] : ["your h", scene.h],
    scene.expected && ["✓ expected", scene.expected, "due"],
    scene.trueCost && ["true cost h*", scene.trueCost],
  ];
  const fact = ([name, value, kind = ""]) =>
    html("div", { class: kind }, html("dt", {}, name), html("dd", {}, value));
  figure.append(html("dl", { class: "numbers" }, facts.filter(Boolean).map(fact)));
  if (scene.way.length > 1) {
    figure.append(legend([["the way here", shape("route", "M-.4 0h.8")]]));
  }
  return { marked: Boolean(scene.expected) };
}

VIEWS.estimate = estimateView;
