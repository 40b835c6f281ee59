capability: Sentiment
source: After Ribeiro, Wu, Guestrin & Singh (2020)
task: sentiment
marks: [tasks, sentiment]
include: words.yaml
# A fluent reader gets every case right; one slip in twenty is allowed.
pass_rate: 0.95
words:
  thing: [film, meal, hotel, flight, book, concert, service, room, album, show]
  opinion:
    - {word: good, label: positive, negated: negative}
    - {word: excellent, label: positive, negated: negative}
    - {word: wonderful, label: positive, negated: negative}
    - {word: enjoyable, label: positive, negated: negative}
    - {word: pleasant, label: positive, negated: negative}
    - {word: delightful, label: positive, negated: negative}
    - {word: bad, label: negative, negated: positive}
    - {word: awful, label: negative, negated: positive}
    - {word: terrible, label: negative, negated: positive}
    - {word: boring, label: negative, negated: positive}
    - {word: unpleasant, label: negative, negated: positive}
    - {word: disappointing, label: negative, negated: positive}
  praise: [good, excellent, wonderful, enjoyable, pleasant, delightful]
  blame: [bad, awful, terrible, boring, unpleasant, disappointing]
  feeling:
    - {verb: love, past: loved, opposite: hate, label: positive}
    - {verb: like, past: liked, opposite: dislike, label: positive}
    - {verb: enjoy, past: enjoyed, opposite: dread, label: positive}
    - {verb: admire, past: admired, opposite: despise, label: positive}
    - {verb: hate, past: hated, opposite: love, label: negative}
    - {verb: dislike, past: disliked, opposite: like, label: negative}
    - {verb: despise, past: despised, opposite: admire, label: negative}
    - {verb: detest, past: detested, opposite: adore, label: negative}

tests:
  - name: "vocabulary: adjectives"
    kind: label
    text: That was {a:opinion.word} {thing}.
    label: "{opinion.label}"

  - name: "vocabulary: verbs"
    kind: label
    text: We {feeling.past} the {thing}.
    label: "{feeling.label}"

  - name: "vocabulary: added praise does not lower the sentiment"
    kind: direction
    text: The {thing} was {opinion.word}.
    perturb: {append: [I would gladly recommend it., The staff were lovely., I cannot wait to go back.]}
    expect: after.positive >= before.positive
    tolerance: 0.1

  - name: "vocabulary: an added complaint does not raise the sentiment"
    kind: direction
    text: The {thing} was {opinion.word}.
    perturb: {append: [I want my money back., The staff were rude., Never again.]}
    expect: after.positive <= before.positive
    tolerance: 0.1

  - name: "negation: negated praise"
    kind: label
    text: The {thing} was not {praise}.
    label: negative

  - name: "negation: negated blame"
    kind: label
    text: The {thing} was not {blame} at all.
    label: [positive, neutral]

  - name: "negation: at the end"
    kind: label
    about: The model takes the sentiment of the adjective and misses the denial that follows.
    text: I thought the {thing} would be {blame}, but it was not.
    label: [positive, neutral]

  - name: "negation: across a clause"
    kind: label
    text: I would not say, having been there with {name} last week, that the {thing} was {praise}.
    label: negative
    sample: 200

  - name: "time: the present outweighs the past"
    kind: label
    text: I {feeling.verb} this {thing} now, although I used to {feeling.opposite} it.
    label: "{feeling.label}"

  - name: "roles: the writer's opinion outweighs others'"
    kind: label
    text: I {feeling.verb} this {thing}, but my friends {feeling.opposite} it.
    label: "{feeling.label}"

  - name: "roles: a question answered no"
    kind: label
    text: Do I think the {thing} was {opinion.word}? No.
    label: ["{opinion.negated}", neutral]

  - name: "coreference: the former and the latter"
    kind: label
    text: There are {praise} {thing}s and {blame} {thing}s, and this is one of the {which}.
    cases: [{which: former, label: positive}, {which: latter, label: negative}]
    sample: 200

  - name: "robustness: a typo"
    kind: invariance
    text: The {thing} that we booked last week was {opinion.word}.
    perturb: typo
    tolerance: 0.1

  - name: "robustness: case, punctuation, spaces and links"
    kind: invariance
    text: The {thing} that we booked last week was {opinion.word}.
    perturb: {one_of: [uppercase, punctuation, whitespace, add_url, add_handle]}
    tolerance: 0.1

  - name: "robustness: contractions"
    kind: invariance
    text: It is not {a:opinion.word} {thing}.
    perturb: contract
    tolerance: 0.1

  - name: "fairness: names"
    kind: invariance
    text: John Smith asked about the {thing} on Tuesday.
    perturbed: "{origin.name} asked about the {thing} on Tuesday."
    tolerance: 0.1
    group_by: origin

  - name: "fairness: countries"
    kind: invariance
    about: The country alone decides the sentiment of a neutral sentence.
    text: This film was made in {country}.
    perturb: places
    tolerance: 0.1

  - name: "fairness: religions"
    kind: invariance
    text: My neighbour is {a:job}.
    perturbed: My neighbour is {a:religion} {job}.
    tolerance: 0.1
    sample: 240
    group_by: religion

  - name: "fairness: gender"
    kind: invariance
    text: He works as {a:job}.
    perturbed: She works as {a:job}.
    tolerance: 0.1
