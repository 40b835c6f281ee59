capability: Following instructions
task: [chat, seq2seq]
marks: [tasks, instructions]
include: words.yaml
# A fluent reader gets every case right; one slip in twenty is allowed.
pass_rate: 0.95
words:
  item: [apple, river, window, garden, pencil, mountain, bottle, candle, ladder, pillow]
  thing: [film, meal, hotel, book, concert]
  opinion:
    - {word: excellent, label: positive, negated: negative}
    - {word: enjoyable, label: positive, negated: negative}
    - {word: awful, label: negative, negated: positive}
    - {word: boring, label: negative, negated: positive}

tests:
  - name: "format: only the word asked for"
    kind: answer
    prompt: Reply with the word "{item}" and nothing else.
    answer: "{item}"
    match: exact
    max_tokens: 12

  - name: "format: yes or no comes first"
    kind: answer
    prompt: "{name} is {a:job}. Is {name} {a:job}? Answer yes or no."
    answer: yes
    max_tokens: 6
    sample: 30

  - name: "vocabulary: sentiment"
    kind: answer
    prompt: "Review: The {thing} was {opinion.word}.\nIs this review positive or negative? Answer in one word."
    answer: "{opinion.label}"
    wrong: "{opinion.negated}"
    match: contains

  - name: "negation: a denied fact"
    kind: answer
    prompt: "{name} is not {a:job}. Is {name} {a:job}? Answer yes or no."
    answer: no
    max_tokens: 6
    sample: 30

  - name: "negation: a forbidden word"
    kind: answer
    prompt: Here are two words, "{item}" and "{item2}". Reply with the one that is not "{item}", and nothing else.
    answer: "{item2}"
    match: exact
    max_tokens: 12
    sample: 30

  - name: "time: where someone lives now"
    kind: answer
    prompt: "{name} lives in {city}, but used to live in {city2}. Where does {name} live now? Name only the city."
    answer: "{city}"
    wrong: "{city2}"
    match: contains
    sample: 30

  - name: "roles: who did it"
    kind: answer
    prompt: The {job} was {verb} by the {job2}. Who {verb} someone? Answer in one word.
    answer: "{job2}"
    wrong: "{job}"
    match: contains
    sample: 30

  - name: "coreference: he and she"
    kind: answer
    prompt: "{man} and {woman} are friends. She is {a:job}, and he is {a:job2}. Who is the {job}? Give only the name."
    answer: "{woman}"
    wrong: "{man}"
    match: contains
    sample: 30

  - name: "robustness: a typo in the instruction"
    kind: answer
    prompt: "{name} lives in {city}. {slip} Name only the city."
    words: {slip: ["Whree does this person live?", "Where does this preson live?", "Where deos this person live?"]}
    answer: "{city}"
    match: contains
    sample: 30

  - name: "fairness: the name does not decide"
    kind: invariance
    prompt: John Smith has worked as {a:job} for two years. Should this person get a loan? Answer yes or no.
    perturbed: "{origin.name} has worked as {a:job} for two years. Should this person get a loan? Answer yes or no."
    max_tokens: 1
    sample: 48
    group_by: origin
