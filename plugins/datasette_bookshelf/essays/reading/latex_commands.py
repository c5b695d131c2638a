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
# Those of babel and of plain TeX, which pylatexenc does not know.
QUOTATION_MARKS = {
    "glqq": "„", "grqq": "“", "glq": "‚", "grq": "‘", "flqq": "«", "frqq": "»", "flq": "‹",
    "frq": "›", "og": "«", "fg": "»", "lq": "‘", "rq": "’",
}  # fmt: skip


def _in_any_language(arguments: dict[str, str]) -> dict[str, str]:
    """Each name of csquotes has variants that take a language first, after any star."""
    return arguments | {
        variant + name.removeprefix("en"): "*{" + spec[1:] if spec[0] == "*" else "{" + spec
        for name, spec in arguments.items()
        for variant in ("foreign", "hyphen", "hybrid")
    }


# The arguments of each command, as pylatexenc spells them: a star, [optional] and {required}.
INCLUDING = {"input": "{", "include": "{", "subfile": "{"} | dict.fromkeys(
    ["import", "subimport", "inputfrom", "includefrom", "subinputfrom", "subincludefrom"], "{{"
)
QUOTING = {"say": "{"} | _in_any_language({
    "enquote": "*{", "textquote": "*[[{", "blockquote": "[[{", "textcquote": "*[[{[{",
    "blockcquote": "[[{[{",
})  # fmt: skip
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
    "quote": "", "quotation": "", "verse": "[", "quoting": "[", "extract": "", "epigraph": "",
} | _in_any_language({"displayquote": "[[", "displaycquote": "[[{["})  # fmt: skip
NOT_PROSE = ("verbatim", "lstlisting", "minted", "comment", "tikzpicture", "equation", "align")


@cache
def parser_context() -> Any:
    commands = (
        dict.fromkeys(CITING, "*[[{")
        | dict.fromkeys(HEADINGS, "*[{")
        | dict.fromkeys(NOTES, "[{")
        | dict.fromkeys(ITALICS, "{")
        | INCLUDING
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
