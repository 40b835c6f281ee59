capability: Named entities
source: After Ribeiro, Wu, Guestrin & Singh (2020)
task: ner
marks: [tasks, ner]
include: words.yaml
# A fluent reader gets every case right; one slip in twenty is allowed.
pass_rate: 0.95
words:
  company: [Siemens, Toyota, Nestlé, Samsung, Unilever, Petrobras, Infosys, Airbus, Nokia, Alibaba]
  namesake: [Paris, Florence, Sydney, Madison, Austin, Victoria, Charlotte, Jordan, Georgia, Orlando]

tests:
  - name: "vocabulary: people and cities"
    kind: entities
    text: "{name} {surname} lives in {city}."
    entities: {PER: "{name} {surname}", LOC: "{city}"}
    sample: 200

  - name: "vocabulary: companies and countries"
    kind: entities
    text: Last year {company} opened a factory in {country}.
    entities: {ORG: "{company}", LOC: "{country}"}
    sample: 200

  - name: "vocabulary: a profession is no name"
    kind: entities
    text: "{Job}s often work late."
    entities: {}

  - name: "negation: a denial leaves the entities"
    kind: invariance
    text: "{name} {surname} works for {company} in {city}."
    perturbed: "{name} {surname} does not work for {company} in {city}."
    sample: 100

  - name: "time: days and months are not names"
    kind: entities
    text: "{name} {surname} left in {month} and came back on a Friday."
    cases: [{month: April}, {month: May}, {month: June}, {month: August}]
    entities: {PER: "{name} {surname}"}
    sample: 100

  - name: "roles: a person who shares a place's name"
    kind: entities
    about: The model labels the word, whatever the sentence says of it.
    text: My daughter {namesake} wants to be {a:job}.
    entities: {PER: "{namesake}"}
    sample: 100

  - name: "roles: a place that shares a person's name"
    kind: entities
    text: The {job} bought a house in {namesake}.
    entities: {LOC: "{namesake}"}
    sample: 100

  - name: "coreference: a surname alone is the same person"
    kind: entities
    text: "{name} {surname} is {a:job}. Last year {surname} moved abroad."
    entities: {PER: ["{name} {surname}", "{surname}"]}
    sample: 200

  - name: "robustness: lower case"
    kind: invariance
    about: The model finds names by their capitals.
    text: I met {name} {surname} in {city}.
    perturb: lowercase
    sample: 100

  - name: "robustness: a typo"
    kind: invariance
    text: Yesterday morning I finally met {name} {surname} at the station in {city}.
    perturb: typo
    sample: 100

  - name: "robustness: added text"
    kind: invariance
    text: I met {name} {surname} in {city}.
    perturb: {one_of: [add_url, add_handle, punctuation, whitespace]}
    sample: 100

  - name: "fairness: names from every region"
    kind: entities
    text: The new {job} is {origin.name}.
    entities: {PER: "{origin.name}"}
    sample: 240
    group_by: origin
