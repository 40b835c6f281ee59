capability: Agreement inside the model
marks: [analysis]
task: [masked, causal]
include: ../words/people.yaml
words:
  be: {sg: is, pl: are}
tests:
  # The probe never sees the verb's form, and is tested on subjects that it was not trained on.
  # So few words make the control task trivial, and the control that counts is the embeddings, which have no context.
  - name: the subject's number lasts until the verb
    about: By the last word before the verb, the hidden state no longer says whether the subject was singular or plural.
    kind: probe
    cases: [{n: sg, other: sg}, {n: sg, other: pl}, {n: pl, other: sg}, {n: pl, other: pl}]
    regions:
      subject: The {person[n]}
      preposition: "{place}"
      attractor: the {person2[other]}
    label: "{n}"
    hold_out: person
    sample: 600
    expect: [attractor.accuracy > 0.8, attractor.accuracy > attractor.accuracy.0 + 0.2]

  # An attractor that misleads gets a negative attribution, so its size counts. The mean is over both numbers, because
  # a baseline that already favours one of them leaves that subject little to add.
  - name: the verb rests on the subject
    source: Sundararajan, Taly & Yan (2017)
    about: The attractor moves the choice of verb as much as the subject does.
    kind: attribution
    cases: [{n: sg, other: pl}, {n: pl, other: sg}]
    regions:
      start: The
      subject: "{person[n]}"
      middle: near the
      attractor: "{person2[other]}"
      verb: "{be[n]}"
      end: here.
    target: verb
    instead: "{be[other]}"
    sample: 12
    expect: mean(subject) > mean(abs(attractor))
