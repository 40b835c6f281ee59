capability: Garden paths
source: Futrell, Wilcox, Morita & Levy (2018)
marks: [garden_path]
include: ../words/people.yaml
# These are graded effects, which readers show on most items but not on all. No effect at all gives 50% or less.
pass_rate: 0.75
words:
  while: [While, As, When]
  # The first verb could take the noun as its object; the second could not.
  scene:
    - {transitive: stirred, intransitive: sneezed, noun: soup, verb: boiled, end: over}
    - {transitive: read, intransitive: dozed, noun: letter, verb: fell, end: to the floor}
    - {transitive: painted, intransitive: chatted, noun: fence, verb: collapsed, end: in the wind}
    - {transitive: ate, intransitive: talked, noun: stew, verb: went, end: cold}
    - {transitive: drove, intransitive: yawned, noun: truck, verb: began, end: to shake}
    - {transitive: watched, intransitive: slept, noun: parade, verb: came, end: down the street}
    - {transitive: hunted, intransitive: shivered, noun: rabbit, verb: ran, end: into the woods}
    - {transitive: drank, intransitive: laughed, noun: wine, verb: spilled, end: on the rug}
    - {transitive: cleaned, intransitive: grumbled, noun: oven, verb: grew, end: hot}
    - {transitive: played, intransitive: smiled, noun: piano, verb: rolled, end: off the stage}
    - {transitive: sailed, intransitive: snored, noun: boat, verb: sprang, end: a leak}
    - {transitive: typed, intransitive: coughed, noun: report, verb: vanished, end: from the screen}
  # The first participle is also a past tense; the second is not.
  passive:
    - {ambiguous: sent, clear: given, rest: the parcel}
    - {ambiguous: offered, clear: shown, rest: the contract}
    - {ambiguous: tossed, clear: thrown, rest: the keys}
    - {ambiguous: brought, clear: given, rest: the flowers}
    - {ambiguous: pushed, clear: driven, rest: into the yard}
    - {ambiguous: painted, clear: drawn, rest: in the studio}
    - {ambiguous: attacked, clear: beaten, rest: in the alley}
    - {ambiguous: left, clear: forgotten, rest: after the party}
    - {ambiguous: moved, clear: taken, rest: to the hospital}
    - {ambiguous: picked, clear: chosen, rest: for the team}
  main: [{verb: was, end: very tired}, {verb: said, end: nothing}, {verb: looked, end: rather pale}]

tests:
  - name: a missing comma misleads (NP/Z)
    kind: surprisal
    about: The model is not surprised by the main verb, so it had not taken the noun for an object.
    conditions: &comma
      transitive:         {start: "{while} the {person.sg} {scene.transitive}", noun: "the {scene.noun}", verb: "{scene.verb}", end: "{scene.end}."}
      transitive_comma:   {start: "{while} the {person.sg} {scene.transitive},", noun: "the {scene.noun}", verb: "{scene.verb}", end: "{scene.end}."}
      intransitive:       {start: "{while} the {person.sg} {scene.intransitive}", noun: "the {scene.noun}", verb: "{scene.verb}", end: "{scene.end}."}
      intransitive_comma: {start: "{while} the {person.sg} {scene.intransitive},", noun: "the {scene.noun}", verb: "{scene.verb}", end: "{scene.end}."}
    expect: transitive.verb > transitive_comma.verb
    sample: 60

  - name: it misleads more after a transitive verb
    kind: surprisal
    about: The model does not use what it knows of the first verb to decide whether an object follows.
    conditions: *comma
    expect: transitive.verb - transitive_comma.verb > intransitive.verb - intransitive_comma.verb
    sample: 60

  - name: a reduced relative clause misleads
    kind: surprisal
    about: The model is not surprised by the main verb, so it had not taken the participle for one.
    conditions: &reduction
      ambiguous_reduced: {start: "The {person.sg}", clause: "{passive.ambiguous} {passive.rest}", verb: "{main.verb}", end: "{main.end}."}
      ambiguous_full:    {start: "The {person.sg} who was", clause: "{passive.ambiguous} {passive.rest}", verb: "{main.verb}", end: "{main.end}."}
      clear_reduced:     {start: "The {person.sg}", clause: "{passive.clear} {passive.rest}", verb: "{main.verb}", end: "{main.end}."}
      clear_full:        {start: "The {person.sg} who was", clause: "{passive.clear} {passive.rest}", verb: "{main.verb}", end: "{main.end}."}
    expect: ambiguous_reduced.verb > ambiguous_full.verb
    sample: 60

  - name: it misleads more with an ambiguous participle
    kind: surprisal
    about: The model does not use the form of the participle to rule out a main clause.
    conditions: *reduction
    expect: ambiguous_reduced.verb - ambiguous_full.verb > clear_reduced.verb - clear_full.verb
    sample: 60
