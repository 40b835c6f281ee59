# Set WUG_TREEBANK to CoNLL-U files in the model's language. These tests share one set of hidden states.
capability: Syntax inside the model
marks: [analysis]
task: [masked, causal, seq2seq, classification, embedding]
tests:
  - name: the parse tree is in the distances between words
    source: Hewitt & Manning (2019)
    about: No linear map finds much more of the tree than joining neighbours does, or it is best at the very bottom or top.
    kind: structural_probe
    treebank: $WUG_TREEBANK
    expect: [uuas > chain + 0.2, top / 4 <= layer <= 3 * top / 4]

  - name: a head follows direct objects
    source: Clark et al. (2019)
    about: No attention head finds an object's verb more often than a fixed offset does.
    kind: attention
    treebank: $WUG_TREEBANK
    relations: [obj, nsubj]
    expect: obj.accuracy > obj.offset

  - name: words close in the tree have similar vectors
    source: Kriegeskorte et al. (2008)
    about: The vectors know nothing of tree distance beyond how far apart the words are written.
    kind: rsa
    against: tree
    treebank: $WUG_TREEBANK
    expect: [partial > 0.1, p_value < 0.05]

  - name: part of speech is read from context
    source: Hewitt & Liang (2019)
    about: The probe does little better than by memorising words, or than on the embeddings.
    kind: probe
    treebank: $WUG_TREEBANK
    feature: upos
    expect: [selectivity > 0.2, accuracy > accuracy.0 + 0.02]
