// A game of Pacman, move by move.

function gameLegend(maze, start) {
  const hasGhosts = start.ghosts.length > 0;
  const hasCapsules = maze.capsules.length > 0;
  return legend([
    hasGhosts && ["ghost", ghost(false)],
    hasGhosts && hasCapsules && ["scared ghost", ghost(true)],
    hasCapsules && ["capsule", shape("capsules", "M0 0h0")],
    ["last moves", shape("route", "M-.4 0h.8")],
  ]);
}

function ghostsInWords({ at, ghosts, scared }) {
  if (scared) return ` Ghosts are scared for ${counted(scared, "move")}.`;
  if (ghosts.some((cell) => String(cell) === String(at))) return " Pacman is caught.";
  return "";
}

function compassName(from, to) {
  for (const [name, [dx, dy]] of COMPASS) {
    if (from[0] + dx === to[0] && from[1] + dy === to[1]) return name;
  }
}

function gameView(figure, { maze, frames, wrong, allowed }) {
  const trailLength = 8;
  const lastMove = frames.length - 1;
  const board = mazeBoard(stageIn(figure), maze);
  const [status, say] = statusLine();
  figure.append(html("div", { class: "panel" }, status), gameLegend(maze, frames[0]));

  function showWrongChoice(frame) {
    board.judge(allowed, [wrong], frame.at);
    const did = `Move ${grouped(lastMove)} is ${frames[lastMove].action}.${ghostsInWords(frame)}`;
    const ways = allowed.map((cell) => compassName(frame.at, cell));
    say(did, true, ways.length && `${ways.join(" or ")}.`);
  }

  function showMove(frame, moves, dots) {
    board.judge([], []);
    let move = "The start.";
    if (moves) move = `Move ${grouped(moves)} of ${grouped(lastMove)}: ${frame.action}.`;
    const score = `Score ${frame.score}, with ${counted(dots.length, "dot")} left.`;
    say(`${move} ${score}${ghostsInWords(frame)}`);
  }

  function show(_, moves) {
    const frame = frames[moves];
    const past = frames.slice(0, moves + 1);
    const eaten = new Set(past.flatMap((one) => one.eaten.map(String)));
    const isLeft = (cell) => !eaten.has(String(cell));
    const dots = maze.dots.filter(isLeft);
    const trail = past.slice(-trailLength).map((one) => one.at);
    board.stamp("dots", dots, DOT);
    board.stamp("capsules", maze.capsules.filter(isLeft), DOT);
    board.trail("route", trail);
    board.haunt(frame.ghosts, frame.scared);
    board.place(frame.at, trail.at(-2));
    // The choice is marked in the position in which it was made.
    if (wrong && moves === lastMove - 1) showWrongChoice(frame);
    else showMove(frame, moves, dots);
  }

  return { moves: lastMove, fault: wrong ? [0, lastMove - 1] : null, show };
}

VIEWS.game = gameView;
