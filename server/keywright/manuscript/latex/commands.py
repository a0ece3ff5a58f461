"""Which command does what."""

import re
from functools import lru_cache

from keywright.manuscript.latex import conditions, environments, front, includes, text
from keywright.manuscript.latex.keywords import is_singular, keyword_command, keyword_name
from keywright.manuscript.latex.parser import Command
from keywright.manuscript.latex.stream import Stream
from keywright.manuscript.latex.typesetter import Handler, Typesetter
from keywright.manuscript.latex.unknown import unknown
from keywright.manuscript.reading.symbols import ACCENTS, symbols


def _define(tex: Typesetter, command: Command, stream: Stream) -> None:
    name = tex.macros.define(command, stream)
    if name and tex.macros.defined[name].parameters == 1:
        tex.draft.declarations.add(f"\\{name}")


def _landmark(tex: Typesetter, command: Command, stream: Stream) -> None:
    tex.draft.landmarks.setdefault(f"\\{command.name}", includes.span_of(command, 0))
    tex.end_paragraph()


def _table(rows: dict[str, Handler]) -> dict[str, Handler]:
    return {name: handler for names, handler in rows.items() for name in names.split()}


# These keep their meaning for us when an author redefines how they look.
_FIXED = _table(
    {
        "begin": environments.begin,
        "end": environments.end,
        "par": text.paragraph_break,
        "\\ newline": text.line_break,
        "item": text.item,
        "and And AND sep": text.separator,
        " ".join(text.HEADING_LEVELS): text.heading,
        "maketitle": _landmark,
        "cite citep citet": text.citation,
        "footnote caption": text.note,
        "input include": includes.include,
        "bibliography": includes.bibliography,
        "TeX LaTeX LaTeXe BibTeX": text.symbol,
        "else": conditions.otherwise,
        "fi": conditions.end_condition,
    }
)
_KNOWN = _table(
    {
        "newcommand renewcommand providecommand DeclareRobustCommand def gdef edef xdef let": _define,
        "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand ProvideDocumentCommand": _define,
        "newenvironment renewenvironment": environments.define,
        "lstnewenvironment DefineVerbatimEnvironment excludecomment newtcblisting": environments.define_hidden,
        "newif": conditions.new_flag,
        "documentclass documentstyle": includes.document_class,
        "usepackage RequirePackage": includes.use_package,
        "subfile subfileinclude InputIfFileExists markdownInput": includes.include,
        "import subimport inputfrom subinputfrom includefrom subincludefrom": includes.import_file,
        "endinput": includes.end_input,
        "addbibresource addglobalbib": includes.bibliography,
        "captionof footnotetext thanks": text.note,
        "linebreak": text.line_break,
        "newpage clearpage cleardoublepage bigskip medskip smallskip vfill appendix frontmatter mainmatter"
        " tableofcontents listoffigures listoftables": text.paragraph_break,
        "hspace vspace": text.space,
        "vskip hskip kern penalty": text.skip_length,
        "-": text.hyphen,
        " ".join(ACCENTS): text.accent,
        "ensuremath textsuperscript": text.ensure_maths,
        "code lstinline mintinline": text.code,
        "ex exg pex ea begingl": text.glossed_example,
        "newacronym acro acrodef newacro": text.define_term,
        "gls Gls glspl Glspl acrshort acrlong acrfull ac acp acs acl acf Ac": text.term,
        "SI si num qty unit ang SIrange numrange includegraphics": text.gap,
        " ".join(front.TYPE_SIZES): front.large_type,
        "emph textbf textit textsc textsf texttt textrm textsl textup textmd textnormal text mbox hbox fbox underline"
        " uline hl enquote textsubscript MakeUppercase MakeLowercase uppercase centerline hologo ce added"
        " IEEEauthorblockN fnm sur": text.printing("+"),
        "textcolor colorbox foreignlanguage hyperlink hypertarget raisebox scalebox parbox rotatebox": text.printing(
            "-+"
        ),
        "resizebox fcolorbox": text.printing("--+"),
        "texorpdfstring replaced uat": text.printing("+-"),
        "IEEEPARstart PARstart lettrine": text.printing("++"),
        "hyperref makebox framebox": text.printing("+"),
        "color string fontfamily selectlanguage": text.printing("-"),
        "setlength addtolength setcounter addtocounter fontsize rule markboth": text.printing("--"),
        "bf it em rm sf tt sc sl bfseries itshape scshape upshape slshape mdseries rmfamily sffamily ttfamily"
        " normalfont tiny scriptsize footnotesize small normalsize large selectfont centering raggedright raggedleft"
        " noindent indent xspace relax protect unskip ignorespaces nobreak allowbreak nobreakdash leavevmode sloppy"
        " boldmath begingroup endgroup global expandafter makeatletter makeatother nolinebreak": text.declaration,
    }
)
_BY_PATTERN: dict[re.Pattern[str], Handler] = {
    re.compile(r"[A-Za-z]*[Cc]ite(?:[pts]|al[pt]|[pt]alias|author|year|yearpar|title|num|N|NP|A|up)?"): text.citation,
    re.compile(r"(?:[a-z]*ref|[CV]ref|[A-Z][a-z]+ref)(?:range)?"): text.gap,
    front.TITLE: front.title,
    front.AUTHOR: front.author,
    front.ABSTRACT_NAME: front.abstract_command,
    re.compile(
        r"(?i).*(?:footnote|todo|fixme|affil|institut|address|email|orcid|running|pagestyle).*|.*(?:note|label)"
        r"|(?:(?:re)?new|declare|define|lst|tikz|pgf|tcb|bib|print|addto|addcontents).*|.note(?:text|ref|mark)"
        r"|title(?:format|spacing|class|contents)|index|inst|date|comment|marginpar|[hv]?phantom|sout|deleted"
        r"|subtitle|ccsdesc|IEEEauthorblockA|IEEEmembership|typeout|setminted|inputminted|includepdf|nomenclature"
        r"|acks?|acknowledge?ments?|epigraph|Description|graphicspath|captionsetup|pacs|msc|jel|subj?class"
    ): text.drop,
}


@lru_cache(maxsize=4096)
def _standard_handler(name: str) -> Handler:
    if name in _KNOWN:
        return _KNOWN[name]
    if keyword_name(name):
        return keyword_command
    if conditions.is_conditional(name):
        return conditions.conditional
    if conditions.takes_braced_branches(name):
        return conditions.braced_branches
    handler = next((handler for pattern, handler in _BY_PATTERN.items() if pattern.fullmatch(name)), None)
    return handler or (text.symbol if name in symbols() else unknown)


def handler_for(tex: Typesetter, command: Command) -> Handler:
    name = command.name
    if name in _FIXED:
        return _FIXED[name]
    if name in tex.keyword_commands:
        return keyword_command
    handler = _standard_handler(name)
    macro = tex.macros.defined.get(name)
    if macro is None:
        return handler
    # An author's own `\keywords` or `\title` still declares one, however it is printed.
    declares = handler in (keyword_command, front.title, front.abstract_command) and not is_singular(name)
    return handler if declares and macro.parameters == 1 + bool(macro.default) else Typesetter.call_macro
