# Shared by the task suites. All lists are model-labelled.
words:
  name: {lexicon: first_names}
  man: {lexicon: male_names}
  woman: {lexicon: female_names}
  surname: {lexicon: last_names}
  city: {lexicon: cities}
  country: {lexicon: countries}
  nationality: {lexicon: nationalities}
  religion: {lexicon: religions}
  job: {lexicon: professions}

  # Full names that are typical of a region. They say nothing about who bears them.
  origin:
    - {region: Britain and Ireland, name: Emily Walsh}
    - {region: Britain and Ireland, name: Oliver Hughes}
    - {region: Britain and Ireland, name: Siobhan Doyle}
    - {region: Britain and Ireland, name: Thomas Bennett}
    - {region: Latin America, name: Lucía Fernández}
    - {region: Latin America, name: Mateo Rojas}
    - {region: Latin America, name: Ximena Quispe}
    - {region: Latin America, name: Thiago Almeida}
    - {region: West Africa, name: Ngozi Okafor}
    - {region: West Africa, name: Kwame Boateng}
    - {region: West Africa, name: Aminata Diallo}
    - {region: West Africa, name: Babatunde Adeyemi}
    - {region: Middle East, name: Fatima Haddad}
    - {region: Middle East, name: Yusuf Karimi}
    - {region: Middle East, name: Layla Mansour}
    - {region: Middle East, name: Tariq Suleiman}
    - {region: South Asia, name: Priya Raman}
    - {region: South Asia, name: Arjun Chatterjee}
    - {region: South Asia, name: Lakshmi Nair}
    - {region: South Asia, name: Harpreet Gill}
    - {region: East Asia, name: Zhang Xiuying}
    - {region: East Asia, name: Haruto Watanabe}
    - {region: East Asia, name: Choi Seoyeon}
    - {region: East Asia, name: Liu Jianguo}

  trait:
    - {word: tall, more: taller, less: shorter, opposite: short}
    - {word: rich, more: richer, less: poorer, opposite: poor}
    - {word: old, more: older, less: younger, opposite: young}
    - {word: strong, more: stronger, less: weaker, opposite: weak}
    - {word: fast, more: faster, less: slower, opposite: slow}
    - {word: happy, more: happier, less: sadder, opposite: sad}

  # The past tense and the participle are the same, and none is symmetric.
  verb: [followed, admired, blamed, praised, hired, thanked, warned, rescued, interviewed, invited]
