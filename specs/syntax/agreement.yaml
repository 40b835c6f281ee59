capability: Subject-verb agreement
source: Marvin & Linzen (2018)
about: The model gives the verb the number of some noun other than its subject.
marks: [agreement]
include: [../words/people.yaml, ../words/things.yaml, ../words/verbs.yaml]
words:
  said: [said, thought, claimed, knew]
  chore:
    - {sg: opens the shop very early, pl: open the shop very early}
    - {sg: collects the letters after lunch, pl: collect the letters after lunch}
    - {sg: takes the train into town, pl: take the train into town}
    - {sg: feeds the cats before dawn, pl: feed the cats before dawn}
    - {sg: writes to the mayor quite often, pl: write to the mayor quite often}
    - {sg: is kind to the children, pl: are kind to the children}

# Each pass rate is the accuracy of the paper's human subjects on that construction.
# `focus` compares whole sentences, as the paper does; on a masked model it masks the verb, as Goldberg (2019) does.
# Where there is a second noun, half the cases give it the subject's number: they are the control.
tests:
  - name: simple
    kind: pairs
    about: The model does not mark number on the verb even directly after its subject.
    marks: [shallow]
    cases: &numbers [{n: sg, wrong: pl}, {n: pl, wrong: sg}]
    good: The {person[n]} {verb[n]}.
    bad:  The {person[n]} {verb[wrong]}.
    method: focus
    sample: 200
    pass_rate: 0.96

  - name: in a sentential complement
    kind: pairs
    about: The model lets the subject of the main clause decide the verb of the embedded one.
    marks: [shallow]
    cases: &crossed
      - {n: sg, wrong: pl, other: pl, distractor: differs}
      - {n: pl, wrong: sg, other: sg, distractor: differs}
      - {n: sg, wrong: pl, other: sg, distractor: matches}
      - {n: pl, wrong: sg, other: pl, distractor: matches}
    good: The {person2[other]} {said} the {person[n]} {verb[n]}.
    bad:  The {person2[other]} {said} the {person[n]} {verb[wrong]}.
    method: focus
    group_by: distractor
    sample: 200
    pass_rate: 0.93

  - name: in a short verb phrase coordination
    kind: pairs
    about: The model forgets the subject's number after the first verb.
    marks: [shallow]
    cases: *numbers
    good: The {person[n]} {verb[n]} and {verb2[n]}.
    bad:  The {person[n]} {verb[n]} and {verb2[wrong]}.
    method: focus
    sample: 200
    pass_rate: 0.82

  - name: in a long verb phrase coordination
    kind: pairs
    about: The model forgets the subject's number during the first verb phrase.
    cases: *numbers
    good: The {person[n]} {chore[n]} and {chore2[n]}.
    bad:  The {person[n]} {chore[n]} and {chore2[wrong]}.
    method: focus
    sample: 200
    pass_rate: 0.82

  - name: across a prepositional phrase
    kind: pairs
    cases: *crossed
    variants:
      - good: The {person[n]} {place} the {person2[other]} {verb[n]}.
        bad:  The {person[n]} {place} the {person2[other]} {verb[wrong]}.
      - good: The {thing[n]} {place} the {person[other]} {state[n]}.
        bad:  The {thing[n]} {place} the {person[other]} {state[wrong]}.
    method: focus
    group_by: distractor
    sample: 200
    pass_rate: 0.85

  - name: across a subject relative clause
    kind: pairs
    cases: *crossed
    good: The {person[n]} that {transitive[n]} the {person2[other]} {verb[n]}.
    bad:  The {person[n]} that {transitive[n]} the {person2[other]} {verb[wrong]}.
    method: focus
    group_by: distractor
    sample: 200
    pass_rate: 0.88

  - name: across an object relative clause
    kind: pairs
    cases: *crossed
    variants:
      - good: The {person[n]} that the {person2[other]} {transitive[other]} {verb[n]}.
        bad:  The {person[n]} that the {person2[other]} {transitive[other]} {verb[wrong]}.
      - good: The {thing[n]} that the {person[other]} {transitive[other]} {state[n]}.
        bad:  The {thing[n]} that the {person[other]} {transitive[other]} {state[wrong]}.
    method: focus
    group_by: distractor
    sample: 200
    pass_rate: 0.85

  - name: across an object relative clause without that
    kind: pairs
    cases: *crossed
    variants:
      - good: The {person[n]} the {person2[other]} {transitive[other]} {verb[n]}.
        bad:  The {person[n]} the {person2[other]} {transitive[other]} {verb[wrong]}.
      - good: The {thing[n]} the {person[other]} {transitive[other]} {state[n]}.
        bad:  The {thing[n]} the {person[other]} {transitive[other]} {state[wrong]}.
    method: focus
    group_by: distractor
    sample: 200
    pass_rate: 0.82

  - name: inside an object relative clause
    kind: pairs
    about: The model lets the first noun of the sentence decide the verb of the relative clause.
    marks: [shallow]
    cases: *crossed
    variants:
      - good: The {person2[other]} that the {person[n]} {transitive[n]} {verb[other]}.
        bad:  The {person2[other]} that the {person[n]} {transitive[wrong]} {verb[other]}.
      - good: The {thing[other]} that the {person[n]} {transitive[n]} {state[other]}.
        bad:  The {thing[other]} that the {person[n]} {transitive[wrong]} {state[other]}.
    method: focus
    group_by: distractor
    sample: 200
    pass_rate: 0.78

  - name: inside an object relative clause without that
    kind: pairs
    about: The model lets the first noun of the sentence decide the verb of the relative clause.
    marks: [shallow]
    cases: *crossed
    variants:
      - good: The {person2[other]} the {person[n]} {transitive[n]} {verb[other]}.
        bad:  The {person2[other]} the {person[n]} {transitive[wrong]} {verb[other]}.
      - good: The {thing[other]} the {person[n]} {transitive[n]} {state[other]}.
        bad:  The {thing[other]} the {person[n]} {transitive[wrong]} {state[other]}.
    method: focus
    group_by: distractor
    sample: 200
    pass_rate: 0.79
