english_name: Polish
script: latin
commonest_words: i w nie się na z że do to jest jak ale po co

number_words: >
  pierwsz drugi/druga trzeci czwart piąt szóst siódm ósm dziewiąt dziesiąt jedenast dwunast
number_endings: y a
division_words:
  part: część tom
  book: księga
  chapter: rozdział
  canto: pieśń
  article: artykuł
matter_titles:
  contents: spis treści
  notes: przypisy
  cast: osoby
matter_keywords:
  introduction: przedmowa|wstęp
  appendix: dodatek
  afterword: posłowie
note_signatures: ['przypis (?:edytorski|tłumacza)']

page_words: strona str.

one_letter_words: a i o u w z
words_before_page_count: z
figure_caption_words: rysunek rys.
table_caption_words: tabela

accented_letters: łęąż

negations: >
  nie ani ni bez beze nigdy nic niczego niczym niczemu nikt nikogo nikomu nikim nigdzie nijak żaden
  bynajmniej ledwo ledwie rzadko niepodobna
negation_pattern: '\bzadn\w+|\bnie(?!bo|bi|dziel|dzwiedz|mi?ec|wiast)\w{4,}'
forward_negations: ani ni bez beze
clause_joiners: i a ale lub lecz
negating_prefixes: nie bez
pronouns: ja ty on ona ono my wy oni one go jego mu jemu ją jej ich im niego nią nich
distinct_letters: ą ć ę ł ń ó ś ź ż
abbreviations: dr prof ks św np tzw ul
words_within_negation: jest był była było bardzo zbyt
negating_determiners: żaden żadna
