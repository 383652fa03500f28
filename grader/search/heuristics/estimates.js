// A heuristic's value at one state of a maze.

function estimateView(figure, scene) {
  const stage = stageIn(figure), board = mazeBoard(stage, scene.maze);
  board.trail("route", scene.way);
  board.place(scene.maze.start, scene.way.at(-2));
  const facts = [["at", `(${scene.maze.start.join(", ")})`], ...scene.numbers];
  const fact = ([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
  figure.append(html("dl", { class: "numbers" }, facts.map(fact)));
  if (scene.way.length > 1) figure.append(legend([["the way here", shape("route", "M-.4 0h.8")]]));
  return {};
}

VIEWS.estimate = estimateView;
