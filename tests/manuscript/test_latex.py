import pytest

BODY = "\n\n\\section{Introduction}\nText."


@pytest.mark.parametrize(
    "declaration",
    [
        r"\keywords{parsing, tagging}",
        r"\keywords{parsing; tagging;}",
        r"\keywords{parsing \and tagging.}",
        r"\keywords{parsing --- tagging}",
        r"\keywords{parsing $\cdot$ tagging}",
        r"\keywords{parsing $|$ tagging}",
        r"\keywords{parsing. tagging.}",
        r"\keywords{parsing \quad tagging}",
        r"\keywords{parsing - tagging}",
        r"\keywords{parsing \sep tagging \JEL C1 \sep C2}",
        "{\\small\\textbf{Keywords:} parsing, tagging}\nThe text goes on",
        r"\textbf{Keywords: parsing}, tagging",
        r"\textbf{Keywords:} parsing, tagging \hfill \textbf{Pages:} 30",
        r"\keywords{\uat{parsing}{573} --- \uat{tagging}{343}}",
        r"\keywords[JEL Classification]{C1, C2} \keywords{parsing, tagging}",
        r"\keywords{parsing, tagging}{JEL: C1, C2}",
        "Keywords: parsing, tagging\n\\tableofcontents\nSome text",
        r"\keywords{parsing, and tagging}",
        r"\keywords{\textbf{Keywords:} parsing, tagging}",
        r"\KeyWords{parsing, tagging}",
        r"\enkeywords{parsing，tagging}",
        r"\keyword{parsing; tagging}",
        r"\keyword{parsing} \keyword{tagging}",
        r"\keywords{parsing}{tagging}",
        r"\translatedkeywords{french}{parsing, tagging}",
        r"\begin{keyword} parsing \sep tagging \PACS 01.30 \sep 02.10 \end{keyword}",
        r"\begin{keyword}[class=MSC] \kwd{62A01} \end{keyword} "
        r"\begin{keyword} \kwd{parsing} \kwd{tagging} \end{keyword}",
        r"\begin{IEEEkeywords} parsing, tagging \end{IEEEkeywords}",
        r"\begin{abstract}{parsing}{tagging}{} Text. \end{abstract}",
        r"\begin{structured}{Keywords} parsing, tagging \end{structured}",
        r"\textbf{Keywords:} parsing, tagging",
        r"{\bf Key words.} parsing, tagging",
        r"\noindent{\it Keywords\/}: parsing, tagging",
        r"\textbf{\textit{Index Terms---}}parsing, tagging",
        r"\textbf{Keywords} parsing, tagging",
        "Keywords: parsing,\ntagging.\nThis sentence is not a keyword, though it follows them.",
        "Keywords: parsing, tagging \\\\ Received in May",
        "Keywords: parsing, tagging. Received in May.",
        "Keywords: parsing, tagging\nJEL codes: C1, C2",
        r"\textbf{Ключевые слова}: \emph {parsing, tagging}.",
        r"\subsection*{Keywords} parsing; tagging",
        r"\paragraph{Keywords:} parsing, tagging",
        r"\begin{tabular}{ll} Keywords: & parsing, tagging \\ Pages: & 12 \end{tabular}",
        r"\setup{year = 2024, keywordsEn = parsing; tagging;, place = here}",
        r"\setup{keywords* = {parsing, tagging}}",
        r"\hypersetup{pdfkeywords={parsing, tagging}}",
        r"\hypersetup{pdfkeywords={one, two}} \keywords{parsing, tagging}",
        r"\def\keywords{parsing, tagging}",
        r"\newcommand{\terms}{parsing; tagging.} \keywords{\terms} \keywords{\terms}",
        r"\providecommand{\keywords}[1]{Schlagworte -- #1} \keywords{parsing, tagging}",
        r"\newif\iflong \iflong \keywords{one, two} \else \keywords{parsing, tagging} \fi",
        r"\ifthenelse{\boolean{long}}{\keywords{parsing, tagging}}{}",
        r"\newif\iflong \longtrue \iflong \keywords{parsing, tagging} \else \keywords{one, two} \fi",
        r"\if0 \newif\ifold \keywords{one, two} \fi \ifnum\a>1 \keywords{parsing, tagging} \fi",
        r"\NewDocumentCommand{\both}{o m m}{#2, #3} \keywords{\both{parsing}{tagging}}",
        r"\let\topics=\keywords \topics{parsing, tagging}",
        r"\thesiskeywords{Area}{Linguistics}{Keywords}{parsing}{tagging}",
        r"\twocolumn[\begin{abstract} Text. \keywords{parsing, tagging} \end{abstract}]",
        r"\keywords{parsing, tagging",
    ],
)
def test_forms_of_a_list(desk, declaration):
    manuscript = desk.tex(declaration + BODY)
    assert desk.keywords(manuscript) == ["parsing", "tagging"]
    assert "tagging" not in desk.prose(manuscript)


@pytest.mark.parametrize(
    ("written", "keywords"),
    [
        ("editorials, notices -- stars: winds", ["editorials, notices", "stars: winds"]),
        ("Kullback--Leibler divergence, tagging", ["Kullback–Leibler divergence", "tagging"]),
        ("Carcinoma, Basal; Neoplasms, Skin", ["Carcinoma, Basal", "Neoplasms, Skin"]),
        ("1,2-dichloroethane, models (large, small)", ["1,2-dichloroethane", "models (large, small)"]),
        ("fast---but wrong, tagging", ["fast—but wrong", "tagging"]),
        ("St. Petersburg paradox", ["St. Petersburg paradox"]),
        ("E. coli, Salmonella spp.", ["E. coli", "Salmonella spp."]),
        (r"CO$_2$ capture, finite\-/state~models, Stra\ss e", ["CO2 capture", "finite-state models", "Straße"]),
    ],
)
def test_a_keyword_may_hold_other_separators(desk, written, keywords):
    assert desk.keywords(desk.tex(f"\\keywords{{{written}}}")) == keywords


@pytest.mark.parametrize(
    "trap",
    [
        r"% \keywords{parsing, tagging}",
        r"\begin{quot%} \keywords{parsing, tagging}",
        r"\newcommand{\keywords}[1]{Keywords: #1}",
        r"\lstset{keywords={if, else}, morekeywords={for}}",
        r"\mysetup{basicstyle=\small, keywords={if, else}}",
        r"\section{One} \snippet[keywords={if, else}]{code}",
        r"\printbibliography[keyword=own]",
        r"\newcommand{\keyword}[1]{\textbf{#1}} A \keyword{parser} parses.",
        r"\section{One} A \keyword{parser} and a \hlkwd{tagger}.",
        r"\lstnewenvironment{example}{}{} \begin{example} \keywords{parsing, tagging} \end{example}",
        "We chose the following\nkeywords: parsing, tagging.",
        r"\subsection{Keywords} A list of keywords may be given after the abstract, if the journal asks for one.",
        "\\section{Introduction}\nKeywords: parsing, tagging" + "\n\nMore text." * 5,
        r"\keywords{\fromtheclass}",
        "\\textbf{Keywords}\n\n\\classsetting{value}",
    ],
)
def test_look_alikes_are_no_lists(desk, trap):
    assert desk.tex(trap).keyword_lists == ()


def test_an_empty_list_is_reported_as_such(desk):
    (empty,) = desk.tex(r"\begin{keywords} \sep \sep \end{keywords}").keyword_lists
    assert empty.keywords == ()


def test_a_project_can_name_its_own_keyword_command(desk):
    assert desk.keywords(desk.tex(r"\topics{parsing, tagging}", keyword_commands=[r"\topics"])) == [
        "parsing",
        "tagging",
    ]


def test_bilingual_lists_and_abstracts_stay_apart(desk):
    manuscript = desk.tex(
        "\\begin{abstract}\nО разборе.\n\n\\textbf{Ключевые слова:} разбор, BERT\n\\end{abstract}\n"
        "\\section{Введение}\nТекст.\n\n\\textbf{Abstract.} On parsing.\n\n\\textbf{Keywords:} parsing, BERT"
    )
    assert [(each.language, len(each.keywords)) for each in manuscript.keyword_lists] == [("ru", 2), ("en", 2)]
    assert [abstract.text for abstract in manuscript.abstracts] == ["О разборе.", "On parsing."]
    assert desk.prose(manuscript) == "Текст."


def test_a_list_in_a_macro_is_found_where_it_is_written(desk):
    others = {"terms.tex": r"\newcommand{\terms}{parsing, tagging} \def\tool{Tern}"}
    manuscript = desk.tex(r"\keywords{\terms, \tool}", r"\input{terms}", others=others)
    places = [(each.span.file.name, desk.written(manuscript, each.span)) for each in manuscript.keywords]
    assert places == [("terms.tex", "parsing"), ("terms.tex", "tagging"), ("main.tex", r"\tool")]


@pytest.mark.parametrize(
    "source",
    [
        "\\title[Short]% comment\n{Tern: \\\\ a Parser\\thanks{Funded.}}",
        r"\def\a{Tern}\def\b{\textsc{\a}}\newcommand{\c}[2][:]{#2#1}\title{\c{\b} a Parser}",
        r"\usepackage{own}\title{\tool: a Parser}",
        r"\newcommand{\thesisTitle}{Tern: a Parser}",
        r"\setup{title = Tern: a Parser, year = 2024}",
        "\\title{Tern: a Parser\n\\licence{CC BY}}",
        r"\hypersetup{pdftitle={Tern: a Parser}}",
        r"\begin{titlepage}{\Large A University}{\huge Tern: a Parser}\end{titlepage} \chapter{One} \title{Stray}",
    ],
)
def test_forms_of_a_title(desk, source):
    assert desk.tex(source, others={"own.sty": r"\newcommand{\tool}{Tern}"}).title.text == "Tern: a Parser"


@pytest.mark.parametrize(
    "source",
    [
        "\\begin{abstract}\nWe parse.\n\nWe tag.\n\\end{abstract}",
        r"\begin{abstract}\input{text}\end{abstract}",
        r"\begin{summary} We parse. We tag. \end{summary}",
        "\\abstract\n{We parse. We tag. \\\\ \\textit{keywords:} one, two}",
        r"\abstract{We parse. We tag. \subclass{68T50} \\ Keywords: one, two \\ DOI: 10.1/2}",
        r"\abstract{We parse.}{We tag.}",
        r"\chapter*{Abstract} We parse. We tag.",
        r"\chapter*{Summary} We parse. We tag.",
        r"\begin{center}\bf Abstract\end{center} We parse. We tag.",
        r"\setAbstractResource{text}",
    ],
)
def test_forms_of_an_abstract(desk, source):
    manuscript = desk.tex(source + BODY, others={"text.tex": "We parse. We tag."})
    assert [abstract.text for abstract in manuscript.abstracts] == ["We parse. We tag."]
    assert desk.prose(manuscript) == "Text."


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        (r"A \emph{fast} \textcolor{red}{parser}\label{a}\index{b}\todo{c}.", "A fast parser."),
        (r"the matrix $W$ rank and \verb|f(x)| calls", "the matrix … rank and … calls"),
        (r"top-$k$ lists of CO$_2$ in $90\%$ of cases", "top-k lists of CO2 in 90% of cases"),
        (r"parsers~\citep[p.~3]{a} that \citet{b} built (\ref{c}).", "parsers that … built."),
        (r"the \unknownname model at https://example.org/a_b works", "the … model at … works"),
        (r"so \begin{equation} x \end{equation} holds", "so … holds"),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}} so \be energy \ee holds", "so … holds"),
        (r"One\footnote{A note.} two.", "One two. ¶ A note."),
        (r"\begin{table}[h]\begin{tabular}{l} cell \end{tabular}\caption[s]{Scores.}\end{table}", "Scores."),
        (r"\begin{itemize}[nosep]\item One \item Two \end{itemize}", "One ¶ Two"),
        (r"\vspace{1cm}\vskip 2pt plus 1pt \parindent=0pt\setlength{\a}{1em} Text", "Text"),
        ("\\exg. koira haukkuu \\\\ dog barks\n\nText", "Text"),
        (r"\newacronym{nlp}{NLP}{natural language processing} In \gls{nlp} work", "In NLP work"),
        (r"\IEEEPARstart{T}{he} ``word''---is \'ecole", "The “word”—is école"),
        (r"Text \section*{Acknowledgements} Thanks \begin{thebibliography}{9} Book \end{thebibliography}", "Text"),
        ("Pas\xadted \x1b[32mfrom\x1b[0m a\u200b terminal", "Pasted from a terminal"),
        (r"\newenvironment{eq}{\begin{align}}{\end{align}} \begin{eq} energy \end{eq} Text", "Text"),
        (r"\newcommand{\hs}{\mintinline{haskell}} the \hs{fmap f} law", "the … law"),
        ("\\classsetting{value}\nA \\classstyle{term} here", "A term here"),
        (r"Text \end{document} Leftovers", "Text"),
    ],
)
def test_prose_is_what_a_reader_reads(desk, source, prose):
    assert desk.prose(desk.tex(f"\\section{{One}}\n{source}", "Preamble junk")) == prose


def test_sections_keep_their_headings_and_levels(desk):
    manuscript = desk.tex(r"\chapter[S]{On $k$-means} Text \section*{Two} More")
    assert [(section.heading, section.level) for section in manuscript.sections] == [("On k-means", 0), ("Two", 1)]


def test_authors_are_names_without_addresses(desk):
    manuscript = desk.tex(r"\author{A. Author$^1$\thanks{Paid.}, B.~Writer \\ Some Place \And C. Scribe\inst{2}}")
    assert manuscript.authors == ("A. Author", "B. Writer", "C. Scribe")


def test_citations_and_bibliographies(desk):
    manuscript = desk.tex("\\citep{a, b} \\citep{c} \\cite{d} \\nocite{*} % \\cite{e}\n\\bibliography{one,sub/two}")
    assert manuscript.cited_keys == {"a", "b", "c", "d"}
    assert manuscript.citation_style == r"\citep"
    assert manuscript.bibliographies == (desk.folder / "one.bib", desk.folder / "sub/two.bib")


def test_ways_to_include_a_chapter(desk):
    others = {
        "a.tex": "Aa.",
        "parts/b.tex": r"\documentclass[../main]{subfiles} junk \begin{document} Bb. \input{c} \end{document}",
        "parts/c.tex": r"Cc. \endinput junk",
        "d.md": "Dd *too*.",
        "e.tex": "Ee.",
    }
    manuscript = desk.tex("\\input a \\subfile{parts/b} \\include{d}\n\\addChapter{Last}{e}", others=others)
    assert desk.prose(manuscript) == "Aa. ¶ Bb. ¶ Cc. ¶ Dd too. ¶ Ee."
    assert manuscript.sections[-1].heading == "Last"


def test_only_chapters_are_missed(desk):
    manuscript = desk.tex(
        r"\include{configuration} \input{figures/plot} \input{chart.pgf} \begin{figure}\input{drawing}\end{figure}",
        r"\input{installed}",
    )
    (missing,) = manuscript.missing_chapters
    assert (missing.text, desk.written(manuscript, missing.span)) == ("configuration", r"\include{configuration}")
    assert desk.folder / "configuration.tex" in manuscript.wanted


def test_a_russian_abstract_may_give_its_keywords_in_capitals_without_a_label(desk):
    manuscript = desk.tex("\\chapter*{Реферат}\nОтчёт 50 с.\n\nРАЗБОР, КОРПУС ТЕКСТОВ, ЛЕММА, ТЕГ\n\nЦель работы ясна.")
    assert desk.keywords(manuscript) == ["РАЗБОР", "КОРПУС ТЕКСТОВ", "ЛЕММА", "ТЕГ"]
    assert manuscript.abstracts[0].text == "Отчёт 50 с. Цель работы ясна."


def test_included_files_are_looked_for_on_the_input_path(desk):
    preamble = r"\makeatletter\def\input@path{{other/}{parts/}}\makeatother"
    assert desk.prose(desk.tex(r"\input{one}", preamble, others={"parts/one.tex": "Text."})) == "Text."


@pytest.mark.parametrize(
    "text",
    [
        r"\textbf{Keywords:} \@keywords",
        "\\textbf{Keywords:}\n\\keywordnames\n",
        r"\begin{abstract}We study \keyword{parsing} here.\end{abstract}",
        r"\section{One}C has \keywords{if, else} too.",
    ],
)
def test_a_list_that_the_class_prints_and_a_styled_term_are_no_lists_of_ours(desk, text):
    assert desk.tex(text).keyword_lists == ()


def test_a_comma_in_a_number_is_no_separator(desk):
    assert desk.keywords(desk.tex(r"\keywords{DNA, 1,000 Genomes}")) == ["DNA", "1,000 Genomes"]
