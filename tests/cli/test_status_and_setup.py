import re

from keywright.library import installed_names

from ..drafts import bibliography, run, write


def test_setup_fetches_the_library_and_status_shows_it(tmp_path, home, monkeypatch):
    write(tmp_path, {"anthology.bib": bibliography(), "keywright.toml": "device = 'cpu'\nlanguage = 'en'"})
    monkeypatch.setenv("KEYWRIGHT_ACL_URL", str(tmp_path / "anthology.bib"))
    assert run(tmp_path, "setup", "--no-library").status == 0
    assert installed_names() == []
    assert "keywright library add acl" in run(tmp_path, "status").out

    assert run(tmp_path, "setup", "--embed").status == 0
    status = run(tmp_path, "status").out
    assert re.search(r"acl +3 papers, 3 embedded", status)
    assert re.search(r"English +\S+MiniLM\S+ \(ready\)", status)
    assert all(part in status for part in ("cpu (asked for)", str(home), str(tmp_path / "keywright.toml")))

    (tmp_path / "anthology.bib").unlink()
    assert run(tmp_path, "setup").status == 0, "what is there isn't fetched again"


def test_status_works_before_anything_is_fetched(tmp_path, monkeypatch):
    monkeypatch.setenv("KEYWRIGHT_HOME", str(tmp_path / "new"))
    result = run(tmp_path, "status", "--device", "cpu")
    assert (result.status, result.out.count("fetched on first use")) == (0, 2)
