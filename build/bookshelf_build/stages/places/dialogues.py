"""Tell the cues of a play or a dialogue from lines that only look like them."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from statistics import median

from ...document import Block
from ...language import word_set
from ...language.labels import label_of, may_be_labelled
from ...language.sentences import ends_sentence
from ...language.titles import is_titled, matter_of
from .cues import Cue, Form, cue_of
from .lines import LINE_KINDS

LEAST_SPEECHES = 3  # that make a name a regular speaker's
LONGEST_SCENE_TITLE = 200  # characters

_LEAST_CUES = 8
_LONGEST_SPEECH = 12_000  # characters
_LONGEST_USUAL_SPEECH = 900
_LONGEST_CAST = 3000
_NEARBY_BLOCKS = 5
_LONGEST_MATTER_TITLE = 40
# The least shares of a dialogue's cues.
_SHARE_IN_ONE_FORM = {"capitals": 0.1, "emphasised": 0.1, "plain": 0.3, "stated": 0}
_SHARE_OF_REGULAR_SPEAKERS = 0.5
_SHARE_CHANGING_SPEAKER = 0.6
_SHARE_ANSWERING_BACK = 0.15
_SHARE_ASKING_OR_EXCLAIMING = 0.08
_SHARE_ENDING_SENTENCE = 0.6
_MOST_BLOCKS_PER_CUE = {"capitals": 15, "emphasised": 10, "plain": 5}
_LEAST_CUES_PER_HEADING = 3

Dialogue = dict[int, Cue]  # by the place of the block


def find_dialogues(blocks: list[Block], is_play: bool, is_bare: bool) -> list[Dialogue]:
    """`is_bare` says to expect only a space between a name and its speech."""
    cues = {
        place: cue
        for place, block in enumerate(blocks)
        if block.kind in LINE_KINDS and (cue := cue_of(block, is_bare))
        if not (is_bare and cue.key in word_set("commonest_words"))
    }
    stated = {place: cue for place, cue in cues.items() if cue.form.letters == "stated"}
    cues = _in_usual_forms(cues)
    offsets = [0, *accumulate(len(block.text) for block in blocks)] if cues else []
    # Most books have no run of cues, and are spared the closer look.
    if len(cues) >= _LEAST_CUES and _long_runs(stated | cues, offsets):
        cast = set(cast_list(blocks))
        spoken = {
            place: cue
            for place, cue in cues.items()
            if place not in cast and not blocks[place].speaker
            if not (cue.is_alone and _lacks_speech(place, blocks, cues))
        }
        trimmed = (_trimmed(run, blocks, is_play) for run in _long_runs(stated | spoken, offsets))
        if dialogues := [run for run in trimmed if _is_dialogue(run, blocks, offsets, is_play)]:
            return dialogues
    return [stated] if stated else []


def is_division(block: Block) -> bool:
    """Whether a block is a heading, or a line such as `SCENE II. A street` that will become one."""
    if block.kind == "heading" or block.entries:
        return True
    if len(block.text) < _LONGEST_MATTER_TITLE and "\n" not in block.text and matter_of(block.text):
        return True
    is_labelled = len(block.text) < LONGEST_SCENE_TITLE and may_be_labelled(block.text)
    return is_labelled and _unit_labelled(block.text) not in (None, "number", "piece")


def _unit_labelled(text: str) -> str | None:
    label = label_of(text.partition("\n")[0])
    return label.unit if label else None


def has_scenes(blocks: list[Block]) -> bool:
    lines = [block.text for block in blocks if len(block.text) < LONGEST_SCENE_TITLE]
    return any(_unit_labelled(line) in ("act", "scene") for line in filter(may_be_labelled, lines))


def cast_list(blocks: list[Block]) -> Iterator[int]:
    """The places of the blocks that list the characters."""
    size = None
    for place, block in enumerate(blocks):
        if len(block.text) < _LONGEST_MATTER_TITLE and is_titled(block.text, "cast"):
            size = 0
        elif size is not None and (is_division(block) or size > _LONGEST_CAST):
            size = None
        elif size is not None:
            size += len(block.text)
            yield place


def _in_usual_forms(cues: Dialogue) -> Dialogue:
    """The cues that are set as those of the book's regular speakers are."""
    counts = Counter((cue.key, cue.form) for cue in cues.values())
    forms = Counter[Form]()
    for (_, form), count in counts.items():
        if count >= LEAST_SPEECHES:
            forms[form] += count
    if not forms:
        return {}
    usual, total = forms.most_common(1)[0][0], forms.total()
    common = {form for form in forms if forms[form] >= _SHARE_IN_ONE_FORM[form.letters] * total}

    def is_usual(cue: Cue) -> bool:
        letters, closer = cue.form
        if letters == "stated" or cue.form in common:
            return True
        if usual.letters == "stated":  # the markup may miss a scene
            return (cue.key, usual) in counts and (letters != "plain" or closer == "\n")
        # A minor part may have another stop, and a cue with a direction may have none.
        return letters == usual.letters != "plain" and (closer in ".:" or len(cue.styles) > 1)

    return {place: cue for place, cue in cues.items() if is_usual(cue)}


def _lacks_speech(place: int, blocks: list[Block], cues: Dialogue) -> bool:
    if place + 1 == len(blocks) or is_division(blocks[place + 1]):
        return True
    if is_division(blocks[place]):  # "PROLOGUE" is a speaker in a play within the play
        before, after = (
            range(place - _NEARBY_BLOCKS, place),
            range(place + 1, place + 1 + _NEARBY_BLOCKS),
        )
        return not (cues.keys() & before and cues.keys() & after) or bool(blocks[place].entries)
    following = cues.get(place + 1)
    # A speech of one word, such as "Horatio.", may look like a cue in another form.
    return following is not None and following.form == cues[place].form


def _long_runs(cues: Dialogue, offsets: list[int]) -> list[Dialogue]:
    """Groups of enough cues for a dialogue, with no more than a speech between any two."""
    runs: list[Dialogue] = []
    last = 0
    for place in sorted(cues):
        if not runs or offsets[place] - offsets[last + 1] > _LONGEST_SPEECH:
            runs.append({})
        runs[-1][place], last = cues[place], place
    return [run for run in runs if len(run) >= _LEAST_CUES]


def _trimmed(run: Dialogue, blocks: list[Block], is_play: bool) -> Dialogue:
    """Drop the lines of a title page or an imprint, which lie outside the first and last scenes."""
    counts = Counter(cue.key for cue in run.values())
    exchanges = [
        (first, second)
        for first, second in pairwise(run)
        if min(counts[run[first].key], counts[run[second].key]) > 1
    ]
    if not exchanges:
        return {}
    start, end = exchanges[0][0], exchanges[-1][1]
    while start > 0 and (start - 1 in run or (is_play and not is_division(blocks[start - 1]))):
        start -= 1
    while end + 1 < len(blocks) and (end + 1 in run or (is_play and not is_division(blocks[end]))):
        end += 1
    return {place: cue for place, cue in run.items() if start <= place <= end}


def _is_dialogue(run: Dialogue, blocks: list[Block], offsets: list[int], is_play: bool) -> bool:
    """People take turns, answer one another and ask questions. The labels of a manual do not.

    Acts and scenes are evidence enough without the questions.
    """
    if len(run) < _LEAST_CUES:
        return False
    places, names = list(run), [cue.key for cue in run.values()]
    inside = blocks[places[0] : places[-1] + 1]
    letters = Counter(cue.form.letters for cue in run.values()).most_common(1)[0][0]
    regular = [count for count in Counter(names).values() if count >= LEAST_SPEECHES]
    cries = (block.text.count(mark) for block in inside for mark in "?!？！")
    finished = (ends_sentence(blocks[place - 1].text) for place in places)
    return letters == "stated" or (
        len(regular) > 1
        and len(inside) <= _MOST_BLOCKS_PER_CUE[letters] * len(run)
        and sum(regular) >= _SHARE_OF_REGULAR_SPEAKERS * len(run)
        and sum(a != b for a, b in pairwise(names)) >= _SHARE_CHANGING_SPEAKER * len(run)
        and sum(map(str.__eq__, names, names[2:])) >= _SHARE_ANSWERING_BACK * len(run)
        and (is_play or sum(cries) >= _SHARE_ASKING_OR_EXCLAIMING * len(run))
        and sum(finished) >= _SHARE_ENDING_SENTENCE * len(run)
        and sum(block.kind == "heading" for block in inside) * _LEAST_CUES_PER_HEADING < len(run)
        and median(offsets[b] - offsets[a] for a, b in pairwise(places)) < _LONGEST_USUAL_SPEECH
    )
