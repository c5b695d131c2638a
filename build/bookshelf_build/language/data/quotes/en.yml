
# Negations. A cut is confirmed only in a language that lists them, so list them all or not at all.
negations: >
  not no never nor neither none nothing cannot without hardly scarcely scarce seldom unless nobody
  nowhere barely rarely nought naught nevermore nay nowise noways lest
# Negations that are parts of words, as a regular expression. It is tried on folded words, with an
# apostrophe or a space between them, or nothing in a script that has no spaces.
negation_pattern: \w+n't\b|\bne'er\b
# Words and phrases that only look like negations: once folded, in part, or to an English reader.
negation_lookalikes: ""
# Phrases that hold a negation and yet affirm what stands beside them.
affirming_phrases: [no doubt, not only, not merely, none other, nothing but, no less, no sooner]
# Negations that bear only on what follows them, and only on what precedes them.
forward_negations: without unless nor neither lest nay scarce
backward_negations: ""
# Negations that may start a subject, as in "No man is an island".
negating_determiners: no neither none not
# Words that a negation reaches across, as in "not at all a | generous man" and "not think | it so".
words_within_negation: >
  a an the so very too quite at all in least be been being to always ever yet even really more longer
  one any much of them us you these those have had by means because for as that
  think thought believe believed suppose say said mean meant true seem seemed altogether
  i he she it we they thou ye necessarily entirely exactly
  can could shall should will would must did do does was were is are
# Words between commas that do not end a clause, as in "was not, however, | generous".
interjected_words: however indeed therefore perhaps alas surely moreover then
# Words that may start another clause with no comma before them.
clause_joiners: and but or for because when while if though although till until than as
# Affixes that reverse a word, with or without a hyphen; then words that are reversed by a bare "a".
negating_prefixes: non un anti dis il im in ir mis
negating_suffixes: less
negated_words: amoral apolitical asexual asymmetry asymmetric asymmetrical atheism atheist atypical
# The prefixes that make one word with what follows their hyphen.
hyphenated_negations: non un anti

# Pronouns that a bracket may name, and the words that may start such a name.
pronouns: >
  i me my mine we us our ours you your yours thou thee thy thine ye he him his she her hers it its
  they them their theirs himself herself itself themselves this these those
determiners: the a an his her its their my our your this that these those
# What a bracket may say without standing for anything.
editorial_remarks:
  [sic, emphasis added, emphasis mine, emphasis ours, my emphasis, our emphasis, emphasis in original,
   emphasis in the original, original emphasis, italics added, italics mine, italics ours, my italics,
   our italics, italics in original, italics in the original, emphasis, italics]
# The endings that a bracket may exchange. A language that lists none relies on its stemmer.
inflections: s es d ed ing e y ies ied th eth st est ve n en
# Words that multiply or divide the number beside them. See also `number_words`.
multiplying_numbers: hundred hundreds thousand thousands million millions billion billions dozen dozens

# National and older spellings. Each key is two spellings of a part of a word, and its value lists
# the beginnings that it follows. Bare rules would also pair four with for, and filled with filed.
spelling_endings:
  our/or: >
    arb ard arm behavi cand clam col demean endeav fav ferv flav harb hon hum lab neighb od parl ranc
    rig rum savi sav splend succ tum val vap vig
  re/er: calib cent fib lit lust meag met mit och sab scept sepulch somb spect theat
  le/e: &doubled >
    bevel cancel carol channel chisel counsel cruel dial dishevel duel enamel equal fuel funnel gambol
    grovel imperil jewel label level libel marshal marvel model panel parcel pencil quarrel revel rival
    shovel shrivel signal swivel total towel travel tunnel unravel wool
  li/i: *doubled
  lo/o: *doubled
  ce/se: defen offen preten licen
# Two spellings of the beginning of a word.
spelling_pairs: >
  practis/practic catalogue/catalog dialogue/dialog analogue/analog programme/program grey/gray
  mould/mold moult/molt smoulder/smolder plough/plow sceptic/skeptic judgement/judgment
  acknowledgement/acknowledgment ageing/aging skilful/skillful wilful/willful fulfil/fulfill
  enrolment/enrollment instalment/installment jewellery/jewelry moustache/mustache pyjamas/pajamas
  sulphur/sulfur aluminium/aluminum manoeuvre/maneuver manoeuvring/maneuvering mediaeval/medieval
  encyclopaedi/encyclopedi anaemi/anemi anaesthe/anesthe aesthetic/esthetic archaeolog/archeolog
  paediatr/pediatr haemo/hemo foetus/fetus centred/centered connexion/connection reflexion/reflection
  enquir/inquir despatch/dispatch shew/show gaol/jail cosy/cozy worshipp/worship aeroplane/airplane
  artefact/artifact fulness/fullness dulness/dullness tranquillity/tranquility
# What may stand before any of those beginnings.
spelling_prefixes: dis en mis re un centi kilo milli
# Regular expressions for other spellings, each with its replacement.
spelling_rules:
  (?<=...[iy])s(?=(?:e[sd]?|ers?|ing|ations?|abl[ey])$): z
  (?<=...[iy])z(?=(?:e[sd]?|ers?|ing|ations?|abl[ey])$): s
# Letters with an accent that are letters in their own right, and how they are typed without it.
distinct_letters: ""
letter_spellings: {}

# Regular expressions for elisions, each with what it may stand for. They are tried on folded words
# with their apostrophes. Modern contractions, such as "don't", are other words, and are not here.
elisions:
  "(?<=\\w\\w)(?<!\\bhe)(?<!\\bshe)(?<!\\bwe)(?<!\\bwho)'d\\b": [ed]
  "y'd\\b": [ied]
  "'st\\b": [est]
  "(?<=\\w[^aeiou\\s])'(?=[a-z]{2}|[nr]\\b)": [e, i, o, u, a]
  "\\bo'er": [over]
  "e'er\\b": [ever]
  "\\be'en\\b": [even]
  "ta'en\\b": [taken]
  "\\bth' ?": ["the "]
  "\\bt' ?": ["to "]
  "\\bi'(?!(?:ll|m|d|ve)\\b) ?": ["in "]
  "\\bo'(?!er|clock) ?": ["of ", "on "]
  "\\bwi' ?": ["with "]
  "\\ban'(?!\\w)": [and]
  "(?<=\\w\\w)in'(?!\\w)": [ing]
  "(?:(?<=[^n\\s])|(?<=\\b[aio]n)|(?<=upon)) ?'t\\b": [" it"]
  "'t (?=is|was|were|will|would)": ["it "]
  "'?\\bt(?=(?:is|was|were|will|would)\\b)": ["it "]
  "'em\\b": [them]
  "'(?=(?:gainst|mongst|mong|midst|bove)\\b)": [a]
  "'(?=(?:twixt|tween|neath|fore)\\b)": [be]
# Words whose apostrophe does not bind them to the next word, such as the l of l'homme.
elided_words: th
