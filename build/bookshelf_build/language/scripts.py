"""Writing systems, and how each one sets its words apart."""

import re

_HAN = "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_KANA = "\u3040-\u30ff\u31f0-\u31ff"
_THAI_LAO_BURMESE_KHMER = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_WIDE_FORMS_AND_PUNCTUATION = "\u2e80-\u303f\uff00-\uff9f"

HAN = re.compile(f"[{_HAN}]")
HANGUL = re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7a3]")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# A letter of a script that is written without spaces between its words.
UNSPACED = re.compile(f"[{_HAN}{_KANA}{_THAI_LAO_BURMESE_KHMER}]")
# Chinese and Japanese with their punctuation, whose lines are joined with no space.
HAN_AND_KANA_TEXT = re.compile(f"[{_HAN}{_KANA}{_WIDE_FORMS_AND_PUNCTUATION}]")
