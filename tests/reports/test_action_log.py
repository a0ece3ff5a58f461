"""What the GitHub Action lets the runner read in its log."""

import os
import re
import subprocess
import sysconfig
from pathlib import Path

import yaml

from ..drafts import FLAWED, latex, write

ACTION = yaml.safe_load((Path(__file__).parents[2] / "action.yml").read_bytes())


def test_a_quoted_line_is_no_workflow_command(program, tmp_path):
    write(tmp_path, {"paper.tex": latex(FLAWED).replace("bleaching}", "bleaching} % ##[group]")})
    (script,) = (step["run"] for step in ACTION["runs"]["steps"] if step.get("id") == "check")
    inputs = {"PATHS": ".", "FORMAT": "text", "PROGRAMS": sysconfig.get_path("scripts")}
    done = subprocess.run([program("bash"), "-ec", script], cwd=tmp_path, env=os.environ | inputs, capture_output=True)
    assert done.returncode == 1
    assert re.fullmatch(rb"::stop-commands::(\w{32})\n.*##\[group\].*\n::\1::\n", done.stdout, re.DOTALL)
