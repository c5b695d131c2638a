"""The LaTeX commands and environments that matter to a check, with their arguments."""

from functools import cache
from typing import Any

from pylatexenc import latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

CITING = """cite Cite citep citet Citep Citet citealp citealt parencite Parencite autocite Autocite
    textcite Textcite footcite smartcite supercite fullcite footfullcite citeauthor citeyear
    citeyearpar citetitle""".split()
HEADINGS = "part chapter section subsection subsubsection paragraph title addchap addsec".split()
ITALICS = ("emph", "textit", "textsl", "mkbibemph")
NOTES = ("footnote", "endnote", "footnotetext", "sidenote", "thanks")
INCLUDING = ("input", "include", "subfile")
# The arguments of each command, as pylatexenc spells them: a star, [optional] and {required}.
QUOTING = {
    "enquote": "*{", "say": "{", "textquote": "*[[{", "blockquote": "[[{", "textcquote": "*[[{[{",
    "blockcquote": "[[{[{", "foreignquote": "*{{", "foreignblockquote": "{[[{",
}  # fmt: skip
UNPRINTED = {
    "label": "{", "ref": "*{", "pageref": "*{", "cref": "*{", "index": "[{", "nocite": "{",
    "includegraphics": "*[{", "usepackage": "[{", "documentclass": "[{", "vspace": "*{",
    "hspace": "*{", "setlength": "{{", "settowidth": "{{", "newcommand": "*{[[{", "url": "{",
    "renewcommand": "*{[[{", "bibliographystyle": "{", "printbibliography": "[", "todo": "[{",
    "maketitle": "", "tableofcontents": "",
}  # fmt: skip
_OTHERS = {
    "bibliography": "{", "addbibresource": "[{", "bibitem": "[{", "epigraph": "{{", "dictum": "[{",
    "attrib": "{", "href": "{{", "textelp": "*{", "textins": "*{", "textsuperscript": "{",
}  # fmt: skip
QUOTATIONS = {
    "quote": "", "quotation": "", "verse": "[", "quoting": "[", "displayquote": "[[",
    "displaycquote": "[[{[", "extract": "", "epigraph": "",
}  # fmt: skip
NOT_PROSE = ("verbatim", "lstlisting", "minted", "comment", "tikzpicture", "equation", "align")


@cache
def parser_context() -> Any:
    commands = (
        dict.fromkeys(CITING, "*[[{")
        | dict.fromkeys(HEADINGS, "*[{")
        | dict.fromkeys(NOTES, "[{")
        | dict.fromkeys(ITALICS + INCLUDING, "{")
        | QUOTING
        | UNPRINTED
        | _OTHERS
    )
    environments = QUOTATIONS | {"thebibliography": "{"}
    context = latexwalker.get_default_latex_context_db()
    context.add_context_category(
        "manuscripts",
        prepend=True,
        macros=[MacroSpec(name, arguments) for name, arguments in commands.items()],
        environments=[EnvironmentSpec(name, arguments) for name, arguments in environments.items()],
    )
    return context
