import pytest


@pytest.mark.parametrize(
    "text",
    [
        "---\nkeywords:\n- parsing\n- 'tagging'\n...\n",
        '---\ntags: [parsing, "t\\u0061gging"]\n---\n',
        "---\ntags: [other]\nKeywords: parsing; tagging\n---\n",
        "---\nkeywords:\n  en: [parsing]\n  ru: [tagging]\n---\n",
        "---\nkeywords: |\n  - parsing\n  - tagging\n---\n",
        "---\nkeywords:\n  - parsing, tagging\n---\n",
        "---\nkeywords: parsing \\sep tagging\n---\n",
        "---\nkeywords-en: [parsing, tagging]\n---\n",
        "---\nkeywords:\n\t- parsing\n\t- tagging\n---\n",
        "\n<!-- A note. -->\n---\nkeywords: [parsing, tagging]\n---\n",
        "---\rkeywords:\r  - parsing\r  - tagging\r---\r",
        "---\ntitle: Broken: by a colon\nkeywords: [parsing, tagging]\n---\n",
        "---\nkeywords: [parsing, tagging\ntitle: Not closed yet\n---\n",
        "---\nkeywords: [parsing, tagging]\n\n# The closing fence is missing\n",
        "+++\nkeywords = [ # a comment\n  'parsing', \"tagging\"]\n[extra]\nkeywords = ['other']\n+++\n",
        "---\nabstract: |\n  Text.\n\n  # Keywords: parsing, tagging\n---\n",
        "**Keywords:** parsing, tagging\n",
        "Text.\n*Ключевые слова*: parsing; tagging.\n",
        "Date: today\nKeywords: parsing,\ntagging\nContact address: none\n",
        "## Keywords\n\nparsing, tagging\n",
        "## Keywords\n\n- parsing\n- tagging\n",
    ],
)
def test_forms_of_a_list(desk, text):
    manuscript = desk.md(text + "\n## Introduction\n\nText.\n")
    assert desk.keywords(manuscript) == ["parsing", "tagging"]
    assert "tagging" not in desk.prose(manuscript)


@pytest.mark.parametrize(
    "text",
    [
        "<!--\nKeywords: one, two\n-->",
        "```\nKeywords: one, two\n```",
        "Keywords matter.",
        "keywords: [one, two]",
        '---\nkeywords: "`r params$terms`"\n---',
        '---\nkeywords: ["{{< meta terms >}}"]\n---',
        "---\nkeywords:\n  - name: one\n---",
    ],
)
def test_look_alikes_are_no_lists(desk, text):
    assert desk.md(text).keyword_lists == ()


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: Tern: a Parser\n---\n",
        "---\ntitle: >\n  `Tern`: a\n  *Parser*^[Funded.]\n---\n# Other\n",
        '+++\ntitle = "Tern: a Parser"\n+++\n',
        "% Tern: a Parser\n% A. Author\n\nText.",
        "# Tern: a Parser {#top}\n",
    ],
)
def test_forms_of_a_title(desk, text):
    assert desk.md(text).title.text == "Tern: a Parser"


@pytest.mark.parametrize(
    "text",
    [
        '---\ndescription: Other.\nabstract: "We *parse*.\\nWe tag."\n---\n',
        "---\nabstract: |\n  # Words: 7000\n  A cover sheet.\n\n  # Abstract\n  We parse. We tag.\n---\n",
        "## Abstract {.unnumbered}\n\nWe parse.\n\nWe tag.\n",
        "# Summary\n\nWe parse. We tag.\n",
        "**Abstract.** We parse. We tag.\n",
        '+++ {"part": "abstract"}\nWe parse. We tag.\n+++\n',
        "```{abstract}\nWe parse. We tag.\n```\n",
        "::: {.abstract}\nWe parse. We tag.\n:::\n",
    ],
)
def test_forms_of_an_abstract(desk, text):
    manuscript = desk.md(text + "\n# Introduction\n\nText.\n")
    assert [abstract.text for abstract in manuscript.abstracts] == ["We parse. We tag."]
    assert desk.prose(manuscript) == "Text."


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        (
            "A **fast** [parser](https://example.org/@a){.x} &amp; a\\* <b>tagger</b><!-- no -->.",
            "A fast parser & a* tagger.",
        ),
        ("the matrix $W$ rank and `f(x)` calls", "the matrix … rank and … calls"),
        ("top-$k$ lists of CO~2~ cost $5 or $6", "top-k lists of CO2 cost … or"),
        ("parsers [see @a, p. 3; -@b] that @c built in {cite:p}`d`.", "parsers that … built in."),
        ("so\n$$\nx\n- y\n$$ {#eq-a}\nholds", "so … holds"),
        ("so\n\\begin{align}\nenergy\n\\end{align}\nholds \\newpage", "so … holds"),
        ("::: {.callout}\nInside\n:::\n\n```{r}\ncode\n```\n\n| a | b |\n|---|---|\n| cell | cell |", "Inside"),
        (":::{figure} a.png\n:width: 50%\nA caption.\n:::\n\n% A comment.\n\n(label)=", "A caption."),
        ("An \\emph{old} habit \\cite{a} of <https://example.org> \\LaTeX users", "An old habit … of … LaTeX users"),
        ("One[^a] two.\n\n[^a]: A note.", "One two. ¶ A note."),
        ("«_Разбор_» <слова> и **корпус**", "«Разбор» <слова> и корпус"),
    ],
)
def test_prose_is_what_a_reader_reads(desk, source, prose):
    assert desk.prose(desk.md(f"## One\n\n{source}\n")) == prose


def test_a_program_that_the_title_or_a_keyword_names_is_prose_even_in_code_type(desk):
    manuscript = desk.md("---\ntitle: Tern\ntags: [spacy]\n---\n`Tern` runs `spaCy` by `load`.")
    assert desk.prose(manuscript) == "Tern runs spaCy by."


def test_authors_citations_and_bibliographies(desk):
    manuscript = desk.md(
        "---\nauthor:\n  - A. Author^1^\n  - name: B. Writer\n  - name: {given: C., family: Scribe}\n"
        "bibliography: [a.bib]\n---\nSee [@one; @two], @fig-plot, `@code` and me@example.org."
    )
    assert manuscript.authors == ("A. Author", "B. Writer", "C. Scribe")
    assert manuscript.cited_keys == {"one", "two"}
    assert manuscript.bibliographies == (desk.folder / "a.bib",)


def test_includes_of_quarto_myst_and_knitr(desk):
    text = "{{< include a.qmd >}}\n\n```{include} b.md\n```\n\n```{r child='c.Rmd'}\n```\n\n{{< include gone.qmd >}}"
    manuscript = desk.md(text, others={"a.qmd": "Aa.\n\n{{< include main.md >}}", "b.md": "Bb.", "c.Rmd": "Cc."})
    assert desk.prose(manuscript) == "Aa. ¶ Bb. ¶ Cc."
    assert [missing.text for missing in manuscript.missing_chapters] == ["gone.qmd"]


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("_quarto.yml", "book:\n  title: T\n  keywords: [one]\n  chapters:\n  - main.md\n  - chapters: [b.md]\n"),
        ("myst.yml", "project:\n  title: T\n  keywords: [one]\n  toc:\n  - file: main.md\n  - file: b.md\n"),
    ],
)
def test_a_book_has_its_metadata_and_chapters_in_a_file_of_settings(desk, name, settings):
    manuscript = desk.md("Aa.", others={name: settings, "b.md": "Bb."})
    assert (manuscript.title.text, desk.prose(manuscript)) == ("T", "Aa. ¶ Bb.")
    assert [keyword.span.file.name for keyword in manuscript.keywords] == [name]


@pytest.mark.parametrize(
    "chunk", ["{r, child = c('one.Rmd', 'two 2.Rmd')}", '{r}\n#| echo: false\n#| child: [one.Rmd, "two 2.Rmd"]']
)
def test_a_chunk_may_have_several_children(desk, chunk):
    manuscript = desk.md(f"```{chunk}\n```\n", others={"one.Rmd": "One.", "two 2.Rmd": "Two."})
    assert desk.prose(manuscript) == "One. ¶ Two."


def test_front_matter_may_name_a_file_of_metadata(desk):
    manuscript = desk.md("---\nmetadata-files: [shared.yml]\n---\n", others={"shared.yml": "keywords: [one]"})
    assert desk.keywords(manuscript) == ["one"]


def test_a_book_lists_its_chapters_in_several_ways(desk):
    book = "book:\n  chapters:\n    - ./main.md\n    - href: two.qmd\n      text: Second\n"
    assert desk.prose(desk.md("One.", others={"_quarto.yml": book, "two.qmd": "Two."})) == "One. ¶ Two."


def test_an_escaped_backtick_starts_no_code(desk):
    assert len(desk.md("---\nkeywords: [one, '\\`r two']\n---\n").keywords) == 2


@pytest.mark.parametrize(
    ("line", "keywords"),
    [("**Keywords** one, two", ["one", "two"]), ("keyword extraction, two", ["keyword extraction", "two"])],
)
def test_a_label_under_a_heading_is_told_from_a_keyword(desk, line, keywords):
    assert desk.keywords(desk.md(f"# Title\n\n## Keywords\n\n{line}\n")) == keywords
