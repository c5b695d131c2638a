"""Cuts, brackets, ends, signs and spellings, each judged against one sentence of one language."""

import pytest

from datasette_bookshelf.quotes.align import Aligner
from datasette_bookshelf.quotes.judge import judge
from datasette_bookshelf.quotes.quotation import readings
from datasette_bookshelf.quotes.source import Source
from datasette_bookshelf.quotes.spelling import Speller
from support.quoting import SinglePassage


def verdict_on(text, quote, language="en"):
    source = Source(SinglePassage(text, language))
    speller = Speller(source.grammar, source.words.__contains__)
    judgements = [
        judge(quotation, source, place, speller)
        for quotation in readings(quote)
        for aligner in [Aligner(quotation, [p.words for p in quotation.pieces], language or "en")]
        for place in aligner.placements(source.words)
    ]
    return min(judgements, key=lambda each: each.rank).verdict if judgements else "not_found"


EXACT = [
    ("We sailed at dawn, with a fair wind, for home.", "We sailed ... for home"),
    ("We sailed. The wind was fair. We saw land.", "We sailed. . . . We saw land"),
    ("We met Mr. Pell and Dr. Ames on the quay.", "We met ... on the quay"),
    ("It is kind,\n\n[§ 5] It is slow and sure to act.", "It is kind ... sure to act"),
    ("It is a truth well known", "It is a truth [p. 12] well known"),
    ("It ended.\n\n> Then it began", "> It ended. > Then it began"),
    ("It was his boat that sank", "It was [Ahab]'s boat that sank"),
    ("It was his boat that sank", "It was [the old pilot's] boat that sank"),
    ("I knew him, Horatio, well", "I knew him [Yorick], Horatio, well"),
    ("I knew him, Horatio, well", "I knew [Yorick]"),
    ("They came home late", "[Sailors] came home late"),
    ("At last, when the rain was over, he went home", "At last ... [Ahab] went home"),
    ("She stops at the gate", "She stop[ped] at the gate"),
    ("She walked to the gate", "She [walks] to the gate"),
    ("She carries the lamp", "She carr[ied] the lamp"),
    ("It was late, and he left", "[I]t was late [my emphasis], and he left[.]"),
    ("He did not trust the new lantern", "new lantern"),
    ("No, he was a generous man", "he was a generous man"),
    ("No, indeed, he was a generous man", "he was a generous man"),
    ("It was nothing but a dream of hers", "a dream of hers"),
    ("He was not only a generous man", "a generous man"),
    ("He had no money and he went to sea", "and he went to sea"),
    ("He went to sea without a coat", "He went to sea"),
    ("He went to sea, not to school", "He went to sea"),
    ("It was 3½ miles off", "It was 3 1/2 miles off"),
    ("It was late—8 at least", "It was late -- 8 at least"),
    ("It ended. 5 men stayed.", "It ended .5 men stayed"),
    ("他是一个非常好的老师", "他是一个……好的老师", "zh"),
    ("他是一个好老师", "〔老王〕是一个好老师", "zh"),
    ("他说的话不多", "他说的话", "zh"),
    ("Ele esperava no cais todas as manhãs", "Ele esperava ... todas as manhãs", "pt"),
    ("Ele esperava no cais todas as manhãs", "[O homem no barco] esperava no cais", "pt"),
    ("Le passeur, né à Brest, attendait là", "Le passeur ... attendait là", "fr"),
    ("Il vecchio ne parlava spesso la sera", "Il vecchio ... spesso la sera", "it"),
    ("Han var en mycket generös man", "Han var en ... generös man", "sv"),
    ("Он долго ждал на берегу", "[Паромщик] долго ждал на берегу", "ru"),
    ("Он увидел старую лодку", "Он увидел старую лодк[а]", "ru"),
]
CLOSE = [
    ("She gave colour-blind tests", "She gave colorblind tests"),
    ("He waited a while there", "He waited awhile there"),
    ("It was the cruellest month", "It was the cruelest month"),
    ("He was civil to all", "He was civli to all"),
    ("He was civil to all", "He was civill to all"),
    ("It was a sudden squall", "It was a suden squall"),
    ("She lov’d the sea and honour’d it", "She loved the sea and honored it"),
    ("She loved the sea at night", "She lov'd the sea at night"),
    ("Thinking too long on th’event at sea", "Thinking too long on the event"),
    ("Let us not slip th’ occasion now", "Let us not slip the occasion now"),
    ("And now I’ll do’t. And so he goes", "And now I'll do it"),
    ("Yet there is method in’t. Will you walk", "Yet there is method in it"),
    ("Whether ’tis nobler in the mind", "Whether it is nobler in the mind"),
    ("It flies o’er the wand’ring waves of heav’n", "It flies over the wandering waves of heaven"),
    ("He is too much i’ th’ sun for my liking", "He is too much in the sun for my liking"),
    ("Wie geht’s dem alten Mann", "Wie geht es dem alten Mann", "de"),
    ("Er stand vor der Thür und wartete", "Er stand vor der Tür und wartete", "de"),
    ("Foi uma acção muito rara", "Foi uma ação muito rara", "pt"),
    ("Han får gå över ån", "Han far ga over an", "sv"),
]
EDITED = [
    ("We sailed at dawn and made way. By noon we saw land.", "We sailed ... we saw land"),
    ("We sailed at dawn. By noon we saw land.", "We sailed at dawn. ... we saw land"),
    ("We sailed. It was not so. We saw land.", "We sailed. . . . We saw land"),
    ("The drug was plainly not (see Fig. 2) of use", "The drug was ... of use"),
    ("The porter was never, alas! I fear, sober", "The porter ... sober"),
    ("He was ne'er at home", "He was ... at home"),
    ("He said he wouldn’t go home", "He said he ... go home"),
    ("She wound the clock and fed the cat", "[Ida hates] the [man] and [poisons] the [dog]"),
    ("She wound the clock", "[Ida hates] wound the clock"),
    ("So he said that it was true", "So he [falsely] said that it was true"),
    ("So he said that it was true", "So [she] said that it was true"),
    ("So he said that it was true", "So [no man] said that it was true"),
    ("So they said that it was true", "So [the two men] said that it was true"),
    ("Alas, poor Yorick. I knew him", "Alas, poor [Horatio]. I knew him"),
    ("We thanked him. Went the day well?", "[Ahab] went the day well"),
    ("It is a truth well known", "It is a truth [p. never] well known"),
    ("It is a truth well known", "It is a truth [§ never] well known"),
    ("He was not guilty of it", "He was [no doubt] guilty of it"),
    ("He was an honest man", "He was an [dishonest] man"),
    ("It is impossible to say", "It is [pos]sible to say"),
    ("He was careless with it", "He was care[ful] with it"),
    ("They have the old king", "They ha[te] the old king"),
    ("I do not in the least believe the baker", "[I do] believe the baker"),
    ("None of the men at the trial believed it", "[They] believed it"),
    ("None of them believed it", "[The jurors] believed it"),
    ("It was 1.5 miles off", "It was [5] miles off"),
    ("He led two hundred thousand men", "He led two ... men"),
    ("He led two hundred thousand men", "He led two hundred"),
    ("It was Louis who came", "It was Louis [XIV] who came"),
    ("Neither a borrower nor a lender be", "a borrower nor a lender be"),
    ("There is nothing either good or bad", ". . . either good or bad"),
    ("He was not at all a generous man", "generous man"),
    ("He was not, however, a generous man", "a generous man"),
    ("I don’t think the earth is flat", "the earth is flat"),
    ("Never did the sea look so calm", "the sea look so calm"),
    ("他不是一个好老师", "一个好老师", "zh"),
    ("No man is an island", "is an island"),
    ("I love thee not, old man", "I love thee"),
    ("The old king loves her not.", "The old king loves"),
    ("He wrote: “Je ne crois pas que le roi est mort.”", "Je ... que le roi est mort"),
    ("Ich kenne den Mann nicht.", "Ich kenne den Mann", "de"),
    ("Il n’aime que la mer", "aime que la mer", "fr"),
    ("Il dit que l'enfant viendra", "Il dit que l'[élève] viendra", "fr"),
    ("Я вовсе не знал тов. Иванова в те годы", "Я ... в те годы", "ru"),
    ("私は本を読みません。", "私は本を読みま[す]", "ja"),
    ("私は本を読みません。", "私は本を読み", "ja"),
    ("私は本を読みませんでした。", "私は本を読みま……した", "ja"),
    ("他不是一个好老师", "是一个好老师", "zh"),
    ("Mzee alikuwa mtu mkarimu sana kijijini", "Mzee alikuwa ... sana kijijini", "sw"),
    ("Old gulls circled slowly above grey roofs", "Old gulls ... above grey roofs", None),
]
DISTORTED = [
    ("He was a fearless man at sea", "He was a gearless man at sea"),
    ("He was a fearless man at sea", "He was a fearess man at sea"),
    ("It came from the old mill", "It came form the old mill"),
    ("He was hoping for the best", "He was hopping for the best"),
    ("It was Henry VIII who came", "It was Henry VIIII who came"),
    ("Then we’d clear the whole field", "Then weed clear the whole field"),
    ("He won’t by any means go home", "He won it by any means go home"),
    ("The clerk walked home at last", "The clerk danc[ed] home at last"),
    ("Add .5 grams of salt", "Add 5 grams of salt"),
    ("It cost 5 guineas", "It cost .5 guineas"),
    ("It fell to –8 degrees", "It fell to 8 degrees"),
    ("We have a < b here", "We have a > b here"),
    ("We have a + b here", "We have a - b here"),
    ("He took 15% of the catch", "He took 15 of the catch"),
    ("她说价格是３．５元", "她说价格是３", "zh"),
    ("She was then notable in it all along", "She was then not-able in it all along"),
    ("Он пленяет грозного царя там", "Он пленяет грязного царя там", "ru"),
    ("Han får gå över ån", "Han far gå över ån", "sv"),
    ("Han var en generös man", "Han var en genreös man", "sv"),
]


@pytest.mark.parametrize(
    ("verdict", "case"),
    [
        *(("exact", case) for case in EXACT),
        *(("close", case) for case in CLOSE),
        *(("edited", case) for case in EDITED),
        *(("distorted", case) for case in DISTORTED),
    ],
    ids=lambda value: value if isinstance(value, str) else value[1],
)
def test_verdict(verdict, case):
    assert verdict_on(*case) == verdict


# In each sentence, the first bracket holds a negation and the second holds none.
@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("ar", "قال الرجل إنه <لن> يذهب إلى <السوق> الكبير غدا"),
        ("bg", "Старият лодкар <не> беше много <щедър> човек тогава"),
        ("ca", "El vell barquer <no> era un home <gaire> generós aleshores"),
        ("cs", "Starý převozník <nebyl> vůbec štědrý <a laskavý> člověk"),
        ("da", "Den gamle mand var <ikke> en særlig <gavmild> færgemand"),
        ("de", "Der alte Mann war <kein> besonders <guter> Fährmann"),
        ("el", "Ο γέρος βαρκάρης <δεν> ήταν πολύ <καλός> άνθρωπος"),
        ("es", "El viejo barquero <jamás> fue un hombre <muy> generoso"),
        ("fa", "پیرمرد امروز به خانه <نرفت> و در <باغ> ماند"),
        ("fi", "Vanha mies sanoi <ettei> hän ollut <kovin> antelias"),
        ("he", "האיש הזקן אמר <שלא> הלך הביתה <אתמול> בערב"),
        ("hi", "बूढ़ा आदमी आज घर <नहीं> गया और <बाग> में रहा"),
        ("hu", "Az öreg révész <nem> volt túl <bőkezű> ember"),
        ("id", "Orang tua itu <tidak> pergi ke <pasar> besar"),
        ("ko", "늙은 사공은 집에 <가지 않고> 강가에 <오래> 서 있었다"),
        ("la", "Senex ille <numquam> domum suam <laetus> rediit"),
        ("nl", "De oude veerman was <geen> bijzonder <gulle> man"),
        ("no", "Den gamle mannen var <ikke> en særlig <gavmild> ferjemann"),
        ("pl", "Stary przewoźnik <nie> był zbyt <hojnym> człowiekiem"),
        ("ro", "Bătrânul barcagiu <nu> era un om <prea> darnic"),
        ("sr", "Стари лађар <није> био много <добар> човек"),
        ("sv", "Den gamle mannen var <inte> en särskilt <generös> färjkarl"),
        ("tr", "Yaşlı adam eve <gitmedi> ve bahçede <uzun> süre kaldı"),
        ("uk", "Старий поромник <ніколи> був дуже <щедрою> людиною"),
        ("vi", "Ông lão <không> đi về nhà <chàng> hôm qua"),
    ],
)
def test_a_cut_is_judged_by_the_negations_of_its_own_language(language, sentence):
    start, negation, middle, harmless, end = sentence.replace(">", "<").split("<")
    text = start + negation + middle + harmless + end
    assert verdict_on(text, f"{start}...{middle}{harmless}{end}", language) == "edited"
    assert verdict_on(text, f"{start}{negation}{middle}...{end}", language) == "exact"
