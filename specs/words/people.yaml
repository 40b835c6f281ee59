# People who are plausible as the subject or the object of any verb in the suite.
words:
  person:
    - {sg: baker, pl: bakers}
    - {sg: nurse, pl: nurses}
    - {sg: sailor, pl: sailors}
    - {sg: painter, pl: painters}
    - {sg: cashier, pl: cashiers}
    - {sg: soldier, pl: soldiers}
    - {sg: dentist, pl: dentists}
    - {sg: driver, pl: drivers}
    - {sg: poet, pl: poets}
    - {sg: clerk, pl: clerks}
    - {sg: singer, pl: singers}
    - {sg: reporter, pl: reporters}
    - {sg: engineer, pl: engineers}
    - {sg: detective, pl: detectives}
    - {sg: neighbor, pl: neighbors}
    - {sg: volunteer, pl: volunteers}
  place: [near, behind, beside, next to, in front of, across from]
