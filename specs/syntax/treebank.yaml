capability: Agreement in a treebank
source: Linzen, Dupoux & Goldberg (2016); Gulordava et al. (2018)
marks: [agreement, treebank]
# These tests are skipped until WUG_TREEBANK names CoNLL-U files, in any language that marks number on verbs.
tests:
  - name: without attractors
    kind: agreement
    about: The model does not mark number on the verb even when no noun competes with the subject.
    marks: [shallow]
    treebank: $WUG_TREEBANK
    attractors: 0
    group_by: [distance, number]
    sample: 200
    pass_rate: 0.95  # The last noun gets all of these; a twentieth is left for annotation errors.

  - name: with attractors
    kind: agreement
    about: The model follows the nouns between the subject and the verb, not the subject.
    treebank: $WUG_TREEBANK
    attractors: [1, 2, 3, 4]
    group_by: [attractors, relative_clause, number]
    sample: 200
    pass_rate: 0.85  # The last noun gets none of these, and annotation errors gather here.

  - name: nonce sentences
    kind: nonce
    about: The model needs familiar words to keep track of agreement. Compare the rate with the measure `originals`.
    treebank: $WUG_TREEBANK
    group_by: pattern
    sample: 30
    pass_rate: 0.75  # Halfway from chance: a random verb may not fit its frame, which blurs the structure.
