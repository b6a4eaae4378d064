"""The filters with which templates turn values into words."""

import json
import re
from typing import Any

from markupsafe import Markup, escape

from zerohp.errors import Problem, counted
from zerohp.model.book import Value
from zerohp.model.tree import fixed
from zerohp.model.types import Type, exported
from zerohp.play.trace import brief
from zerohp.play.words import gist, heading, percent, plainly, stat_title, titled
from zerohp.reading.layers import shipped

# The usual fixes for these name a flag of the command line.
_FIXES = {
    "E510": "Use fewer or smaller dice.",
    "E706": "Give the dice below.",
    "W707": "",
    "W708": "",
}


def fix_for(problem: Problem) -> str:
    return _FIXES.get(problem.code, problem.fix)


def with_code(text: str) -> Markup:
    """A message, with what it puts in backticks set as code, and a shipped ruleset called by its name alone."""
    for name, path in shipped().items():
        text = text.replace(str(path), name)
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def difference(figures: list[float | None], chances: bool) -> str:
    """How far the first is above the second: in percentage points, for chances."""
    ours, theirs = figures
    if ours is None or theirs is None:
        return ""
    change = f"{100 * (ours - theirs):+.1f}" if chances else f"{ours - theirs:+.2f}"
    return change.replace("-", "−") if float(change) else "–"


def said(value: Any, type: Type) -> str:
    return plainly(value, type) or "none"


def as_yaml(option: Value) -> str:
    assert option.default
    value = exported(option.setting, option.type)
    return str(value) if option.type.kind in ("word", "dice") else json.dumps(value)


def never_negative(value: Value) -> bool:
    """Whether a phone's keypad, which has no minus sign, will do."""
    return isinstance(low := fixed(value.low), int) and low >= 0


FILTERS = {
    each.__name__: each
    for each in (
        brief,
        with_code,
        fix_for,
        counted,
        percent,
        difference,
        said,
        gist,
        as_yaml,
        never_negative,
        heading,
        stat_title,
        titled,
    )
}
