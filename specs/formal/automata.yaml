capability: Automata
source: Weiss, Goldberg & Yahav (2018)
about: The network implements another automaton than the language's, whatever it scored on held-out strings.
marks: [formal, automata]
tests:
  - {name: Tomita 1, task: tomita1, kind: automaton, language: tomita1}
  - {name: Tomita 2, task: tomita2, kind: automaton, language: tomita2}
  - {name: Tomita 3, task: tomita3, kind: automaton, language: tomita3}
  - {name: Tomita 4, task: tomita4, kind: automaton, language: tomita4}
  - {name: Tomita 5, task: tomita5, kind: automaton, language: tomita5}
  - {name: Tomita 6, task: tomita6, kind: automaton, language: tomita6}
  - {name: Tomita 7, task: tomita7, kind: automaton, language: tomita7}
  - {name: a random automaton of 5 states, task: random5, kind: automaton, language: random5}
  - {name: a random automaton of 10 states, task: random10, kind: automaton, language: random10}
  - {name: parentheses to depth 8, task: parentheses, kind: automaton, language: parentheses}
  - {name: JSON-like lists, task: json, kind: automaton, language: json}
  - {name: e-mail addresses, task: email, kind: automaton, language: email}
