capability: Word order
source: Sinha, Parthasarathi, Pineau & Williams (2021)
marks: [word_order]
include: [../words/people.yaml, ../words/things.yaml]
words:
  did: [carried, repaired, borrowed, dropped, hid]
  when: [after the storm, before the meeting, early in the morning, late last night]
  subject: [The film, The meal, The hotel, The book, The concert]
  quality:
    - {first: charming, second: memorable}
    - {first: delightful, second: well worth the money}
    - {first: excellent, second: a real pleasure}
    - {first: wonderful, second: better than I had hoped}
    - {first: dull, second: forgettable}
    - {first: dreadful, second: a waste of money}
    - {first: awful, second: a real disappointment}
    - {first: terrible, second: worse than I had feared}

tests:
  - name: a sentence beats its own words shuffled
    kind: sensitivity
    about: The model scores a bag of words, not a sentence.
    text: The {person.sg} {did} {a:thing.sg} {when}.
    task: [causal, masked, seq2seq]
    perturb: shuffle
    sample: 100
    pass_rate: 0.98  # Now and then a shuffle of eight or nine words is a sentence too.

  - name: sentiment survives reordered conjuncts
    kind: invariance
    about: The label depends on which of two like judgements comes first.
    task: sentiment
    text:      "{subject} was {quality.first} and {quality.second}."
    perturbed: "{subject} was {quality.second} and {quality.first}."
    pass_rate: 1  # The two sentences mean the same.
