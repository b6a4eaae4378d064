"""The ends of a step that has too many branches to follow each one.

The rules are compiled once more, with two additions. After each line they let their state and local names be seen, so
that branches which have come to the same point go on as one. And a call to an event, a table or a condition becomes a
question, whose answers are the ways that the call can end. Those are worked out once for each state and arguments.

A call that leads back to itself has unknowns for the chances of its ends. Calls that lead to one another are found as
in Tarjan's algorithm, played again until they show no new end, and then solved as linear equations.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import inf
from types import FrameType
from typing import NamedTuple

from zerohp.compile.program import Program
from zerohp.dice.weights import TooLarge
from zerohp.errors import Error, endless
from zerohp.limits import STEP_WORK
from zerohp.model.book import Book
from zerohp.model.tree import Effect
from zerohp.odds import limits
from zerohp.odds.branching import CUT_OFF, Answer, Brancher, Leaf, Stopped, TooDeep, Weight
from zerohp.odds.query import Step
from zerohp.runtime.answerer import Function, State
from zerohp.runtime.choices import Offer
from zerohp.runtime.clock import TimeStopped

_DEEPEST = 90  # calls within calls, for which Python's stack has room
_FEW_QUESTIONS = 12
_MOST_ROUNDS = 60  # of playing calls again, after which their ends are taken to be endless


class _CannotMerge(Exception):
    """The step's branches must be followed one by one after all."""


class _Call(NamedTuple):
    function: Function
    state: State
    args: tuple[object, ...]
    named: tuple[tuple[str, object], ...]


class _Returned(NamedTuple):
    state: State
    result: object  # or a `TimeStopped`, which is raised again in the caller


_End = _Returned | Stopped
# One way to get somewhere: the way to the point before, and the answers given since.
_Way = tuple["_Way", tuple[Answer, ...]] | None


class _Ended(NamedTuple):
    """The answer to a call."""

    end: _End
    way: _Way


class _Again(NamedTuple):
    """The answer to whether a `repeat` has another pass."""

    wanted: bool


class _Point(NamedTuple):
    """A place in a function, with all that it knows there except how many passes its `repeat`s have left."""

    line: int
    state: State
    names: tuple[tuple[str, object], ...]
    depth: int  # how many `repeat`s it is inside
    is_head: bool = False  # of a `repeat`, which asks whether there is another pass
    times: int | None = None  # how many passes, if that `repeat` is just starting


# A point, and the passes left in each `repeat` around it. The start of a function has no point.
_Node = tuple[_Point | None, tuple[int, ...]]
_Edge = tuple[_Point | _End, Weight, tuple[Answer, ...]]
_Unknown = tuple[_Call, _End]


class _Arrived(Exception):
    """Ends a branch: at a point, in a call that never returns, or with None in one that has no known end yet."""


class _Linear:
    """A sum of multiples of unknown chances. The term for None is the constant."""

    def __init__(self, terms: dict[_Unknown | None, Weight]) -> None:
        self.terms = terms

    @staticmethod
    def terms_of(weight: Weight) -> dict[_Unknown | None, Weight]:
        return dict(weight.terms) if isinstance(weight, _Linear) else {None: weight}

    def __add__(self, other: Weight) -> _Linear:
        terms = self.terms_of(other)
        for unknown, share in self.terms.items():
            terms[unknown] = terms.get(unknown, 0) + share
        return _Linear(terms)

    def __mul__(self, other: Weight) -> _Linear:
        if isinstance(other, _Linear):
            raise _CannotMerge  # a call that leads back to itself twice over need have no rational chances
        return _Linear({unknown: share * other for unknown, share in self.terms.items()})

    __radd__ = __add__
    __rmul__ = __mul__


@lru_cache(maxsize=16)
def _program(book: Book) -> Program:
    return Program(book, traced=False, merging=True)


@lru_cache(maxsize=64)
def _compiled(program: Program, step: Effect) -> Function:
    return program.define("step", (step, (), True))


class Merger:
    """`spend_branches` and `spend` are told of the branches played and the sums done, and raise past the budget."""

    def __init__(
        self, brancher: Brancher, fractions: bool, spend_branches: Callable[[int], None], spend: Callable[[float], None]
    ) -> None:
        self.brancher, self.query, self.fractions = brancher, brancher.query, fractions
        self.spend_branches, self.spend = spend_branches, spend
        self.program = _program(self.query.rules.book)
        self.stops: dict[Hashable, Stopped] = {}
        self.large: set[Function] = set()  # functions that have had many branches
        self.time_stopped: TimeStopped | None = None  # the first stands for all, since only a log tells them apart
        self.endless = Stopped(endless())
        self.solved: dict[_Call, list[tuple[tuple[_Ended], Weight]]] = {}
        self._begin()

    def _begin(self) -> None:
        self.equations: dict[_Call, dict[_End, Weight]] = {}
        self.ways: dict[_Unknown, _Way] = {}
        self.unsolved: dict[_Call, int] = {}  # in the order met, each with the position of the first that it leads to
        self.earliest: float = inf  # the same, for the call that is being played
        self.depth = 0

    def leaves(self, step: Step, state: State) -> list[Leaf] | None:
        """As `Brancher.leaves` gives them, but each end once. None if the branches cannot be merged."""
        if step.effect is None:
            return None
        self._begin()
        call = _Call(_compiled(self.program, step.effect), state, (), ())
        self.large.add(call.function)
        try:
            ends = self.ends(call)
        except _CannotMerge:
            return None
        found: list[Leaf] = []
        for ((end, way),), chance in ends:
            answers = _flattened(way)
            over, under = chance.as_integer_ratio() if self.fractions else (chance, 1)
            if isinstance(end, _Returned):
                found.append((end.state, over, under, answers))
                continue
            if end is not CUT_OFF and end is not self.endless:
                # An error is placed by the calls around it, which only the whole step has.
                whole = self.brancher.leaves(step.function, state, most=1, given=answers)
                if whole and type(whole[0][0]) is Stopped:
                    end = whole[0][0]
            found.append((end, over, under, answers))
        del self.solved[call]
        return found

    def ends(self, call: _Call) -> list[tuple[tuple[_Ended], Weight]]:
        """The ways that a call can end, as a fork's outcomes."""
        if known_ends := self.solved.get(call):
            return known_ends
        if call.function not in self.large and (small := self._ends_if_small(call)):
            self.solved[call] = small
            return small
        if call not in self.unsolved:
            self._visit(call)
        if call in self.solved:
            return self.solved[call]
        self.earliest = min(self.earliest, self.unsolved[call])
        known = self.equations.get(call, ())
        return [((_Ended(end, self.ways[call, end]),), _Linear({(call, end): 1})) for end in known]

    def _ends_if_small(self, call: _Call) -> list[tuple[tuple[_Ended], Weight]] | None:
        """Most calls have few branches, and following each of them is far quicker than merging."""
        try:
            edges = _Unmerged(self, call).play(())
        except (_CannotMerge, TooDeep):
            self.large.add(call.function)
            return None
        return [((_Ended(end, (None, answers)),), chance) for end, chance, answers in edges if isinstance(end, _End)]

    def _visit(self, call: _Call) -> None:
        if self.depth >= _DEEPEST:
            raise _CannotMerge
        callers_earliest, position = self.earliest, len(self.unsolved)
        self.depth += 1
        for _ in range(_MOST_ROUNDS):
            self.unsolved[call], self.earliest, known = position, inf, len(self.ways)
            chances, ways = _Activation(self, call).ends()
            if self.earliest == inf:
                del self.unsolved[call]
                self.solved[call] = [((_Ended(end, ways[end]),), chance) for end, chance in chances.items()]
                break
            self.equations[call] = chances
            for end, way in ways.items():
                self.ways.setdefault((call, end), way)
            if self.earliest < position:
                self.unsolved[call] = int(self.earliest)
                break
            cycle = list(self.unsolved)[position:]
            for member in cycle:
                del self.unsolved[member]
            if len(self.ways) == known:
                self._solve(cycle)
                break
        else:
            raise _CannotMerge
        self.depth -= 1
        self.earliest = callers_earliest

    def _solve(self, cycle: list[_Call]) -> None:
        """Gauss-Jordan elimination. What is missing from a call's chances is the chance that it never ends."""
        rows = {(call, end): _Linear.terms_of(chance) for call in cycle for end, chance in self.equations[call].items()}
        for unknown, row in rows.items():
            leaving = 1 - row.pop(unknown, 0)
            if leaving <= 0:
                raise _CannotMerge  # only by rounding
            if leaving != 1:
                row.update({term: share / leaving for term, share in row.items()})
            users = [other for other in rows.values() if unknown in other]
            self.spend(5 * len(rows) + self.cost(leaving) * len(users) * len(row))
            for other in users:
                weight = other.pop(unknown)
                for term, share in row.items():
                    other[term] = other.get(term, 0) + weight * share
        for call in cycle:
            ends = [((_Ended(end, self.ways[call, end]),), rows[call, end][None]) for end in self.equations[call]]
            missing = 1 - sum(chance for _, chance in ends)
            if missing > (0 if self.fractions else 1e-9):
                ends.append(((_Ended(self.endless, None),), missing))
            self.solved[call] = ends

    def cost(self, chance: Weight) -> float:
        """Of one sum on such a chance, in sums on floats."""
        return 40 + chance.denominator.bit_length() / 15 if isinstance(chance, Fraction) else 10


class _Activation(Brancher):
    """One call, as a graph of the points in its function. It is `c` to the generated code."""

    def __init__(self, merger: Merger, call: _Call) -> None:
        super().__init__(merger.query)
        self.merger, self.called, self.forks, self.deepest = merger, call, merger.brancher.forks, inf
        self.fresh = False  # whether anything has been asked since the point that this branch set out from
        self.approaches: dict[_Point | None, tuple[Answer, ...]] = {None: ()}  # the answers that lead to each point
        self.edges: dict[tuple[_Point | None, bool], list[_Edge]] = {}

    def ends(self) -> tuple[dict[_End, Weight], dict[_End, _Way]]:
        """The chance of each end, and one way to it."""
        start: _Node = (None, ())
        ways: dict[_Node | _End, _Way] = {start: None}
        following: dict[_Node, list[tuple[_Node | _End, Weight]]] = {}
        entering: Counter[_Node | _End] = Counter()
        nodes = [start]
        for node in nodes:
            following[node] = []
            for target, chance, answers in self._successors(node):
                following[node].append((target, chance))
                entering[target] += 1
                if target not in ways:
                    ways[target] = ways[node], answers
                    if not isinstance(target, _End):
                        nodes.append(target)
            self.merger.spend(20 * len(following[node]))
        # A node hands its chance on once all that lead to it have handed on theirs.
        chances: dict[_Node | _End, Weight] = {start: 1}
        ready = [start]
        for node in ready:
            weight = chances.pop(node)
            self.merger.spend(self.merger.cost(weight) * len(following[node]))
            for target, chance in following[node]:
                chances[target] = chances.get(target, 0) + weight * chance
                entering[target] -= 1
                if not entering[target] and not isinstance(target, _End):
                    ready.append(target)
        ends = {end: chance for end, chance in chances.items() if isinstance(end, _End)}
        return ends, {end: ways[end] for end in ends}

    def _successors(self, node: _Node) -> Iterator[tuple[_Node | _End, Weight, tuple[Answer, ...]]]:
        point, left = node
        again = bool(point and point.is_head and left[-1] > 0)
        if again:
            left = (*left[:-1], left[-1] - 1)
        if (point, again) not in self.edges:
            approach = self.approaches[point]
            if point and point.is_head:
                approach += (_Again(again),)
            self.edges[point, again] = self.play(approach)
        for target, chance, answers in self.edges[point, again]:
            if not isinstance(target, _Point):
                yield target, chance, answers
            elif target.times is None:
                yield (target, left[: target.depth]), chance, answers
            else:
                yield (target, (*left[: target.depth - 1], target.times)), chance, answers

    def play(self, approach: tuple[Answer, ...]) -> list[_Edge]:
        """Every branch from one point to the next."""
        function, state, args, named = self.called
        found: dict[_Point | _End, _Edge] = {}
        self.waiting = [((), 1, 1)]
        target: _Point | _End | None
        while self.waiting:
            self.merger.spend_branches(1 + len(approach) // 20)
            self.answers, self.over, self.under = self.waiting.pop()
            self.replay, self.fresh, self.work = self._replaying(approach, self.answers), False, STEP_WORK
            changing = list(state)
            try:
                if self.answers and self.answers[-1] is CUT_OFF:
                    raise _Arrived(CUT_OFF)
                result = function(changing, self, *args, **dict(named))
                target = _Returned(self._kept(changing), result)
            except _Arrived as arrived:
                target = arrived.args[0]
            except TimeStopped as stop:
                self.merger.time_stopped = self.merger.time_stopped or stop
                target = _Returned(self._kept(changing), self.merger.time_stopped)
            except TooLarge:
                raise
            except RecursionError:
                raise _CannotMerge from None
            except Error as error:
                problem = self.merger.program.located(error).problems[0]
                target = self.merger.stops.setdefault((problem.code, problem.place), Stopped(error))
            if target is None:
                continue
            chance = self.over * (Fraction(1, self.under) if self.merger.fractions else 1 / self.under)
            if known := found.get(target):
                found[target] = target, known[1] + chance, known[2]
            else:
                found[target] = target, chance, self.answers
                if isinstance(target, _Point):
                    self.approaches.setdefault(target, approach + self.answers)
        return list(found.values())

    def _replaying(self, approach: tuple[Answer, ...], since: tuple[Answer, ...]) -> Iterator[Answer]:
        yield from approach
        self.fresh = True
        yield from since

    def _kept(self, state: list[object]) -> State:
        if forget := self.query.relevance.forget:
            state = list(state)
            forget(self.called.state, state)
        return tuple(state)

    def _point(self, frame: FrameType, depth: int, is_head: bool = False, times: int | None = None) -> _Point:
        """Where a generated function is, by its line and its local names. Its free variables are constants."""
        code, values = frame.f_code, frame.f_locals
        names = []
        for name in (*code.co_varnames, *code.co_cellvars):
            if name not in ("s", "c") and name in values:
                value = values[name]
                names.append((name, tuple(value) if isinstance(value, list) else value))
        return _Point(frame.f_lineno, self._kept(values["s"]), tuple(names), depth, is_head, times)

    def merge(self, depth: int) -> None:
        """Called after a line, if the branch is `fresh`."""
        raise _Arrived(self._point(sys._getframe(1), depth))

    def again(self, depth: int, times: int | None) -> bool:
        """Called before each pass of a `repeat`, with its number of `times` before the first."""
        for answer in self.replay:
            return bool(answer.wanted)
        raise _Arrived(self._point(sys._getframe(1), depth, True, times))

    def call(
        self, function: Function, state: list[object], args: tuple[object, ...], named: dict[str, object]
    ) -> object:
        answer = next(self.replay, None)
        if answer is None:
            ends = self.merger.ends(_Call(function, self._kept(state), args, tuple(named.items())))
            if not ends:
                raise _Arrived(None)
            answer = self.split((ends, 1))
        if answer.end is CUT_OFF or answer.end is self.merger.endless:
            raise _Arrived(answer.end)
        if type(answer.end) is Stopped and answer.end.error:
            raise answer.end.error.with_traceback(None)  # the caller may catch a refusal
        state[:] = answer.end.state
        if isinstance(answer.end.result, TimeStopped):
            raise answer.end.result.with_traceback(None)
        return answer.end.result

    def choose(self, offer: Offer) -> object:
        answer, *others = self.merger.brancher.answers_to(offer)
        if others:
            raise _CannotMerge
        return answer


class _Unmerged(_Activation):
    """Plays a call from its start to its ends, with the calls inside it, and gives up if that is a long job."""

    def __init__(self, merger: Merger, call: _Call) -> None:
        super().__init__(merger, call)
        self.deepest, self.branches = _FEW_QUESTIONS, limits.BRANCHES_BEFORE_MERGING

    def _replaying(self, approach: tuple[Answer, ...], since: tuple[Answer, ...]) -> Iterator[Answer]:
        self.branches -= 1
        if self.branches < 0:
            raise _CannotMerge
        return iter(since)

    def again(self, depth: int, times: int | None) -> bool:
        raise _CannotMerge

    def call(
        self, function: Function, state: list[object], args: tuple[object, ...], named: dict[str, object]
    ) -> object:
        return function(state, self, *args, **named)


def _flattened(way: _Way) -> tuple[Answer, ...]:
    """The answers along a way, as the step would ask for them if it were played whole."""
    stretches = []
    while way:
        way, answers = way
        stretches.append(answers)
    flat: list[Answer] = []
    for answers in reversed(stretches):
        for answer in answers:
            flat += _flattened(answer.way) if type(answer) is _Ended else [answer]
    return tuple(flat)
