import hashlib
import json

import pytest

from keywright.backends.tagger import load_tagger
from keywright.progress import SILENT

from ..drafts import run

TREEBANK = [
    "We/PRON train/VERB a/DET neural/ADJ parser/NOUN ./PUNCT",
    "A/DET small/ADJ treebank/NOUN helps/VERB ./PUNCT",
    "The/DET parser/NOUN reads/VERB a/DET treebank/NOUN ./PUNCT",
]
WORDS, TAGS = map(list, zip(*(token.split("/") for token in TREEBANK[0].split()), strict=True))


@pytest.fixture
def treebank(tmp_path):
    def rows(sentence):
        for number, token in enumerate(sentence.split(), 1):
            word, tag = token.split("/")
            yield f"{number}\t{word}\t{word}\t{tag}\t{tag}\tFoo=Bar\t{number - 1}\tdep\t_\t_\n"

    path = tmp_path / "tiny.conllu"
    path.write_text("".join("".join(rows(sentence)) + "\n" for sentence in TREEBANK * 20))
    return path


@pytest.mark.parametrize(
    ("language", "tagged"),
    [
        ("en", "We/PRON evaluate/VERB statistical/ADJ parsers/NOUN on/ADP annotated/PTCP sentences/NOUN ./PUNCT"),
        ("ru", "Мы/PRON обучаем/VERB нейронные/ADJ сети/NOUN на/ADP больших/ADJ корпусах/NOUN ./PUNCT"),
    ],
)
def test_the_shipped_taggers(language, tagged):
    words, tags = map(list, zip(*(token.split("/") for token in tagged.split()), strict=True))
    assert load_tagger(language, "auto", SILENT).tag([words, []]) == [tags, []]


def test_a_tagger_is_trained_from_the_command_line(treebank):
    result = run(treebank.parent, "train", "tagger", treebank, "--out", "new.crfsuite", "--test", treebank)
    assert "100.0%" in result.out


def test_a_file_that_is_no_treebank_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("Some notes.")
    result = run(tmp_path, "train", "tagger", "notes.txt", "--out", "new.crfsuite")
    assert (result.status, "no CoNLL-U" in result.err) == (2, True)


def test_stanza_tags_a_language_without_a_fast_tagger(treebank, home):
    from stanza.models import tagger

    models = home / "stanza" / "de"
    options = (
        "--lang de --shorthand de_tiny --no_pretrain --no_char --word_cutoff 1 --hidden_dim 32 --num_layers 1 "
        "--deep_biaff_hidden_dim 32 --composite_deep_biaff_hidden_dim 8 --dropout 0 --word_dropout 0 --lr 0.02 "
        "--max_steps 40 --eval_interval 40 --batch_size 20 --save_name tiny.pt --cpu"
    )
    files = ["--save_dir", models / "pos", "--train_file", treebank, "--eval_file", treebank]
    tagger.main([*options.split(), *map(str, files)])
    # Our tokens are given, so the tokenizer's file is checked but never opened.
    (models / "tokenize").mkdir()
    (models / "tokenize" / "tiny.pt").touch()
    parts = {
        part: {"tiny": {"md5": hashlib.md5((models / part / "tiny.pt").read_bytes()).hexdigest()}}
        for part in ("tokenize", "pos")
    }
    resources = {"de": {"lang_name": "German", **parts, "packages": {"default": dict.fromkeys(parts, "tiny")}}}
    (home / "stanza" / "resources.json").write_text(json.dumps({"url": "", **resources}))

    assert load_tagger("de", "auto", SILENT).tag([WORDS, [], WORDS]) == [TAGS, [], TAGS]
