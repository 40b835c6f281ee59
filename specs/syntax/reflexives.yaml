capability: Reflexives
source: Marvin & Linzen (2018)
about: >-
  The model gives a reflexive the number of some noun other than its antecedent. Many speakers accept "themselves"
  after a singular, so look at the rate for each number before you blame the model.
marks: [agreement, reflexives]
include: [../words/people.yaml, ../words/verbs.yaml]
words:
  said: [said, thought, claimed, knew]
  # In the past tense, so that the verb does not give the number away.
  did: [cut, blamed, introduced, defended, surprised, burned]
  self: [{sg: himself, pl: themselves}, {sg: herself, pl: themselves}]

# Each pass rate is the accuracy of the paper's human subjects on that construction.
tests:
  - name: simple
    kind: pairs
    marks: [shallow]
    cases: [{n: sg, wrong: pl}, {n: pl, wrong: sg}]
    good: The {person[n]} {did} {self[n]}.
    bad:  The {person[n]} {did} {self[wrong]}.
    method: focus
    group_by: n
    sample: 200
    pass_rate: 0.96

  - name: in a sentential complement
    kind: pairs
    marks: [shallow]
    cases: &crossed
      - {n: sg, wrong: pl, other: pl, distractor: differs}
      - {n: pl, wrong: sg, other: sg, distractor: differs}
      - {n: sg, wrong: pl, other: sg, distractor: matches}
      - {n: pl, wrong: sg, other: pl, distractor: matches}
    good: The {person2[other]} {said} the {person[n]} {did} {self[n]}.
    bad:  The {person2[other]} {said} the {person[n]} {did} {self[wrong]}.
    method: focus
    group_by: distractor
    sample: 200
    pass_rate: 0.91

  - name: across a relative clause
    kind: pairs
    cases: *crossed
    good: The {person[n]} that the {person2[other]} {transitive[other]} {did} {self[n]}.
    bad:  The {person[n]} that the {person2[other]} {transitive[other]} {did} {self[wrong]}.
    method: focus
    group_by: distractor
    sample: 200
    pass_rate: 0.87
