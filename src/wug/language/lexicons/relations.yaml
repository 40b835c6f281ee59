# Adjectives and adverbs that are seldom another part of speech or used in another sense, so no tagger is needed.
synonyms:
  - [amazing, astonishing]
  - [angry, furious]
  - [awful, terrible, dreadful, horrible]
  - [beautiful, gorgeous, lovely]
  - [big, large]
  - [boring, dull, tedious]
  - [brave, courageous]
  - [careful, cautious]
  - [cheap, inexpensive]
  - [clever, intelligent]
  - [delicious, tasty]
  - [dirty, filthy]
  - [enjoyable, pleasant]
  - [enormous, huge, gigantic]
  - [excellent, superb, outstanding]
  - [expensive, costly, pricey]
  - [fantastic, wonderful, marvelous, terrific]
  - [famous, renowned]
  - [friendly, amiable]
  - [funny, humorous]
  - [honest, truthful]
  - [often, frequently]
  - [polite, courteous]
  - [quickly, rapidly, swiftly]
  - [rarely, seldom]
  - [ridiculous, absurd]
  - [rude, impolite]
  - [sad, unhappy]
  - [scary, frightening]
  - [shy, timid]
  - [strange, weird, peculiar]
  - [stubborn, obstinate]
  - [stupid, idiotic]
  - [tiny, minuscule]
  - [useless, worthless]
  - [wealthy, affluent]

antonyms: {beautiful: ugly, best: worst, better: worse, big: small, brave: cowardly, careful: careless,
  cheap: expensive, comfortable: uncomfortable, delicious: disgusting, easy: difficult, excellent: awful,
  friendly: unfriendly, generous: stingy, good: bad, happy: unhappy, healthy: unhealthy, helpful: unhelpful,
  honest: dishonest, hot: cold, interesting: boring, loud: quiet, optimistic: pessimistic, pleasant: unpleasant,
  polite: rude, possible: impossible, quickly: slowly, reliable: unreliable, rich: poor, safe: dangerous,
  strong: weak, successful: unsuccessful, "true": "false", useful: useless, wonderful: terrible, young: old}

# "His" and "her" are absent: each has two counterparts.
masculine_to_feminine: {he: she, himself: herself, man: woman, men: women, boy: girl, boys: girls, father: mother,
  fathers: mothers, dad: mom, son: daughter, sons: daughters, brother: sister, brothers: sisters, husband: wife,
  husbands: wives, uncle: aunt, uncles: aunts, nephew: niece, nephews: nieces, grandfather: grandmother,
  grandson: granddaughter, grandpa: grandma, boyfriend: girlfriend, gentleman: lady, gentlemen: ladies, king: queen,
  kings: queens, prince: princess, actor: actress, actors: actresses, waiter: waitress, waiters: waitresses,
  businessman: businesswoman, chairman: chairwoman, policeman: policewoman, spokesman: spokeswoman, male: female,
  males: females, mr: ms, sir: madam}

# American to British. Words whose spelling depends on their sense (check, program, tire, meter, license) are absent.
spelling:
  # Each stem stands for itself with each ending.
  - endings: ["", s, ed, ing, ful, less, able]
    stems: {armor: armour, behavior: behaviour, color: colour, endeavor: endeavour, favor: favour, flavor: flavour,
      harbor: harbour, honor: honour, humor: humour, labor: labour, neighbor: neighbour, odor: odour, rumor: rumour,
      savor: savour, tumor: tumour, vapor: vapour}
  - endings: [e, es, ed, ing, er, ers, ation, ations]
    stems: {analyz: analys, apologiz: apologis, authoriz: authoris, categoriz: categoris, civiliz: civilis,
      criticiz: criticis, customiz: customis, emphasiz: emphasis, finaliz: finalis, maximiz: maximis,
      memoriz: memoris, minimiz: minimis, moderniz: modernis, optimiz: optimis, organiz: organis, paralyz: paralys,
      prioritiz: prioritis, realiz: realis, recogniz: recognis, specializ: specialis, summariz: summaris,
      symboliz: symbolis, sympathiz: sympathis, utiliz: utilis, visualiz: visualis}
  - endings: [ed, ing, er, ers]
    stems: {cancel: cancell, fuel: fuell, label: labell, level: levell, model: modell, signal: signall,
      travel: travell}
  - endings: ["", s]
    stems: {airplane: aeroplane, catalog: catalogue, center: centre, centimeter: centimetre, defense: defence,
      favorite: favourite, fiber: fibre, kilometer: kilometre, liter: litre, mold: mould, mustache: moustache,
      neighborhood: neighbourhood, offense: offence, plow: plough, skeptic: sceptic, theater: theatre}
  - endings: [""]
    stems: {aluminum: aluminium, behavioral: behavioural, centered: centred, cozy: cosy, gray: grey,
      jewelry: jewellery, marvelous: marvellous, pajamas: pyjamas, skeptical: sceptical, skillful: skilful}

# These are also the plurals of nouns, which Americans spell the same.
same_in_america: [analyses, emphases, paralyses]
