english_name: Russian
script: cyrillic
commonest_words: и в не на что он с я как это но его она был до
title_joining_words: и или в о на
opening_headings: [содержание, оглавление, предисловие, пролог, посвящение]
unknown_values: [неизвестно, неизвестный, неизвестен, неизвестный автор, автор неизвестен]
placeholder_titles: [без названия, документ]
placeholder_authors: [пользователь, пользователь windows]
honorifics: граф князь
name_conjunctions: и
given_name_forms: {leo: lev, lyof: lev, alexander: aleksandr, alexandr: aleksandr, alexei: aleksei,
  alexey: aleksei, fyodor: fedor, feodor: fedor, maxim: maksim, pyotr: petr}
name_spellings:
  ^t[sz]?ch: ch
  kh: h
  (?<=[aeo])[yi](?=e): ''
  (?<=[aeiok])[yj]$|(?<=k)i[yji]$: i
  (?<=[eo])(?:ff|w)(?=$|sk): v
byline_words: [автор, 'автор:']
role_labels:
  translator: [перевод, переводчик, пер]
  editor: [редактор, под редакцией]

number_words: >
  перв/один втор/два трет/три четверт/четвёрт/четыре пят шест седьм/семь восьм/осьм/восем девят десят
  одиннадцат двенадцат тринадцат четырнадцат пятнадцат шестнадцат семнадцат восемнадцат девятнадцат
  двадцат тридцат сорок/сороков пятьдесят/пятидесят
number_endings: ь ая ый ой ое ий ья ье ия
ordinal_suffixes: '-я'
last_words: последняя последнее
division_words:
  part: часть том
  book: книга
  chapter: глава
  canto: песнь песня
  act: действие акт
  article: статья
  psalm: псалом
  piece: письмо лекция
  scene: сцена явление
  section: раздел
matter_titles:
  contents: содержание|оглавление
  notes: примечания|комментарии|сноски
  title-page: обложка
  praise: аннотация
  cast: действующие лица
  front: от (?:автора|издателя|редакции|переводчика)
  index: указатель
  bibliography: '(?:список )?литератур[аы]'
  advertisement: об авторе
matter_keywords:
  prologue: пролог
  epilogue: эпилог
  conclusion: заключение
  introduction: предисловие|введение
  front: посвящение
  appendix: приложени[ея]
  afterword: послесловие
title_links: автора переводчика издателя редактора
scripture_title_words: книга пророка евангелие от святое благовествование послание к апостола святого святых апостолов павла богослова я е
scripture_books:
  Genesis: Бытие
  Exodus: Исход
  Leviticus: Левит
  Numbers: Числа
  Deuteronomy: Второзаконие
  Joshua: Иисуса Навина
  Judges: Судей
  Ruth: Руфь, Руфи
  N Chronicles: Паралипоменон
  Ezra: Ездры
  Nehemiah: Неемии
  Esther: Есфирь
  Job: Иова, Иов
  Psalms: Псалтирь, Псалом
  Proverbs: Притчи, Притчей
  Ecclesiastes: Екклесиаста, Екклесиаст
  Song of Solomon: Песнь Песней
  Isaiah: Исаии
  Jeremiah: Иеремии
  Lamentations: Плач Иеремии
  Ezekiel: Иезекииля
  Daniel: Даниила
  Hosea: Осии
  Joel: Иоиля
  Amos: Амоса
  Obadiah: Авдия
  Jonah: Ионы
  Micah: Михея
  Nahum: Наума
  Habakkuk: Аввакума
  Zephaniah: Софонии
  Haggai: Аггея
  Zechariah: Захарии
  Malachi: Малахии
  Matthew: Матфея
  Mark: Марка
  Luke: Луки
  John: Иоанна
  Acts: Деяния
  Romans: Римлянам
  N Corinthians: Коринфянам
  Galatians: Галатам
  Ephesians: Ефесянам
  Philippians: Филиппийцам
  Colossians: Колоссянам
  N Thessalonians: Фессалоникийцам
  N Timothy: Тимофею
  Titus: Титу
  Philemon: Филимону
  Hebrews: Евреям
  James: Иакова
  N Peter: Петра
  N John: Иоанна
  Jude: Иуды
  Revelation: Откровение
  1 Samuel: 1 Царств
  2 Samuel: 2 Царств
  1 Kings: 3 Царств
  2 Kings: 4 Царств
speaker_joiners: и
not_speakers: да нет занавес конец пример примечание вопрос ответ
collective_speakers: все оба
other_hands:
  translator: переводчика
  editor: редактора редакции
  publisher: издателя издательства
note_signatures: ['прим(?:\.|еч\.|ечание) (?:пер|ред)\w*']
own_signatures: автор автора

page_words: страница стр. с.
quotation_style_words: цитата эпиграф

one_letter_words: а в и к о с у я
words_before_page_count: из
figure_caption_words: рисунок рис.
table_caption_words: таблица табл.
index_words: указатель

after_suspended_hyphen: и или
endings_that_are_no_word: ться

negations: >
  не ни нет нету без безо никогда ничего ничто ничем ничему ничей никто никого никому никем никак
  нигде никуда ниоткуда нельзя некогда нечего нечем некого некому негде некуда незачем ничуть
  нисколько отнюдь едва вряд невозможно
negation_pattern: '\bникак\w+'
forward_negations: не ни без безо
affirming_phrases: [не только, без сомнения]
words_within_negation: >
  был была было были очень так совсем столь есть будет может мог могла слишком всегда
negating_determiners: никакой никакая ни
clause_joiners: и а но или когда если
negating_prefixes: не без бес анти
pronouns: >
  я меня мне ты тебя тебе он его ему им она её ей оно мы нас нам вы вас вам они их него нему ним неё
  ней них это
editorial_remarks: [курсив мой, курсив наш, выделено мной]
multiplying_numbers: сто тысяча тысячи тысяч миллион миллиона миллионов
abbreviations: г гг тов ул им см стр св проф гл

cited_units:
  page: с стр
  volume: т
ibid_words: [там же]
citation_remarks: [курсив (?:мой|наш), 'указ\. соч']
citation_openers: [см]
comparison_openers: [ср]
secondhand_markers: [цит. по]
cited_translator_words: [пер]
title_small_words: в и на о
never_names: как когда не никогда но он она они
irregular_saying_verbs: пишет писал писала говорит говорил говорила замечает заметил утверждает сказал сказала
sayer_introducers: [по словам]

question_words: где зачем как какая какие какой когда кто куда откуда почему сколько что
small_words: >
  а бы был была были было в во для до его ее же за и из или их к ли на не но о об он она они от по
  при с со так такое то у чем это я
overview_questions:
  - о чем (.+)
this_book: [эта книга, книга, этот роман]
