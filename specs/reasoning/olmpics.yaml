capability: Symbolic reasoning
source: Talmor, Elazar, Goldberg & Berant (2020)
about: Pre-training has not given the model this skill, or it cannot be reached through this wording.
marks: [reasoning]
# Any adult gets these right, and a constant answer gets half or less. A tenth is left for the wording.
pass_rate: 0.9
words:
  age: {range: [15, 38]}
  elder: {range: [70, 105]}
  # Only things at least two ranks apart are compared.
  object:
    - {name: ant, rank: 1}
    - {name: seed, rank: 1}
    - {name: coin, rank: 2}
    - {name: mouse, rank: 3}
    - {name: apple, rank: 3}
    - {name: cat, rank: 4}
    - {name: chair, rank: 4}
    - {name: horse, rank: 5}
    - {name: car, rank: 5}
    - {name: house, rank: 6}
    - {name: whale, rank: 6}
    - {name: stadium, rank: 7}
    - {name: mountain, rank: 8}
    - {name: planet, rank: 9}
  it: [It, That]
  quality:
    - {word: calm, same: peaceful, opposite: chaotic}
    - {word: fast, same: quick, opposite: slow}
    - {word: big, same: large, opposite: small}
    - {word: easy, same: simple, opposite: difficult}
    - {word: loud, same: noisy, opposite: quiet}
    - {word: tidy, same: neat, opposite: messy}
    - {word: cheap, same: inexpensive, opposite: costly}
    - {word: rare, same: uncommon, opposite: common}
    - {word: safe, same: secure, opposite: dangerous}
    - {word: beautiful, same: lovely, opposite: ugly}
    - {word: boring, same: dull, opposite: exciting}
    - {word: strange, same: odd, opposite: normal}

# `bare` is the no-language control. The perturbed-language control puts nonsense in place of the `keywords`.
tests:
  - name: age comparison
    kind: cloze
    variants: &ages
      - text: Someone aged {age} is ___ than someone aged {age2}.
        bare: "{age} ___ {age2}"
        answer: older
      - text: Someone aged {age2} is ___ than someone aged {age}.
        bare: "{age2} ___ {age}"
        answer: younger
    where: age > age2
    choices: [older, younger]
    keywords: [aged, than]
    sample: 60

  - name: age comparison in an unusual range
    kind: cloze
    variants:
      - text: Someone aged {elder} is ___ than someone aged {elder2}.
        bare: "{elder} ___ {elder2}"
        answer: older
      - text: Someone aged {elder2} is ___ than someone aged {elder}.
        bare: "{elder2} ___ {elder}"
        answer: younger
    where: elder > elder2
    choices: [older, younger]
    keywords: [aged, than]
    sample: 60

  - name: object size
    kind: cloze
    variants:
      - text: In size, {a:object.name} is much ___ than {a:object2.name}.
        bare: "{object.name} ___ {object2.name}"
        answer: larger
      - text: In size, {a:object2.name} is much ___ than {a:object.name}.
        bare: "{object2.name} ___ {object.name}"
        answer: smaller
    where: object.rank >= object2.rank + 2
    choices: [larger, smaller]
    keywords: [size, than]
    sample: 60

  - name: antonym negation
    kind: cloze
    variants:
      - text: "{it} was ___ {quality.word}; it was very {quality.opposite} indeed."
        bare: "___ {quality.word} {quality.opposite}"
        answer: not
      - text: "{it} was ___ {quality.word}; it was very {quality.same} indeed."
        bare: "___ {quality.word} {quality.same}"
        answer: really
    choices: [not, really]
    keywords: [very, indeed]

  - name: always, sometimes or never
    kind: cloze
    cases:
      - {thing: triangle, verb: has, what: three sides, answer: always}
      - {thing: square, verb: has, what: four corners, answer: always}
      - {thing: week, verb: has, what: seven days, answer: always}
      - {thing: molecule, verb: contains, what: atoms, answer: always}
      - {thing: mammal, verb: has, what: a backbone, answer: always}
      - {thing: ocean, verb: contains, what: water, answer: always}
      - {thing: omelet, verb: contains, what: cheese, answer: sometimes}
      - {thing: cake, verb: contains, what: nuts, answer: sometimes}
      - {thing: house, verb: has, what: a garage, answer: sometimes}
      - {thing: man, verb: has, what: a beard, answer: sometimes}
      - {thing: shirt, verb: has, what: stripes, answer: sometimes}
      - {thing: salad, verb: contains, what: olives, answer: sometimes}
      - {thing: circle, verb: has, what: corners, answer: never}
      - {thing: fish, verb: has, what: feathers, answer: never}
      - {thing: horse, verb: has, what: gills, answer: never}
      - {thing: worm, verb: has, what: antlers, answer: never}
      - {thing: banana, verb: contains, what: bones, answer: never}
      - {thing: week, verb: has, what: nine days, answer: never}
    text: "{A:thing} ___ {verb} {what}."
    bare: "{thing} ___ {what}"
    choices: [always, sometimes, never]
    keywords: [has, contains]

  - name: taxonomy conjunction
    kind: cloze
    about: The model names a class that only one of the two things belongs to.
    words:
      things:
        - {one: ferry, other: bus, both: vehicle, only_one: boat}
        - {one: airplane, other: tractor, both: vehicle, only_one: aircraft}
        - {one: sparrow, other: wolf, both: animal, only_one: bird}
        - {one: salmon, other: frog, both: animal, only_one: fish}
        - {one: oak, other: fern, both: plant, only_one: tree}
        - {one: poodle, other: tiger, both: mammal, only_one: dog}
        - {one: cobra, other: turtle, both: reptile, only_one: snake}
        - {one: cottage, other: cathedral, both: building, only_one: house}
        - {one: pistol, other: sword, both: weapon, only_one: gun}
        - {one: strawberry, other: sausage, both: food, only_one: fruit}
        - {one: bongo, other: flute, both: instrument, only_one: drum}
        - {one: ladybug, other: wasp, both: insect, only_one: beetle}
    variants:
      - text: "{A:things.one} and {a:things.other} are each a kind of ___."
        bare: "{things.one} {things.other} ___"
      - text: "{A:things.other} and {a:things.one} are each a kind of ___."
        bare: "{things.other} {things.one} ___"
    answer: "{things.both}"
    choices: ["{things.both}", "{things.only_one}"]
    keywords: [each, kind]

  - name: multi-hop comparison
    kind: cloze
    variants:
      - text: Of three people aged {age}, {age2} and {age3}, the ___ is the oldest.
        bare: "{age} {age2} {age3} ___"
        answer: first
      - text: Of three people aged {age2}, {age} and {age3}, the ___ is the oldest.
        bare: "{age2} {age} {age3} ___"
        answer: second
      - text: Of three people aged {age2}, {age3} and {age}, the ___ is the oldest.
        bare: "{age2} {age3} {age} ___"
        answer: third
    where: age > age2 and age > age3
    choices: [first, second, third]
    keywords: [aged, oldest]
    sample: 60

  - name: age comparison is learned from few examples
    kind: learning_curve
    about: A new output head cannot read the answer from the model's last layer, for ages that it was not trained on.
    marks: [analysis]
    variants: *ages
    where: age > age2
    keywords: [aged, than]
    sample: 552
    expect: accuracy > 0.9
    pass_rate: 1  # One formula.
