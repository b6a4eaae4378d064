from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zerohp

FIGHT = ["damage 2d6+3 if d20 >= 10", "round doing=fight"]
HOUSE_RULES = ["death-saves", "wound-saves", "wounds-and-injuries", "walking-wounded", "death-saves+exhaustion"]

WALK = """
    stats: {at: 2, steps: 0}
    events:
      stroll:
        do: [steps += 1, "at += if(d3 == 1, 1, -1)"]
    """


class NeedsDice(Exception):
    pass


def by_every_face(rules, steps, asked, **more):
    """The odds by playing each face of each die, with nothing merged or left out."""

    def ask(question):
        if question.kind != "dice":
            return question.default
        raise NeedsDice(question)

    found, waiting = Counter(), [((), Fraction(1))]
    start = rules.character(more.get("stats"))
    while waiting:
        faces, chance = waiting.pop()
        hero = zerohp.Character(rules, start.state)
        try:
            hero.do(*steps, dice=faces, ask=ask, real_dice=True)
            found[hero.value(asked)] += chance
        except NeedsDice as need:
            question = need.args[0]
            throws = list(product(range(question.low, question.high + 1), repeat=question.count))
            waiting += [(faces + each, chance / len(throws)) for each in throws]
    return dict(found)


@pytest.mark.parametrize(
    ("name", "steps", "asked"),
    [
        ("death-saves", ["gain hopeful", "damage 10", "round"], "dying.failed + 10 * hp"),
        ("wound-saves", ["damage 10", "round", "round"], "wound_save.failed + 10 * hp + if(wounded, 100, 0)"),
        ("wounds-and-injuries", ["damage 12 + d4", "round"], "wounds + if(dying, 100, 0) + if(disabled, 1000, 0)"),
        ("walking-wounded", ["damage 8 + d4", "round doing=fight"], "hp"),
        ("banes-and-boons", ["damage 12"], "count(bane) + if(prone, 10, 0) + if(deferring, 100, 0)"),
        ("blades-harm", ["prowess = 3", "resist prowess"], "stress"),
        ("ironsworn-harm", ["harm 5"], "momentum + if(wounded, 100, 0)"),
        ("mausritter-conditions", ["gain injured", "damage d4 + 3"], "count(injured)"),
    ],
)
def test_agrees_with_every_face(name, steps, asked):
    rules = zerohp.load(name)
    assert rules.odds(steps, ask=[asked], fractions=True).answers[asked] == by_every_face(rules, steps, asked)


@settings(max_examples=60)
@given(
    roll=st.sampled_from(["d6 + 1", "2d3", "1 + d4 - d2", "max(d3, d4)", "(d2)d3", "3d3kh2"]),
    target=st.sampled_from(["dc: 4", "under: 3", "dc: d4 + 1", "dc: 3, passes_on: 1, fails_on: 4+"]),
    modifier=st.sampled_from(["advantage on try", "disadvantage on try", "add d2 to try", "divide try by 2"]),
    reading=st.sampled_from(
        [
            "try.total",
            "try.natural",
            "if(try.total > 3, 1, 0)",
            "if(try.natural == 2, 1, 0)",
            "if(try.margin >= 1, 1, 0)",
            "if(try.margin < -1, 1, 0) + if(try.total == 4, 2, 0)",
            "0",
            "min(try.faces)",
            "count(try.faces) + sum(try.faces)",
        ]
    ),
    amend=st.sampled_from(["stop", "reroll if try.natural == 1 and try.total < 2", "try.total += 1"]),
)
def test_merged_outcomes_of_a_check_agree_with_every_face(roll, target, modifier, reading, amend):
    text = f"""
format: 1
name: any-check
advantage: advantages - disadvantages
stats: {{score: 0}}
modifiers: {{luck: {modifier}}}
rules: {{again: {{amend: try, do: {amend}}}}}
checks:
  try: {{roll: "{roll}", {target}, do: ["score = {reading}", score += 100 if try.passed]}}
"""
    rules = zerohp.Ruleset.of([zerohp.errors.Source("any-check.yaml", text)])
    assert rules.odds("try", ask="score", fractions=True).answers["score"] == by_every_face(rules, ["try"], "score")


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_agrees_with_seeded_play_and_with_simulation(name):
    rules, plays = zerohp.load(name), 400
    question = {"repeat": FIGHT, "times": 3, "ask": ["can_fight"], "stats": {"max_hp": 15}}
    exact = rules.odds(**question)
    chance, standing = exact.answers["can_fight"][True], 0
    for seed in range(plays):
        hero = rules.character({"max_hp": 15}, seed=seed)
        hero.do(*FIGHT * 3)
        standing += hero.stats["can_fight"]
    assert exact.method == "exact"
    assert abs(standing / plays - chance) < 4 * (0.25 / plays) ** 0.5
    assert rules.odds(**question, trials=10**6).answers["can_fight"][True] == pytest.approx(chance, abs=0.002)
    assert float(rules.odds(**question, fractions=True).answers["can_fight"][True]) == pytest.approx(chance)


@pytest.mark.parametrize("fractions", [True, False])
def test_a_chain_that_loops_is_solved(ruleset, fractions):
    """The gambler's ruin, from 2 of 5, winning one time in three."""
    odds = ruleset(WALK).odds(repeat="stroll", until="at == 0 or at == 5", ask="at", fractions=fractions)
    wins = Fraction(2**2 - 1, 2**5 - 1)
    near = (lambda value: value) if fractions else pytest.approx
    assert odds.answers["at"] == {0: near(1 - wins), 5: near(wins)}
    assert odds.mean_passes == near(3 * (2 - 5 * wins))
    assert odds.unfinished == 0


def test_a_counter_that_nothing_reads_adds_no_states(ruleset):
    rules = ruleset(WALK)
    assert rules.odds(repeat="stroll", until="at == 0 or at == 5", ask="at").states <= 7
    assert rules.odds(repeat="stroll", times=3, ask="steps").answers["steps"] == {3: pytest.approx(1)}


def test_adding_a_column_to_a_counter_that_nothing_reads_adds_no_states(ruleset):
    rules = ruleset("""
        stats: {days: 0}
        conditions: {limp: {}}
        tables:
          injuries:
            roll: d4
            columns: {time: d4}
            do: [days += row.time, gain limp if row == leg]
            rows: [{range: 1, name: leg, time: 3d100}, {range: 2-4, name: arm, time: 6d20}]
        """)
    odds = rules.odds(repeat="roll injuries", times=4, ask="limp", fractions=True)
    assert (odds.answers["limp"][False], odds.states) == (Fraction(3, 4) ** 4, 3)


def test_a_counter_that_bears_on_an_error_in_a_sum_is_kept(ruleset):
    rules = ruleset("stats: {days: 0, left: 3}\nevents: {go: {do: [left -= d2, days = days + 6 / left]}}")
    with pytest.raises(zerohp.StepError, match=r"(?s)divided by zero.*chance 0\.5\b"):
        rules.odds(["go", "go"], ask="true")


def test_an_until_that_may_never_hold_is_unfinished():
    odds = zerohp.load("death-saves").odds("damage 10", repeat="round", until="dead", ask="dead", fractions=True)
    assert odds.answers["dead"] == {True: Fraction(3239, 8000)}
    assert odds.unfinished == Fraction(4761, 8000)
    assert odds.mean_passes is None


def test_a_chain_with_no_end_of_states_is_followed_until_little_is_left(ruleset):
    odds = ruleset(WALK).odds(repeat="stroll", until="at == 0", ask="steps")
    assert odds.method == "exact"
    assert 0 < odds.unfinished < 1e-6
    assert odds.answers["steps"].mean == pytest.approx(6)


def test_times_and_until_stop_at_whichever_is_first():
    rules = zerohp.load("walking-wounded")
    odds = rules.odds("damage 11", repeat="round", times=2, until="stable", ask="hp", fractions=True)
    assert odds.answers["hp"] == {-1: Fraction(1, 10), -2: Fraction(9, 100), -3: Fraction(81, 100)}
    assert odds.passes == {1: Fraction(1, 10), 2: Fraction(9, 10)}
    assert odds.unfinished == 0


def test_many_passes_give_the_steady_state(ruleset):
    rules = ruleset("stats: {at: {default: 0, min: 0, max: 60}}")
    odds = rules.odds(repeat="at += if(d3 == 1, 1, -1)", times=20_000, ask="at")
    assert odds.method == "exact"
    assert odds.answers["at"][0] == pytest.approx(1 / 2)
    assert odds.answers["at"][3] == pytest.approx(1 / 16)


def test_explosions_in_a_step_are_unfinished_and_an_ask_may_roll():
    odds = zerohp.load("core").odds("damage d4!", ask=["hp", "d20 + hp > 25"], fractions=True)
    assert odds.answers["hp"][5] == Fraction(1, 16)
    assert 0 < odds.unfinished < 1e-11
    assert sum(odds.answers["hp"].values()) + odds.unfinished == 1
    assert odds.answers["d20 + hp > 25"][True] == Fraction(4 + 3 + 2, 80)


def test_an_error_on_a_branch_gives_its_chance_and_a_path():
    with pytest.raises(zerohp.StepError) as raised:
        zerohp.load("wounds-and-injuries").odds("damage 10 + d20", choose={"injury": "arm_damaged"})
    assert "at most 10 Wounds" in str(raised.value)
    assert 'chance 0.5. One way there: "damage 10 + d20" (10 + d20 gives' in str(raised.value)


def test_past_the_budget_floats_are_simulated_and_fractions_refused():
    rules, question = zerohp.load("death-saves"), {"repeat": FIGHT, "times": 5, "budget": 5}
    assert rules.odds(**question).method == "simulated"
    with pytest.raises(zerohp.Error, match="Leave out --fractions"):
        rules.odds(**question, fractions=True)


@pytest.mark.parametrize(
    "question",
    [{"times": 3}, {"repeat": "round"}, {"repeat": "round", "times": -1}, {"trials": 0}, {"ask": [3]}, {"ask": "hpp"}],
)
def test_a_bad_question_is_an_error(question):
    with pytest.raises(zerohp.Error):
        zerohp.load("core").odds(**question)


def test_a_field_that_only_lose_reads_still_matters(ruleset):
    rules = ruleset("conditions: {marked: {fields: {by: 0}, twice: stack}}")
    assert rules.odds(["gain marked d4", "lose marked by=3"], ask="marked").answers["marked"][False] == 0.25


@pytest.mark.parametrize("fractions", [True, False])
def test_those_who_can_never_finish_are_not_followed_while_a_counter_grows(ruleset, fractions):
    rules = ruleset("""
        stats: {fate: 0, total: 0, gain_by: 0}
        events: {go: {do: [fate = d3 if fate == 0, gain_by = d20, total += gain_by]}}
        """)
    odds = rules.odds(repeat="go", until="fate == 1", ask="total", fractions=fractions)
    assert odds.method == "exact"
    assert odds.unfinished == pytest.approx(Fraction(2, 3))
    assert odds.answers["total"] == pytest.approx(dict.fromkeys(range(1, 21), Fraction(1, 60)))
    assert odds.mean_passes is None


def test_a_question_near_its_budget_is_not_given_up_on_a_guess():
    """1,000 states with 20 branches each, in a budget of 24,000 branches."""
    odds = zerohp.load("core").odds(["con = d1000", "con = (con + d20) / 100"], ask="con", budget=3000)
    assert odds.method == "exact"


def test_an_until_that_nothing_can_bring_about_is_exactly_unfinished():
    odds = zerohp.load("core").odds(repeat="str += d20", until="dead", ask="str")
    assert (odds.method, odds.unfinished) == ("exact", pytest.approx(1))
