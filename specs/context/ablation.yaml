capability: Use of context
source: Khandelwal, He, Qi & Jurafsky (2018)
task: causal
marks: [context]
# Each formula is one case, and all must hold. A rise of 0.01 nats is the paper's threshold of 1% in perplexity.
pass_rate: 1
tests:
  - name: distant words help
    kind: context
    about: The model predicts as well from the last few words as from the whole story, as an n-gram model does.
    cases: stories.csv
    ablate: truncate
    keep: [1, 2, 4, 8, 16, 32]
    targets: 120
    expect: [increase.16 > 0.01, effective_context > 16]

  - name: word order matters most nearby
    kind: context
    about: The model reads the nearby words as a bag, or leans on the order of distant ones as much as on theirs.
    cases: stories.csv
    ablate: shuffle
    keep: [2, 32]
    targets: 40
    expect: [increase.2 > 0.01, increase.2 > increase.32]

  - name: reversing the context hurts
    kind: context
    about: The model does not notice that the story runs backwards.
    cases: stories.csv
    ablate: reverse
    keep: [2, 32]
    targets: 40
    expect: [increase.2 > 0.01, increase.2 > increase.32]

  - name: a word is expected again
    kind: context
    about: The model does not copy from its context. Losing a word's earlier uses hurts no more than losing other words.
    cases: stories.csv
    ablate: drop_target
    keep: 8
    targets: 40
    expect: increase.8 > control.8 + 0.01
