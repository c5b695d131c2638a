"""Editing and signs, judged against a sentence alone."""

import pytest

from datasette_bookshelf.quotes.align import Aligner
from datasette_bookshelf.quotes.judge import CONFIRMED, judge
from datasette_bookshelf.quotes.quotation import readings
from datasette_bookshelf.quotes.spelling import Speller
from datasette_bookshelf.quotes.wording import Wording


def is_confirmed(text, quote, language="en"):
    source = Wording(text)
    speller = Speller(language, source.words.__contains__)
    return any(
        judge(quotation, source, place, speller).verdict in CONFIRMED
        for quotation in readings(quote)
        for place in Aligner(quotation).placements(source.words)
    )


@pytest.mark.parametrize(
    "case",
    [
        ("The drug was plainly not (see Fig. 2) of use", "The drug was ... of use"),
        ("The law does not, as Vol. II shows, permit it", "The law ... permit it"),
        ("The porter was never, alas! I fear, sober", "The porter ... sober"),
        ("Я вовсе не знал тов. Иванова в те годы", "Я ... в те годы", "ru"),
        ("She wound the clock and fed the cat", "[Ida hates] the [man] and [poisons] the [dog]"),
        ("He was ne'er at home", "He was ... at home"),
        ("It is a truth well known", "It is a truth [p. never] well known"),
        ("He was not guilty of it", "He was [no doubt] guilty of it"),
        ("He was an honest man", "He was an [dishonest] man"),
        ("It is impossible to say", "It is [pos]sible to say"),
        ("He was careless with it", "He was care[ful] with it"),
        ("I do not in the least believe the baker", "[I do] believe the baker"),
        ("None of the men at the trial believed it", "[They] believed it"),
        ("私は本を読みません。", "私は本を読みま[す]", "ja"),
        ("私は本を読みませんでした。", "私は本を読みま……した", "ja"),
        ("Add .5 grams of salt", "Add 5 grams of salt"),
        ("It cost 5 guineas", "It cost .5 guineas"),
        ("It fell to –8 degrees", "It fell to 8 degrees"),
        ("We have a < b here", "We have a > b here"),
        ("We have a + b here", "We have a - b here"),
        ("He took 15% of the catch", "He took 15 of the catch"),
        ("It was 1.5 miles off", "It was [5] miles off"),
        ("He left in 1850 and got 20 years", "He left in [20] years"),
        ("He led two hundred thousand men", "He led two ... men"),
        ("He had 20 boats then", "He had [one] boats then"),
        ("It was Louis who came", "It was Louis [XIV] who came"),
        ("价格是３．５元", "价格是３", "zh"),
        ("She was notable in it", "She was not-able in it"),
    ],
)
def test_not_confirmed(case):
    assert not is_confirmed(*case)


@pytest.mark.parametrize(
    "case",
    [
        ("We sailed at dawn, and did not stop. By noon we saw land.", "We sailed ... we saw land"),
        ("It is a truth well known", "It is a truth [p. 12] well known"),
        ("It ended.\n\n> Then it began", "> It ended. > Then it began"),
        ("He didn't go to sea", "He [did not] go to sea"),
        ("It was his boat that sank", "It was [Ahab] boat that sank"),
        ("It was the captain's boat", "It was [Ahab]'s boat"),
        ("Il dit que l'enfant viendra", "Il dit que l'[élève] viendra", "fr"),
        ("他是一个非常好的老师", "他是一个……好的老师", "zh"),
        ("他是一个好老师", "〔老王〕是一个好老师", "zh"),
        ("She gave colour-blind tests", "She gave colorblind tests"),
        ("He waited a while there", "He waited awhile there"),
        ("It was 3½ miles off", "It was 3 1/2 miles off"),
        ("It was late—8 at least", "It was late -- 8 at least"),
        ("It ended. 5 men stayed.", "It ended .5 men stayed"),
    ],
)
def test_confirmed(case):
    assert is_confirmed(*case)
