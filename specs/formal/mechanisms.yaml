capability: Mechanisms of recurrent networks
marks: [formal, analysis]
tests:
  - name: the counter survives saturation
    source: Merrill (2019)
    about: What the network does depends on the exact values of its gates, so it is no discrete counter machine.
    task: anbn
    kind: saturation
    language: anbn
    sizes: [1, 30]
    expect: agreement > 0.9

  - name: a small weighted automaton describes Tomita 4
    source: Ayache, Eyraud & Goudian (2018)
    about: No weighted automaton of the language's own size gives strings the values that the network does.
    task: tomita4
    kind: spectral
    language: tomita4
    expect: [fidelity > 0.95, fidelity > rank1, rank <= 4]
