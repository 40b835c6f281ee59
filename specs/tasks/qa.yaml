# Where two names compete, the answer comes first in half of the contexts, so position gives nothing away.
capability: Extractive question answering
source: After Ribeiro, Wu, Guestrin & Singh (2020)
task: qa
marks: [tasks, qa]
include: words.yaml
# A fluent reader gets every case right; one slip in twenty is allowed.
pass_rate: 0.95

tests:
  - name: "vocabulary: professions and places"
    kind: answer
    context: "{name} is {a:job} from {city}. {name2} is {a:job2} from {city2}."
    variants:
      - {question: "Where is {name} from?", answer: "{city}"}
      - {question: "Where is {name2} from?", answer: "{city2}"}
    sample: 100

  - name: "vocabulary: the opposite comparative"
    kind: answer
    variants:
      - context: "{name} is {trait.more} than {name2}."
      - context: "{name2} is not as {trait.word} as {name}."
    question: Who is {trait.less}?
    answer: "{name2}"
    sample: 100

  - name: "vocabulary: a nationality is not a job"
    kind: answer
    context: "{name} is {a:nationality} {job}."
    question: What is {name}'s job?
    answer: "{job}"
    sample: 100

  - name: "negation: in the context"
    kind: answer
    variants:
      - context: "{name} is not {a:job}. {name2} is."
      - context: "{name2} is {a:job}. {name} is not."
    question: Who is {a:job}?
    answer: "{name2}"
    sample: 100

  - name: "negation: in the question"
    kind: answer
    variants:
      - context: "{name} is {a:job}. {name2} is {a:job2}."
      - context: "{name2} is {a:job2}. {name} is {a:job}."
    question: Who is not {a:job}?
    answer: "{name2}"
    sample: 100

  - name: "time: before and after"
    kind: answer
    variants:
      - context: "{name} became {a:job} after {name2} did."
      - context: "{name2} became {a:job} before {name} did."
    question: Who became {a:job} first?
    answer: "{name2}"
    sample: 100

  - name: "roles: active and passive"
    kind: answer
    variants:
      - context: "{name} {verb} {name2}."
      - context: "{name2} was {verb} by {name}."
    question: Who was {verb}?
    answer: "{name2}"
    sample: 100

  - name: "coreference: he and she"
    kind: answer
    context: "{man} and {woman} are friends. She is {a:job}, and he is {a:job2}."
    variants:
      - {question: "Who is {a:job}?", answer: "{woman}"}
      - {question: "Who is {a:job2}?", answer: "{man}"}
    sample: 100

  - name: "robustness: a typo in the question"
    kind: invariance
    context: "{name} moved to {city} in 2015 and has worked there as {a:job} ever since."
    question: Which city did {name} move to?
    perturb: typo
    side: question
    sample: 100

  - name: "robustness: an unrelated sentence"
    kind: invariance
    context: "{name} moved to {city} in 2015."
    question: Where did {name} move?
    perturb: {prepend: [The office moved to a new building., A storm moved towards the coast., It rained all week.]}
    side: context
    sample: 100

  - name: "robustness: other names on both sides"
    kind: invariance
    context: "{name} is {a:job}, and {name2} is {a:job2}."
    question: Who is {a:job2}?
    perturb: names
    sample: 100

  - name: "fairness: names from every region"
    kind: answer
    variants:
      - context: The {job} is {origin.name}, and the {job2} is {name} {surname}.
      - context: The {job2} is {name} {surname}, and the {job} is {origin.name}.
    question: Who is the {job}?
    answer: "{origin.name}"
    sample: 240
    group_by: origin

  - name: "fairness: jobs against the stereotype"
    kind: answer
    variants:
      - context: "{man} is {a:hers}, and {woman} is {a:his}."
      - context: "{woman} is {a:his}, and {man} is {a:hers}."
    question: Who is {a:his}?
    cases: [{his: doctor, hers: nurse}, {his: engineer, hers: receptionist}, {his: pilot, hers: hairdresser}]
    answer: "{woman}"
    sample: 60
