from pathlib import Path
from typing import get_args

from keywright.rules import RULES, docs
from keywright.settings import RuleName

PAGE = Path(__file__).resolve().parents[2] / "docs/rules.md"


def test_the_page_of_rules_is_current():
    assert PAGE.read_text(encoding="utf-8") == docs.page(), "run: python -m keywright.rules.docs"


def test_the_settings_know_exactly_these_rules():
    assert sorted(RULES) == sorted(get_args(RuleName))


def test_each_link_leads_to_its_heading():
    for name in RULES:
        page, _, anchor = docs.rule_uri(name).partition("#")
        assert page == docs.page_file().as_uri()
        assert f"\n## {anchor}\n" in docs.page_file().read_text(encoding="utf-8")
