import numpy as np
import pytest

import zerohp
from zerohp.diff.odds import Estimate, Figure, judge


def chance(value, trials=None):
    return Estimate(value, value * (1 - value), trials)


def moved(before, after, is_chance=True):
    figure = Figure("", is_chance, before, after)
    judge([figure])
    return figure.moved


def test_the_same_odds_from_other_dice_never_move(leap, save, tmp_path):
    """A d20 under 11 and a d6 over 3 are both even chances, which one seed pulls in opposite ways."""
    old = zerohp.load(leap("a.yaml"))
    new = zerohp.load(save("b.yaml", (tmp_path / "a.yaml").read_text().replace("d20 < dc", "d6 > 3")))
    diffs = [zerohp.changes(old, new, scenarios=[], trials=501, seed=seed, threshold=0) for seed in range(100)]
    assert sum(each.rulesets[0].figures[0].difference != 0 for each in diffs) > 50
    assert all(each.ok for each in diffs)


def test_a_real_move_is_found_in_a_simulation(cli, leap):
    result = cli("diff", leap("a.yaml"), leap("b.yaml", 12), "--trials", 20_000, "--threshold", 2)
    assert result.exit_code == 1
    assert "~" in result.output


@pytest.mark.parametrize("true", [0.5, 0.05, 1e-3, 1e-4, 1e-6])
@pytest.mark.parametrize("one_is_exact", [False, True])
def test_false_alarms_are_as_rare_as_promised(true, one_is_exact):
    """At 1 in 10,000, more than 4 in 5,000 would happen about once in 6,000 tries."""
    trials = 20_000
    samples = np.random.default_rng(0).binomial(trials, true, (5_000, 2)) / trials
    alarms = sum(
        moved(chance(true) if one_is_exact else chance(one, trials), chance(other, trials))
        for one, other in samples.tolist()
    )
    assert alarms <= 4


def test_more_figures_need_more_evidence():
    # The standard error is half a point, so this is 4.2 of them: 1 in 37,000.
    before, after = chance(0.5), chance(0.521, 10_000)
    many = [Figure("", True, before, after) for _ in range(50)]
    judge(many)
    assert moved(before, after)
    assert not any(each.moved for each in many)


def test_a_mean_is_judged_by_its_spread():
    # The standard error is the root of 50 / 5,000, which is 0.1.
    before = Estimate(10, 50)
    assert not moved(before, Estimate(10.3, 50, 5_000), is_chance=False)
    assert moved(before, Estimate(10.5, 50, 5_000), is_chance=False)
    assert not moved(Estimate(1, 0, 1), Estimate(6, 0, 1), is_chance=False)


def test_rounding_is_no_move_and_the_impossible_happening_is():
    assert not moved(chance(0.1 + 0.2), chance(0.3))
    assert moved(chance(0), chance(0.001, 10_000))


def test_a_threshold_below_the_noise_is_not_said_to_hold(cli, leap):
    result = cli("diff", leap("a.yaml"), leap("b.yaml", 12), "--trials", 100, "--threshold", 2)
    assert "too few to hold the threshold of 2" in result.stdout
    assert "No chance moved" not in result.stdout
