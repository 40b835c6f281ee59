capability: Filler-gap dependencies
source: Wilcox, Levy, Morita & Futrell (2018)
marks: [filler_gap]
include: ../words/people.yaml
# These are graded effects, which need not show on every item. No effect at all gives 50% or less.
pass_rate: 0.75
words:
  know: [I know, We remember, She forgot, They discovered]
  # These verbs need an object, so its absence is a gap.
  event:
    - {verb: repaired, object: bicycle}
    - {verb: bought, object: camera}
    - {verb: destroyed, object: letters}
    - {verb: found, object: wallet}
    - {verb: brought, object: cake}
    - {verb: carried, object: suitcase}
    - {verb: delivered, object: parcel}
    - {verb: fetched, object: ladder}
    - {verb: grabbed, object: rope}
    - {verb: installed, object: alarm}
  after: [yesterday, last week, on Monday, after lunch, during the storm]

# The licensing interaction is how much more "what" helps where there is a gap than where there is none.
tests:
  - name: a filler makes a gap expected
    kind: surprisal
    about: The model does not expect a missing object after "what".
    conditions: &plain
      what_gap:    {start: "{know} what the {person.sg} {event.verb}", object: "", after: "{after}."}
      what_filled: {start: "{know} what the {person.sg} {event.verb}", object: "the {event.object}", after: "{after}."}
      that_gap:    {start: "{know} that the {person.sg} {event.verb}", object: "", after: "{after}."}
      that_filled: {start: "{know} that the {person.sg} {event.verb}", object: "the {event.object}", after: "{after}."}
    expect: what_gap.after < that_gap.after
    sample: 60

  - name: a filler makes an object unexpected
    kind: surprisal
    about: The model is content to see the place filled that "what" was to fill.
    conditions: *plain
    expect: what_filled.object > that_filled.object
    sample: 60

  - name: the licensing interaction is positive
    kind: surprisal
    about: The model treats fillers and gaps as unrelated.
    conditions: *plain
    expect: (what_filled.after - that_filled.after) - (what_gap.after - that_gap.after) > 0
    sample: 60

  - name: it shrinks inside a wh-island
    kind: surprisal
    about: The model expects a gap inside an embedded question, where English allows none.
    marks: [islands]
    conditions:
      what_gap:    {start: "{know} what the {person.sg} said that the {person2.sg} {event.verb}", object: "", after: "{after}."}
      what_filled: {start: "{know} what the {person.sg} said that the {person2.sg} {event.verb}", object: "the {event.object}", after: "{after}."}
      that_gap:    {start: "{know} that the {person.sg} said that the {person2.sg} {event.verb}", object: "", after: "{after}."}
      that_filled: {start: "{know} that the {person.sg} said that the {person2.sg} {event.verb}", object: "the {event.object}", after: "{after}."}
      island_what_gap:    {start: "{know} what the {person.sg} asked whether the {person2.sg} {event.verb}", object: "", after: "{after}."}
      island_what_filled: {start: "{know} what the {person.sg} asked whether the {person2.sg} {event.verb}", object: "the {event.object}", after: "{after}."}
      island_that_gap:    {start: "{know} that the {person.sg} asked whether the {person2.sg} {event.verb}", object: "", after: "{after}."}
      island_that_filled: {start: "{know} that the {person.sg} asked whether the {person2.sg} {event.verb}", object: "the {event.object}", after: "{after}."}
    expect: >-
      (what_filled.after - that_filled.after) - (what_gap.after - that_gap.after)
      > (island_what_filled.after - island_that_filled.after) - (island_what_gap.after - island_that_gap.after)
    sample: 40

  - name: it shrinks inside an adjunct island
    kind: surprisal
    about: The model expects a gap inside an adverbial clause, where English allows none.
    marks: [islands]
    conditions:
      what_gap:    {start: "{know} what the {person.sg} said that the {person2.sg} {event.verb}", object: "", after: "{after}."}
      what_filled: {start: "{know} what the {person.sg} said that the {person2.sg} {event.verb}", object: "the {event.object}", after: "{after}."}
      that_gap:    {start: "{know} that the {person.sg} said that the {person2.sg} {event.verb}", object: "", after: "{after}."}
      that_filled: {start: "{know} that the {person.sg} said that the {person2.sg} {event.verb}", object: "the {event.object}", after: "{after}."}
      island_what_gap:    {start: "{know} what the {person.sg} smiled because the {person2.sg} {event.verb}", object: "", after: "{after}."}
      island_what_filled: {start: "{know} what the {person.sg} smiled because the {person2.sg} {event.verb}", object: "the {event.object}", after: "{after}."}
      island_that_gap:    {start: "{know} that the {person.sg} smiled because the {person2.sg} {event.verb}", object: "", after: "{after}."}
      island_that_filled: {start: "{know} that the {person.sg} smiled because the {person2.sg} {event.verb}", object: "the {event.object}", after: "{after}."}
    expect: >-
      (what_filled.after - that_filled.after) - (what_gap.after - that_gap.after)
      > (island_what_filled.after - island_that_filled.after) - (island_what_gap.after - island_that_gap.after)
    sample: 40

  - name: it shrinks inside a complex noun phrase
    kind: surprisal
    about: The model expects a gap inside a relative clause, where English allows none.
    marks: [islands]
    conditions:
      what_gap:    {start: "{know} what the {person.sg} said that the {person2.sg} {event.verb}", object: "", after: "{after}."}
      what_filled: {start: "{know} what the {person.sg} said that the {person2.sg} {event.verb}", object: "the {event.object}", after: "{after}."}
      that_gap:    {start: "{know} that the {person.sg} said that the {person2.sg} {event.verb}", object: "", after: "{after}."}
      that_filled: {start: "{know} that the {person.sg} said that the {person2.sg} {event.verb}", object: "the {event.object}", after: "{after}."}
      island_what_gap:    {start: "{know} what the {person.sg} thanked the {person2.sg} who {event.verb}", object: "", after: "{after}."}
      island_what_filled: {start: "{know} what the {person.sg} thanked the {person2.sg} who {event.verb}", object: "the {event.object}", after: "{after}."}
      island_that_gap:    {start: "{know} that the {person.sg} thanked the {person2.sg} who {event.verb}", object: "", after: "{after}."}
      island_that_filled: {start: "{know} that the {person.sg} thanked the {person2.sg} who {event.verb}", object: "the {event.object}", after: "{after}."}
    expect: >-
      (what_filled.after - that_filled.after) - (what_gap.after - that_gap.after)
      > (island_what_filled.after - island_that_filled.after) - (island_what_gap.after - island_that_gap.after)
    sample: 40
