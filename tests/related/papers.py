"""A small library of invented papers, and drafts to compare with it."""

import json

from keywright.manuscript import Project

from ..library.exports import entry

PARSING = (
    "Dependency parsers for small languages suffer from a lack of treebanks. "
    "We project syntactic trees from English across word alignments in translated news. "
    "Sentences whose projected trees are incomplete are repaired by a voting scheme. "
    "A parser trained on the result gains nine points of attachment score on Faroese and Breton. "
    "Most remaining errors concern prepositions and coordination."
)
REWORDED_PARSING = (
    "For small languages, dependency parsing suffers because treebanks are lacking. "
    "We carry syntactic trees over from English, along word alignments in translated news. "
    "A voting scheme repairs the sentences whose projected trees have gaps. "
    "On Faroese and Breton, a parser trained on this data improves its attachment score by nine points. "
    "The errors that remain mostly involve coordination and prepositions."
)
RUSSIAN_PARSING = (
    "Синтаксическим анализаторам для малых языков не хватает размеченных корпусов. "
    "Мы переносим деревья зависимостей из английского по выравниванию слов в переведённых новостях. "
    "Предложения с неполными деревьями исправляются голосованием. "
    "Обученный на этих данных анализатор выигрывает девять пунктов точности на фарерском и бретонском. "
    "Оставшиеся ошибки связаны в основном с предлогами и сочинением."
)
RUSSIAN_NEIGHBOUR = (
    "Для многих языков России нет корпусов с синтаксической разметкой. "
    "Мы вручную разметили две тысячи удмуртских предложений в формате универсальных зависимостей. "
    "Согласие двух разметчиков оказалось высоким. "
    "На новом корпусе обучен анализатор, который служит отправной точкой для сравнения."
)
OTHER_PARSING = (
    "We present a transition-based dependency parser that reads characters instead of words. "
    "Its encoder is shared among forty languages and needs no part-of-speech tags. "
    "The parser runs ten times as fast as graph-based systems at equal accuracy. "
    "We release models for all Universal Dependencies treebanks."
)
SPEECH = (
    "Speech synthesis with neural vocoders is too slow for telephones. "
    "We distil a large vocoder into a small one that produces audio in parallel. "
    "Listeners can't tell the two voices apart. The small model runs in real time on a phone."
)
FOOTBALL = (
    "The home side won the cup final two to one after extra time. Their striker headed in a corner in the last minute, "
    "and the goalkeeper had earlier saved a penalty. Thousands of fans celebrated in the streets."
)

LIBRARY = "".join(
    [
        entry("projection", "Parsing by Tree Projection", author="Author, Anna", abstract=PARSING, doi="10.1000/trees"),
        entry("vocoder", "A Fast Neural Vocoder", abstract=SPEECH, year=2022, url="https://example.org/vocoder"),
        entry("reviews", "Sentiment in Product Reviews", abstract="We classify reviews as positive or negative."),
        entry("metrics", "Metrics for Machine Translation", abstract="BLEU correlates poorly with human judges."),
        entry("dialogue", "Tracking the State of a Dialogue", abstract="Our chatbot remembers what users have booked."),
        entry("riddles", "Solving Crossword Puzzles Automatically", year=1999),
    ]
)


def draft(folder, abstract, title="A New Draft", body="", **front):
    fields = {"title": title, "abstract": abstract, **front}
    header = "".join(f"{name}: {json.dumps(value, ensure_ascii=False)}\n" for name, value in fields.items() if value)
    path = folder.resolve() / "draft.md"
    path.write_text(f"---\n{header}---\n\n{body}\n", encoding="utf-8")
    return Project(path.parent).read(path)
