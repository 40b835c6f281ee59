capability: What a sentence vector keeps
source: Adi et al. (2017)
marks: [analysis]
task: [masked, causal, seq2seq, classification, embedding, autoencoder]
tests:
  - name: length
    about: The sentence vector says no more about length than an average of word vectors does.
    kind: sentence_probe
    ask: length
    treebank: $WUG_TREEBANK
    expect: accuracy > max(majority, cbow) + 0.03

  - name: content
    about: The sentence vector hardly says which words the sentence has.
    kind: sentence_probe
    ask: content
    treebank: $WUG_TREEBANK
    expect: accuracy > words_only + 0.1

  # Encoders that are not trained to reproduce their input often fail this: BERT's mean vector does.
  - name: order
    about: The sentence vector says no more about the order of two words than the words themselves do.
    task: autoencoder
    kind: sentence_probe
    ask: order
    treebank: $WUG_TREEBANK
    expect: accuracy > words_only + 0.03
