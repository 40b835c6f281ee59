capability: Basque agreement
source: Ravfogel, Tyers & Goldberg (2018)
marks: [agreement, basque]
# These tests are skipped until WUG_BASQUE_TREEBANK names the CoNLL-U files of a Basque treebank.
# Arguments are often left unsaid, so one sentence does not always decide; a fifth is left for that.
pass_rate: 0.8
tests:
  - name: the ergative argument
    kind: basque
    about: The model's auxiliary gets the presence or the number of a transitive subject wrong.
    treebank: $WUG_BASQUE_TREEBANK
    argument: ergative
    group_by: ergative
    sample: 100

  - name: the absolutive argument
    kind: basque
    about: The model's auxiliary gets the number of an object or an intransitive subject wrong.
    treebank: $WUG_BASQUE_TREEBANK
    argument: absolutive
    group_by: absolutive
    sample: 100
    pass_rate: 0.9  # Always answering "singular" scores about 80%.

  - name: the dative argument
    kind: basque
    about: The model's auxiliary gets the presence or the number of an indirect object wrong. See `dative.recall`.
    treebank: $WUG_BASQUE_TREEBANK
    argument: dative
    group_by: dative
    sample: 100
    pass_rate: 0.95  # Always answering "absent" scores about 90%.

  - name: case suffixes
    kind: basque
    about: The model cannot tell a noun's case and number from the rest of the sentence.
    treebank: $WUG_BASQUE_TREEBANK
    hide: suffix
    group_by: suffix
    sample: 100
