number_words: >
  перв/один втор/два трет/три четверт/четвёрт/четыре пят шест седьм/сем восьм/осьм/восем девят десят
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
