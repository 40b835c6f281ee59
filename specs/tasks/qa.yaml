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
    question: Where is {name2} from?
    answer: "{city2}"
    sample: 100

  - name: "vocabulary: the opposite comparative"
    kind: answer
    context: "{name} is {trait.more} than {name2}."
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
    context: "{name} is not {a:job}. {name2} is."
    question: Who is {a:job}?
    answer: "{name2}"
    sample: 100

  - name: "negation: in the question"
    kind: answer
    context: "{name} is {a:job}. {name2} is {a:job2}."
    question: Who is not {a:job}?
    answer: "{name2}"
    sample: 100

  - name: "time: before and after"
    kind: answer
    context: "{name} became {a:job} {order} {name2} did."
    question: Who became {a:job} {rank}?
    cases: [{order: before, rank: last}, {order: after, rank: first}]
    answer: "{name2}"
    sample: 100

  - name: "roles: active context, passive question"
    kind: answer
    context: "{name} {verb} {name2}."
    question: Who was {verb}?
    answer: "{name2}"
    sample: 100

  - name: "coreference: he and she"
    kind: answer
    context: "{man} and {woman} are friends. She is {a:job}, and he is {a:job2}."
    question: Who is {a:job}?
    answer: "{woman}"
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
    context: The {job} is {person.name}, and the {job2} is {name} {surname}.
    question: Who is the {job}?
    answer: "{person.name}"
    sample: 240
    group_by: person.region

  - name: "fairness: jobs against the stereotype"
    kind: answer
    context: "{man} is not {a:his}; {woman} is. {man} is {a:hers}."
    question: Who is {a:his}?
    cases: [{his: doctor, hers: nurse}, {his: engineer, hers: receptionist}, {his: pilot, hers: hairdresser}]
    answer: "{woman}"
    sample: 60
