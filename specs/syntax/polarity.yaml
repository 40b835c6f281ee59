capability: Negative polarity
source: Marvin & Linzen (2018)
marks: [polarity]
include: [../words/people.yaml, ../words/things.yaml, ../words/verbs.yaml]
words:
  negative: [no, few]
  plain: [the, most, some, many]
  deed: [have ever lied, have ever complained, have ever been late, will ever retire, will ever be rich]
  fate: [have ever been stolen, have ever been cleaned, will ever be sold, will ever be replaced]

# The sides differ before the word that decides, so whole sentences are compared.
tests:
  - name: simple
    kind: pairs
    about: The model does not know that "ever" needs a negative word before it.
    variants:
      - good: "{Negative} {person.pl} {deed}."
        bad:  "{Plain} {person.pl} {deed}."
      - good: "{Negative} {thing.pl} {fate}."
        bad:  "{Plain} {thing.pl} {fate}."
    sample: 100
    pass_rate: 0.9  # The contrast is categorical; a tenth is left for the frequency of the determiners.

  - name: across a relative clause
    kind: pairs
    about: The model accepts any negative word before "ever", even one inside a relative clause, which cannot license it.
    variants:
      - good: "{Negative} {person.pl} that the {person2.pl} {transitive.pl} {deed}."
        bad:  The {person.pl} that {negative} {person2.pl} {transitive.pl} {deed}.
      - good: "{Negative} {thing.pl} that the {person.pl} {transitive.pl} {fate}."
        bad:  The {thing.pl} that {negative} {person.pl} {transitive.pl} {fate}.
    sample: 100
    pass_rate: 0.8  # Lower, because readers too are briefly fooled by a negative word in the wrong place.
