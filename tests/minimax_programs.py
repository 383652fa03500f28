"""Right and wrong programs for examples/minimax. Each is the text of a games.py."""

NEGAMAX = """
from math import inf
def order(game, state): return game.moves(state)
def search(game, state, alpha, beta, sign):
    if game.is_terminal(state):
        return sign * game.utility(state), None
    best, choice = -inf, None
    for move in order(game, state):
        value = -search(game, game.result(state, move), -beta, -alpha, -sign)[0]
        if value > best:
            best, choice = value, move
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best, choice
def alpha_beta(game): return search(game, game.start_state(), -inf, inf, 1)
minimax = alpha_beta
"""
STACK = """
from math import inf
def alpha_beta(game):
    def frame(state, alpha, beta): return [state, game.moves(state), alpha, beta, None, None]
    stack, value = [frame(game.start_state(), -inf, inf)], None
    while True:
        top, maximizing = stack[-1], len(stack) % 2 == 1
        if value is not None:
            if maximizing and value > top[2]:
                top[2], top[5] = value, top[4]
            elif not maximizing:
                top[3] = min(top[3], value)
            value = None
        if top[1] and top[2] < top[3]:
            top[4] = top[1].pop()
            child = game.result(top[0], top[4])
            if game.is_terminal(child):
                value = game.utility(child)
            else:
                stack.append(frame(child, top[2], top[3]))
            continue
        value = stack.pop()[2 if maximizing else 3]
        if not stack:
            return [float(value), top[5]]
minimax = alpha_beta
"""


def changed(*pairs):
    text = NEGAMAX
    for old, new in pairs:
        assert text.count(old) == 1
        text = text.replace(old, new)
    return text


def ordered(expression):
    return changed(("return game.moves(state)", f"return {expression}"))


STRICT, LAST_TIE = ("alpha >= beta", "alpha > beta"), ("value > best", "value >= best")
RIGHT = {
    "negamax": NEGAMAX,
    "stack_right_to_left": STACK,
    "strict": changed(STRICT),
    "strict_with_last_tie": changed(STRICT, LAST_TIE),
    "fail_hard": changed(("-inf, None", "alpha, None"), ("break", "return beta, move")),
    "sorted": ordered(
        "sorted(game.moves(state), key=lambda m: len(game.moves(game.result(state, m))))"
    ),
    "shuffled": ordered("__import__('random').sample(game.moves(state), len(game.moves(state)))"),
    "reads_twice": changed(("sign * game", "0 * game.utility(state) + sign * game")),
}
WRONG = {
    "no_pruning": (changed(("break", "pass")), "not_pruned"),
    "only_min_prunes": (changed(("alpha >= beta", "alpha >= beta and sign < 0")), "not_pruned"),
    "no_deep_cut": (changed(("-beta, -alpha", "-inf, -best")), "not_pruned"),
    "root_keeps_no_alpha": (
        changed(("max(alpha, best)", "max(alpha, best) if state else alpha")),
        "not_pruned",
    ),
    "takes_a_bound_for_a_tie": (changed(LAST_TIE), "wrong_move"),
    "window_not_swapped": (changed(("-beta, -alpha", "-alpha, -beta")), "wrong_value"),
    "prunes_too_early": (changed(("alpha >= beta", "alpha + 1 >= beta")), "wrong_value"),
    "starts_at_zero": (changed(("-inf, None", "0, game.moves(state)[0]")), "wrong_value"),
    "small_infinity": (changed(("from math import inf", "inf = 999999")), "wrong_result"),
    "returns_last_move": (changed(("return best, choice", "return best, move")), "wrong_move"),
    "forgets_the_sign": (changed(("sign * game", "game")), "wrong_value"),
    "value_alone": (changed(("inf, 1)", "inf, 1)[0]")), "wrong_result"),
}
"""Each with the rule that it breaks on the generated trees of the course's seed."""
