import pytest

import zerohp

SAVES = {"steps": "damage 10", "repeat": "round", "until": "not dying", "ask": "dead"}


def test_it_is_labelled_seeded_and_within_its_interval():
    rules = zerohp.load("death-saves")
    first, again, other = (rules.odds(**SAVES, trials=10**7, seed=seed) for seed in (1, 1, 2))
    assert first.method == "simulated"
    assert first.answers == again.answers != other.answers
    chance = first.answers["dead"][True]
    low, high = first.interval(chance)
    assert high - low == pytest.approx(2 * 1.96 * (0.404875 * 0.595125 / 10**7) ** 0.5, rel=0.01)
    assert abs(chance - 0.404875) < high - low
    assert first.mean_passes == pytest.approx(3.6275, abs=0.005)


def test_a_few_trials_and_progress():
    reports = []
    odds = zerohp.load("death-saves").odds(**SAVES, trials=30, progress=lambda *report: reports.append(report))
    assert sum(odds.answers["dead"].values()) == pytest.approx(1)
    assert reports[-1] == (30, 30)


def test_an_until_that_never_holds_is_unfinished():
    odds = zerohp.load("death-saves").odds(**SAVES | {"until": "dead"}, trials=10**6)
    assert odds.unfinished == pytest.approx(0.595125, abs=0.003)
    assert odds.answers["dead"] == {True: pytest.approx(1 - odds.unfinished)}


def test_each_pass_agrees_with_the_exact_odds():
    rules = zerohp.load("death-saves")
    exact, simulated = (rules.odds(**SAVES, trials=trials, by_pass=True).by_pass for trials in (None, 10**6))
    assert exact[2]["dead"][True] == pytest.approx((1 * 9 + 8 * 1) / 400)
    assert [each["dead"][True] for each in simulated] == pytest.approx([e["dead"][True] for e in exact], abs=0.003)


def test_a_roll_too_large_to_weigh_is_rolled():
    odds = zerohp.load("core").odds("con = 3d1000000kh2", ask="con", trials=2000)
    assert odds.answers["con"].mean == pytest.approx(1_250_000, rel=0.03)


def test_an_error_gives_its_chance():
    with pytest.raises(zerohp.StepError, match=r"(?s)divided by zero.*chance 0\.[45]"):
        zerohp.load("core").odds(["con = d2 - 1", "hp = 4 / con"], trials=10_000)


def test_trials_that_no_roll_can_change_are_not_played_on():
    reports = []
    question = {"repeat": "damage d6", "until": "hp > 10", "trials": 50, "progress": lambda *told: reports.append(told)}
    assert zerohp.load("death-saves").odds(**question).unfinished == 1
    # At the worst, 10 hits bring them down and 3 more kill.
    assert len(reports) <= 14


def test_rolls_that_few_trials_share_are_rolled_fairly():
    odds = zerohp.load("core").odds(repeat="con += d1000", times=5, ask="con", trials=3000)
    assert odds.answers["con"].mean == pytest.approx(5 * 500.5, rel=0.02)


SCATTERED = {"repeat": ["con += d1000", "str += 1 if d20 == 1"], "times": 3, "ask": "str > 0 and con > 0", "budget": 5}


def test_by_default_it_stops_once_every_chance_is_within_half_a_point():
    odds = zerohp.load("core").odds(**SCATTERED)
    chance = odds.answers[SCATTERED["ask"]][True]
    low, high = odds.interval(chance)
    assert chance == pytest.approx(1 - 0.95**3, abs=0.01)
    assert max(chance - low, high - chance) <= 0.005
    assert odds.trials < 25_000  # 1.96² × 0.143 × 0.857 / 0.005² is 18,800


def test_stratified_trials_stop_sooner_than_independent_ones_could():
    question = SCATTERED | {"repeat": ["con += d1000", "str += 1 if d20 > 16"]}
    odds = zerohp.load("core").odds(**question)
    assert odds.answers[SCATTERED["ask"]][True] == pytest.approx(1 - 0.8**3, abs=0.0075)
    assert odds.trials < 20_000  # 1.96² × 0.488 × 0.512 / 0.005² is 38,400


@pytest.mark.parametrize("scatter", ["con += 1", "con += d1000"])
def test_stratifying_leaves_one_trials_rolls_independent(ruleset, scatter):
    """Were two rolls to share a block of strata, the same face would never come twice."""
    rules = ruleset(f"""
        stats: {{con: 0, last: 0, twins: false, again: false}}
        events: {{go: {{do: [{scatter}, let a = d20, let b = d20, twins = a == b, again = a == last, last = a]}}}}
        """)
    asks = ["twins and con > 0", "again", "last == d20"]
    odds = rules.odds(repeat=["go", "go"], times=2, ask=asks, trials=10_000)
    assert [odds.answers[each][True] for each in asks] == pytest.approx([1 / 20] * 3, abs=0.008)


def test_a_state_is_stuck_only_if_it_agrees_in_all_that_the_steps_read(ruleset):
    """Half are locked from the start. The others differ only in a stat that the rule reads through `was`."""
    rules = ruleset("""
        stats: {tag: 0, locked: false, moved: false}
        events: {push: {do: moved = true if not was(locked) and d4 == 1}}
        """)
    steps, ask = ["tag = d100000", "locked = d2 == 1"], "moved and tag > 0"
    odds = rules.odds(steps, repeat="push", times=6, ask=ask, trials=6000)
    assert odds.answers[ask][True] == pytest.approx((1 - 0.75**6) / 2, abs=0.02)


def test_the_answer_is_the_same_in_any_number_of_processes():
    rules = zerohp.load("core")
    one, two, three = (rules.odds(**SCATTERED, trials=9000, by_pass=True, processes=n) for n in (1, 2, 3))
    assert one == two == three
    assert [each[SCATTERED["ask"]][True] for each in one.by_pass] == pytest.approx([0, 0.05, 0.0975, 0.143], abs=0.015)


def test_an_error_is_the_same_in_any_number_of_processes():
    messages = set()
    for processes in (1, 2):
        with pytest.raises(zerohp.StepError, match="divided by zero") as raised:
            steps = ["con += d1000", "str = 1 / (con - 1500)"]
            zerohp.load("core").odds(repeat=steps, times=3, ask="con", trials=9000, processes=processes)
        messages.add(str(raised.value))
    assert len(messages) == 1
