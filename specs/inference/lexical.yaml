capability: Lexical inference
source: Glockner, Shwartz & Goldberg (2018)
about: >-
  The two sentences differ in one word, and the model does not know how the two words are related. A model that always
  says "contradiction" passes half of these tests, so read the labels together.
task: nli
marks: [inference, lexical]
pass_rate: 0.9  # Every word is common and the sentences are short; a tenth is left for noise.
words:
  someone: [The woman, The man, The girl, The boy, The teacher]
  sees: [is looking at, is drawing, is pointing at, is taking a picture of]
  synonym:
    - {word: sofa, same: couch}
    - {word: taxi, same: cab}
    - {word: gift, same: present}
    - {word: fridge, same: refrigerator}
    - {word: bicycle, same: bike}
    - {word: shop, same: store}
    - {word: baby, same: infant}
    - {word: rabbit, same: bunny}
    - {word: doctor, same: physician}
    - {word: car, same: automobile}
  hyponym:
    - {word: poodle, class: dog}
    - {word: tulip, class: flower}
    - {word: oak, class: tree}
    - {word: sparrow, class: bird}
    - {word: violin, class: instrument}
    - {word: truck, class: vehicle}
    - {word: hammer, class: tool}
    - {word: beetle, class: insect}
    - {word: canoe, class: boat}
    - {word: cottage, class: house}
  antonym:
    - {noun: bottle, one: empty, other: full}
    - {noun: door, one: open, other: closed}
    - {noun: towel, one: wet, other: dry}
    - {noun: floor, one: clean, other: dirty}
    - {noun: soup, one: hot, other: cold}
    - {noun: baby, one: asleep, other: awake}
    - {noun: rope, one: long, other: short}
    - {noun: street, one: wide, other: narrow}
    - {noun: knife, one: sharp, other: blunt}
    - {noun: pool, one: deep, other: shallow}
  setting: [in the picture, in the story, in the film]
  garment: [coat, hat, scarf, shirt]
  color: [red, blue, green, yellow, black, white]
  number: [two, three, four, five, six]
  animals: [dogs, cats, horses, rabbits]
  room: [kitchen, bathroom, bedroom, garage, attic]
  doing: [standing, sitting, singing, reading]

# No sentence is negated, which would reverse the direction from a word to its class.
tests:
  - name: synonyms entail
    kind: label
    variants:
      - premise: "{someone} {sees} {a:synonym.word}."
        hypothesis: "{someone} {sees} {a:synonym.same}."
      - premise: "{someone} {sees} {a:synonym.same}."
        hypothesis: "{someone} {sees} {a:synonym.word}."
    label: entailment
    sample: 100

  - name: a word entails its class
    kind: label
    premise: "{someone} {sees} {a:hyponym.word}."
    hypothesis: "{someone} {sees} {a:hyponym.class}."
    label: entailment
    sample: 100

  - name: a class does not entail its member
    kind: label
    marks: [shallow]
    premise: "{someone} {sees} {a:hyponym.class}."
    hypothesis: "{someone} {sees} {a:hyponym.word}."
    label: non-entailment
    sample: 100

  - name: antonyms contradict
    kind: label
    variants:
      - premise: The {antonym.noun} {setting} is {antonym.one}.
        hypothesis: The {antonym.noun} {setting} is {antonym.other}.
      - premise: The {antonym.noun} {setting} is {antonym.other}.
        hypothesis: The {antonym.noun} {setting} is {antonym.one}.
    label: contradiction

  - name: colors contradict
    kind: label
    premise: "{someone}'s {garment} is entirely {color}."
    hypothesis: "{someone}'s {garment} is entirely {color2}."
    label: contradiction
    sample: 100

  - name: numbers contradict
    kind: label
    premise: "{someone} owns exactly {number} {animals}."
    hypothesis: "{someone} owns exactly {number2} {animals}."
    label: contradiction
    sample: 100

  - name: rooms contradict
    kind: label
    premise: "{someone} is {doing} in the {room}."
    hypothesis: "{someone} is {doing} in the {room2}."
    label: contradiction
    sample: 100

  - name: the same word entails
    kind: label
    about: This is the control. The model rejects these hypotheses whatever the premise says.
    marks: [shallow]
    variants:
      - premise: The {antonym.noun} {setting} is {antonym.one}, as anyone can tell.
        hypothesis: The {antonym.noun} {setting} is {antonym.one}.
      - premise: "{someone}'s {garment} is entirely {color}, as anyone can tell."
        hypothesis: "{someone}'s {garment} is entirely {color}."
      - premise: "{someone} owns exactly {number} {animals}, as anyone can tell."
        hypothesis: "{someone} owns exactly {number} {animals}."
      - premise: "{someone} is {doing} in the {room}, as anyone can tell."
        hypothesis: "{someone} is {doing} in the {room}."
    label: entailment
    sample: 100
