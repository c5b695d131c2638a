"""The bare text of the sheets, against which the layout's result is checked."""

import re
from collections import Counter

_NOT_LETTER = re.compile(r"[\W\d]+|\b[ivxlc]+\b")
_EDGE_LINES = 2
_LEAST_REPEATS = 3


def crude_text(texts: list[str]) -> str:
    """Leave out only the first and last lines of a sheet that other sheets repeat.

    Running heads can be a tenth of a small page. This knows nothing of where a line stands, so
    text that the layout takes for furniture by mistake is still missed.
    """
    sheets = [text.split("\r\n") for text in texts]
    edges = [
        {
            index: _NOT_LETTER.sub("", lines[index])
            for index in (*range(len(lines))[:_EDGE_LINES], *range(len(lines))[-_EDGE_LINES:])
        }
        for lines in sheets
    ]
    repeats = Counter(letters for edge in edges for letters in set(edge.values()))
    least = min(_LEAST_REPEATS, max(len(sheets), 2))
    for lines, edge in zip(sheets, edges, strict=True):
        for index, letters in edge.items():
            if letters and repeats[letters] >= least:
                lines[index] = ""
    return "\n".join("\n".join(lines) for lines in sheets)
