"""From a filled-in form to values and steps. What was typed into an input is only ever a value."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from werkzeug.datastructures import MultiDict

from zerohp.campaign import Stale
from zerohp.errors import Error, Place, listed
from zerohp.model.book import Value
from zerohp.model.types import DICE, NUMBER, Type, exported
from zerohp.play.words import as_setting, plainly, quoted_text
from zerohp.resolve.scope import named
from zerohp.resolve.values import literal
from zerohp.ruleset import Ruleset
from zerohp.web.controls import Input, inputs_for

Form = MultiDict[str, str]


class Overtaken(Stale):
    """These inputs were edited, but their values have been changed from elsewhere since the form was opened."""

    def __init__(self, inputs: list[Input]) -> None:
        said = listed([f"`{each.label}` is now {plainly(each.start, each.value.type)}" for each in inputs], "and")
        super().__init__(f"Since you opened this, {said}. Save again to put your value in its place.")
        self.inputs = inputs


def edits(inputs: list[Input], form: Form) -> dict[str, Any]:
    """The values that the GM changed. One that they left alone is not put back, if it has moved meanwhile."""
    fields = {each.field for each in inputs}
    if any(key.startswith("value.") and key not in fields for key in form):
        raise Stale("The rules have changed since this was opened, so nothing was done. Close it, and open it again.")
    found, overtaken = _changes(inputs, form), []
    for each in inputs:
        name, starts = each.value.name, form.getlist(each.start_field)
        if name in found and starts and each.mark_of(found[name]) == starts[0]:
            del found[name]
        elif name in found and starts and each.mark_of(each.start) not in starts:
            overtaken.append(each)
    if overtaken:
        raise Overtaken(overtaken)
    return found


def _changes(inputs: Iterable[Input], form: Form, rules: Ruleset | None = None) -> dict[str, Any]:
    """The values that are not as they started, by name. With `rules`, a number can be an expression."""
    found = {}
    for each in inputs:
        value = _typed(each, form, rules)
        if value is not None and each.mark_of(value) != each.mark_of(each.start):
            found[each.value.name] = value
    return found


def _typed(each: Input, form: Form, rules: Ruleset | None) -> Any:
    """None for an input that was left empty, and may be."""
    typed, type = form.getlist(each.field), each.value.type
    must_answer = each.required or (bool(typed) and each.start is not None)
    if type.item:
        # Ticks follow a hidden input, so that unticking them all still says something.
        items = [line for text in typed for line in text.splitlines() if line.strip()]
        return _read(items, each, rules) if items or must_answer else None
    text = typed[-1] if typed else ""
    if text.strip() or (must_answer and type.kind == "text" and not each.required):
        return _read(text, each, rules)
    if must_answer:
        raise Error(f"Fill in `{each.label}` first.")
    return None


def _read(given: Any, each: Input, rules: Ruleset | None) -> Any:
    type, place, what = each.value.type, Place.typed("value", ""), f"`{each.label}`"
    if rules and type.kind == "number":
        with suppress(Error):
            return exported(literal(given, DICE, place, what), DICE)
        with suppress(Error):
            rules.expression(given, NUMBER)  # only a whole expression gets through, and never the rest of a step
            return given.strip()
    return exported(literal(given, type, place, what), type)


def written(value: Any, type: Type) -> str:
    """A checked value as it stands in a step."""
    if type.item:
        return f"[{', '.join(written(each, type.item) for each in value)}]"
    return quoted_text(value) if type.kind in ("text", "character") else as_setting(value)


def _arguments(values: Mapping[str, Any], declared: Mapping[str, Value]) -> list[str]:
    return [f"{name}={written(value, declared[name].type)}" for name, value in values.items()]


def step_from(rules: Ruleset, form: Form) -> str:
    """The button says which: an `event`, a condition to `gain`, or else a `step` typed out."""
    book = rules.book
    if name := form.get("event"):
        event = named(book.events, name, "event", Place.typed("event", name))
        parts = _arguments(_changes(inputs_for(event.args), form, rules), event.args)
        if parts and (first := re.fullmatch(rf"{next(iter(event.args))}=([\w\"].*)", parts[0])):
            parts[0] = first[1]
        return " ".join([name, *parts])
    if name := form.get("gain"):
        fields = named(book.conditions, name, "condition", Place.typed("condition", name)).fields
        parts = _arguments(_changes(inputs_for(fields), form, rules), fields)
        return " ".join(["gain", name, *parts, *_duration(rules, form)])
    if not form.get("step", "").strip():
        raise Error("Type a step first.")
    return form["step"].strip()


def _duration(rules: Ruleset, form: Form) -> list[str]:
    if not form.get("for", "").strip():
        return []
    place = Place.typed("unit", form.get("unit", ""))
    amount = _read(form["for"], Input(Value("duration", place)), rules)
    return ["for", str(amount), named(rules.book.units, place.text, "unit", place).name]
