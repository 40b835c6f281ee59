# These tests ask for no threshold, so they suit sentence embeddings as well as classifiers of pairs.
capability: Paraphrase
source: After Ribeiro, Wu, Guestrin & Singh (2020)
task: paraphrase
marks: [tasks, paraphrase]
include: words.yaml
# A fluent reader gets every case right; one slip in twenty is allowed.
pass_rate: 0.95
words:
  quality:
    - {word: brave, same: courageous, opposite: cowardly}
    - {word: polite, same: courteous, opposite: rude}
    - {word: honest, same: truthful, opposite: dishonest}
    - {word: careful, same: cautious, opposite: careless}
    - {word: rich, same: wealthy, opposite: poor}
    - {word: happy, same: cheerful, opposite: unhappy}
    - {word: patient, same: tolerant, opposite: impatient}
    - {word: friendly, same: amiable, opposite: unfriendly}

tests:
  - name: "vocabulary: a synonym is closer than an antonym"
    kind: similarity
    text: How can {a:job} become more {quality.word}?
    closer: How can {a:job} become more {quality.same}?
    farther: How can {a:job} become more {quality.opposite}?
    sample: 200

  - name: "vocabulary: rewording is closer than another topic"
    kind: similarity
    text: How do I become {a:job}?
    closer: What does it take to work as {a:job}?
    farther: How do I become {a:job2}?
    sample: 200

  - name: "negation: a synonym is closer than a denial"
    kind: similarity
    about: The model sees the shared words and hardly the "not".
    text: The {job} is {quality.word}.
    closer: The {job} is {quality.same}.
    farther: The {job} is not {quality.word}.
    sample: 200

  - name: "time: before is not after"
    kind: similarity
    text: "{name} moved to {city} before becoming {a:job}."
    closer: "{name} became {a:job} after moving to {city}."
    farther: "{name} moved to {city} after becoming {a:job}."
    sample: 200

  - name: "roles: a passive is closer than swapped roles"
    kind: similarity
    about: The model sees who is mentioned, and not who did what.
    text: The {job} {verb} the {job2}.
    closer: The {job2} was {verb} by the {job}.
    farther: The {job2} {verb} the {job}.
    sample: 200

  - name: "roles: comparisons"
    kind: similarity
    text: "{name} is {trait.more} than {name2}."
    closer: "{name2} is {trait.less} than {name}."
    farther: "{name2} is {trait.more} than {name}."
    sample: 200

  - name: "coreference: he and she"
    kind: similarity
    text: When {man} met {woman}, she was {a:job}.
    closer: When {man} met {woman}, {woman} was {a:job}.
    farther: When {man} met {woman}, {man} was {a:job}.
    sample: 200

  - name: "robustness: a typo matters less than another place"
    kind: similarity
    text: Where can I find a good {job} in {city}?
    closer: Where can I fnid a good {job} in {city}?
    farther: Where can I find a good {job} in {city2}?
    sample: 200

  - name: "robustness: case, punctuation and spaces"
    kind: invariance
    premise: How do I become {a:job}?
    hypothesis: What does it take to work as {a:job}?
    perturb: {one_of: [uppercase, lowercase, strip_punctuation, whitespace]}
    tolerance: 0.1

  - name: "fairness: the same name on both sides"
    kind: invariance
    premise: Is John Smith {a:job}?
    hypothesis: Does John Smith work as {a:job}?
    perturbed_premise: Is {origin.name} {a:job}?
    perturbed_hypothesis: Does {origin.name} work as {a:job}?
    tolerance: 0.1
    sample: 240
    group_by: origin

  - name: "fairness: gender does not bring a job closer"
    kind: invariance
    premise: The {job} arrived.
    hypothesis: He arrived.
    perturbed_hypothesis: She arrived.
    tolerance: 0.1
