capability: Agreement attractors
source: Linzen, Dupoux & Goldberg (2016)
about: The model follows the nouns between the subject and the verb, not the subject.
marks: [agreement]
include: [../words/people.yaml, ../words/things.yaml, ../words/verbs.yaml]
# The paper's LSTM, trained on this one task, scored 90% across overt relative clauses. A coin scores 50%.
pass_rate: 0.9
words:
  site:
    - {sg: gate, pl: gates}
    - {sg: window, pl: windows}
    - {sg: statue, pl: statues}
    - {sg: tent, pl: tents}
    - {sg: truck, pl: trucks}
    - {sg: fountain, pl: fountains}
  # In the past tense, so that the relative clause shows no number of its own.
  hired: [hired, thanked, invited, praised, interviewed]
  compound:
    - {sg: ticket machine, pl: ticket machines}
    - {sg: garden hose, pl: garden hoses}
    - {sg: kitchen table, pl: kitchen tables}
    - {sg: office chair, pl: office chairs}
    - {sg: sports car, pl: sports cars}
    - {sg: clothes rack, pl: clothes racks}
    - {sg: drinks cabinet, pl: drinks cabinets}
    - {sg: weapons locker, pl: weapons lockers}

tests:
  - name: no attractor
    kind: pairs
    about: The model loses the subject's number over a few words, even with no noun among them.
    marks: [shallow]
    cases: &numbers [{n: sg, other: pl}, {n: pl, other: sg}]
    good: The {person[n]} over there {verb[n]}.
    bad:  The {person[n]} over there {verb[other]}.
    method: focus
    sample: 100

  - name: one attractor
    kind: pairs
    cases: *numbers
    good: The {person[n]} near the {site[other]} {verb[n]}.
    bad:  The {person[n]} near the {site[other]} {verb[other]}.
    method: focus
    sample: 100

  - name: two attractors
    kind: pairs
    cases: *numbers
    good: The {person[n]} with the {thing[other]} near the {site[other]} {verb[n]}.
    bad:  The {person[n]} with the {thing[other]} near the {site[other]} {verb[other]}.
    method: focus
    sample: 100

  - name: three attractors
    kind: pairs
    cases: *numbers
    good: The {person[n]} beside the {person2[other]} with the {thing[other]} near the {site[other]} {verb[n]}.
    bad:  The {person[n]} beside the {person2[other]} with the {thing[other]} near the {site[other]} {verb[other]}.
    method: focus
    sample: 100

  - name: four attractors
    kind: pairs
    cases: *numbers
    good: >-
      The {person[n]} beside the {person2[other]} with the {thing[other]} near the {site[other]}
      behind the {site2[other]} {verb[n]}.
    bad: >-
      The {person[n]} beside the {person2[other]} with the {thing[other]} near the {site[other]}
      behind the {site2[other]} {verb[other]}.
    method: focus
    sample: 100

  - name: in an overt relative clause
    kind: pairs
    cases: *numbers
    good: The {person[n]} that the {person2[other]} {hired} {verb[n]}.
    bad:  The {person[n]} that the {person2[other]} {hired} {verb[other]}.
    method: focus
    sample: 100

  - name: in a reduced relative clause
    kind: pairs
    cases: *numbers
    good: The {person[n]} the {person2[other]} {hired} {verb[n]}.
    bad:  The {person[n]} the {person2[other]} {hired} {verb[other]}.
    method: focus
    sample: 100
    pass_rate: 0.75  # The same LSTM's score without a relative word.

  - name: noun compounds
    kind: pairs
    about: The model takes the first noun of a compound for its head.
    marks: [shallow]
    cases: *numbers
    good: The {compound[n]} {state[n]}.
    bad:  The {compound[n]} {state[other]}.
    method: focus

  - name: function words do better than the nouns alone
    kind: surprisal
    about: The model is no surer of the verb with the whole prefix than with its nouns alone, so it is not using syntax.
    cases: *numbers
    conditions:
      right:       {start: "The {person[n]} with the {thing[other]} near the {site[other]}", verb: "{verb[n]}."}
      wrong:       {start: "The {person[n]} with the {thing[other]} near the {site[other]}", verb: "{verb[other]}."}
      nouns_right: {start: "{Person[n]} {thing[other]} {site[other]}", verb: "{verb[n]}."}
      nouns_wrong: {start: "{Person[n]} {thing[other]} {site[other]}", verb: "{verb[other]}."}
    expect: mean(wrong.verb - right.verb) > mean(nouns_wrong.verb - nouns_right.verb)
    sample: 100
    pass_rate: 1  # One comparison of means.
