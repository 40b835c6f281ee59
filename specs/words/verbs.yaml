# Present-tense verbs, by the number of their subject. In a phrase, only the first word differs.
words:
  verb:
    - {sg: sings, pl: sing}
    - {sg: waits, pl: wait}
    - {sg: listens, pl: listen}
    - {sg: agrees, pl: agree}
    - {sg: complains, pl: complain}
    - {sg: sleeps, pl: sleep}
    - {sg: is tired, pl: are tired}
    - {sg: is polite, pl: are polite}
    - {sg: is hungry, pl: are hungry}
    - {sg: has arrived, pl: have arrived}
  # These take a person or a thing as their object.
  transitive:
    - {sg: needs, pl: need}
    - {sg: prefers, pl: prefer}
    - {sg: remembers, pl: remember}
    - {sg: dislikes, pl: dislike}
    - {sg: recommends, pl: recommend}
    - {sg: adores, pl: adore}
