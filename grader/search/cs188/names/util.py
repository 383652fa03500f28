"""`util`, for a submission that brings none. Students reach into `.list` and `.heap`."""

import heapq
from collections.abc import Callable, Sequence
from typing import Any, NoReturn


class Stack:
    def __init__(self) -> None:
        self.list: list[Any] = []

    def push(self, item: Any) -> None:
        self.list += [item]

    def pop(self) -> Any:
        return self.list.pop()

    def isEmpty(self) -> bool:
        return not self.list


class Queue(Stack):
    """The newest item is at the front of `.list`."""

    def push(self, item: Any) -> None:
        self.list[:0] = [item]


class PriorityQueue:
    """`.heap` holds (priority, arrival, item), so ties leave in the order in which they came."""

    def __init__(self) -> None:
        self.heap: list[tuple[Any, int, Any]] = []
        self.count = 0

    def push(self, item: Any, priority: Any) -> None:
        self.count += 1
        heapq.heappush(self.heap, (priority, self.count - 1, item))

    def pop(self) -> Any:
        return heapq.heappop(self.heap)[2]

    def isEmpty(self) -> bool:
        return not self.heap

    def update(self, item: Any, priority: Any) -> None:
        """Add the item, or lower its priority if it is waiting with a higher one."""
        place = next((n for n, entry in enumerate(self.heap) if entry[2] == item), None)
        if place is None:
            self.push(item, priority)
        elif priority < self.heap[place][0]:
            self.heap[place] = (priority, self.heap[place][1], item)
            heapq.heapify(self.heap)


class PriorityQueueWithFunction(PriorityQueue):
    def __init__(self, priorityFunction: Callable[[Any], Any]) -> None:
        super().__init__()
        self.priorityFunction = priorityFunction

    def push(self, item: Any) -> None:  # type: ignore[override]
        super().push(item, self.priorityFunction(item))


class Counter(dict[Any, Any]):
    """A dict in which a missing key counts as 0."""

    def __missing__(self, key: Any) -> Any:
        return self.setdefault(key, 0)

    def argMax(self) -> Any:
        return max(self, key=self.__getitem__, default=None)

    def sortedKeys(self) -> list[Any]:
        return sorted(self, key=self.__getitem__, reverse=True)

    def totalCount(self) -> Any:
        return sum(self.values())

    def copy(self) -> "Counter":
        return Counter(self)


def manhattanDistance(xy1: Sequence[float], xy2: Sequence[float]) -> float:
    dx = xy1[0] - xy2[0]
    dy = xy1[1] - xy2[1]
    return abs(dx) + abs(dy)


def nearestPoint(pos: Sequence[float]) -> tuple[int, ...]:
    return tuple(int(coordinate + 0.5) for coordinate in pos)


def raiseNotDefined() -> NoReturn:
    raise NotImplementedError
