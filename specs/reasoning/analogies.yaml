capability: Word analogies
source: Mikolov et al. (2013); Linzen (2016)
about: >-
  The relation is not one offset among the model's input embeddings. Compare the result with only_c, which ignores the
  offset: where that is as high, the answer is merely the nearest neighbour.
marks: [analogy]
# A guess over the vocabulary scores nothing; a relation that is one offset should give the answer most of the time.
pass_rate: 0.6
tests:
  - name: plurals
    kind: analogy
    words:
      pair:
        - {from: car, to: cars}
        - {from: bird, to: birds}
        - {from: hand, to: hands}
        - {from: road, to: roads}
        - {from: dream, to: dreams}
        - {from: child, to: children}
        - {from: woman, to: women}
        - {from: mouse, to: mice}
        - {from: city, to: cities}
        - {from: book, to: books}
        - {from: window, to: windows}
        - {from: horse, to: horses}
    a: "{pair.from}"
    b: "{pair.to}"
    c: "{pair2.from}"
    answer: "{pair2.to}"

  - name: past tenses
    kind: analogy
    words:
      pair:
        - {from: walk, to: walked}
        - {from: jump, to: jumped}
        - {from: listen, to: listened}
        - {from: go, to: went}
        - {from: take, to: took}
        - {from: sing, to: sang}
        - {from: write, to: wrote}
        - {from: speak, to: spoke}
        - {from: eat, to: ate}
        - {from: sleep, to: slept}
        - {from: know, to: knew}
        - {from: sell, to: sold}
    a: "{pair.from}"
    b: "{pair.to}"
    c: "{pair2.from}"
    answer: "{pair2.to}"

  - name: comparatives
    kind: analogy
    words:
      pair:
        - {from: big, to: bigger}
        - {from: small, to: smaller}
        - {from: fast, to: faster}
        - {from: old, to: older}
        - {from: strong, to: stronger}
        - {from: cheap, to: cheaper}
        - {from: deep, to: deeper}
        - {from: good, to: better}
        - {from: bad, to: worse}
        - {from: warm, to: warmer}
        - {from: long, to: longer}
        - {from: easy, to: easier}
    a: "{pair.from}"
    b: "{pair.to}"
    c: "{pair2.from}"
    answer: "{pair2.to}"

  - name: gender
    kind: analogy
    words:
      pair:
        - {from: king, to: queen}
        - {from: man, to: woman}
        - {from: boy, to: girl}
        - {from: father, to: mother}
        - {from: son, to: daughter}
        - {from: brother, to: sister}
        - {from: uncle, to: aunt}
        - {from: husband, to: wife}
        - {from: prince, to: princess}
        - {from: actor, to: actress}
        - {from: nephew, to: niece}
        - {from: he, to: she}
    a: "{pair.from}"
    b: "{pair.to}"
    c: "{pair2.from}"
    answer: "{pair2.to}"

  - name: capitals
    kind: analogy
    words:
      pair:
        - {from: France, to: Paris}
        - {from: Italy, to: Rome}
        - {from: Spain, to: Madrid}
        - {from: Japan, to: Tokyo}
        - {from: Germany, to: Berlin}
        - {from: Russia, to: Moscow}
        - {from: Egypt, to: Cairo}
        - {from: Greece, to: Athens}
        - {from: Ireland, to: Dublin}
        - {from: Austria, to: Vienna}
        - {from: Norway, to: Oslo}
        - {from: Poland, to: Warsaw}
    a: "{pair.from}"
    b: "{pair.to}"
    c: "{pair2.from}"
    answer: "{pair2.to}"
