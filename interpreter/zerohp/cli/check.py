"""The commands that check rulesets and play their examples."""

from functools import partial

import click

from zerohp.checking.checker import check_sources
from zerohp.checking.formats import FORMATS
from zerohp.checking.reports import Case, Examiner, Results, Search, examine_all
from zerohp.errors import Source
from zerohp.limits import FUZZ_STEPS

paths_argument = click.argument("paths", nargs=-1, required=True, metavar="PATH...")
format_flag = click.option(
    "--format", type=click.Choice(list(FORMATS)), default="text", help="How to write the results."
)
strict_flag = click.option("--strict", is_flag=True, help="Fail on warnings too.")


def report(command: str, examiner: Examiner, paths: tuple[str, ...], format: str, strict: bool) -> None:
    search = Search(paths)
    reports = search.remarks + examine_all(examiner, search.rulesets)
    results = Results(command, reports, search.passed_over, strict)
    click.echo(FORMATS[format](results))
    click.get_current_context().exit(1 if results.failed else 0)


def _check(name: str, sources: list[Source]) -> list[Case]:
    return [Case("check", check_sources(sources))]


@click.command("check")
@paths_argument
@format_flag
@strict_flag
def check_command(paths: tuple[str, ...], format: str, strict: bool) -> None:
    """Find what is wrong in rulesets, running nothing.

    Each PATH is a file, a folder to search, a shipped name, or layers joined by `+`.
    """
    report("check", _check, paths, format, strict)


_RUNS = 100


@click.command("test")
@paths_argument
@format_flag
@click.option("--coverage", "covering", is_flag=True, help="Warn of the rules and rows that no example reaches.")
@click.option("--fuzz", "fuzzing", is_flag=True, help="Also play random steps, looking for any that break the rules.")
@click.option(
    "--runs", type=click.IntRange(1), help=f"How many runs of {FUZZ_STEPS} steps to fuzz. The default is {_RUNS}."
)
@click.option("--seed", type=int, help="Fuzz with other steps. The default is 0.")
@click.option("--update", "updating", is_flag=True, help="Write the true odds into the examples that assert others.")
@strict_flag
def test_command(
    paths: tuple[str, ...],
    format: str,
    covering: bool,
    fuzzing: bool,
    runs: int | None,
    seed: int | None,
    updating: bool,
    strict: bool,
) -> None:
    """Play the examples in rulesets.

    Each PATH is a file, a folder to search, a shipped name, or layers joined by `+`.
    """
    # Imported here, so that `check` does not load the compiler.
    from zerohp.checking.testing import test_sources

    if not fuzzing and (runs or seed is not None):
        raise click.UsageError("--runs and --seed go with --fuzz.")
    fuzz_runs = (runs or _RUNS) if fuzzing else 0
    report("test", partial(test_sources, covering, fuzz_runs, seed or 0, updating), paths, format, strict)
