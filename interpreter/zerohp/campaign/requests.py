"""What a GM asks of the party. A request that meets a question is saved, and played again with one more answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from zerohp.campaign.party import SavedParty
from zerohp.campaign.store import Json
from zerohp.dice.rolling import faces_from
from zerohp.errors import Error, listed, suggestion
from zerohp.model.book import KEY
from zerohp.model.tree import Raise, effects_in
from zerohp.model.types import Data, spoken
from zerohp.play.character import Step
from zerohp.play.compiled import placed
from zerohp.play.history import Action
from zerohp.play.party import Cue, Scene, Who
from zerohp.play.playthrough import Playthrough, Question
from zerohp.play.turns import Fight, Turns, activities, fight_rules, whole_turns
from zerohp.play.words import copy_name, titled
from zerohp.syntax.parser import split_actor


def _play_move(party: SavedParty, scene: Scene, action: Action, who: Who, move: Json) -> None:
    """`move` is the `fight` of a request. The action is given its title as it goes, since a question may stop it."""
    if move["move"] == "initiative":
        _initiative(party, scene, action, who, move["given"])
    elif party.fight is None:
        raise Error("No fight is on. Roll initiative first.")
    elif move["move"] == "next":
        _next(Turns(party.fight, scene), action, move["doing"])
    else:
        action.title = "The fight ends"
        Turns(party.fight, scene).end()
        party.fight = None


def _initiative(party: SavedParty, scene: Scene, action: Action, who: Who, given: Json) -> None:
    action.title = "Initiative"
    fight = party.fight or Fight()
    if who is not None:
        names = party.select(who)
    elif party.fight and given:
        names = []
    else:
        names = [name for name in party.characters if name not in fight.order]
    if not names and not given:
        raise Error("Everyone is in the fight already. Name someone to roll again, or give their initiative.")
    turns = Turns(fight, scene)
    turns.enter(names, given)
    if party.fight:
        action.title = f"The order is now {listed(fight.order, 'and')}"
        return
    party.fight, fight.turn = fight, next(iter(fight.order), "")
    turns.begin_turn()
    action.title = f"A fight starts. {_whose_turn(fight.round, fight.turn)}"


def _next(turns: Turns, action: Action, doing: str) -> None:
    fight, book = turns.fight, turns.party.rules.book
    action.title, name = "Next turn", fight.turn
    doing = _activity(doing, activities(book)) if doing else ""
    turns.finish_turn(doing)
    turns.begin_turn()
    action.title = _whose_turn(fight.round, fight.turn)
    if doing and (acts := fight_rules(book).acts):
        if not turns.party.rules.traced.flows.may_quote(turns.party.rules.step(f"{acts.name} {doing}")):
            action.public = action.title
        action.title = f"{name}: {titled(doing)}. {action.title}"


def _activity(typed: str, known: Sequence[str]) -> str:
    word = "_".join(typed.lower().split())
    if not known:
        raise Error("These rules do not say what a turn can be spent on. Play it as a step, and then pass the turn.")
    if word not in known:
        raise Error(f"A turn cannot be spent on `{typed[:100]}`. {suggestion(word, known)}")
    return word


def _whose_turn(round: int, name: str) -> str:
    return f"Round {round}, {name}'s turn"


def _refuse_whole_turns(party: SavedParty, who: Who, steps: Sequence[str]) -> None:
    """The fight starts each turn itself, so a step that did too would count the turn twice."""
    if party.fight is None:
        return
    barred = whole_turns(party.rules.book)
    for step in steps:
        actor, rest = split_actor(placed("step", step))
        if party.fight.order.keys().isdisjoint(party.select(actor.words if actor else who)):
            continue
        for line in effects_in((party.rules.step(rest.text, party.cast),)):
            if isinstance(line, Raise) and line.event in barred:
                raise Error(
                    f"In a fight, `next` passes the turns, and `{line.event.name}` would add one. End the fight first."
                )


@dataclass
class Waiting:
    """An open question. `so_far` is what its action has done up to here, none of which is kept unless it finishes."""

    character: str
    question: Question
    so_far: Action

    def json(self) -> Json:
        return self.question.json() | {"character": self.character, "so_far": self.so_far.json()}


def request_for(
    who: Who,
    steps: Sequence[str] = (),
    stats: Mapping[str, object] | None = None,
    dice: Sequence[int] | str | None = None,
    choose: Mapping[str, object] | None = None,
    seed: int | str | None = None,
    ask: bool = False,
    real_dice: bool = False,
) -> Json:
    return {
        "character": who if who is None or isinstance(who, str) else list(who),
        "roll_once": True,
        "steps": [placed("step", step).text for step in steps],
        "stats": dict(stats or {}),
        "dice": faces_from(dice),
        "choose": dict(choose or {}),
        "seed": None if seed is None else str(seed),
        "ask": bool(ask or real_dice),
        "real_dice": bool(real_dice),
        "answers": [],
    }


class _Unanswered(Exception):
    pass


def perform(party: SavedParty, request: Json) -> Action | Waiting:
    """Play a request, as the schema describes it. Only if an action comes back is the party fit to keep."""
    answers, who = list(reversed(request["answers"])), request["character"]

    def ask(question: Question) -> object:
        if not answers:
            raise _Unanswered(question)
        return answers.pop()

    names = party.select(who)
    if request["seed"] is not None:
        for name, character in party.characters.items():
            character.seed = f"{request['seed']}/{party.numbers[name]}"
    scene = party.scene(request["dice"], request["choose"], ask if request["ask"] else None, request["real_dice"])
    step = None
    if "fight" in request:
        action = Action("fight", "")
    elif "lose" in request:
        step = _losing(party, names[0], **request["lose"])
        action = Action.titled("do", [(party.called(who), step.label, step.quotable)])
    elif request["stats"]:
        step, action = _setting(party, who, request["stats"])
    else:
        action = party.action_for(who, request["steps"])
        _refuse_whole_turns(party, who, request["steps"])
    action.parts = scene.parts
    try:
        if "fight" in request:
            _play_move(party, scene, action, who, request["fight"])
        elif step is None:
            # A request that was left open by a release which rolled for each character goes on in that way.
            party.act(scene, who, request["steps"], roll_once=request.get("roll_once", False))
        else:
            for name in names:
                scene.play([Cue(name, step, unasked=len(names) > 1)])
    except _Unanswered as pause:
        return Waiting(scene.playing, pause.args[0], action)
    scene.playthrough.finish()
    if party.fight and "fight" not in request:
        party.fight.note_acting(scene)
    return action


def _losing(party: SavedParty, name: str, condition: str, position: int) -> Step:
    declared = party.rules.book.conditions.get(condition)
    copies = party.characters[name].state[declared.index] if declared else ()
    if declared is None or not 0 <= position < len(copies):
        raise Error(f"{name} has no such copy of `{condition}`.")
    copy, lose = copies[position], party.rules.traced.function("lose", declared)
    label = f"lose {copy_name(declared, copy)}"
    return Step(label, lambda state, answerer: lose(state, answerer, copy[KEY]), not declared.secret)


def _setting(party: SavedParty, who: Who, stats: Mapping[str, object]) -> tuple[Step, Action]:
    program, given = party.rules.traced, party.given(stats)
    values = [(party.rules.book.stats[name], value) for name, value in given.items()]

    def correct(state: list[Data], playthrough: Playthrough) -> None:
        """All at once, so that a stat and its bound can be raised together."""
        for stat, value in values:
            playthrough.trace.changed(stat, state[stat.index], value, value)
            state[stat.index] = value
        program.function("insist")(state, playthrough, given)
        program.function("settle")(state, playthrough)

    said = [
        (party.called(who), f"{stat.name} = {spoken(value, stat.type)}", not stat.secret and stat.show != "never")
        for stat, value in values
    ]
    return Step("", correct), Action.titled("set", said)
