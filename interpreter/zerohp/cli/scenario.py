"""What `odds` and `compare` do with `--scenario`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from secrets import randbelow
from shlex import quote
from time import monotonic
from typing import Any

import click

from zerohp.comparing import shared_out
from zerohp.errors import Error, Problem, counted, listed, printable
from zerohp.model.tree import fixed
from zerohp.model.types import Data, exported
from zerohp.odds.report import Run
from zerohp.odds.result import Progress
from zerohp.play.character import PARTY, Character
from zerohp.play.party import Party
from zerohp.ruleset import Ruleset
from zerohp.scenarios import report
from zerohp.scenarios.answers import ScenarioOdds
from zerohp.scenarios.asking import prepared, scenario_grid
from zerohp.scenarios.sample import Sample
from zerohp.scenarios.scenario import Carried, Scenario, load_scenario
from zerohp.scenarios.script import Script, scripts_for

_LONG = 60  # seconds. The user is told of a simulation that will take longer.
_GAMES_TRIED = 500  # for a log that ends as is given


class SavedQuestion:
    """`flags` holds the rest of the command line, as `compare_scenario` takes it."""

    def __init__(
        self,
        name: str,
        rulesets: Sequence[Ruleset],
        party: str | None,
        given: Sequence[str],
        varied: Mapping[str, Sequence[str]],
        flags: Mapping[str, Any],
    ) -> None:
        self.scenario, self.given, self.varied, self.flags = load_scenario(name), given, varied, flags
        self.rulesets = prepared(rulesets, self.scenario)
        if party is not None:
            typed = flags["stats"] | {stat: values[0] for stat, values in varied.items()}
            self.scenario = _with_party_of(party, self.scenario, self.rulesets, typed)

    def odds(self, progress: Progress | None, processes: int) -> dict[tuple[str, ...], list[ScenarioOdds]]:
        question = {**self.flags, "given": self.given, "progress": Forecast(progress), "processes": processes}
        return scenario_grid(self.rulesets, self.scenario, self.varied, **question)

    def text(self, runs: Sequence[Run]) -> str:
        return report.text(self._title(), runs, self.given)

    def table(self, runs: Sequence[Run]) -> str:
        return report.table(runs).removesuffix("\n")

    def plot(self, runs: Sequence[Run], path: Path) -> None:
        from zerohp.scenarios.plots import plot

        given = f", given {' and '.join(self.given)}" if self.given else ""
        plot(runs, path, self._title() + given)

    def _title(self) -> str:
        changed = self.flags["stats"] | self.flags["options"] | self.flags["choose"]
        settings = ", ".join(f"{name} {value}" for name, value in changed.items())
        return f"{self.scenario.title} ({settings})" if settings else self.scenario.title

    def logs(self, names: Sequence[str]) -> str:
        """One game under each ruleset."""
        seed = randbelow(10_000) if self.flags["seed"] is None else self.flags["seed"]
        rulesets = prepared(self.rulesets, self.scenario, self.flags["options"])
        scripts = scripts_for(rulesets, self.scenario.with_stats(self.flags["stats"]), self.given)
        logs = []
        for name, script, wishes in zip(
            names, scripts, shared_out(rulesets, self.flags["choose"], "choices"), strict=True
        ):
            if isinstance(script, Script):
                logs.append(self._log(name, script, seed, wishes))
            else:
                logs.append(f"{name}: not applicable: it has no `{script}`")
        return "\n\n".join(logs)

    def _log(self, name: str, script: Script, first_seed: int, wishes: Mapping[str, object] | None) -> str:
        """The game of the first seed from this one that ends as is given."""
        given = " and ".join(self.given)
        for seed in range(first_seed, first_seed + _GAMES_TRIED):
            sample = Sample(script, seed, wishes)
            if sample.meets_given():
                heading = f"{self._title()}: one game under {name}, from seed {seed}"
                return "\n".join([f"{heading}, given {given}" if given else heading, *sample.told()])
        return f"{name}: none of {_GAMES_TRIED} games from seed {first_seed} ends with {given}"


class Forecast:
    """Passes progress on, and says how long a slow simulation will take. It says so again if that doubles."""

    def __init__(self, progress: Progress | None, clock: Callable[[], float] = monotonic) -> None:
        self._progress, self._clock = progress, clock
        self._first: tuple[float, int] | None = None  # the time and the trials done, at this simulation's first report
        self._worth_saying: float = _LONG

    def __call__(self, done: int, total: int) -> None:
        if done == total:
            self._first, self._worth_saying = None, _LONG
        elif self._first is None:
            self._first = self._clock(), done
        else:
            began, done_then = self._first
            elapsed = self._clock() - began
            # The first moments go on compiling the rules, so they say little of the rest.
            if elapsed >= 3 and done > done_then:
                self._say(elapsed / (done - done_then), total)
        if self._progress:
            self._progress(done, total)

    def _say(self, seconds_each: float, total: int) -> None:
        seconds = seconds_each * total
        if seconds <= self._worth_saying:
            return
        self._worth_saying = 2 * seconds
        if self._progress:
            click.echo(err=True)  # to leave the bar's line
        click.echo(
            f"At this pace, {total:,} trials take about {counted(round(seconds / 60), 'minute')}. "
            f"For a rougher answer sooner, press Ctrl+C and add --trials {max(1, total // 20)}.",
            err=True,
        )


def _with_party_of(path: str, scenario: Scenario, rulesets: Sequence[Ruleset], typed: Mapping[str, object]) -> Scenario:
    """A campaign's party in place of the scenario's. Each needs the stats that all of the scenario's own are given."""
    from zerohp.campaign import Campaign

    now = Campaign.open(path).now()
    known = {name for rules in rulesets for name, stat in rules.book.stats.items() if not stat.equals}
    own = [each.stats for each in scenario.entries if each.side == PARTY]
    needed = [stat for stat in own[0] if stat in known and all(stat in stats for stats in own)]
    scenario = scenario.with_party(_party_in(now.rules, now.characters, known, rulesets), path)
    if not any(each.side == PARTY for each in scenario.entries):
        raise Error(f"{path} has nobody in the party who can play.")
    problems = []
    for entry in scenario.with_stats(typed).entries:
        if entry.side != PARTY or not entry.copies:
            continue
        ungiven = [stat for stat in needed if stat not in entry.stats]
        if lacking := [stat for stat in ungiven if stat not in now.rules.book.stats]:
            problems.append(_lacks(entry.name, lacking, scenario))
        if at_default := [stat for stat in ungiven if stat not in lacking]:
            _note(f"{entry.name} has only the default for {_in_code(at_default, 'and')}.")
    if problems:
        raise Error(*problems)
    return scenario


def _lacks(name: str, stats: Sequence[str], scenario: Scenario) -> Problem:
    flags = " ".join(f"--set {quote(f'{name}.{stat}=VALUE')}" for stat in stats)
    fix = f"Add {flags}, or put {name} in the scenario's `party`"
    if scenario.layers:
        fix += f", or set them in a campaign under RULES+{'+'.join(layer.text for layer in scenario.layers)}"
    message = f"{name} has no {_in_code(stats, 'or')}, which everyone in the scenario's own party has."
    return Problem("E112", message, None, f"{fix}.")


def _in_code(names: Iterable[str], last: str) -> str:
    return listed([f"`{name}`" for name in names], last)


def _note(words: str) -> None:
    click.echo(printable(words), err=True)


def _party_in(
    rules: Ruleset, characters: Mapping[str, Character], known: set[str], rulesets: Sequence[Ruleset]
) -> dict[str, tuple[dict[str, object], Carried]]:
    """The stats and conditions of those who are in play on a campaign's own side. Whatever is left behind is named."""
    from zerohp.campaign.swapping import conditions_under

    def carried(character: Character, asked: Ruleset) -> dict[int, Data]:
        return conditions_under(asked, rules, character)[0]

    party: dict[str, tuple[dict[str, object], Carried]] = {}
    for name, character in _in_play(rules, characters).items():
        stats = _own_stats(character)
        party[name] = {stat: value for stat, value in stats.items() if stat in known}, partial(carried, character)
        for asked in rulesets:
            for note in conditions_under(asked, rules, character)[1]:
                _note(f"{name}: {note}")
        if unknown := [stat for stat in stats if stat not in known]:
            _note(f"{name} starts without {_in_code(unknown, 'or')}, which these rules do not have.")
    return party


def _in_play(rules: Ruleset, characters: Mapping[str, Character]) -> dict[str, Character]:
    """The others leave as they would at the table, so that nobody's sheet still names them."""
    party = Party(rules, seed=0)
    for number, (name, character) in enumerate(characters.items()):
        party.join(name, number, character.side).state = character.state
    for name, character in characters.items():
        absent = [each.name for each in rules.book.out_of_play if character.state[each.index]]
        if absent and character.side == PARTY:
            _note(f"{name} is left out, because of `{absent[0]}`.")
        if absent or character.side != PARTY:
            party.remove(name)
    return party.characters


def _own_stats(character: Character) -> dict[str, object]:
    """Before modifiers, and without those that are the rules' own or still at a fixed default."""
    stats = {}
    for name, stat in character.rules.book.stats.items():
        if not stat.equals and stat.show != "never":
            value = character.state[stat.index]
            if value != (fixed(stat.default) if stat.default else stat.type.blank):
                stats[name] = exported(value, stat.type)
    return stats
