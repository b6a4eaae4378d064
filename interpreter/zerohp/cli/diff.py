"""The command that says what a change to a ruleset does."""

import sys
from functools import partial
from math import isnan

import click

from zerohp.cli.shared import cores
from zerohp.diff.changes import changes, changes_since
from zerohp.diff.report import FORMATS, verdict
from zerohp.errors import one_line


@click.command("diff")
@click.argument("paths", nargs=-1, required=True, metavar="OLD NEW | --git REV PATH...")
@click.option("--git", "revision", metavar="REV", help="Compare this revision with the working tree.")
@click.option("--format", type=click.Choice(list(FORMATS)), default="text", help="How to write the results.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 100),
    metavar="POINTS",
    help="Exit with 1 if a chance moves by more than so many percentage points.",
)
@click.option(
    "--scenario",
    "scenarios",
    multiple=True,
    metavar="NAME_OR_FILE",
    help="Ask this scenario, in place of those that are shipped or lie beside the ruleset.",
)
@click.option("--no-odds", is_flag=True, help="Compare only the rules.")
@click.option("--trials", type=click.IntRange(1), help="Simulate every question, with so many trials.")
@click.option("--seed", type=int, default=0, help="Simulate with other dice. The default is 0.")
def diff_command(
    paths: tuple[str, ...],
    revision: str | None,
    format: str,
    threshold: float | None,
    scenarios: tuple[str, ...],
    no_odds: bool,
    trials: int | None,
    seed: int,
) -> None:
    """Say what differs between two rulesets, in words and in odds.

    OLD and NEW are files, shipped names, or layers joined by `+`. With --git, each PATH is a file or a folder.
    """
    if revision is None and len(paths) != 2:
        raise click.UsageError("Give two rulesets, OLD and NEW, or --git REV and some paths.")
    if revision and revision.startswith("-"):
        raise click.UsageError(f"`{one_line(revision)}` is not a revision. Give a branch, a tag or a commit.")
    if threshold is not None and isnan(threshold):
        raise click.UsageError("--threshold is a number from 0 to 100.")
    if no_odds and (threshold is not None or scenarios or trials):
        raise click.UsageError("--no-odds does not go with --threshold, --scenario or --trials.")
    if sys.stderr.isatty() and not (no_odds or scenarios):
        click.echo("Fights take a while to simulate. --no-odds and --scenario one-drop are quick.", err=True)
    compare = partial(changes, *paths) if revision is None else partial(changes_since, revision, paths)
    diff = compare(
        odds=not no_odds, scenarios=scenarios or None, threshold=threshold, trials=trials, seed=seed, processes=cores()
    )
    click.echo(FORMATS[format](diff))
    if not diff.ok:
        if format != "text":  # the output has probably gone to a file, and the log should say why the run failed
            click.echo(one_line(verdict(diff)), err=True)
        click.get_current_context().exit(1)
