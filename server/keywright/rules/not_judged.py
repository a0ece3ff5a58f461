from collections.abc import Iterator

from keywright.rules.model import Evidence, Finding, Rule
from keywright.scoring import Standing


def find(evidence: Evidence) -> Iterator[Finding]:
    assessment = evidence.assessment
    unjudged = [verdict.keyword for verdict in assessment.verdicts if verdict.standing is Standing.UNJUDGED]
    if unjudged and assessment.unjudged:
        place = next(each.span for each in evidence.manuscript.keyword_lists if unjudged[0] in each.keywords)
        which = "The keywords were not" if len(unjudged) == len(assessment.verdicts) else "Not every keyword was"
        yield RULE.at(place, f"{which} judged: {assessment.unjudged}.")


RULE = Rule(
    name="not-judged",
    severity="info",
    summary="There is nothing to judge the keywords by.",
    explanation="""
A verdict needs evidence. A draft of under 25 words has none, and neither has a text in a language without a model.
This note keeps that silence from passing for approval. If the language was detected wrongly, set `language`; for a
language other than English and Russian, train a model and set `keyword-model`.
""",
    find=find,
)
