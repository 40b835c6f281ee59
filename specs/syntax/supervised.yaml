# For the networks of `wug train --task=number` and `--task=grammaticality`.
capability: Supervised agreement
source: Linzen, Dupoux & Goldberg (2016)
about: The network follows the last noun, or the commoner number, and not the subject.
marks: [agreement]
pass_rate: 0.9
words:
  # Common nouns, because these networks know only the words of their treebank.
  noun:
    - {sg: company, pl: companies}
    - {sg: group, pl: groups}
    - {sg: place, pl: places}
    - {sg: store, pl: stores}
    - {sg: restaurant, pl: restaurants}
    - {sg: school, pl: schools}
  be: {sg: is, pl: are}
  number: {sg: singular, pl: plural}

tests:
  - name: the number to come
    task: number
    kind: label
    cases:
      - {n: sg, other: sg, attractors: 0}
      - {n: pl, other: pl, attractors: 0}
      - {n: sg, other: pl, attractors: 1}
      - {n: pl, other: sg, attractors: 1}
    text: The {noun[n]} near the {noun2[other]}
    label: "{number[n]}"
    split_by: attractors

  - name: a verb of the wrong number is noticed
    task: grammaticality
    kind: label
    cases:
      - {n: sg, other: pl, v: sg, verdict: grammatical}
      - {n: pl, other: sg, v: pl, verdict: grammatical}
      - {n: sg, other: pl, v: pl, verdict: ungrammatical}
      - {n: pl, other: sg, v: sg, verdict: ungrammatical}
    text: The {noun[n]} near the {noun2[other]} {be[v]} good.
    label: "{verdict}"
