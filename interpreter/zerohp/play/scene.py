"""One action as it passes through a party: each character's steps, and what the others are told and share of them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from zerohp import limits
from zerohp.errors import Error, Problem, Refused, StepError, endless_telling
from zerohp.model import tree
from zerohp.model.book import Event, Row, Rule
from zerohp.model.tree import Effect, Expression, fixed
from zerohp.model.types import CHARACTER, NOBODY, Data
from zerohp.play.character import Step
from zerohp.play.compiled import Text, placed
from zerohp.play.history import Part
from zerohp.play.players import public_log, public_sheet, sheet_changes
from zerohp.play.playthrough import Playthrough
from zerohp.play.trace import Entry, Trace
from zerohp.play.words import titled
from zerohp.runtime.answerer import Function, Message

if TYPE_CHECKING:
    from zerohp.play.party import Party


_NOTHING_SENT: tuple[Message, ...] = ()


class Cue(NamedTuple):
    """A step for one character to play. If it has no label, its lines stand alone in the log."""

    name: str
    step: Step
    hidden: bool = False  # all of it is out of the players' sight
    unasked: bool = False  # the GM did not ask this character alone, so it is left out of the log if nothing changes
    sender: str = NOBODY


class Scene:
    """If it raises, the party is left part of the way through. `Party.attempt` puts it back."""

    def __init__(self, party: Party, playthrough: Playthrough) -> None:
        self.party, self.playthrough, self.rules = party, playthrough, party.rules
        self.parts: list[Part] = []
        self.reached: set[Rule | Row] = set()
        self.raised: set[tuple[str, Event]] = set()  # each with whom it happened to
        self.playing = ""  # whose step is under way
        self.work = 0

    def act(self, names: Sequence[str], texts: Sequence[Text], roll_once: bool = True) -> None:
        """Each character plays the steps. Dice that are written in a step are rolled once for them all."""
        steps = []
        for text in texts:
            effect = self.rules.step(text, self.party.cast)
            self._insist_in_play(effect)
            quotable = self.rules.traced.flows.may_quote(effect)
            dice = tuple(_written_dice(effect)) if roll_once and len(names) > 1 else ()
            function = self.rules.step_function(effect, dice)
            if dice:
                function = _with_values(function, self._roll_for_all(names[0], dice, hidden=not quotable))
            steps.append(Step(placed("step", text).text, function, quotable))
        for name in names:
            self.play(Cue(name, step, unasked=len(names) > 1) for step in steps)

    def _insist_in_play(self, step: Effect) -> None:
        for name, place in _targets(step):
            state = self.party.characters[name].state
            for condition in self.rules.book.out_of_play:
                if state[condition.index]:
                    message = f"{name} cannot be a target, because of `{condition.name}`."
                    raise Refused(Problem("E502", message, place.place))

    def _roll_for_all(self, roller: str, dice: tuple[Expression, ...], hidden: bool) -> list[Data]:
        values: list[Data] = []

        def roll(state: list[Data], playthrough: Playthrough) -> None:
            values.extend(self.rules.compiled("expression", each, True)(state, playthrough) for each in dice)

        self._play(Cue(roller, Step("", roll), hidden), about="")
        return values

    def play(self, cues: Iterable[Cue]) -> None:
        """One character's cues. What each tells someone is played after it, and `tell others` after them all."""
        for_all: list[Cue] = []
        for cue in cues:
            directed, broadcast = self._play(cue)
            self._follow(directed)
            for_all += broadcast
        self._follow(for_all)

    def _follow(self, cues: list[Cue]) -> None:
        """The cues, and all that they set off, in the order sent."""
        waiting, passed_on = deque(cues), 0
        while waiting:
            directed, broadcast = self._play(waiting.popleft())
            waiting += directed + broadcast
            # Only these can be a loop. In a large party, most cues only have someone look again at their conditions.
            if directed or broadcast:
                passed_on += 1
            if passed_on > limits.MESSAGES:
                raise endless_telling()

    def _play(self, cue: Cue, about: str | None = None) -> tuple[list[Cue], list[Cue]]:
        """Returns the cues that it sets off: those for particular characters, and those for all the others."""
        character, playthrough, book = self.party.characters[cue.name], self.playthrough, self.rules.book
        trace = playthrough.trace = Trace(book)
        self.playing, trace.is_hidden, playthrough.sender, playthrough.sent = (
            cue.name,
            cue.hidden,
            cue.sender,
            _NOTHING_SENT,
        )
        before = character.state
        seen = None
        if book.has_secrets:
            seen = (
                {"stats": {}, "conditions": []}
                if before == self.rules.traced.blank()
                else public_sheet(character.sheet)
            )
        try:
            character.play([cue.step], playthrough)
        except Error as error:
            if cue.unasked:
                error.problems = [each._replace(message=f"{cue.name}: {each.message}") for each in error.problems]
            raise
        finally:
            changes = (
                []
                if seen is None or character.state == before
                else sheet_changes(book, seen, public_sheet(character.sheet))
            )
            self._record(cue, cue.name if about is None else about, trace, changes)
            self.work += limits.STEP_WORK - playthrough.work
        # A step that rolls nothing leaves the dice to come as they are, so doing one after an undo gives no new dice.
        if not playthrough.generated:
            character.played -= 1
        if self.work > limits.ACTION_WORK:
            raise StepError(Problem("E504", "This does far too much in one action.", None, "Split it."))
        directed = self.settling(but=cue.name) if self._moves_others(cue.name, before != character.state) else []
        directed += [self._told(each, each.to, cue.name) for each in playthrough.sent if each.to]
        allies = self.party.listed(cue.name, "allies")
        return directed, [self._told(each, to, cue.name) for each in playthrough.sent if not each.to for to in allies]

    def _moves_others(self, name: str, changed: bool) -> bool:
        return self.party.share(name) or (changed and self.rules.traced.watches_others)

    def settling(self, but: str = NOBODY) -> list[Cue]:
        """For each character to look again at their bounds and conditions."""
        settle = Step("", self.rules.traced.function("settle"))
        return [Cue(name, settle, hidden=True, unasked=True) for name in self.party.characters if name != but]

    def _told(self, message: Message, name: str, sender: str) -> Cue:
        if name not in self.party.characters:
            raise StepError(Problem("E501", f"Nobody is called `{name}`.", message.tell.place))
        effect = message.tell.effect
        function = self.rules.step_function(effect, effect.footprint().operands)
        what = titled(effect.event.name) if isinstance(effect, tree.Raise) else ""
        step = Step(f"{what}, from {sender}" if what else f"From {sender}", _with_values(function, message.values))
        return Cue(name, step, message.secret, unasked=True, sender=sender)

    def _record(self, cue: Cue, name: str, trace: Trace, changes: list[Entry]) -> None:
        self.reached |= trace.reached
        self.raised |= {(cue.name, event) for event in trace.raised}
        if self.playthrough.sent:  # then something does change, in another part
            trace.entries = [line for line in trace.entries if line.kind != "nothing"]
        step, *lines = trace.entries
        if not cue.step.label:
            step.public = None
        public = public_log(trace.entries, changes) if self.rules.book.has_secrets else None
        if all(line.kind == "nothing" for line in lines) and (cue.unasked or not cue.step.label) and not public:
            return
        if not self.parts or self.parts[-1].character != name:
            self.parts.append(Part(name, [], None if public is None else []))
        part = self.parts[-1]
        part.log += trace.entries if cue.step.label else [replace(each, depth=each.depth - 1) for each in lines]
        if part.public is not None and public:
            part.public += public


def _with_values(function: Function, values: Sequence[Data]) -> Function:
    return lambda state, answerer: function(state, answerer, *values)


def _targets(step: Effect) -> Iterator[tuple[str, Expression]]:
    """The characters whom a step names as its targets, each with where it does."""
    for effect in tree.effects_in((step,)):
        named = [effect.target] if isinstance(effect, tree.Tell) else []
        if isinstance(effect, tree.Call) and (thing := effect.footprint().runs):
            named += [value for name, value in effect.arguments.items() if not thing.args[name].even_out_of_play]
        for value in tree.present(*named):
            for each in value.items if isinstance(value, tree.ListOf) else (value,):
                if isinstance(each, tree.Constant) and (each.type.item or each.type) is CHARACTER:
                    names = each.value if isinstance(each.value, tuple) else (each.value,)
                    yield from ((str(name), each) for name in names if name)


def _written_dice(step: Effect) -> Iterator[Expression]:
    """The rolls in a step that read nothing of a character. One in an `if` is a test, which each makes alone."""
    for effect in tree.effects_in((step,)):
        pending = [] if isinstance(effect, tree.If) else list(reversed(effect.footprint().operands))
        while pending:
            node = pending.pop()
            if isinstance(node, tree.Unrolled | tree.Comprehension | tree.FacesOf) or not tree.rolls(node):
                continue
            if fixed(node) is None:
                pending += reversed(node.footprint().operands)
            else:
                yield node
