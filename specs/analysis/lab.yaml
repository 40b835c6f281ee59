# For the networks of `wug train`.
capability: Inside small networks
marks: [analysis]
tests:
  - name: digits are bound to roles
    source: McCoy et al. (2019)
    about: The decoder cannot work from a sum of digits bound to roles, so the encoding has some other structure.
    task: [copy, reverse, interleave]
    kind: tensor_product
    expect: [substitution >= 0.95, substitution.bag_of_words < 0.5]

  - name: sorting needs no roles
    source: McCoy et al. (2019)
    about: The encoding of a sorter is more than a bag of digits.
    task: sort
    kind: tensor_product
    expect: substitution.bag_of_words >= 0.8

  - name: interactions join mirrored letters
    source: Janizek et al. (2021); Jumelet & Zuidema (2023)
    about: Integrated Hessians do not converge on this acceptor, or do not point to the dependencies of the language.
    task: palindrome
    kind: interactions
    language: palindrome
    lengths: [4, 6, 8]
    expect: &grey_box [accuracy > 0.95, converged > 0.8, "match > max(chance, neighbour)"]

  - name: interactions join matching brackets
    source: Janizek et al. (2021); Jumelet & Zuidema (2023)
    about: Integrated Hessians do not converge on this acceptor, or do not point to the dependencies of the language.
    task: dyck2
    kind: interactions
    language: dyck2
    lengths: [4, 6, 8]
    expect: *grey_box

  - name: a few n-grams carry a CNN's decisions
    source: Jacovi et al. (2018)
    about: The filters are no more tied to a class than random ones, or the decisions rest on their weak activations.
    task: classification
    kind: filters
    treebank: $WUG_TREEBANK
    expect: [coverage > random.coverage, agreement > majority]
