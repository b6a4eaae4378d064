import random

import pytest

import zerohp
from zerohp import limits
from zerohp.campaign import Campaign, Stale, Waiting


def mira(game):
    return game.now().characters["Mira"]


def faces(action):
    return [face for part in action.parts for line in part.log for face in line.facts.get("faces", ())]


def test_a_fight_is_there_when_the_file_is_opened_again(game):
    game.do("mira", "damage 10")
    game.do("Mira", "round", "round", dice=[12, 1])
    again = Campaign.open(game.path).now().characters
    assert again["Mira"].conditions["dying"][0].fields == {"passed": 1, "failed": 2}
    assert again["Tom"].stats["hp"] == 10


@pytest.mark.parametrize(
    ("steps", "more", "says"),
    [
        (["damage 3", "heal -1"], {}, "at least 0"),
        (["damage 3"], {"dice": [4]}, "No die was rolled for 4"),
        (["damage 3", "dammage 1"], {}, "damage"),
        ([], {}, "from 1 to 1,000 steps"),
        (["round"] * 1001, {}, "from 1 to 1,000 steps"),
    ],
)
def test_an_action_that_fails_leaves_the_file_as_it_was(game, steps, more, says):
    before = game.path.read_bytes()
    with pytest.raises(zerohp.Error, match=says):
        game.do("Mira", *steps, **more)
    assert game.path.read_bytes() == before


def test_undo_takes_back_all_the_steps_of_an_action_and_redo_restores_them(game):
    before = game.view()["characters"]
    done = game.do(None, "damage 10", "round")
    after = game.view()["characters"]
    assert game.undo() == done
    assert game.view()["characters"] == before != after
    assert game.redo() == done
    assert game.view()["characters"] == after


def test_a_new_action_ends_what_could_be_redone(game):
    game.do("Mira", "damage 1")
    game.undo()
    assert game.now().redo == "Mira: damage 1"
    game.do("Mira", "damage 2")
    with pytest.raises(zerohp.Error, match="nothing to redo"):
        game.redo()
    assert [action.title for action in game.history(2)] == ["Tom joins", "Mira: damage 2"]


def test_undoing_cannot_fish_for_other_dice(game):
    first = faces(game.do("Mira", "damage_roll 10d20"))
    game.undo()
    game.do("Mira", "heal 1")
    toms = faces(game.do("Tom", "damage_roll 10d20"))
    game.rename("Mira", "Mirabel")
    assert faces(game.do("Mirabel", "damage_roll 10d20")) == first != toms
    assert faces(game.do("Mirabel", "damage_roll 10d20")) != first


def test_a_seed_decides_the_dice(start):
    def rolled(seed, **more):
        return faces(start(seed=seed).do("Mira", "damage_roll 10d20", **({"seed": more["step"]} if more else {})))

    assert rolled(1) == rolled(1) != rolled(2)
    assert rolled(1, step=5) == rolled(2, step=5) != rolled(1)
    assert rolled(None) != rolled(None)


def test_a_removed_character_comes_back_whole_and_in_their_place(game):
    game.do("Mira", "damage 10", "round")
    before = game.view()["characters"]
    game.remove("Mira")
    assert list(game.now().characters) == ["Tom"]
    game.undo()
    assert list(game.view()["characters"].items()) == list(before.items())


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "MIRA", "all", "Everyone", "bell\a", "\x1b[2J", 7])
def test_names_that_are_refused(game, name):
    with pytest.raises(zerohp.Error):
        game.add(name)
    with pytest.raises(zerohp.Error):
        game.rename("Tom", name)


def test_a_name_is_found_however_it_is_composed_or_capitalised(game):
    game.add("Zo\u00eb'); DROP TABLE actions; --")
    assert game.do("ZOE\u0308'); drop table actions; --", "damage 1").title.startswith("Zo\u00eb')")
    assert game.rename("mira", "MIRA").title == "Mira is now MIRA"


def test_a_party_has_a_limit(game, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 2)
    with pytest.raises(zerohp.Error, match="at most 2"):
        game.add("Third")


def test_setting_stats_takes_them_together_and_refuses_what_is_out_of_bounds(game):
    game.set("Mira", {"hp": 20, "max_hp": 25})
    assert (mira(game).stats["hp"], mira(game).stats["max_hp"]) == (20, 25)
    with pytest.raises(zerohp.Error, match="at most 25"):
        game.set("Mira", {"hp": 26})
    game.set("Mira", {"hp": "0"})
    assert "dying" in mira(game).conditions


def test_every_change_moves_the_revision_and_a_stale_one_is_refused(game):
    changes = [
        lambda **more: game.do("Mira", "damage 10", **more),
        game.undo,
        game.redo,
        lambda **more: game.do("Mira", "round", "round", real_dice=True, **more),
        lambda **more: game.answer(12, **more),
        game.cancel,
        lambda **more: game.add("Ann", **more),
        lambda **more: game.set_options({"dc": 5}, **more),
        lambda **more: game.swap("core", **more),
    ]
    for change in changes:
        revision = game.revision
        change(expect=revision)
        with pytest.raises(Stale):
            change(expect=revision)
        assert game.revision == revision + 1


PICKY = """
extends: core
choices:
  limb:
    options: {arm: It hangs., leg: It drags., head: It rings.}
    barred: [{if: option == head, why: They wear a helmet.}]
events:
  maim: {do: [hp -= d6, choose limb, gain slowed if limb == leg]}
"""


def test_a_question_survives_in_the_file_and_changes_nothing_until_it_is_answered(start, write):
    game = start(write(PICKY))
    assert isinstance(game.do("Mira", "maim", dice=[4], ask=True), Waiting)
    now = Campaign.open(game.path).now()
    assert [(each.value, each.barred) for each in now.waiting.question.options][1:] == [
        ("leg", None),
        ("head", "They wear a helmet."),
    ]
    assert "HP falls from 10 to 6" in str(now.waiting.so_far)
    assert now.characters["Mira"].stats["hp"] == 10
    with pytest.raises(zerohp.Error, match="helmet"):
        game.answer("head")
    game.answer("leg")
    assert (mira(game).stats["hp"], list(mira(game).conditions), game.now().waiting) == (6, ["slowed"], None)


def test_an_open_question_holds_up_everything_else_and_cancelling_changes_nothing(start, write):
    game = start(write(PICKY))
    game.do("Tom", "damage 1")
    game.undo()
    before = game.export()
    game.do("Mira", "maim", ask=True)
    for other in (game.undo, game.redo, game.preview, lambda: game.swap("core"), lambda: game.do("Tom", "round")):
        with pytest.raises(zerohp.Error, match="question is open"):
            other()
    game.cancel()
    before["present"]["revision"] += 2
    assert game.export() == before
    with pytest.raises(zerohp.Error, match="No question"):
        game.answer("arm")


def test_real_dice_are_asked_for_once_for_each_roll_and_character(game):
    game.do(None, "damage 10")
    game.do("Tom", "gain hopeful")
    asked = game.do(None, "round", real_dice=True)
    assert (asked.character, asked.question.text) == ("Mira", "Roll d20 for death save.")
    with pytest.raises(zerohp.Error, match="no face 21"):
        game.answer("21")
    asked = game.answer("20")
    assert (asked.character, asked.question.count) == ("Tom", 2)
    game.answer("3, 11")
    assert mira(game).stats["hp"] == 1
    assert game.now().characters["Tom"].value("dying.passed") == 1


STEPS = [
    "damage 4",
    "damage 11",
    "heal 3",
    "round",
    "round doing=fight",
    "combat_end",
    "lose dead",
    "long_rest",
    "gain prone for 2 turns",
]


@pytest.mark.parametrize(
    "ruleset", ["death-saves+exhaustion", "wound-saves", "eyes-and-ears", "walking-wounded", "banes-and-boons"]
)
@pytest.mark.parametrize("seed", range(3))
def test_a_saved_character_plays_as_one_that_was_never_saved(start, ruleset, seed):
    game = start(ruleset, "Mira", seed=seed)
    twin, states = game.now().rules.character(), []
    for step in random.Random(seed).choices(STEPS, k=20):
        states.append(mira(game).state)
        try:
            action = game.do("Mira", step)
        except zerohp.Error:
            states.pop()
            continue
        kept = mira(game)
        twin.seed, twin.played = kept.seed, kept.played - bool(faces(action))
        twin.do(step)
        assert kept.json() == twin.json()
    for state in reversed(states):
        game.undo()
        assert mira(game).state == state


def test_every_kind_of_value_and_what_a_deferred_copy_missed_are_kept(start, write):
    game = start(
        write("""
        extends: core
        stats:
          note: {type: text, default: ""}
          bag: {type: list of abilities, default: []}
          weapon: {type: dice, default: d6}
          paused: false
          paid: 0
        conditions:
          cut: {twice: stack, fields: {depth: 1}}
          debt:
            deferred_while: paused
            rules:
              hurt: {when: damage, do: paid += amount}
              saved: {when: save, do: paid += save.total}
        """)
    )
    game.do("Mira", 'note = "a; b"', "bag = [str, dex]", "weapon = 2d4+1", "paused = true", "gain debt")
    game.do("Mira", "gain cut 1 for 1 turn", "gain cut 2 for 2 turns", "gain cut 3", "damage 2", "save", dice=[7])
    game.do("Mira", "round")
    game.do("Mira", "paused = false")
    stats = mira(game).stats
    assert [stats[name] for name in ("note", "bag", "paid")] == ["a; b", ["str", "dex"], 2 + 7]
    assert stats["weapon"].replace(" ", "") == "2d4+1"
    assert [(cut.fields["depth"], cut.left) for cut in mira(game).conditions["cut"]] == [(2, {"turns": 1}), (3, {})]


def test_a_deferred_rule_knows_who_sent_what_it_missed_even_after_they_are_renamed(start, write):
    rules = write("""
        extends: core
        stats: {paused: true, blamed: {type: character}, waker: {type: character}}
        events:
          wake: {do: [paused = false, waker = sender]}
        conditions:
          grudge: {deferred_while: paused, rules: {note: {when: damage, do: blamed = sender}}}
    """)
    game = start(rules, "Mira", "Tom", "Odo")
    game.do("Mira", "gain grudge")
    game.do("Tom", "tell Mira damage 1")
    game.rename("Tom", "Thomas")
    game.do("Odo", "tell Mira wake")
    assert (mira(game).stats["blamed"], mira(game).stats["waker"]) == ("Thomas", "Odo")
