import json
import re
import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def drive(command, project, environment):
    done = subprocess.run(
        command, cwd=project, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=300
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    seen = json.loads(done.stdout)
    assert seen["underlined"] == "medieval pottery"
    assert "Transferring Dependency Parsers" in seen["hover"]
    assert "https://example.org/X19-0001" in seen["hover"]

    paper, references = ((project / name).read_bytes().decode() for name in ("paper.tex", "references.bib"))
    assert "𝛼 \\keywords{dependency parsing, low-resource languages}\r\n" in paper
    assert re.search(r"\\cite\w*\{writer-2018-aligning\}", paper)
    assert "@inproceedings{writer-2018-aligning," in references
    assert set(re.findall(r"\r*\n", paper + references)) == {"\r\n"}
    return seen, references


def test_neovim(program, documented, project, environment, tmp_path):
    (tmp_path / "init.lua").write_text(documented("lua"))
    command = [program("nvim"), "--headless", "-u", tmp_path / "init.lua", "-l", HERE / "drive.lua"]
    uncited = (project / "paper.tex").read_text(encoding="utf-8").replace(", medieval pottery", "").rstrip()
    seen, references = drive(command, project, environment)
    assert seen["undone"] == {"paper.tex": uncited, "references.bib": "% References\n% Not saved yet"}
    assert seen["hints"] == 3
    assert references.startswith("% References\r\n% Not saved yet\r\n")


def test_emacs(program, documented, project, environment, tmp_path):
    (tmp_path / "init.el").write_text(documented("elisp"))
    command = [program("emacs"), "--batch", "-Q", "-l", tmp_path / "init.el", "-l", HERE / "drive.el"]
    seen, _ = drive(command, project, environment)
    assert "cross-lingual transfer" in seen["completions"]
    assert "**" not in seen["hover"]
