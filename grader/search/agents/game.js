// A game of Pacman, move by move.

function gameView(figure, { maze, frames, wrong, allowed }) {
  const stage = stageIn(figure), board = mazeBoard(stage, maze), [status, say] = statusLine();
  const key = legend([
    frames[0].ghosts.length && ["ghost", ghost(false)],
    maze.capsules.length && frames[0].ghosts.length && ["scared ghost", ghost(true)],
    maze.capsules.length && ["capsule", shape("capsules", "M0 0h0")],
    ["last moves", shape("route", "M-.4 0h.8")],
  ]);
  figure.append(html("div", { class: "panel" }, status), key);

  function show(_, moves) {
    const past = frames.slice(0, moves + 1), { at, ghosts, scared, score, action } = past.at(-1);
    const eaten = new Set(past.flatMap((frame) => frame.eaten.map(String)));
    const left = (cells) => cells.filter((cell) => !eaten.has(String(cell)));
    const caught = !scared && ghosts.some((cell) => String(cell) === String(at));
    board.stamp("dots", left(maze.dots), DOT);
    board.stamp("capsules", left(maze.capsules), DOT);
    board.trail("route", past.slice(-8).map((frame) => frame.at));
    board.haunt(ghosts, scared);
    board.place(at, past.at(-2)?.at);
    // The choice is marked in the position in which it was made.
    const choosing = Boolean(wrong) && moves === frames.length - 2;
    board.judge(choosing ? allowed : [], choosing ? [wrong] : [], at);
    const mood = caught ? " Pacman is caught." : scared ? ` Ghosts are scared for ${counted(scared, "move")}.` : "";
    if (choosing) {
      const way = ([x, y]) => [...COMPASS].find(([, [dx, dy]]) => at[0] + dx === x && at[1] + dy === y)[0];
      return say(`Move ${grouped(moves + 1)} is ${frames.at(-1).action}.${mood}`, true, allowed.length && `${allowed.map(way).join(" or ")}.`);
    }
    const move = moves ? `Move ${grouped(moves)} of ${grouped(frames.length - 1)}: ${action}.` : "The start.";
    return say(`${move} Score ${score}, with ${counted(left(maze.dots).length, "dot")} left.${mood}`);
  }
  return { moves: frames.length - 1, fault: wrong ? [0, frames.length - 2] : null, show };
}

VIEWS.game = gameView;
