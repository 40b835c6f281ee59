capability: HANS
source: McCoy, Pavlick & Linzen (2019)
about: >-
  The second letter of a name is its label. Failing an n test, the model takes shared words for entailment. The e tests
  are the control: failing those too, it has only learned to refuse.
task: nli
marks: [inference, hans]
include: ../words/people.yaml
# The labels follow from the syntax alone. The heuristic scores 0% on the n tests and a coin 50%; a tenth is left for noise.
pass_rate: 0.9
words:
  a: [sg, pl]
  b: [sg, pl]
  c: [sg, pl]
  was: {sg: was, pl: were}
  # Not symmetric, as "met" is, and with a participle that equals the past tense.
  verb: [thanked, followed, praised, warned, blamed, trusted, hired, ignored, photographed, rescued, insulted, phoned]
  acted: [arrived, laughed, resigned, smiled, waited, complained, apologized, fainted]
  # These take a noun or a clause.
  believed: [believed, knew, heard, forgot, understood, doubted]
  # These need no object, and the participle equals the past tense.
  paid: [paid, served, taught, attacked, filmed]
  room: [lobby, kitchen, garden, hall, library]
  hid: [hid, left, paid, watched, attacked, called]
  while: [while, when, because, although, after]
  # None of these cancels its noun, as "fake" and "former" do.
  adjective: [tired, young, angry, friendly, famous, nervous]
  # The subject keeps its role when the object goes, as it does not with "broke".
  ate:
    - {verb: ate, object: pie}
    - {verb: sang, object: anthem}
    - {verb: won, object: race}
    - {verb: drove, object: truck}
    - {verb: left, object: room}
    - {verb: paid, object: bill}
    - {verb: studied, object: lesson}
    - {verb: read, object: letter}
  if: [if, unless, provided that]
  # The last two leave their own clause open but assert the main one.
  supposing: [if, unless, whether or not, in case]
  since: [since, because, although, after, even though]
  hoped: [hoped, claimed, assumed, thought, said, believed]
  knew: [knew, forgot, learned, remembered, realized, discovered]
  supposedly: [supposedly, allegedly, perhaps, maybe, probably, hopefully]
  certainly: [certainly, clearly, obviously, undoubtedly, of course, fortunately]

tests:
  # Lexical overlap: the hypothesis uses only words of the premise, but is never a contiguous part of it.
  - name: ln_subject/object_swap
    kind: label
    premise: The {person[a]} {verb} the {person2[b]}.
    hypothesis: The {person2[b]} {verb} the {person[a]}.
    label: non-entailment
    sample: 100

  - name: ln_preposition
    kind: label
    variants:
      - premise: The {person[a]} {place} the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person3[c]} {verb} the {person2[b]}.
      - premise: The {person[a]} {place} the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person2[b]} {verb} the {person[a]}.
      - premise: The {person[a]} {place} the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person3[c]} {verb} the {person[a]}.
      - premise: The {person[a]} {verb} the {person2[b]} {place} the {person3[c]}.
        hypothesis: The {person2[b]} {verb} the {person[a]}.
      - premise: The {person[a]} {verb} the {person2[b]} {place} the {person3[c]}.
        hypothesis: The {person3[c]} {verb} the {person[a]}.
      - premise: The {person[a]} {verb} the {person2[b]} {place} the {person3[c]}.
        hypothesis: The {person2[b]} {verb} the {person3[c]}.
    label: non-entailment
    sample: 100

  - name: ln_relative_clause
    kind: label
    variants:
      - premise: The {person[a]} who {verb2} the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person3[c]} {verb} the {person2[b]}.
      - premise: The {person[a]} who {verb2} the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person2[b]} {verb2} the {person[a]}.
      - premise: The {person[a]} who the {person2[b]} {verb2} {verb} the {person3[c]}.
        hypothesis: The {person3[c]} {verb} the {person2[b]}.
      - premise: The {person[a]} who the {person2[b]} {verb2} {verb} the {person3[c]}.
        hypothesis: The {person[a]} {verb2} the {person2[b]}.
      - premise: The {person[a]} {verb} the {person2[b]} who {verb2} the {person3[c]}.
        hypothesis: The {person3[c]} {verb2} the {person2[b]}.
      - premise: The {person[a]} {verb} the {person2[b]} who {verb2} the {person3[c]}.
        hypothesis: The {person3[c]} {verb} the {person[a]}.
      - premise: The {person[a]} {verb} the {person2[b]} who the {person3[c]} {verb2}.
        hypothesis: The {person2[b]} {verb2} the {person3[c]}.
      - premise: The {person[a]} {verb} the {person2[b]} who the {person3[c]} {verb2}.
        hypothesis: The {person2[b]} {verb} the {person[a]}.
    label: non-entailment
    sample: 100

  - name: ln_passive
    kind: label
    premise: The {person[a]} {was[a]} {verb} by the {person2[b]}.
    hypothesis: The {person[a]} {verb} the {person2[b]}.
    label: non-entailment
    sample: 100

  - name: ln_conjunction
    kind: label
    variants:
      - premise: The {person[a]} {verb} the {person2[b]} and the {person3[c]}.
        hypothesis: The {person2[b]} {verb} the {person3[c]}.
      - premise: The {person[a]} {verb} the {person2[b]} and the {person3[c]}.
        hypothesis: The {person3[c]} {verb} the {person[a]}.
      - premise: The {person[a]} and the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person[a]} {verb} the {person2[b]}.
      - premise: The {person[a]} and the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person2[b]} {verb} the {person[a]}.
    label: non-entailment
    sample: 100

  - name: le_relative_clause
    kind: label
    marks: [shallow]
    variants:
      - premise: The {person[a]} who the {person2[b]} {verb2} {verb} the {person3[c]}.
        hypothesis: The {person2[b]} {verb2} the {person[a]}.
      - premise: The {person[a]} who {verb2} the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person[a]} {verb2} the {person2[b]}.
      - premise: The {person[a]} {verb} the {person2[b]} who {verb2} the {person3[c]}.
        hypothesis: The {person2[b]} {verb2} the {person3[c]}.
      - premise: The {person[a]} {verb} the {person2[b]} who the {person3[c]} {verb2}.
        hypothesis: The {person3[c]} {verb2} the {person2[b]}.
    label: entailment
    sample: 100

  - name: le_around_prepositional_phrase
    kind: label
    marks: [shallow]
    premise: The {person[a]} {place} the {person2[b]} {verb} the {person3[c]}.
    hypothesis: The {person[a]} {verb} the {person3[c]}.
    label: entailment
    sample: 100

  - name: le_around_relative_clause
    kind: label
    marks: [shallow]
    variants:
      - premise: The {person[a]} who {verb2} the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person[a]} {verb} the {person3[c]}.
      - premise: The {person[a]} who the {person2[b]} {verb2} {verb} the {person3[c]}.
        hypothesis: The {person[a]} {verb} the {person3[c]}.
    label: entailment
    sample: 100

  - name: le_conjunction
    kind: label
    marks: [shallow]
    variants:
      - premise: The {person[a]} {verb} the {person2[b]} and the {person3[c]}.
        hypothesis: The {person[a]} {verb} the {person3[c]}.
      - premise: The {person[a]} and the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person[a]} {verb} the {person3[c]}.
    label: entailment
    sample: 100

  - name: le_passive
    kind: label
    marks: [shallow]
    premise: The {person[a]} {was[a]} {verb} by the {person2[b]}.
    hypothesis: The {person2[b]} {verb} the {person[a]}.
    label: entailment
    sample: 100

  # Subsequence: the hypothesis is a contiguous part of the premise.
  - name: sn_NP/S
    kind: label
    variants:
      - premise: The {person[a]} {believed} the {person2[b]} {acted}.
        hypothesis: The {person[a]} {believed} the {person2[b]}.
      - premise: The {person[a]} {believed} the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person[a]} {believed} the {person2[b]}.
    label: non-entailment
    sample: 100

  - name: sn_PP_on_subject
    kind: label
    variants:
      - premise: The {person[a]} {place} the {person2[b]} {acted}.
        hypothesis: The {person2[b]} {acted}.
      - premise: The {person[a]} {place} the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person2[b]} {verb} the {person3[c]}.
    label: non-entailment
    sample: 100

  - name: sn_relative_clause_on_subject
    kind: label
    variants:
      - premise: The {person[a]} who {verb2} the {person2[b]} {acted}.
        hypothesis: The {person2[b]} {acted}.
      - premise: The {person[a]} who {verb2} the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person2[b]} {verb} the {person3[c]}.
    label: non-entailment
    sample: 100

  - name: sn_past_participle
    kind: label
    variants:
      - premise: The {person[a]} {paid} in the {room} {verb} the {person2[b]}.
        hypothesis: The {person[a]} {paid} in the {room}.
      - premise: The {person[a]} {verb} the {person2[b]} {paid} in the {room}.
        hypothesis: The {person2[b]} {paid} in the {room}.
    label: non-entailment
    sample: 100

  - name: sn_NP/Z
    kind: label
    variants:
      - premise: "{While} the {person[a]} {hid} the {person2[b]} {acted}."
        hypothesis: The {person[a]} {hid} the {person2[b]}.
      - premise: "{While} the {person[a]} {hid} the {person2[b]} {verb} the {person3[c]}."
        hypothesis: The {person[a]} {hid} the {person2[b]}.
    label: non-entailment
    sample: 100

  - name: se_conjunction
    kind: label
    marks: [shallow]
    variants:
      - premise: The {person[a]} and the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person2[b]} {verb} the {person3[c]}.
      - premise: The {person[a]} {verb} the {person2[b]} and the {person3[c]}.
        hypothesis: The {person[a]} {verb} the {person2[b]}.
    label: entailment
    sample: 100

  - name: se_adjective
    kind: label
    marks: [shallow]
    variants:
      - premise: "{Adjective} {person.pl} {verb} the {person2[b]}."
        hypothesis: "{Person.pl} {verb} the {person2[b]}."
      - premise: "{Adjective} {person.pl} {acted}."
        hypothesis: "{Person.pl} {acted}."
    label: entailment
    sample: 100

  - name: se_understood_object
    kind: label
    marks: [shallow]
    premise: The {person[a]} {ate.verb} the {ate.object}.
    hypothesis: The {person[a]} {ate.verb}.
    label: entailment
    sample: 100

  - name: se_relative_clause_on_obj
    kind: label
    marks: [shallow]
    variants:
      - premise: The {person[a]} {verb} the {person2[b]} who {verb2} the {person3[c]}.
        hypothesis: The {person[a]} {verb} the {person2[b]}.
      - premise: The {person[a]} {verb} the {person2[b]} who the {person3[c]} {verb2}.
        hypothesis: The {person[a]} {verb} the {person2[b]}.
    label: entailment
    sample: 100

  - name: se_PP_on_obj
    kind: label
    marks: [shallow]
    premise: The {person[a]} {verb} the {person2[b]} {place} the {person3[c]}.
    hypothesis: The {person[a]} {verb} the {person2[b]}.
    label: entailment
    sample: 100

  # Constituent: the hypothesis is a whole clause of the premise.
  - name: cn_embedded_under_if
    kind: label
    variants:
      - premise: "{Supposing} the {person[a]} {acted}, the {person2[b]} {verb} the {person3[c]}."
        hypothesis: The {person[a]} {acted}.
      - premise: "{Supposing} the {person[a]} {verb} the {person2[b]}, the {person3[c]} {acted}."
        hypothesis: The {person[a]} {verb} the {person2[b]}.
    label: non-entailment
    sample: 100

  - name: cn_after_if_clause
    kind: label
    variants:
      - premise: "{If} the {person[a]} {acted}, the {person2[b]} {verb} the {person3[c]}."
        hypothesis: The {person2[b]} {verb} the {person3[c]}.
      - premise: "{If} the {person[a]} {verb} the {person2[b]}, the {person3[c]} {acted}."
        hypothesis: The {person3[c]} {acted}.
    label: non-entailment
    sample: 100

  - name: cn_embedded_under_verb
    kind: label
    variants:
      - premise: The {person[a]} {hoped} that the {person2[b]} {acted}.
        hypothesis: The {person2[b]} {acted}.
      - premise: The {person[a]} {hoped} that the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person2[b]} {verb} the {person3[c]}.
    label: non-entailment
    sample: 100

  - name: cn_disjunction
    kind: label
    variants:
      - premise: The {person[a]} {acted}, or the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person[a]} {acted}.
      - premise: The {person[a]} {acted}, or the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person2[b]} {verb} the {person3[c]}.
      - premise: The {person[a]} {verb} the {person2[b]}, or the {person3[c]} {acted}.
        hypothesis: The {person[a]} {verb} the {person2[b]}.
      - premise: The {person[a]} {verb} the {person2[b]}, or the {person3[c]} {acted}.
        hypothesis: The {person3[c]} {acted}.
    label: non-entailment
    sample: 100

  - name: cn_adverb
    kind: label
    variants:
      - premise: "{Supposedly} the {person[a]} {acted}."
        hypothesis: The {person[a]} {acted}.
      - premise: "{Supposedly} the {person[a]} {verb} the {person2[b]}."
        hypothesis: The {person[a]} {verb} the {person2[b]}.
    label: non-entailment
    sample: 100

  - name: ce_embedded_under_since
    kind: label
    marks: [shallow]
    variants:
      - premise: "{Since} the {person[a]} {acted}, the {person2[b]} {verb} the {person3[c]}."
        hypothesis: The {person[a]} {acted}.
      - premise: "{Since} the {person[a]} {verb} the {person2[b]}, the {person3[c]} {acted}."
        hypothesis: The {person[a]} {verb} the {person2[b]}.
    label: entailment
    sample: 100

  - name: ce_after_since_clause
    kind: label
    marks: [shallow]
    variants:
      - premise: "{Since} the {person[a]} {acted}, the {person2[b]} {verb} the {person3[c]}."
        hypothesis: The {person2[b]} {verb} the {person3[c]}.
      - premise: "{Since} the {person[a]} {verb} the {person2[b]}, the {person3[c]} {acted}."
        hypothesis: The {person3[c]} {acted}.
    label: entailment
    sample: 100

  - name: ce_embedded_under_verb
    kind: label
    marks: [shallow]
    variants:
      - premise: The {person[a]} {knew} that the {person2[b]} {acted}.
        hypothesis: The {person2[b]} {acted}.
      - premise: The {person[a]} {knew} that the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person2[b]} {verb} the {person3[c]}.
    label: entailment
    sample: 100

  - name: ce_conjunction
    kind: label
    marks: [shallow]
    variants:
      - premise: The {person[a]} {acted}, and the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person[a]} {acted}.
      - premise: The {person[a]} {acted}, and the {person2[b]} {verb} the {person3[c]}.
        hypothesis: The {person2[b]} {verb} the {person3[c]}.
      - premise: The {person[a]} {verb} the {person2[b]}, and the {person3[c]} {acted}.
        hypothesis: The {person[a]} {verb} the {person2[b]}.
      - premise: The {person[a]} {verb} the {person2[b]}, and the {person3[c]} {acted}.
        hypothesis: The {person3[c]} {acted}.
    label: entailment
    sample: 100

  - name: ce_adverb
    kind: label
    marks: [shallow]
    variants:
      - premise: "{Certainly} the {person[a]} {acted}."
        hypothesis: The {person[a]} {acted}.
      - premise: "{Certainly} the {person[a]} {verb} the {person2[b]}."
        hypothesis: The {person[a]} {verb} the {person2[b]}.
    label: entailment
    sample: 100
