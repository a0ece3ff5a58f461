"""What keywright is measured against, each as its own documentation sets it up.

As a script it is a whole process: `keybert` on a file, or `encode` on a JSON list of texts.
"""

import json
import sys
from pathlib import Path

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
TOP = 10


def yake():
    from yake import KeywordExtractor

    extractor = KeywordExtractor(lan="en", n=3, top=TOP)
    return lambda text: [phrase for phrase, _ in extractor.extract_keywords(text)]


def keybert(**options):
    from keybert import KeyBERT

    model = KeyBERT(ENCODER)
    options = options or {"keyphrase_ngram_range": (1, 3)}
    return lambda text: [phrase for phrase, _ in model.extract_keywords(text, top_n=TOP, **options)]


def patternrank():
    import spacy
    from keyphrase_vectorizers import KeyphraseCountVectorizer

    # Given a name, the vectorizer would load spaCy again for each paper; given no stop words, it would download some.
    tagger = spacy.load("en_core_web_sm", exclude=["parser", "attribute_ruler", "lemmatizer", "ner"])
    return keybert(vectorizer=KeyphraseCountVectorizer(tagger, stop_words=sorted(tagger.Defaults.stop_words)))


def encode(texts):
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(ENCODER).encode(texts)


if __name__ == "__main__":
    content = Path(sys.argv[2]).read_text(encoding="utf-8")
    print(keybert()(content) if sys.argv[1] == "keybert" else encode(json.loads(content)).shape)
