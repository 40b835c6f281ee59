capability: Nesting in formal languages
source: Suzgun et al. (2019)
about: These languages need a stack. Counters, or a memory of the last few symbols, are not enough.
marks: [formal]
tests:
  - name: Dyck-2 to twice the training length
    task: dyck2
    kind: next_symbol
    language: dyck2
    sizes: [2, 60]
    ordered_by: length
    pass_rate: 0.99

  - name: Dyck-2 by depth
    task: dyck2
    kind: next_symbol
    language: dyck2
    by: depth
    sizes: [1, 20]
    ordered_by: depth
    pass_rate: 0.99

  - name: marked palindromes to twice the training length
    task: palindrome
    kind: next_symbol
    language: palindrome
    sizes: [1, 14]
    ordered_by: n
    pass_rate: 0.99

  - name: reversal to twice the training length
    task: reversal
    kind: next_symbol
    language: reversal
    sizes: [1, 14]
    ordered_by: n
    pass_rate: 0.99

  - name: a text model prefers the bracket that closes
    task: causal
    kind: next_symbol
    language: dyck2
    method: rank
    among: ")]"
    by: depth
    sizes: [1, 4]
    per_size: 8
    ordered_by: depth
    pass_rate: 0.9
