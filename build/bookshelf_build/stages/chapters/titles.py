"""Tell front matter, back matter and notes by their titles, in the major languages."""

import re
from functools import lru_cache

from ...document import Role

# Each of these is a whole title.
_WHOLE: dict[Role, str] = {
    "contents": "(?:table of |detailed |analytical )?contents(?: of .*)?|list of (?:illustrations|"
    "figures|tables|plates|chapters)|illustrations|toc|table des matières|table|sommaire|inhalt|"
    "inhaltsverzeichnis|índice(?: general)?|indice|sommario|sumário|inhoud|spis treści|"
    "содержание|оглавление|зміст|目录|目錄|目次|차례|목차|الفهرس|المحتويات",
    "notes": "(?:foot|end) ?notes?(?: .*)?|(?:explanatory |textual )?notes|anmerkungen|fußnoten|"
    "fussnoten|notas|noten|przypisy|примечания|комментарии|сноски|примітки|注释|注釋|註釋|脚注|注",
    "front": "cover(?: page| image)?|(?:half[ -]?)?title(?: ?page)?|frontispiece|imprint|"
    "epigraphs?|"
    "copyright(?: page| notice| information)?|front ?matter|abstract|start|dramatis person(?:ae|æ)|"
    "(?:the )?(?:cast|characters|persons)(?: (?:of|in) the \\w+| of characters| represented)?|"
    "(?:(?:the )?epistle )?to the reader|au lecteur|al lector|note|"
    "advertisement|etymology|extracts|argument|"
    "about this (?:book|edition)|praise for .*|chronology|abbreviations|couverture|personnages|"
    "personen|titel|titelseite|portada|personajes|действующие лица|аннотация|обложка|"
    "от (?:автора|издателя|редакции|переводчика)|封面|扉页|表紙|版权信息|内容简介|摘要",
    "back": "colophon|uncopyright|index(?: of .*| to .*)?|"
    "(?:[a-z]+ and )?(?:general|subject|alphabetical|analytical|author|name|concept|function|"
    "variable|command|keyword|key|option|module|program|topic|topical|scripture|word) index|"
    "(?:selected? )?bibliography|references|works cited|further reading|glossary(?: of .*)?|"
    "about the (?:authors?|translator|publisher|type)|also by .*|(?:other )?books by .*|"
    "by the same author|errata|licen[cs]e|credits|back ?matter|advertisements|bibliographie|"
    "glossaire|register|literaturverzeichnis|impressum|glossar|bibliografía|glosario|"
    "об авторе|(?:список )?литератур[аы]|указатель|参考文献|索引|奥付",
}
# Each of these may have a few words before it, and more after it.
_KEYWORDS: dict[Role, str] = {
    "body": "prologue|epilogue|interlude|intermezzo|prelude|conclusion|épilogue|prolog|epilog|"
    "vorspiel|nachspiel|epílogo|prologo|epilogo|пролог|эпилог|заключение|楔子|引子|序章|序幕|"
    "尾声|尾聲|终章|終章|番外篇?|プロローグ|エピローグ",
    "front": "preface|foreword|introduction|dedication|dedicatory|(?:prefatory|introductory|"
    "preliminary|biographical|bibliographical) (?:notes?|notice|sketch|essay|remarks)|préface|"
    "avant-propos|avertissement|dédicace|vorwort|vorrede|vorbemerkung|einleitung|widmung|prólogo|"
    "prefacio|prefácio|introducción|introdução|dedicatoria|prefazione|introduzione|voorwoord|"
    "inleiding|przedmowa|wstęp|предисловие|введение|посвящение|передмова|序|序言|自序|序文|前言|"
    "まえがき|はじめに|머리말|مقدمة",
    "back": "appendix|appendices|appendixes|annex|afterword|postscript|addendum|addenda|supplement|"
    "acknowledge?ments?|(?:transcriber|translator|editor|author|publisher)['’]?s?['’]? notes?|"
    "appendice|annexe|postface|remerciements|anhang|nachwort|danksagung|apéndice|apêndice|"
    "agradecimientos|bijlage|nawoord|dodatek|posłowie|приложени[ея]|послесловие|додаток|"
    "附录|附錄|付録|后记|後記|跋|あとがき|解説",
}
_QUALIFIER = (
    r"(?:(?:the|an?|first|second|general|original|new|historical|critical|epistle|authors?|"
    r"translators?|editors?|[\w.]+['’]s) ){0,3}"
)
_LINKING_WORDS = (
    "to|by|of|for|and|de|du|des|zur|zum|del|al|one|two|three|автора|переводчика|издателя"
)
_SEQUEL = (
    rf"(?:$|\s*[^\w\s].*|\s+(?:\d+|[a-zа-я]|[ivx]+|{_LINKING_WORDS})\b.*"
    r"|(?<=[\u3040-\u9fff])[\s\da-z一二三四五六七八九十].*)"
)
# Unlike "Notes on Nursing", these name the text that they are about.
_NOTES_ON = (
    r"notes (?:to|on|sur|zu) "
    r"(?:[\"“‘']|l['’]|l[ae]s? |(?:the )?(?:text|chapter|book|part|vol)).*"
)
_PATTERNS: list[tuple[Role, re.Pattern[str]]] = [
    *((role, re.compile(whole)) for role, whole in _WHOLE.items()),
    *((role, re.compile(f"{_QUALIFIER}(?:{words}){_SEQUEL}")) for role, words in _KEYWORDS.items()),
    ("notes", re.compile(_NOTES_ON)),
]


@lru_cache(maxsize=4096)
def role_of_title(title: str) -> Role | None:
    title = title.lower().strip(" .:*[]()—–-_：")
    title = re.sub(r"(?<=[\u3400-\u9fff])\s(?=[\u3400-\u9fff]$)", "", title)
    return next((role for role, pattern in _PATTERNS if pattern.fullmatch(title)), None)
