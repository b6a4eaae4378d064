"""One character's passage from one ruleset to another, with a note of all that happens to their sheet."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from zerohp.analysis.dependencies import everything
from zerohp.campaign.party import knows_timer, missed_from, put_conditions, sheet_of, value_from
from zerohp.campaign.shapes import Json, Unsound
from zerohp.errors import Error, listed, suggestion
from zerohp.model import tree
from zerohp.model.book import OUTRIGHT, Book, Condition, Named, Value
from zerohp.model.tree import Lose, fixed
from zerohp.model.types import Data, exported, spoken
from zerohp.play.character import Character
from zerohp.play.playthrough import Playthrough
from zerohp.play.trace import Entry
from zerohp.play.words import copy_name, in_words, titled
from zerohp.ruleset import Ruleset
from zerohp.runtime.clock import durations_of


@dataclass
class Meanings:
    """They do if a layer of the same name declared it in both, if it is declared in the same words, as in a renamed
    copy of a ruleset, or if the GM says so with `keep`."""

    old: Ruleset
    new: Ruleset
    keep: Collection[str]

    def __post_init__(self) -> None:
        both = [name for part in _SECTIONS for name in _things(self.old, part) if name in _things(self.new, part)]
        for name in self.keep:
            if name not in both:
                fix = suggestion(name, both, "")
                raise Error(
                    f"`{name}` cannot be kept: it is no stat, condition or option of both rulesets. {fix}".strip()
                )

    def why_not(self, section: str, name: str) -> str:
        """Why a stat, condition or option has no counterpart. Empty if it has one."""
        old, new = _things(self.old, section)[name], _things(self.new, section).get(name)
        if new is None:
            return f"{self.new.name} has no such {section[:-1]}"
        if name in self.keep or self.old.book.origin(old) == self.new.book.origin(new):
            return ""
        if _declaration(self.old, section, old) == _declaration(self.new, section, new):
            return ""
        return f"{self.new.name} means something else by “{name}”"

    @cached_property
    def never_ended(self) -> list[str]:
        """The conditions that an old rule ends, and no new one does."""
        return sorted((_ended(self.old.book) - _ended(self.new.book)) & self.new.book.conditions.keys())


def _ended(book: Book) -> set[str]:
    lost = {each.name for node in everything(book) if isinstance(node, Lose) for each in node.conditions}
    return lost | {name for name, condition in book.conditions.items() if condition.until}


_SECTIONS = ("stats", "conditions", "options")


def _things(rules: Ruleset, section: str) -> dict[str, Named]:
    things: dict[str, Named] = getattr(rules.book, section)
    return things


def _declaration(rules: Ruleset, section: str, thing: Named) -> object:
    layer = next(layer for layer in rules.layers if layer.source is thing.place.source)
    return layer.root.plain(section, {}).get(thing.name, thing)


class Carrying:
    """Notes are of the kinds carried, clamped, dropped, new, gain and lose."""

    def __init__(self, meanings: Meanings, character: Character) -> None:
        self.meanings, self.before = meanings, character.state
        self.old, self.new = meanings.old.book, meanings.new.book
        self.stats: dict[str, Data] = {}
        self._notes: list[Entry] = []
        self._labels: list[tuple[str, str]] = []  # each copy that has a counterpart: its condition and its label
        for stat in self.old.starting:
            self._take_stat(stat)

    def _secret(self, *things: Named) -> bool:
        namesakes = (book.names.get(each.name) for each in things for book in (self.old, self.new))
        return any(each and each.secret for each in (*things, *namesakes))

    def _note(self, kind: str, text: str, *things: Named) -> None:
        self._notes.append(Entry(kind, text, 0, self._secret(*things), {"name": things[0].name}))

    def _take_stat(self, stat: Value) -> None:
        value, why = self.before[stat.index], self.meanings.why_not("stats", stat.name)
        if not why and self.new.stats[stat.name].equals:
            why = "it is now derived"
        if not why:
            try:
                self.stats[stat.name] = value_from(self.new.stats[stat.name], exported(value, stat.type))
            except Unsound:
                why = f"it must now be {self.new.stats[stat.name].type}"
        if why:
            self._note("dropped", f"No counterpart: {titled(stat.name)} {spoken(value, stat.type)}, as {why}.", stat)
            if stat.show == "never" or value == fixed(stat.default) or (not value and not fixed(stat.default)):
                self._notes[-1].facts["brief"] = ""  # nothing of the character's is lost

    def arrive(self, shared: dict[str, Data], state: list[Data], playthrough: Playthrough) -> None:
        """Fill a blank state. Stats come first, since a field's default may read them."""
        program, conditions = self.meanings.new.traced, {}
        program.function("fill")(state, playthrough, self.stats | shared)
        sheet = sheet_of(self.old, self.before)
        held = sheet["conditions"]
        for name, copies in held.items():
            if kept := self._take_copies(self.old.conditions[name], copies, held, state, playthrough):
                conditions[name] = kept
        put_conditions(self.new, conditions, self._timers(None, "", sheet.get("timers", [])), state)
        program.function("settle")(state, playthrough)
        for name in self.meanings.never_ended:
            self._hand_over(self.new.conditions[name], state)

    def _hand_over(self, condition: Condition, state: list[Data]) -> None:
        """The old rules would have ended it. If the new ones imply it, it now lasts only as long as they do."""
        if all(not copy[OUTRIGHT] or durations_of(state[0], copy) for copy in state[condition.index]):
            return
        trial = Character(self.meanings.new, tuple(state), seed=0)
        with suppress(Error):
            trial.do(f"lose {condition.name}")
        if (left := trial.state[condition.index]) and not left[0][OUTRIGHT]:
            state[condition.index] = left
        else:
            said = f"No rule ends {titled(condition.name)} now. When it is over, say “lose {condition.name}”."
            self._note("new", said, condition)

    def _take_copies(
        self, old: Condition, copies: list[Json], held: Json, state: list[Data], playthrough: Playthrough
    ) -> list[Json]:
        why, kept = self.meanings.why_not("conditions", old.name), dict[str, Json]()
        for position, (copy, written) in enumerate(zip(self.before[old.index], copies, strict=True)):
            label = copy_name(old, copy)
            if reason := why or self._obstacle(self.new.conditions[old.name], written, held):
                self._note("dropped", f"No counterpart: {label}, as {reason}.", old)
                continue
            new = self.new.conditions[old.name]
            fields = {name: self._field(old, field, written, state, playthrough) for name, field in new.fields.items()}
            key = repr(fields[new.key.name] if new.key else 0 if new.single else position)
            if key in kept:
                self._note("dropped", f"No counterpart: a further {label}, as it can now be held only once.", old)
                continue
            for name, field in old.fields.items():
                if name not in fields:
                    said = f"{label}: {name} {spoken(copy[field.index], field.type)}"
                    self._note("dropped", f"No counterpart: {said}, as there is no such field now.", old, field)
            kept[key] = written | {"fields": fields} | self._pending(new, label, written)
            self._labels.append((old.name, label))
        return list(kept.values())

    def _obstacle(self, new: Condition, written: Json, held: Json) -> str:
        if written.get("implied") and not new.follows:
            return "it followed from the old rules"
        for other in new.prevented_by:
            if other.name in held and not self.meanings.why_not("conditions", other.name):
                return "another of their conditions now prevents it"
        return ""

    def _field(
        self, condition: Condition, field: Value, written: Json, state: list[Data], playthrough: Playthrough
    ) -> Data:
        name = f"{titled(condition.name)}: {field.name}"
        try:
            value = had = value_from(field, written.get("fields", {}).get(field.name))
        except Unsound:
            value = field.type.blank
            # A default that reads the copy's other fields cannot be worked out before there is a copy.
            if field.default and not any(
                isinstance(node, tree.Local | tree.ThisCopy) for node in tree.walk(field.default)
            ):
                value = self.meanings.new.compiled("expression", field.default, True)(state, playthrough)
            self._note("new", f"New: {name} {spoken(value, field.type)}.", condition, field)
            return exported(value, field.type)
        for bound, within in ((fixed(field.high), min), (fixed(field.low), max)):
            value = within(value, bound) if isinstance(bound, int) and field.type.kind == "number" else value
        if value != had:
            self._note("clamped", f"Clamped: {name} from {had} to {value}.", condition, field)
        return exported(value, field.type)

    def _timers(self, owner: Condition | None, label: str, written: list[Json]) -> list[Json]:
        """A rule's timer that is left behind is started afresh if the new rules need one."""
        kept = []
        for timer in written:
            unit = timer["unit"] or timer["rule"]
            if knows_timer(self.new, owner, timer) and self.old.units[unit].ends == self.new.units[unit].ends:
                # Time is counted in the shortest unit, which the two rulesets need not agree on.
                old, new = self.old.units[unit].size, self.new.units[unit].size
                kept.append(timer | {"left": -(-timer["left"] * new // old)})
            elif owner and "rule" not in timer:
                said = f"the {in_words(self.old, self.old.units[unit], timer['left'])} left of {label}"
                self._note("dropped", f"No counterpart: {said}, as there is no such unit now.", owner)
        return kept

    def _pending(self, new: Condition, label: str, written: Json) -> Json:
        """The copy's durations and the events that it has put off, as far as the new rules know them."""
        lasts, missed = self._timers(new, label, written.get("lasts", [])), []
        for event in written.get("missed", ()):
            try:
                missed_from(self.new, new, event)
                known = new.deferred_while is not None
            except Unsound:
                known = False
            if known:
                missed.append(event)
            else:
                said = f"the {titled(event['event'])} that {label} put off"
                self._note("dropped", f"No counterpart: {said}, as its rule has changed.", new)
        return {"lasts": lasts, "missed": missed}

    def notes(self, state: tuple[Data, ...]) -> list[Entry]:
        """The net result, once the new rules have settled."""
        carried: list[tuple[str, Named]] = []
        fresh: list[tuple[str, Named]] = []
        for stat in self.new.stats.values():
            if stat.equals:
                continue
            said = spoken(state[stat.index], stat.type)
            if stat.name in self.stats and state[stat.index] != self.stats[stat.name]:
                how = "Now shared" if stat.shared and not self.old.stats[stat.name].shared else "Clamped"
                self._note(
                    "clamped", f"{how}: {stat.name} from {spoken(self.stats[stat.name], stat.type)} to {said}.", stat
                )
            elif stat.show != "never":
                (carried if stat.name in self.stats else fresh).append((f"{titled(stat.name)} {said}", stat))
        for condition in self.new.conditions.values():
            had = [label for name, label in self._labels if name == condition.name]
            now = [copy_name(condition, copy) for copy in state[condition.index]]
            carried += [(label, condition) for label in now[: len(had)]]
            for label in now[len(had) :]:
                self._note("gain", f"Gains {label} under the new rules.", condition)
            for label in had[len(now) :]:
                self._note("lose", f"Loses {label} under the new rules.", condition)
        notes = [*self._lists("carried", "Carries over", carried), *self._lists("new", "New", fresh), *self._notes]
        return sorted(notes, key=self._importance)

    def _importance(self, note: Entry) -> tuple[int, bool]:
        """What they lose comes first, with conditions before stats, and what stays the same comes last."""
        order = ("lose", "dropped", "gain", "clamped", "new", "carried")
        return order.index(note.kind), note.facts.get("name") not in self.old.conditions

    def _lists(self, kind: str, lead: str, items: list[tuple[str, Named]]) -> list[Entry]:
        groups = {secret: [said for said, thing in items if self._secret(thing) == secret] for secret in (False, True)}
        return [
            Entry(kind, f"{lead}: {listed(group, 'and', most=len(group))}.", 0, secret)
            for secret, group in groups.items()
            if group
        ]
