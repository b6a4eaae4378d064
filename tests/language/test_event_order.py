"""What happens when. Each effect appends a digit to `seen`, so the list is the order."""

import pytest

import zerohp


def test_the_phases_of_an_event(play):
    hero = play(
        """
        stats: {seen: {type: list of number, default: []}}
        checks: {go: {roll: d6, do: "seen += [go.total]"}}
        rules:
          later: {when: go, do: "seen += [3]"}
          earlier: {before: go, do: "seen += [1]"}
        conditions:
          brief: {rules: {over: {when: expired, do: "seen += [4]"}}}
        """,
        "gain brief for 1 go",
        "go",
        dice=[2],
    )
    assert hero.stats["seen"] == [1, 2, 3, 4]


def test_rules_run_by_order_then_top_level_first_then_parents_first(play, write):
    write(
        """
        stats: {seen: {type: list of number, default: []}}
        events: {go: {}}
        conditions:
          held:
            rules:
              plain: {when: go, do: "seen += [5]"}
              urgent: {when: go, order: -1, do: "seen += [1]"}
        rules:
          last: {when: go, order: 1, do: "seen += [6]"}
          z: {when: go, do: "seen += [2]"}
          a: {when: go, do: "seen += [3]"}
        """,
        "base",
    )
    hero = play('extends: base.yaml\nrules: {child: {when: go, do: "seen += [4]"}}', "gain held", "go")
    assert hero.stats["seen"] == [1, 2, 3, 4, 5, 6]


def test_a_raised_event_finishes_before_the_next_line(play):
    body = "stats: {n: 1}\nevents: {a: {do: [b, n *= 10]}, b: {}}\nrules: {r: {when: b, do: n += 1}}"
    assert play(body, "a").stats["n"] == 20


def test_a_condition_does_not_hear_the_event_that_gave_it(play):
    body = "stats: {n: 0}\nevents: {go: {do: gain c}}\nconditions: {c: {rules: {r: {when: go, do: n += 1}}}}"
    assert [play(body, *["go"] * times).stats["n"] for times in (1, 2)] == [0, 1]


@pytest.mark.parametrize(("loser", "after"), [("lose c", 1), ("cure", 0)])
def test_a_rule_stops_with_its_copy_unless_it_lost_it_itself(play, loser, after):
    body = f"""
        stats: {{n: 0}}
        events: {{go: {{}}, cure: {{do: lose c}}}}
        conditions: {{c: {{rules: {{r: {{when: go, do: [{loser}, n = 1]}}}}}}}}
    """
    assert play(body, "gain c", "go").stats["n"] == after


@pytest.mark.parametrize(("effect", "n"), [("stop", 1101), ("cancel", 1), ("undo", 10)])
def test_the_ways_to_cut_an_event_short(play, effect, n):
    body = f"""
        stats: {{n: 0}}
        events: {{go: {{do: n += 100}}}}
        rules:
          first: {{before: go, do: [n += 1, {effect} if n > 0, n += 10]}}
          second: {{when: go, do: n += 1000}}
    """
    assert play(body, "go").stats["n"] == n


def test_refusing_takes_back_the_whole_step(ruleset):
    hero = ruleset('stats: {n: 0}\nevents: {go: {do: [n = 1, refuse "not now"]}}').character()
    with pytest.raises(zerohp.Refused, match="not now"):
        hero.do("go")
    assert hero.stats["n"] == 0


def test_a_before_rule_changes_the_arguments(play):
    assert play("extends: core\nrules: {half: {before: damage, do: amount /= 2}}", "damage 7").stats["hp"] == 7


def test_was_reads_the_start_of_the_event(play):
    body = "extends: core\nstats: {n: 0}\nrules: {r: {when: damage, do: n = was(hp)}}"
    assert play(body, "damage 3", "damage 2").stats["n"] == 7


def test_setting_a_stat_raises_no_event(play):
    assert not play("extends: core\nrules: {r: {when: any, do: gain prone}}", "hp = 0").conditions


def test_a_rule_on_a_tag_hears_all_that_carry_it(play):
    body = "extends: core\nstats: {n: 0}\nrules: {r: {when: d20_test, do: n += 1}}"
    assert play(body, "attack", "save", "damage_roll d6").stats["n"] == 2


def test_faces_go_to_the_test_and_then_from_left_to_right(play):
    assert play("extends: core", "damage d8 - d4 if d20 >= 10", dice=[15, 8, 1]).stats["hp"] == 3


def test_faces_go_to_a_checks_tries_then_its_modifiers_then_its_dc(play):
    body = """
        stats: {got: 0, needed: 0}
        advantage: advantages
        checks: {c: {roll: d20, dc: d6, do: [got = c.total, needed = c.dc]}}
        modifiers: {blessed: add d4 to c, aided: advantage on c}
    """
    assert play(body, "c", dice=[9, 17, 3, 5]).stats == {"got": 20, "needed": 5}


@pytest.mark.parametrize(
    ("effects", "times"), [("[heal 1, n = 1]", 1), ("[n = 1, heal 1]", 0), ("[lose low, n = 1]", 0)]
)
def test_the_log_says_when_a_rule_is_cut_short_by_the_loss_of_its_condition(ruleset, effects, times):
    rules = ruleset(f"""
        extends: core
        stats: {{n: 0}}
        conditions: {{low: {{until: hp > 5, rules: {{mend: {{when: round, do: {effects}}}}}}}}}
    """)
    hero = rules.character()
    log = hero.do("hp = 5", "gain low", "round").log
    assert sum("Low has ended, so the rest of its rule is skipped" in entry.text for entry in log) == times
    assert hero.value("n") == 1 - times
