english_name: Dutch
script: latin
commonest_words: de het een en van dat niet ik hij zijn op te met
articles: de het een
title_joining_words: en of van
name_particles: van den der ten ter
byline_words: [door]
credit_words:
  translator: [vertaald]
credit_prepositions: door

number_words: een/eerste twee drie/derde vier vijf zes zeven acht/achtste negen tien elf twaalf
number_endings: de
ambiguous_number_words: een
division_words:
  part: deel
  book: boek
  chapter: hoofdstuk
  act: bedrijf
  scene: toneel tooneel
matter_titles:
  contents: inhoud
  notes: noten
matter_keywords:
  introduction: voorwoord|inleiding
  appendix: bijlage
  afterword: nawoord

page_words: pagina blz.
quotation_style_words: citaat

words_before_page_count: van
figure_caption_words: figuur afbeelding
table_caption_words: tabel

after_suspended_hyphen: en
perhaps_after_suspended_hyphen: of

negations: >
  niet niets niks nooit nimmer niemand nergens geen geene geenszins zonder noch nauwelijks amper
  zelden nee neen tenzij evenmin
forward_negations: zonder noch tenzij
affirming_phrases: [niet alleen]
words_within_negation: een de het zo erg heel meer altijd te dat waar echt bijzonder
negating_determiners: geen
clause_joiners: en maar of want omdat als
negating_prefixes: on niet
negating_suffixes: loos loze
hyphenated_negations: niet
pronouns: ik mij me jij je jou hij hem zij ze haar wij we ons hen hun dit
determiners: de het een zijn haar hun
multiplying_numbers: honderd duizend miljoen
abbreviations: dhr mevr mr dr prof blz bijv

question_words: hoe waar waarom wanneer wat welk welke wie
small_words: >
  aan als bij dat de deze die dit door een en er had heeft het hij ik in is je maar met naar niet of
  om op over te uit van voor was werd wordt ze zij zijn
overview_questions:
  - waar gaat (.+) over
this_book: [dit boek, het boek]
