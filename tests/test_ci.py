"""The GitHub Action, the pre-commit hook and the snippets that the docs give for them."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import yaml

from keywright.manuscript import SUFFIXES

from .drafts import FLAWED, OFF_TOPIC, latex, write

TOP = Path(__file__).parents[1]
ACTION = yaml.safe_load((TOP / "action.yml").read_bytes())
SNIPPETS = re.findall(r"```yaml\n(.*?)```", (TOP / "docs/ci.md").read_text(encoding="utf-8"), re.DOTALL)
PROGRAMS = sysconfig.get_path("scripts")


@pytest.fixture
def git(program):
    def run(folder, *arguments):
        identity = ["-c", "user.name=A. Author", "-c", "user.email=author@example.org"]
        subprocess.run([program("git"), *identity, *arguments], cwd=folder, check=True, capture_output=True)

    return run


def test_actionlint_accepts_the_action_and_the_documented_workflows(program, git, tmp_path):
    workflows = [text.replace("OWNER/keywright@REVISION", "./keywright") for text in SNIPPETS if "jobs:" in text]
    assert len(workflows) == 2
    # Of an action, actionlint checks only the metadata. As a workflow, its expressions and scripts are checked too.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    workflows.append(yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}))
    write(tmp_path, {f".github/workflows/{number}.yml": text for number, text in enumerate(workflows)})
    write(tmp_path, {"keywright/action.yml": (TOP / "action.yml").read_bytes()})
    git(tmp_path, "init")
    done = subprocess.run([program("actionlint")], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_action_sets_up_and_checks_with_its_inputs(program, tmp_path):
    kept = latex(FLAWED, f"% keywright: keep {OFF_TOPIC}")
    write(
        tmp_path, {"my paper/main.tex": kept, "-other.tex": latex(), "our rules.toml": "rules.weak-keyword = 'error'"}
    )
    inputs = {
        "PATHS": "my paper\n-other.tex\n",
        "CONFIG": "our rules.toml",
        "NO_SUPPRESSIONS": "true",
        "FORMAT": ACTION["inputs"]["format"]["default"],
        "OUTPUT": "found.txt",
        "SETUP_OPTIONS": "--language en --no-library",
    }
    scripts = [step["run"] for step in ACTION["runs"]["steps"] if step.get("id") in ("setup", "check")]
    environment = os.environ | inputs | {"PROGRAMS": PROGRAMS, "GITHUB_WORKSPACE": str(tmp_path)}
    runs = [subprocess.run([program("bash"), "-ec", script], cwd=tmp_path, env=environment) for script in scripts]
    assert [done.returncode for done in runs] == [0, 1]
    assert re.fullmatch(r"::error [^\n]*file=my paper/main\.tex,[^\n]*\n", (tmp_path / "found.txt").read_text("utf-8"))


def test_the_hook_sees_every_kind_of_file_that_we_read():
    for hook in yaml.safe_load((TOP / ".pre-commit-hooks.yaml").read_bytes()):
        assert all(re.search(hook["files"], f"paper{suffix.title()}") for suffix in SUFFIXES)


def test_the_hook_checks_a_changed_chapter_s_whole_manuscript(git, tmp_path):
    hooks, draft = tmp_path / "hooks", tmp_path / "draft"
    hooks.mkdir()
    shutil.copy(TOP / ".pre-commit-hooks.yaml", hooks)
    write(draft, {"main.tex": latex(FLAWED, body=r"\input{one}"), "one.tex": "Parsers.", "README.md": "# Notes"})
    for folder in (hooks, draft):
        for command in (["init"], ["add", "."], ["commit", "-m", "Start"]):
            git(folder, *command)

    def hook(file):
        command = [sys.executable, "-m", "pre_commit", "try-repo", hooks, "keywright-installed", "--files", file]
        variables = {"PATH": PROGRAMS + os.pathsep + os.environ["PATH"], "PRE_COMMIT_HOME": str(tmp_path / "cache")}
        return subprocess.run(command, cwd=draft, env=os.environ | variables, capture_output=True, encoding="utf-8")

    failed = hook("one.tex")
    assert (failed.returncode, failed.stdout.count("main.tex:3:")) == (1, 1)
    assert hook("README.md").returncode == 0
