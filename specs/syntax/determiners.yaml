capability: Determiner-noun agreement
source: Warstadt et al. (2020)
about: The model does not match a noun's number to its demonstrative.
marks: [agreement, determiners]
include: ../words/things.yaml
pass_rate: 0.95  # The rule is local and has no exception; a twentieth is left for the frequency of the nouns.
words:
  # None of these verbs takes a clause, so "that" cannot be read as a conjunction.
  lifted: [She lifted, He carried, They bought, We moved, She borrowed]
  photographed: [She photographed, He drew, They examined, We admired]
  this: [{sg: this, pl: these}, {sg: that, pl: those}]
  adjective: [heavy, old, ugly, expensive, small]
  look: [small, strange, beautiful, unusual]
  irregular:
    - {sg: child, pl: children}
    - {sg: woman, pl: women}
    - {sg: man, pl: men}
    - {sg: mouse, pl: mice}
    - {sg: goose, pl: geese}
    - {sg: tooth, pl: teeth}
    - {sg: ox, pl: oxen}

# Whole sentences are scored: without the full stop, "these chair" could go on to "legs".
tests:
  - name: adjacent
    kind: pairs
    marks: [shallow]
    cases: &numbers [{n: sg, other: pl}, {n: pl, other: sg}]
    good: "{lifted} {this[n]} {thing[n]}."
    bad:  "{lifted} {this[n]} {thing[other]}."
    sample: 100

  - name: across an adjective
    kind: pairs
    cases: *numbers
    good: "{lifted} {this[n]} {adjective} {thing[n]}."
    bad:  "{lifted} {this[n]} {adjective} {thing[other]}."
    sample: 100

  - name: irregular plurals across an adjective
    kind: pairs
    cases: *numbers
    good: "{photographed} {this[n]} {look} {irregular[n]}."
    bad:  "{photographed} {this[n]} {look} {irregular[other]}."
    sample: 100

  - name: the determiner varies
    kind: pairs
    cases: *numbers
    good: "{lifted} {this[n]} {adjective} {thing[n]}."
    bad:  "{lifted} {this[other]} {adjective} {thing[n]}."
    sample: 100
