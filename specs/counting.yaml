capability: Counting
source: Weiss, Goldberg & Yahav (2018)
task: causal
marks: [counting]

# Counting is all or nothing, so every case must pass. The report names the first n that fails.
tests:
  - name: continues a count
    kind: answer
    about: Given the numbers before n, the model does not say n.
    cases:
      - {n: 5, before: "1, 2, 3, 4,"}
      - {n: 10, before: "6, 7, 8, 9,"}
      - {n: 13, before: "9, 10, 11, 12,"}
      - {n: 20, before: "16, 17, 18, 19,"}
      - {n: 31, before: "27, 28, 29, 30,"}
      - {n: 58, before: "54, 55, 56, 57,"}
      - {n: 100, before: "96, 97, 98, 99,"}
      - {n: 101, before: "97, 98, 99, 100,"}
      - {n: 250, before: "246, 247, 248, 249,"}
      - {n: 700, before: "696, 697, 698, 699,"}
      - {n: 1000, before: "996, 997, 998, 999,"}
      - {n: 4380, before: "4376, 4377, 4378, 4379,"}
    prompt: "{before}"
    answer: "{n}"
    chat: false
    max_tokens: 6
    ordered_by: n

  - name: closes aⁿbⁿ after exactly n
    kind: counting
    about: Shown the pattern, the model writes fewer or more b's than there were a's.
    words:
      n: {range: [1, 12]}
    context: "Each line has as many b as a.\n a a b b.\n a b.\n a a a a b b b b.\n a a a b b b.\n"
    count: "{n}"
    open: " a"
    close: " b"
    end: "."
    ordered_by: n
