"""A log and a character, for the terminal."""

from collections.abc import Iterable, Mapping
from typing import Any

import click

from zerohp.english.names import plain_value, printed
from zerohp.errors import printable
from zerohp.model.book import Book, Value
from zerohp.model.tree import Stat, fixed
from zerohp.play.character import Character
from zerohp.play.sheet import counters
from zerohp.play.trace import Entry
from zerohp.play.words import titled

_COLOURS = {"gain": "yellow", "lose": "green", "undo": "magenta", "choice": "cyan"}


def echo_log(log: Iterable[Entry]) -> None:
    for entry in log:
        heading = entry.kind in ("event", "rule", "repaid", "moment")
        click.secho(str(entry), bold=entry.kind in ("step", "character"), dim=heading, fg=_COLOURS.get(entry.kind))


def summary(character: Character) -> str:
    """The main stats and the conditions, on one line."""
    book, stats = character.rules.book, character.stats
    parts = [figures(book, stats, "main") or figures(book, stats, "rare")]
    copies = ((held.label, details(book, held.json(), brief=True)) for held in character.copies)
    parts.append(", ".join(name + (more and f" ({more})") for name, more in copies))
    return printable("; ".join(filter(None, parts)))


def figures(book: Book, stats: Mapping[str, Any], show: str, marked: bool = False) -> str:
    """The stats that have this `show`, each with its maximum. If `marked`, a secret one says so."""
    said: list[str] = []
    for stat in (book.stats[name] for name in stats if book.stats[name].show == show):
        value = stats[stat.name]
        top = stats.get(stat.high.stat.name) if isinstance(stat.high, Stat) else None
        # A blank one is only noise, unless it leads the sheet or has run down from something.
        if value or top or stat.modifiers or (show == "main" and not said) or fixed(stat.default):
            words = f"{_name(book, stat)} {plain_value(book, value, stat.type)}"
            if top is not None:
                words += f" of {top}"
            said.append(f"{words} (secret)" if marked and stat.secret else words)
    return ", ".join(said)


def _name(book: Book, value: Value) -> str:
    """A name stays as it is typed, unless the ruleset has other words for it."""
    words = printed(book, value.name)
    return titled(value.name) if words.lower() == titled(value.name).lower() else words


def details(book: Book, copy: Mapping[str, Any], brief: bool) -> str:
    """A condition's fields and its time left, from its JSON. `brief` leaves out the numbers that are 0."""
    condition = book.conditions[copy["name"]]
    fields = []
    for field, value in counters(condition, copy["fields"]):
        if value or (not brief and field.type.kind == "number"):
            words = _name(book, field)
            if field.type.kind != "flag":
                words += f" {plain_value(book, value, field.type)}"
            fields.append(f"secretly {words}" if field.secret and not condition.secret else words)
    if copy["time_left"]:
        secretly = "secretly " if condition.timer.secret and not condition.secret else ""
        fields.append(f"{secretly}{copy['time_left']} left")
    return ", ".join(filter(None, [*fields, copy["suspended"]]))
