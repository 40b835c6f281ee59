# For networks over symbols. `wug train` shows them n up to 30, or brackets up to 30 symbols.
capability: Counting in formal languages
source: Weiss, Goldberg & Yahav (2018); Suzgun et al. (2019)
about: The network has fitted the sizes that it saw, and has not learned to count.
marks: [formal, counting]
tests:
  - name: anbn to five times the training length
    task: anbn
    kind: membership
    language: anbn
    sizes: [1, 150]
    ordered_by: n

  - name: a unit counts a's against b's
    task: anbn
    kind: counting_units
    language: anbn
    sizes: [1, 150]
    expect: [correlation > 0.95, correlation > control]

  - name: anbncn to three times the training length
    task: anbncn
    kind: membership
    language: anbncn
    sizes: [1, 90]
    ordered_by: n

  - name: Dyck-1 to twice the training length
    task: dyck1
    kind: next_symbol
    language: dyck1
    sizes: [2, 60]
    ordered_by: length
    pass_rate: 0.99

  - name: Dyck-1 by depth
    task: dyck1
    kind: next_symbol
    language: dyck1
    by: depth
    sizes: [1, 20]
    ordered_by: depth
    pass_rate: 0.99

  - name: shuffle-Dyck to twice the training length
    task: shuffle2
    kind: next_symbol
    language: shuffle2
    sizes: [2, 60]
    ordered_by: length
    pass_rate: 0.99
