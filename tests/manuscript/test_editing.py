import pytest

from keywright.manuscript import (
    Project,
    add_keyword,
    apply_edits,
    complete_keyword,
    dismiss,
    insert_citation,
    insert_list,
    remove_keyword,
    replace_keyword,
)


def read(desk, text):
    return desk.read(text, "main.tex" if text.startswith("\\") else "main.md")


def read_at_cursor(desk, marked):
    return read(desk, marked.replace("‸", "")), marked.index("‸")


@pytest.mark.parametrize(
    ("before", "phrase", "after"),
    [
        (r"\keywords{one; two.}", "new term", r"\keywords{one; two; new term.}"),
        (r"\keywords{one; two;}", "new term", r"\keywords{one; two; new term;}"),
        (
            r"\keywords{Big Data, Deep Nets}",
            "use of mRNA models",
            r"\keywords{Big Data, Deep Nets, Use of mRNA Models}",
        ),
        (r"\keywords{Big data, BERT, Nets}", "new term", r"\keywords{Big data, BERT, Nets, New term}"),
        (r"\keywords{Python, astronomy}", "new term", r"\keywords{Python, astronomy, new term}"),
        (r"\keywords{BIG DATA, DEEP NETS}", "new term", r"\keywords{BIG DATA, DEEP NETS, NEW TERM}"),
        (r"\keywords{one}", "R&D at 5% for α–β", r"\keywords{one, R\&D at 5\% for $\alpha$--$\beta$}"),
        (r"\keywords{one}", "λ or ϡ", r"\keywords{one, $\lambda$ or ϡ}"),
        (r"\abstract{РАЗБОР, КОРПУС, ЛЕММА, ТЕГ}", "морф", r"\abstract{РАЗБОР, КОРПУС, ЛЕММА, ТЕГ, МОРФ}"),
        (r"\keywords{ИИ, СУБД, ГИС, ЭВМ}", "морф", r"\keywords{ИИ, СУБД, ГИС, ЭВМ, морф}"),
        (r"\keywords{one}", "Gödel", r"\keywords{one, G\"{o}del}"),
        (r"\keywords{Möbius strip}", "Gödel", r"\keywords{Möbius strip, Gödel}"),
        (r"\documentclass{llncs}\keywords{one}", "two", r"\documentclass{llncs}\keywords{one \and two}"),
        (r"\keywords{one\and$k$-means}", "new", r"\keywords{one\and$k$-means\and new}"),
        ("Keywords: one, CO<sub>2</sub>", "new", "Keywords: one, CO<sub>2</sub>, new"),
        ("+++\n'keywords' = ['one']\n+++", "new", "+++\n'keywords' = ['one', 'new']\n+++"),
        (r"\keyword{one} \keyword{two}", "new", r"\keyword{one} \keyword{two} \keyword{new}"),
        ("---\r\ntags:\r\n- 'one' # c\r\n---", "it's", "---\r\ntags:\r\n- 'one' # c\r\n- 'it''s'\r\n---"),
        (r"\keywords{one, two, and three.}", "new", r"\keywords{one, two, new, and three.}"),
        ('---\nkeywords: "one", "two"\n---', "new", '---\nkeywords: "one", "two", "new"\n---'),
        (r"\keywords{one \quad two}", "new", r"\keywords{one \quad two \quad new}"),
        ("## Keywords\n\n1. one\n2. two\n", "new", "## Keywords\n\n1. one\n2. two\n3. new\n"),
        ("---\nkeywords: [one]\n---", "a, b", '---\nkeywords: [one, "a, b"]\n---'),
        ("---\nkeywords:\n---", "no", '---\nkeywords: ["no"]\n---'),
    ],
)
def test_adding_copies_the_style(desk, before, phrase, after):
    manuscript = read(desk, before)
    assert desk.text_after(manuscript, add_keyword(manuscript, manuscript.keyword_lists[0], phrase)) == after


@pytest.mark.parametrize(
    ("before", "replaced", "removed"),
    [
        (r"\keywords{one, \emph{in} vivo.}", r"\keywords{one, new.}", r"\keywords{one.}"),
        (r"\keywords{\emph{one}, \emph{two}}", r"\keywords{\emph{one}, \emph{new}}", r"\keywords{\emph{one}}"),
        (r"\keywords{one\and\LaTeX{}}", r"\keywords{one\and new}", r"\keywords{one}"),
        (r"\def\t{Tern}\keywords{one, \t}", r"\def\t{Tern}\keywords{one, new}", r"\def\t{Tern}\keywords{one}"),
        ("\\keywords{one, a % c\n b}", "\\keywords{one, % c\n new}", "\\keywords{one% c\n }"),
        ("\\keywords{one,\n two\n}", "\\keywords{one,\n new\n}", "\\keywords{one\n}"),
        ("---\ntags:\n- two\n- a: b\n---", "---\ntags:\n- new\n- a: b\n---", "---\ntags:\n-\n- a: b\n---"),
        ("Keywords: one, CO<sub>2</sub>", "Keywords: one, new", "Keywords: one"),
        ("**Keywords: two**", "**Keywords: new**", "**Keywords:**"),
        (r"\keywords{two.}", r"\keywords{new.}", r"\keywords{}"),
        ("---\ntags:\n- two\na: b\n---", "---\ntags:\n- new\na: b\n---", "---\ntags: []\na: b\n---"),
    ],
)
def test_replacing_and_removing_the_last_keyword(desk, before, replaced, removed):
    manuscript = read(desk, before)
    assert desk.text_after(manuscript, replace_keyword(manuscript, manuscript.keywords[-1], "new")) == replaced
    assert desk.text_after(manuscript, remove_keyword(manuscript, manuscript.keywords[-1])) == removed


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        (r"\keywords{one, two}", "a, b"),
        (r"\keywords{one, two}", "Navier – Stokes"),
        (r"\keywords{one, two}", "a\0b"),
        (r"\keywords{\emph{one, two} three}", "new"),
        ("\\keywords{one, t{wo % }\nthree\n\n", "new"),
        (r"\keywords{one, \fromtheclass two}", "new"),
        ("\\begin{keywords}\\emph{one}, \\emph{t{wo}\n\\end{keywords}", "new"),
        (r"\begin{keyword}\kwd{one} and \kwd{two}\end{keyword}", "new"),
        (r"\usepackage[cp1251]{inputenc}\keywords{one}", "разбор"),
        ("---\nkeywords: one, two\n---", "a: b"),
        ("---\nkeywords: >\n  one,\ntwo\n---", "new"),
        ("---\nkeywords: {en: one}\n---", "new"),
        (r"\keywords{one, \verb|5%| two}", "new"),
        ("Keywords: one, big^[Note.] data", "new"),
        ("Keywords: one, big [@key] data", "new"),
        ("+++\nkeywords = ['one', 'two]\n+++", "new"),
    ],
)
def test_no_edit_where_none_is_safe(desk, text, phrase):
    manuscript = read(desk, text)
    assert replace_keyword(manuscript, manuscript.keywords[-1], phrase) == ()


@pytest.mark.parametrize(("value", "at"), [("|\n  one,\n   two,\n  three", 0), ("[one, {a: b}, two]", 1)])
def test_no_removal_that_would_break_the_yaml(desk, value, at):
    manuscript = desk.md(f"---\nkeywords: {value}\n---\n")
    assert remove_keyword(manuscript, manuscript.keywords[at]) == ()


def test_only_what_the_encoding_holds_is_written(save):
    folder = save({"main.md": "---\nkeywords: [морфологический разбор текста]\n---\n".encode("cp1251")})
    manuscript = Project(folder).read(folder / "main.md")
    assert add_keyword(manuscript, manuscript.keyword_lists[0], "корпус")
    assert add_keyword(manuscript, manuscript.keyword_lists[0], "α-спираль") == ()


@pytest.mark.parametrize(
    ("marked", "completed"),
    [
        (r"\keywords{one, r‸, two}", r"\keywords{one, R\&D, two}"),
        (r"\keywords{one, ‸}", r"\keywords{one, R\&D}"),
        (r"\keywords{‸}", r"\keywords{R\&D}"),
        ("---\ntags:\n- one\n- ‸\n---", "---\ntags:\n- one\n- R&D\n---"),
        ("---\ntags:\n- ‸\n---", "---\ntags:\n- R&D\n---"),
        ('---\ntags: ["one", "r‸"]\n---', '---\ntags: ["one", "R&D"]\n---'),
        (r"\keywords{one} ‸", None),
        (r"\keywords{one}, ‸", None),
        ("---\ntags:\n- one\ntitle: ‸\n---", None),
    ],
)
def test_completion_inside_a_list(desk, marked, completed):
    manuscript, offset = read_at_cursor(desk, marked)
    edit = complete_keyword(manuscript, manuscript.root, offset, "R&D")
    assert (edit and desk.text_after(manuscript, [edit])) == completed


FRONT = "\\title{T}\n\\begin{abstract}\nText.\n\\end{abstract}\n\\maketitle\n\\section{One}"


@pytest.mark.parametrize(
    ("document_class", "preamble", "expected"),
    [
        ("article", "", "\\end{abstract}\n\n\\noindent\\textbf{Keywords:} one, R\\&D\n\n\\maketitle"),
        ("article", r"\newcommand{\keywords}[1]{#1}", "\\end{abstract}\n\\keywords{one, R\\&D}\n"),
        ("article", r"\usepackage[review]{acl}", "\\hypersetup{pdfkeywords={one, R\\&D}}\n\\begin{document}"),
        ("article", r"\usepackage{naacl2021}", "\\usepackage{hyperref}\n\\hypersetup{pdfkeywords={one, R\\&D}}\n"),
        ("acmart", "", "\\keywords{one, R\\&D}\n\\maketitle"),
        ("llncs", "", "Text.\n\\keywords{one \\and R\\&D}\n\\end{abstract}"),
        ("elsarticle", "", "\\end{abstract}\n\\begin{keyword}\none \\sep R\\&D\n\\end{keyword}\n"),
        ("IEEEtran", "", "\\end{abstract}\n\\begin{IEEEkeywords}\none, R\\&D\n\\end{IEEEkeywords}\n"),
    ],
)
def test_a_first_list_takes_the_form_of_the_class(desk, document_class, preamble, expected):
    manuscript = desk.tex(FRONT, preamble, document_class)
    edits = insert_list(manuscript, ["one", "R&D"])
    assert expected in desk.text_after(manuscript, edits)
    assert desk.keywords(desk.edited(manuscript, edits)) == ["one", "R&D"]


@pytest.mark.parametrize(
    "abstract",
    ["Text.", r"\emph{Text.}", r"Text~\citep{key}", r"Text.\footnote{A \emph{note}.}", "Text.%\n\\footnote{A note.}"],
)
def test_a_thesis_gets_its_list_at_the_end_of_the_abstract(desk, abstract):
    manuscript = desk.tex(f"\\maketitle\n\\chapter*{{Abstract}}\n{abstract}\n\\tableofcontents\n\\chapter{{One}}")
    assert f"{abstract}\n\n\\noindent" in desk.text_after(manuscript, insert_list(manuscript, ["one"]))


@pytest.mark.parametrize("document_class", ["IEEEtran", "llncs", "elsarticle", "mnras", "spie"])
def test_a_list_that_prints_never_goes_into_the_preamble(desk, document_class):
    manuscript = desk.tex("\\maketitle\nText.", r"\title{T}", document_class)
    text = desk.text_after(manuscript, insert_list(manuscript, ["parsing"]))
    assert text.index("parsing") > text.index(r"\maketitle")


@pytest.mark.parametrize("preamble", [r"\usepackage{neurips_2024, cleveref}", r"\usepackage[nohyperref]{acl}"])
def test_no_metadata_where_hyperref_cannot_be_had(desk, preamble):
    manuscript = desk.tex(FRONT, preamble)
    assert "hypersetup" not in desk.text_after(manuscript, insert_list(manuscript, ["one"]))


@pytest.mark.parametrize("keyword", [r"\ifdraft big\fi data", r"big \label{here} data", r"big\footnote{Note.} data"])
def test_no_edit_takes_other_markup_with_the_keyword(desk, keyword):
    manuscript = desk.tex(f"\\keywords{{one, {keyword}}}")
    last = manuscript.keywords[1]
    assert replace_keyword(manuscript, last, "new") == remove_keyword(manuscript, last) == ()


@pytest.mark.parametrize(("preamble", "can"), [("", True), (r"\usepackage[cp1251]{inputenc}", False)])
def test_a_file_that_is_ascii_so_far_takes_russian_unless_it_names_another_encoding(save, preamble, can):
    folder = save({"main.tex": preamble + r"\keywords{parsing}"})
    manuscript = Project(folder).read(folder / "main.tex")
    assert manuscript.sources[manuscript.root].encoding == "utf-8"
    assert bool(add_keyword(manuscript, manuscript.keyword_lists[0], "разбор")) == can


def test_a_list_under_a_heading_does_not_run_into_what_follows(desk):
    manuscript = desk.read(r"\section*{Keywords}Abstract: We parse.")
    assert desk.keywords(desk.edited(manuscript, insert_list(manuscript, ["one"]))) == ["one"]


def test_a_list_does_not_part_a_command_from_its_arguments(desk):
    manuscript = desk.read(r"\title{Разбор}{Parsing}")
    assert desk.text_after(manuscript, insert_list(manuscript, ["one"])).startswith(r"\title{Разбор}{Parsing}")


def test_a_group_after_the_abstract_is_no_argument(desk):
    manuscript = desk.tex(r"\begin{abstract}Text.\end{abstract}{\small\tableofcontents}")
    text = desk.text_after(manuscript, insert_list(manuscript, ["one"]))
    assert text.index("Keywords") < text.index("tableofcontents")


def test_tags_that_overlap_an_emphasis_are_not_copied(desk):
    manuscript = desk.md("Keywords: one, *two <i>x* y</i>")
    assert "</i>" not in "".join(edit.text for edit in add_keyword(manuscript, manuscript.keyword_lists[0], "new"))


def test_a_typed_line_never_goes_into_the_preamble(desk):
    manuscript = desk.tex("\\maketitle\nText.", r"\input{head}", others={"head.tex": r"\title{T}\abstract{Text.}"})
    assert "\\maketitle\n\n\\noindent" in desk.text_after(manuscript, insert_list(manuscript, ["one"]))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("---\r\ntitle: T\r\n---\r\n", '---\r\ntitle: T\r\nkeywords:\r\n  - one\r\n  - "a: b"\r\n---\r\n'),
        ("---\ntitle: T\nkeywords: []\n---\n", '---\ntitle: T\nkeywords: [one, "a: b"]\n---\n'),
        ('+++\ntitle = "T"\n+++\n', '+++\nkeywords = ["one", "a: b"]\ntitle = "T"\n+++\n'),
        ("---\n title: T\n---\n", '---\n title: T\n keywords:\n   - one\n   - "a: b"\n---\n'),
        ("# T\nBy\n#1 author\n", "# T\nBy\n#1 author\n\n**Keywords:** one, a: b\n"),
        ("# T\n```\na\n\nb\n```\n", "# T\n\n**Keywords:** one, a: b\n```\na\n\nb\n```\n"),
        ("# T\n\n## One\n", "# T\n\n**Keywords:** one, a: b\n\n## One\n"),
    ],
)
def test_a_first_list_in_markdown(desk, before, after):
    manuscript = desk.md(before)
    assert desk.text_after(manuscript, insert_list(manuscript, ["one", "a: b"])) == after


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: T\n",
        "---\ntitle:T\n---\n",
        "---\ntitle: T\nkeywords: >\n---\n",
        "+++\nkeywords.en = ['a']\n+++\n",
        "+++\na = 1\n[keywords]\n+++\n",
    ],
)
def test_no_first_list_in_front_matter_that_it_would_break(desk, text):
    assert insert_list(desk.md(text), ["one"]) == ()


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("\\title{T}\r\n\\keywords{one,\r\n  Big Data}", "\r\n% keywright: keep Big Data\r\n  Big"),
        ("---\nkeywords: >\n  one,\n  Big Data\n---\n", "---\n# keywright: keep Big Data\nkeywords"),
        ("+++\nkeywords = ['one', 'Big Data']\n+++\n", "+++\n# keywright: keep Big Data\n"),
        ("# T\n\nText.\nKeywords: one, Big Data", "Data\n\n<!-- keywright: keep Big Data -->\n"),
        ("## Keywords\n\n- one\n\n- Big Data", "<!-- keywright: keep Big Data -->"),
    ],
)
def test_keeping_a_keyword(desk, text, comment):
    manuscript = read(desk, text)
    edits = dismiss(manuscript, manuscript.keywords[1].span, "weak-keyword", "Big Data")
    kept = desk.edited(manuscript, edits)
    assert comment in desk.text_after(manuscript, edits)
    assert desk.keywords(kept) == ["one", "Big Data"]
    assert kept.is_dismissed("weak-keyword", "big  data")
    assert not kept.is_dismissed("weak-keyword", "one")
    assert not kept.is_dismissed("similar-abstract")


def test_ignoring_a_rule_for_one_subject_or_for_all(desk):
    manuscript = desk.tex(FRONT)
    span = manuscript.abstracts[0].span
    one = desk.edited(manuscript, dismiss(manuscript, span, "similar-abstract", "P19-1001"))
    every = desk.edited(manuscript, dismiss(manuscript, span, "similar-abstract"))
    assert [one.is_dismissed("similar-abstract", paper) for paper in ("P19-1001", "P19-1002")] == [True, False]
    assert [every.is_dismissed(rule, "P19-1002") for rule in ("similar-abstract", "weak-keyword")] == [True, False]


@pytest.mark.parametrize("text", [r"\verb|% keywright: keep one|", "```\n<!-- keywright: keep one -->\n```"])
def test_an_example_of_a_comment_dismisses_nothing(desk, text):
    assert read(desk, text).dismissals == ()


@pytest.mark.parametrize(
    ("marked", "cited"),
    [
        (r"\par Good par‸sers exist.", r"\par Good parsers~\cite{key} exist."),
        (r"\par They exist.‸ See \citep{a}.", r"\par They exist~\citep{key}. See \citep{a}."),
        (r"\usepackage{biblatex} Parsers‸.", r"\usepackage{biblatex} Parsers~\autocite{key}."),
        (r"\par Parsers‸~\cite{a} exist.", r"\par Parsers~\cite{key,a} exist."),
        (r"\par With $a +‸ b$ it holds.", r"\par With~\cite{key} $a + b$ it holds."),
        (r"\par See \emph{the ‸big one} now.", r"\par See~\cite{key} \emph{the big one} now."),
        ("\\par One % a ‸b\ntwo.", "\\par One~\\cite{key} % a b\ntwo."),
        (r"\par A na‸\"ive one.", r"\par A na\"ive~\cite{key} one."),
        (r"\section{He‸ad} Some text.", r"\section{Head} Some~\cite{key} text."),
        ("Run `a‸ b` or [a link](b).", "Run [@key] `a b` or [a link](b)."),
        ("Parsers‸ [@a] exist.", "Parsers [@key; @a] exist."),
        ("Parsers‸ [@fig-one] exist.", "Parsers [@key] [@fig-one] exist."),
        ("Parsers‸ [@handle](b) exist.", "Parsers [@key] [@handle](b) exist."),
        ("Parsers‸ and {cite:p}`a`.", "Parsers {cite:p}`key` and {cite:p}`a`."),
        ("---\nabstract: >\n  We\n  parse‸.\n---\n", "---\nabstract: >\n  We\n  parse [@key].\n---\n"),
    ],
)
def test_a_citation_goes_after_the_nearest_word_of_prose(desk, marked, cited):
    manuscript, offset = read_at_cursor(desk, marked)
    assert desk.text_after(manuscript, insert_citation(manuscript, manuscript.root, offset, "key")) == cited


def test_a_key_that_would_break_the_markup_is_refused(desk):
    manuscript = desk.tex("Some text.")
    assert insert_citation(manuscript, manuscript.root, 0, r"a}\input{b") == ()


def test_edits_apply_in_any_order(desk):
    manuscript = desk.read(r"\keywords{one, two}")
    edits = [replace_keyword(manuscript, keyword, "longer")[0] for keyword in reversed(manuscript.keywords)]
    assert apply_edits(r"\keywords{one, two}", edits) == r"\keywords{longer, longer}"
