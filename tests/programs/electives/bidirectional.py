import math
from collections import deque
from itertools import cycle

from programs.catalog import bug, correct


def shorter(best, plan):
    return min(best, plan, key=len)


def last(best, plan):
    return plan


def meet(problem, turn, done, whole_layers=False, order=-1, keep=shorter):
    """`turn(queues)` is the side to expand. `done(best, depths)` says whether to stop."""
    start, goal = problem.start_state(), problem.goal_state()
    paths, queues = ({start: []}, {goal: []}), (deque([start]), deque([goal]))
    best = [] if start == goal else None
    while all(queues):
        depths = [len(paths[side][queues[side][0]]) for side in (0, 1)]
        if done(math.inf if best is None else len(best), depths):
            break
        side = turn(queues)
        for _ in range(len(queues[side]) if whole_layers else 1):
            state = queues[side].popleft()
            for other, action, _ in (problem.successors, problem.predecessors)[side](state):
                if other not in paths[side]:
                    paths[side][other] = [*paths[side][state], action]
                    queues[side].append(other)
                    if other in paths[1 - side]:
                        plan = paths[0][other] + paths[1][other][::order]
                        best = plan if best is None else keep(best, plan)
    return best


def in_turn():
    sides = cycle((0, 1))
    return lambda queues: next(sides)


def smaller(queues):
    return len(queues[1]) < len(queues[0])


def has_met(best, depths):
    return best < math.inf


@correct("bidirectional")
def by_layers(problem):
    return meet(problem, in_turn(), has_met, whole_layers=True)


@correct("bidirectional")
def smaller_layer_first(problem):
    return meet(problem, smaller, has_met, whole_layers=True)


@correct("bidirectional")
def by_single_states(problem):
    return meet(problem, in_turn(), lambda best, depths: sum(depths) + 1 >= best)


@correct("bidirectional")
def smaller_queue_and_a_late_stop(problem):
    return meet(problem, smaller, lambda best, depths: sum(depths) > best + 1)


@correct("bidirectional")
def both_layers_at_once(problem):
    def grown(layer, paths, moves):
        found = {m.state: (*paths[s], m.action) for s in layer for m in moves(s)}
        found = {state: path for state, path in found.items() if state not in paths}
        paths.update(found)
        return found

    ahead, behind = {problem.start_state(): ()}, {problem.goal_state(): ()}
    front, back = {**ahead}, {**behind}
    while front and back and not ahead.keys() & behind.keys():
        front = grown(front, ahead, problem.successors)
        back = grown(back, behind, problem.predecessors)
    plans = [ahead[state] + behind[state][::-1] for state in ahead if state in behind]
    return min(plans, key=len, default=None)


@bug("bidirectional", "first_meeting", needs_size=True)
def stops_at_the_first_meeting(problem):
    return meet(problem, in_turn(), has_met)


@bug("bidirectional", "first_meeting", needs_size=True)
def smaller_queue_and_the_first_meeting(problem):
    return meet(problem, smaller, has_met)


@bug("bidirectional", "one_direction", needs_size=True)
def breadth_first(problem):
    return meet(problem, lambda queues: 0, has_met)


@bug("bidirectional", "one_direction", needs_size=True)
def backwards_only(problem):
    return meet(problem, lambda queues: 1, has_met)


@bug("bidirectional", needs_size=True)
def both_go_all_the_way(problem):
    return meet(problem, in_turn(), lambda best, depths: max(depths) >= best)


@bug("bidirectional", "second_half_reversed")
def half_not_turned(problem):
    return meet(problem, in_turn(), has_met, whole_layers=True, order=1)


@bug("bidirectional", "best_meeting_lost", needs_size=True)
def keeps_the_last_meeting(problem):
    return meet(problem, in_turn(), lambda best, depths: sum(depths) >= best, keep=last)


@bug("bidirectional", needs_size=True)
def a_thousand_actions_in_all(problem):
    def done(best, depths):
        return has_met(best, depths) or sum(depths) >= 1000

    return meet(problem, in_turn(), done, whole_layers=True)


@bug("bidirectional", "best_meeting_lost", needs_size=True)
def keeps_the_last_meeting_and_stops_late(problem):
    return meet(problem, smaller, lambda best, depths: sum(depths) > best, keep=last)


@bug("bidirectional", "best_meeting_lost", "first_meeting", needs_size=True)
def meets_only_on_removal(problem):
    start, goal = problem.start_state(), problem.goal_state()
    paths, queues = ({start: []}, {goal: []}), (deque([start]), deque([goal]))
    for side in cycle((0, 1)):
        if not queues[side]:
            break
        if (state := queues[side].popleft()) in paths[1 - side]:
            return paths[0][state] + paths[1][state][::-1]
        for other, action, _ in (problem.successors, problem.predecessors)[side](state):
            if other not in paths[side]:
                paths[side][other] = [*paths[side][state], action]
                queues[side].append(other)
    return None
