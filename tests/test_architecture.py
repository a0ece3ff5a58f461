"""The order of stages that docs/architecture.md describes."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "server" / "keywright"
STAGES = [
    "manuscript",
    "settings",
    "backends",
    "phrases",
    "scoring",
    "library",
    "related",
    "rules",
    "check",
    "reports",
    "training",
    "lsp",
    "cli",
]
CONFINED = {
    **dict.fromkeys(["pygls", "lsprotocol"], ("lsp",)),
    **dict.fromkeys(["torch", "sentence_transformers", "stanza"], ("backends", "training")),
}


def imports(stage):
    for path in [*PACKAGE.glob(f"{stage}/**/*.py"), *PACKAGE.glob(f"{stage}.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                yield node.module.split(".")
            elif isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_imports_no_later_one(stage):
    used = {name[1] for name in imports(stage) if name[0] == "keywright" and len(name) > 1}
    assert used
    assert not used.intersection(STAGES[STAGES.index(stage) + 1 :])


@pytest.mark.parametrize("stage", STAGES)
def test_heavy_libraries_stay_in_their_stages(stage):
    assert [name for name in imports(stage) if stage not in CONFINED.get(name[0], STAGES)] == []
