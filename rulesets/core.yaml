format: 1
name: core
title: Core
text: >-
  The hit points, turns, rests and d20 rolls that the house rules share, so that one campaign runs under any of them.
  It says nothing of what happens at 0 hit points.

# A ruleset that declares one of these names has its own, and nothing of core's.
fallback:
  [events.heal.args.from_rest, events.minutes, events.days, events.weeks, events.aid, events.critical_hit,
   units.minutes, units.days, units.weeks, stats.ac, stats.in_combat, stats.yet_to_fight,
   tags.any_roll.args.advantage, tags.any_roll.args.disadvantage, modifiers.good_circumstances,
   modifiers.bad_circumstances, rules.natural_twenty, rules.no_negative_damage, rules.attacking_is_fighting,
   rules.casting_is_fighting, rules.note_the_fighting, rules.turn_begins, rules.combat_begins, rules.combat_is_over,
   rules.turn_is_over, rules.rest_ends_combat, rules.hours_end_combat, rules.minutes_end_combat,
   rules.minutes_add_up, stats.quiet_minutes, stats.sleep_restores, stats.gave_aid, rules.note_the_aid,
   rules.aid_takes_the_action, rules.no_spell_after_aid, rules.no_fighting_after_aid, rules.free_to_act_again,
   stats.next_target]

wording: {hp: HP, dc: DC, ac: AC, doing: activity}

words:
  abilities: [str, dex, con, int, wis, cha]
  activities: [rest, tend, move, flee, fight, help]
  damage_kinds:
    [acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder]
  # What a roll can involve. A ruleset adds the ones that it cares about.
  means: [spell]

options:
  long_rest_hours: {default: 8, min: 0, text: How long a long rest takes.}

stats:
  max_hp: {default: 10, min: 1, secret: false, text: Maximum hit points.}
  hp: {default: max_hp, max: max_hp, show: main, secret: false, text: Hit points.}
  str: 0
  dex: 0
  con: 0
  int: 0
  wis: 0
  cha: 0
  ac: {default: 10, text: Armour class.}
  speed: {default: 30, min: 0, text: Feet in one move.}
  can_act: {equals: not unconscious and not dead, show: never}
  can_fight: {equals: can_act and hp > 0, secret: false, text: Whether they can go on fighting.}
  in_danger: {equals: danger, secret: false, text: Whether something is being decided round by round.}
  in_combat: {default: false, show: never, secret: false, text: From any damage or turn until the combat ends.}
  quiet_minutes: {default: 0, show: never, secret: false, resets: [damage, turn_start]}
  yet_to_fight: {default: false, show: never, secret: false, text: Their turn has begun and they have not fought in it.}
  next_target: {type: character, default: nobody, show: never, text: The foe at whom their next attack must be aimed.}
  gave_aid: {default: false, show: never, secret: false, text: They have spent this turn's action on aid.}
  sleep_restores:
    equals: max_hp - hp
    show: never
    text: The hit points that a long rest gives back, under a layer whose rests heal.

# Any advantage and any disadvantage cancel to a plain roll.
advantage: min(advantages, 1) - min(disadvantages, 1)

modifiers:
  good_circumstances: advantage on any_roll if advantage
  bad_circumstances: disadvantage on any_roll if disadvantage

tags:
  any_roll:
    text: Anything that the character rolls.
    args:
      using: {type: list of means, default: [], text: What the roll involves.}
      advantage: {default: false, text: The GM grants advantage.}
      disadvantage: {default: false, text: The GM imposes disadvantage.}
  d20_test:
    text: An attack, a save or an ability check.
    tags: [any_roll]
    args:
      ability: {type: abilities, default: con, only_if: uses_an_ability}
      uses_an_ability: {default: true, show: never}
  action: {text: An attack or an ability check., tags: [d20_test]}
  save: {text: A saving throw., tags: [d20_test]}
  time: {text: A stretch of time too long to count in rounds.}
  after_death: {text: An event that still happens to the dead.}

events:
  damage:
    text: Take damage.
    show: main
    args:
      amount: {type: number, min: 0}
      kind: {type: damage_kinds, default: slashing}
      critical: {default: false, text: It comes of a critical hit. A damage roll doubles the dice; this does not.}
    do:
      - hp -= amount
      - dropped if was(hp) > 0 and hp <= 0
  heal:
    text: Regain hit points.
    show: main
    args:
      amount: {type: number, min: 0}
      magical: false
      level: {default: 0, min: 0, text: The spell's level.}
      from_rest: {default: false, show: never, text: It is a night's sleep that heals them.}
    do: hp += amount
  dropped: {text: Damage took hit points from above 0 to 0 or less., show: never}
  critical_hit: {text: Their attack rolled a natural 20., show: never, do: say "A critical hit."}

  round:
    text: Take a whole turn.
    show: main
    args:
      doing: {type: activities, default: rest}
    do:
      - turn_start doing
      - act doing
      - turn_end
  turn_start:
    text: The turn starts.
    args:
      doing: {type: activities, default: rest, text: What they mean to do.}
  act:
    text: Spend the turn on something.
    args:
      doing: {type: activities, default: rest}
  turn_end: {text: The turn ends.}

  combat_end: {text: The fight and the scene are over.}
  short_rest: {text: Take a short rest. It restores no hit points., tags: [time]}
  long_rest:
    text: Rest for {long_rest_hours} hours, which is a short rest too. It restores no hit points.
    tags: [time]
    do: [hours long_rest_hours, short_rest]
  minutes: {text: Let minutes pass., tags: [time], args: {amount: {type: number, min: 0}}}
  hours: {text: Let hours pass. That is not a rest., tags: [time], args: {amount: {type: number, min: 0}}}
  days:
    text: Let days pass, with no rests in them. For rest send `long_rest`, or `downtime` under `fifth-edition`.
    tags: [time]
    args: {amount: {type: number, min: 0}}
  weeks:
    text: Let weeks pass, with no rests in them. For rest send `long_rest`, or `downtime` under `fifth-edition`.
    tags: [time]
    args: {amount: {type: number, min: 0}}

  aid:
    text: Give someone first aid, with a check of their own. It takes their action.
    args: {patient: character}
    do:
      - refuse "they cannot act." if not can_act
      - act help

checks:
  attack:
    text: Roll to hit. A natural 1 misses, and a natural 20 is a critical hit.
    tags: [action]
    args:
      bonus: {default: 0, text: "On top of the ability, so not the sheet's whole attack bonus."}
      ac: 10
      ability: str
    roll: d20 + stat(ability) + bonus
    dc: ac
    passes_on: 20
    fails_on: 1
  damage_roll:
    text: Roll damage against someone else. A critical hit rolls the dice twice, and adds the rest once.
    tags: [any_roll]
    args: {dice: dice, bonus: 0, critical: false}
    roll: dice + if(critical, dice_only(dice), 0) + bonus
  save:
    text: Make a saving throw.
    args: {ability: con, dc: 10, bonus: 0}
    roll: d20 + stat(ability) + bonus
    dc: dc
  ability_check:
    text: Make an ability check.
    tags: [action]
    args: {ability: str, dc: 10, bonus: 0}
    roll: d20 + stat(ability) + bonus
    dc: dc

fight: {order: d20 + dex, starts: turn_start, acts: act, ends: turn_end, over: combat_end}

units:
  rounds: {starts: turn_start, ends: turn_end, text: "Six seconds, counted by their own turns. One under way does not count."}
  turns: {equals: 1 round, starts: turn_start, ends: turn_end, text: The same as rounds.}
  minutes: {equals: 10 rounds, ends: minutes, by: amount}
  hours: {equals: 60 minutes, ends: hours, by: amount, counts: minutes}
  days: {equals: 24 hours, ends: days, by: amount}
  weeks: {equals: 7 days, ends: weeks, by: amount}

rules:
  nothing_at_all:
    before: [damage, heal]
    if: amount == 0
    secret: false
    do: cancel
  natural_twenty: {when: attack, if: attack.natural == 20, order: -1, do: critical_hit}
  no_negative_damage: {amend: damage_roll, if: damage_roll.total < 0, order: 1, do: damage_roll.total = 0}

  attacking_is_fighting:
    text: An attack on their own turn is that turn's action, and they have spent the turn fighting.
    when: attack
    if: yet_to_fight and can_act
    order: 1
    do: act fight
  casting_is_fighting:
    text: So is a spell.
    when: action
    if: spell in using and yet_to_fight and can_act
    order: 1
    do: act fight
  note_the_fighting: {when: act, if: doing == fight, order: -1, do: yet_to_fight = false}
  turn_begins: {before: turn_start, do: yet_to_fight = true}
  turn_is_over: {before: turn_end, do: yet_to_fight = false}

  note_the_aid: {when: aid, if: yet_to_fight, order: 1, do: gave_aid = true}
  aid_takes_the_action:
    text: After aid on their own turn, they cannot aid, attack or cast until that turn ends.
    before: [aid, attack]
    if: gave_aid
    do: refuse "aid has taken their action this turn."
  no_spell_after_aid:
    before: ability_check
    if: gave_aid and spell in using
    do: refuse "aid has taken their action this turn."
  no_fighting_after_aid:
    before: act
    if: gave_aid and doing == fight
    do: refuse "aid has taken their action this turn."
  free_to_act_again: {before: [turn_start, turn_end, time], if: gave_aid, do: gave_aid = false}

  combat_begins: {before: [damage, turn_start], do: in_combat = true}
  combat_is_over:
    before: combat_end
    do: [in_combat = false, yet_to_fight = false, gave_aid = false, quiet_minutes = 0]
  rest_ends_combat:
    text: Any rest ends the combat.
    before: [short_rest, long_rest]
    if: in_combat and not in_danger
    do: combat_end
  hours_end_combat:
    text: So does an hour.
    before: [hours, days, weeks]
    if: in_combat and not in_danger and amount > 0
    do: combat_end
  minutes_end_combat: {before: minutes, if: in_combat and not in_danger and amount >= 60, do: combat_end}
  minutes_add_up:
    when: minutes
    if: in_combat and not in_danger
    do: [quiet_minutes += amount, combat_end if quiet_minutes >= 60]

groups:
  danger:
    text: Something that is decided round by round.
    rules:
      no_skipping:
        before: time
        if: in_danger
        do: refuse "time cannot be skipped until this is decided. Play the rounds."
  out_of_the_fight:
    text: Awake, perhaps, but in no state to fight.
    modifiers: [forbid attack, forbid action if spell in using]
    rules:
      no_fighting: {before: act, if: doing == fight, do: doing = rest}

conditions:
  dead:
    text: Nothing more happens to them.
    out_of_play: true
    prevents: [unconscious, danger]
    rules:
      beyond_reach: {before: any, except: after_death, order: -1, do: cancel}
  unconscious:
    text: They cannot act.
    modifiers: [forbid action]
    rules:
      does_nothing: {before: act, do: doing = rest}
  prone: {text: On the ground.}
  slowed:
    text: Half speed.
    modifiers: [divide speed by 2]

examples:
  - name: Healing stops at the maximum
    steps: [damage 4, expect hp == 6, heal 9]
    expect: hp == 10
  - name: An amount of 0 does nothing
    steps: [damage 0]
    says: has no effect
  - name: A negative amount is an error
    steps: [heal -1]
    refused: must be at least 0
  - name: A check passes when it meets the DC
    given: {dex: 2}
    steps: [save dex dc=12, ability_check dex dc=12]
    dice: [10, 9]
    says: ["= 12 against DC 12. Passes", "= 11 against DC 12. Fails"]
  - name: A critical hit rolls its dice twice and its bonus once
    steps: [damage_roll 2d6 bonus=3 critical=true]
    dice: [1, 2, 3, 4]
    says: "= 13"
  - name: A critical hit adds the flat part of its dice once
    steps: [damage_roll 3d6+5 critical=true]
    dice: [1, 1, 1, 1, 1, 1]
    says: "= 11"
  - name: A damage roll is never below 0
    steps: [damage_roll d4 bonus=-3]
    dice: [1]
    says: totals 0
  - name: Healing that is rolled below 0 is nothing
    given: {con: -3}
    steps: [damage 3, heal d6+con]
    dice: [1]
    expect: hp == 7
  - name: A natural 1 misses, and a natural 20 is a critical hit
    steps: [attack bonus=15 ac=10, attack ac=25]
    dice: [1, 20]
    says: [Fails, Passes, A critical hit]
  - name: The GM's advantage keeps the higher roll, and disadvantage cancels it
    steps: [save dex dc=15 advantage=true, attack disadvantage=true, ability_check advantage=true disadvantage=true]
    dice: [3, 16, 18, 4, 12]
    says: ["= 16 (not kept: 3)", "= 4 (not kept: 18)", "= 12 against"]
  - name: Attacking or casting is fighting, however the turn was sent
    steps:
      - gain prone for 2 act
      - turn_start
      - attack
      - attack
      - turn_end
      - expect prone
      - turn_start
      - ability_check int using=spell
    dice: [10, 10, 10]
    expect: not prone
  - name: Any rest, or an hour, ends the combat once
    steps:
      - gain prone for 4 combat_end
      - gain slowed for 3 combat_end
      - round
      - short_rest
      - long_rest
      - round
      - minutes 59
      - hours 1
      - expect slowed
      - damage 1
      - minutes 60
    expect: [prone, not slowed]
  - name: Aid takes the helper's action
    cast: {Wren: {}, Odo: {}}
    steps: [gain prone for 1 act, aid Odo]
    expect: not prone
  - name: There is one aid in a turn
    cast: {Wren: {}, Odo: {}}
    steps: [turn_start, aid Odo, aid Odo]
    refused: aid has taken their action
  - name: Aid leaves no attack
    cast: {Wren: {}, Odo: {}}
    steps: [turn_start, aid Odo, attack]
    refused: aid has taken their action
  - name: Aid leaves no spell
    cast: {Wren: {}, Odo: {}}
    steps: [turn_start, aid Odo, ability_check int using=spell]
    refused: aid has taken their action
  - name: Aid leaves no fighting
    cast: {Wren: {}, Odo: {}}
    steps: [turn_start, aid Odo, act fight]
    refused: aid has taken their action
  - name: Aid leaves a move and a save, and costs nothing outside that turn
    cast: {Wren: {}, Odo: {}}
    steps: [turn_start, aid Odo, act move, save, turn_end, attack, aid Odo, aid Odo, turn_start, attack]
    dice: [10, 11, 12]
    says: ["= 10 against", "= 11 against", "= 12 against"]
  - name: Days and weeks hold no rests
    steps: [gain prone for 1 long_rest or 1 short_rest, days 3, weeks 2, expect prone, long_rest]
    expect: not prone
  - name: Death ends unconsciousness, and later events change nothing
    steps: [damage 3, gain unconscious, gain dead, heal 3, long_rest]
    expect: [dead, not unconscious, hp == 7]
  - name: The GM can correct the sheet
    steps: [gain dead, lose dead, hp = 1, heal 2]
    expect: [not dead, hp == 3]
  - name: Rests restore no hit points
    steps: [damage 5, short_rest, long_rest]
    expect: hp == 5
  - name: The unconscious do nothing, whatever was asked
    steps: [gain unconscious, round doing=fight, attack]
    refused: because of `unconscious`
  - name: Slowed is half speed, and a long rest is eight hours
    steps: [gain slowed for 9 hours, long_rest, expect speed == 15, hours 1]
    expect: speed == 30
  - name: An hour ends the combat, however it is sent
    steps: [damage 1, gain prone for 1 combat_end, minutes 30, expect prone, minutes 30]
    expect: not prone
  - name: A turn that is under way does not count
    steps: [turn_start, gain prone for 1 turn, turn_end, expect prone, round]
    expect: not prone
  - name: A round that is sent in parts is still a round
    steps: [gain prone for 1 round, turn_start, act, turn_end]
    expect: not prone
