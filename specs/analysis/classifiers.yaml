capability: Attention in a classifier
source: Serrano & Smith (2019)
marks: [analysis]
tests:
  - name: attention matters more than chance
    about: Erasing the most attended token moves the output no more than erasing a random one.
    task: sentiment
    kind: attention_erasure
    treebank: $WUG_TREEBANK
    expect: divergence.attention > divergence.random
