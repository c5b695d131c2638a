"""Ordinary prose in several languages, and books of any length made from it."""

import random

PROSE = {
    "en": "The keeper of the lighthouse wasn’t a man who liked visitors, and he said so to the "
    "supply boat every morning. It was his opinion that the weather had been getting worse since "
    "the harbour commission started measuring it. In the evening he climbed the stairs, trimmed "
    "the lamp and wrote a careful description of nothing in the log. “You don’t understand the "
    "sea,” he told the inspector, who had crossed it eleven times with a basket of oranges.",
    "fr": "Le gardien du phare n’aimait guère les visites, et il le répétait à chaque marée. Après "
    "le dîner, il montait les degrés, réglait la mèche et notait dans un cahier que la soirée "
    "était très calme. « Vous ne connaissez pas la mer », déclara-t-il à l’inspecteur, qui "
    "l’avait déjà traversée onze fois avec une corbeille de pêches fraîches.",
    "de": "Der Wärter des Leuchtturms mochte keine Gäste, und er sagte es jedem, der mit dem Boot "
    "herüberkam. Abends stieg er die Stufen hinauf, prüfte das Öl und schrieb in ein großes Buch, "
    "dass nichts geschehen sei. Für die Möwen war er höflicher als für den Inspektor, den er nicht "
    "zu grüßen pflegte.",
    "es": "El guardián del faro no quería visitas, y se lo decía cada mañana a los del barco. Por "
    "la noche subía la escalera, limpiaba la lámpara y escribía en un cuaderno que no había pasado "
    "nada. El señor inspector llegó con una cesta de naranjas y se marchó sin despedirse.",
    "pl": "Strażnik latarni nie lubił gości i mówił to każdemu, kto przypływał łodzią. Wieczorem "
    "wspinał się po schodach, czyścił lampę i zapisywał w dużej księdze, że nic się nie stało. "
    "Inspektor przywiózł mu pomarańcze, ale odpłynął bez pożegnania, jak tylko ucichł wiatr.",
    "ru": "Смотритель маяка не любил гостей и говорил об этом каждому, кто приплывал на лодке. "
    "Вечером он поднимался по лестнице, чистил лампу и записывал в толстую тетрадь, что ничего не "
    "случилось. Инспектор привёз ему корзину яблок, но уехал, как только стих ветер, и с тех пор "
    "его на острове никто не видел.",
    "uk": "Доглядач маяка не любив гостей і казав про це кожному, хто припливав на човні. Увечері "
    "він підіймався сходами, чистив лампу та записував до зошита, що нічого не сталося. Інспектор "
    "привіз кошик яблук, але поїхав, як тільки вщух вітер, і його більше не бачили.",
    "el": "Ο φύλακας του φάρου δεν αγαπούσε τους επισκέπτες και το έλεγε σε όποιον ερχόταν με τη "
    "βάρκα. Το βράδυ ανέβαινε τη σκάλα, καθάριζε τη λάμπα και έγραφε στο τετράδιο ότι δεν έγινε "
    "τίποτα. Ο επιθεωρητής έφερε ένα καλάθι πορτοκάλια και έφυγε μόλις έπεσε ο άνεμος.",
    "he": "שומר המגדלור לא אהב אורחים ואמר זאת לכל מי שהגיע בסירה. בערב היה עולה במדרגות, מנקה את "
    "המנורה וכותב במחברת שלא קרה דבר. המפקח הביא לו סל תפוזים ועזב כאשר שככה הרוח.",
    "ar": "لم يكن حارس المنارة يحب الزوار وكان يقول ذلك لكل من يصل في القارب. في المساء كان يصعد "
    "الدرج وينظف المصباح ويكتب في الدفتر أن شيئا لم يحدث. جاء المفتش إلى الجزيرة ثم رحل.",
    "zh": "看守灯塔的人不喜欢客人， 他对每一个坐船来的人都这样说。 到了晚上他就爬上楼梯， "
    "把灯擦干净， "
    "然后在本子上写下今天没有发生任何事情。 检查员带来了一篮橘子， "
    "风一停就离开了小岛， 从此再也没有回来。",
    "ja": "灯台の番人は客が嫌いで、 船で来る人にはいつもそう言っていた。 夜になると階段を上り、 "
    "ランプを磨いて、 何も起こらなかったと帳面に書いた。 "
    "検査官はみかんを持ってきたが、 風がやむとすぐに島を出た。",
    "ko": "등대지기는 손님을 좋아하지 않았고 배를 타고 오는 사람에게 늘 그렇게 말했다. 저녁이면 "
    "계단을 올라가 등을 닦고 아무 일도 없었다고 공책에 적었다. 검사관은 바람이 그치자 섬을 떠났다.",
}


def paragraphs(language, count, seed=0):
    """Paragraphs that have a language's words and letters, and are all different."""
    words = PROSE[language].split()
    chance = random.Random(seed)
    space = "" if language in ("zh", "ja") else " "
    return [f"{words[0]}{space}{space.join(chance.choices(words, k=60))}." for _ in range(count)]
