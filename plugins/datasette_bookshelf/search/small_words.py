"""Words that shape a question without saying what it is about."""

import re
from collections.abc import Sequence

from bookshelf_build.text.fold import words

_ASKING = {
    "en": "how what when where which who whom whose why",
    "de": "wann warum weshalb welche welcher welches wem wen wer wie wieso wo woher wohin",
    "fr": "combien pourquoi quand quel quelle quelles quels qui quoi",
    "es": "cómo cuál cuáles cuándo cuánto dónde quién quiénes",
    "it": "perché quale quali quanto",
    "pt": "onde porque qual quem",
    "ru": "где зачем как какая какие какой когда кто куда откуда почему сколько что",
}
_JOINING = {
    "en": """a about after all am an and any are as at be been being but by can could d did do
        does doing don for from had has have he her him his i if in into is it its ll me might my
        no not of on or our re s say says she should so some t tell than that the their them then
        there these they this those to us ve was we were will with would you your""",
    "de": """aber als am an auch auf aus bei das dass dem den der des die du ein eine einem einen
        einer er es für hat hatte ich ihr im in ist mit nach nicht oder sein seine sich sie sind
        über um und von war was wird wurde zu zum zur""",
    "fr": """à a au aux avec c ce ces cette comment d dans de des du elle en est et il ils j je l
        la le les leur lui n ne on ou par pas pour qu que s sa se ses son sont sur t un une y""",
    "es": """a al con de del el ella en era es esta este fue ha la las le lo los no o para por que
        se sobre son su sus un una y""",
    "it": """a al che chi come con cosa da del della di dove e è gli ha i il in l la le lo non per
        quando si sono su un una""",
    "pt": "a ao as com como da das de do dos e é em foi na não no o os para por quando que se um",
    "ru": """а бы был была были было в во для до его ее же за и из или их к ли на не но о об он она
        они от по при с со так такое то у чем это я""",
}
_SMALL = [frozenset(words(f"{_ASKING[code]} {_JOINING[code]}")) for code in _ASKING]

QUESTION_WORDS = frozenset(words(" ".join(_ASKING.values())))
UNSPACED_SMALL_WORDS = re.compile(
    "[为為]什[么麼]|什[么麼]|怎[么麼样樣]|如何|哪[里裡]|[谁誰吗嗎呢的了是]"
    "|なぜ|どうして|どこ|ですか|ますか|[はがをにのと]"
)


def small_words_among(folded: Sequence[str]) -> frozenset[str]:
    """The small words of one language only: German's "war" and "die" are not small in English."""
    return max(_SMALL, key=lambda small: len(small.intersection(folded)))
