"""The packaged extension, in code-server, in Chromium."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

EXTENSION = Path(__file__).parents[2] / "vscode-extension"
PATIENCE = 120_000
QUIET_EDITOR = {
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
OFFLINE_BROWSER = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

# In place of uv, which would download torch: it installs the wheel for real, and borrows the rest from this Python.
INSTALLER = f"""#!python
import pathlib, subprocess, sys, sysconfig
assert "--torch-backend auto" in " ".join(sys.argv)
subprocess.run([sys.executable, "-m", "pip", "install", "--no-deps", sys.argv[-1]], check=True)
pathlib.Path(sysconfig.get_path("purelib"), "borrowed.pth").write_text({sysconfig.get_path("purelib")!r})
"""


@pytest.fixture(scope="module")
def vsix(program, tmp_path_factory):
    program("code-server"), program("chromium")
    file = tmp_path_factory.mktemp("package") / "keywright.vsix"
    if not (EXTENSION / "node_modules").is_dir():
        subprocess.run([program("npm"), "ci"], cwd=EXTENSION, check=True)
    subprocess.run([program("npx"), "vsce", "package", "-o", file], cwd=EXTENSION, stdin=subprocess.DEVNULL, check=True)
    return file


@pytest.fixture
def vscode(program, vsix, environment, tmp_path):
    """Opens a file in a workspace that is not trusted, and returns the page."""
    server = Path(program("code-server"))
    data = ["--user-data-dir", tmp_path / "data", "--extensions-dir", tmp_path / "extensions"]

    def start(file, settings=(), **variables):
        env = environment | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"} | variables
        env["PATH"] = os.pathsep.join([str(server.parent), env["PATH"]])  # It needs its own Node.
        subprocess.run([server, *data, "--install-extension", vsix], env=env, check=True)
        (tmp_path / "data/User").mkdir(parents=True, exist_ok=True)
        (tmp_path / "data/User/settings.json").write_text(json.dumps(QUIET_EDITOR | dict(settings)))
        options = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"]
        process = psutil.Popen([server, *data, *options], env=env, stdout=subprocess.PIPE, text=True)
        stack.callback(end, process)
        address = next(found[1] for line in process.stdout if (found := re.search(r"listening on (http\S+)", line)))

        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=program("chromium"), args=OFFLINE_BROWSER)
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        page.goto(f"{address}?folder={file.parent}")
        page.get_by_role("treeitem", name=file.name).dblclick()
        return page

    with ExitStack() as stack:
        yield start


def end(process):
    for each in (*process.children(recursive=True), process):
        with suppress(psutil.NoSuchProcess):
            each.kill()
    process.communicate()


def servers():
    return [each for each in psutil.Process().children(recursive=True) if each.name() == "keywright"]


def run_command(page, title):
    page.keyboard.press("F1")
    page.locator(".quick-input-box input").fill(f">{title}")
    page.locator(".quick-input-list").get_by_text(title).first.click()


def line(page, words):
    return page.locator(".view-line", has_text=re.compile(re.escape(words).replace(r"\ ", r"\s")))


def row(page, words):
    return page.get_by_role("treeitem").filter(has_text=words)


def webview(page):
    return page.frame_locator("iframe.webview").frame_locator("#active-frame")


def choose_action(page, title):
    item = page.locator(".action-widget .monaco-list-row", has_text=title)
    # Soon after the cursor moves, VS Code asks for actions by itself, and cancels a request still under way.
    for _ in range(10):
        page.keyboard.press("Control+.")
        with suppress(AssertionError):
            expect(item).to_be_visible(timeout=5000)
            break
    item.hover(force=True)  # The menu takes no click until the pointer has moved.
    item.click()


def test_from_a_weak_keyword_to_a_citation(vscode, project):
    original = (project / "paper.tex").read_text(encoding="utf-8")
    page = vscode(project / "paper.tex", {"editor.wordWrap": "off", "editor.fontSize": 11})
    expect(page.locator(".squiggly-warning")).to_have_count(1)
    expect(page.locator(".statusbar")).to_contain_text("Keywright: ready (")

    page.get_by_role("tab", name="Keywright").click()
    paper = row(page, "Transferring Dependency Parsers")
    expect(paper).to_be_visible()
    row(page, "medieval pottery").click()
    run_command(page, "View: Focus Active Editor Group")
    choose_action(page, "Remove")
    expect(page.locator(".squiggly-warning")).to_have_count(0)
    expect(line(page, "medieval")).to_have_count(0)
    expect(row(page, "medieval")).to_have_count(0)

    suggestion = row(page, re.compile(r"^cross-lingual transfer\d"))
    suggestion.hover()
    suggestion.get_by_role("button", name="Add to the Keywords").click()
    expect(line(page, ", cross-lingual transfer")).to_have_count(1)

    line(page, "Cross-Lingual Dependency").hover(position={"x": 150, "y": 8})
    hover = page.locator(".monaco-hover", has_text="Transferring Dependency Parsers")
    expect(hover).to_contain_text("<img src=x> and [a link](command:workbench.action.quit)")
    links = hover.locator(".rendered-markdown a").evaluate_all("links => links.map(link => link.dataset.href)")
    assert all(link.startswith("https://example.org/X") for link in links)
    assert "https://example.org/X19-0001" in links

    page.keyboard.press("Escape")
    line(page, "lie close together").click()
    choose_action(page, "Aligning Word Embeddings")
    expect(line(page, "{writer-2018-aligning}")).to_have_count(1)
    expect(row(page, "Aligning Word Embeddings")).to_contain_text("cited")
    paper.hover()
    paper.get_by_role("button", name="Cite at the Cursor").click()
    expect(line(page, "author-2019-transfer")).to_have_count(1)
    expect(page.locator(".tab.dirty", has_text="references.bib")).to_be_visible()
    run_command(page, "File: Save All Files")
    expect(page.locator(".tab.dirty")).to_have_count(0)
    assert (project / "references.bib").read_text().count("@inproceedings") == 2

    run_command(page, "Keywright: Open the Report")
    expect(webview(page).locator("body")).to_contain_text("cross-lingual transfer")

    (old,) = servers()
    page.get_by_role("tab", name="paper.tex").click()
    run_command(page, "Keywright: Restart")
    old.wait(PATIENCE / 1000)
    run_command(page, "View: Focus First Editor Group")
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(original)
    expect(row(page, "medieval pottery")).to_be_visible()
    assert len(servers()) == 1


def test_it_installs_its_own_wheel_and_runs_nothing_from_the_workspace(vscode, project, tmp_path):
    planted = project / "keywright"
    planted.write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
    planted.chmod(0o755)
    (project / ".vscode").mkdir()
    wishes = {"keywright.serverPath": str(planted), "keywright.pythonPath": str(planted)}
    (project / ".vscode/settings.json").write_text(json.dumps(wishes))

    programs = tmp_path / "programs"
    programs.mkdir()
    for name in ("dirname", "readlink", "uname", "touch"):  # What code-server's launcher and the planted program need.
        (programs / name).symlink_to(shutil.which(name))
    with zipfile.ZipFile(tmp_path / "uv-1-py3-none-any.whl", "w") as wheel:
        script = zipfile.ZipInfo("uv-1.data/scripts/uv")
        script.external_attr = 0o100755 << 16
        wheel.writestr(script, INSTALLER)
        wheel.writestr("uv-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: uv\nVersion: 1\n")
        wheel.writestr("uv-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("uv-1.dist-info/RECORD", "")

    path = os.pathsep.join([".", str(programs)])
    page = vscode(project / "paper.tex", PATH=path, PIP_NO_INDEX="1", PIP_FIND_LINKS=str(tmp_path))
    page.locator(".notifications-toasts").get_by_role("button", name="Install", exact=True).click()
    expect(page.locator(".notifications-toasts")).to_contain_text("Python 3.11 or later was not found")

    (programs / "python3").symlink_to(sys.executable)
    run_command(page, "Keywright: Install into a Private Environment")
    expect(page.locator(".notifications-toasts")).to_contain_text("Installing Keywright")
    expect(page.locator(".squiggly-warning")).to_have_count(1)
    assert not (tmp_path / "ran").exists()

    page.locator(".squiggly-warning").hover(force=True)
    page.locator(".monaco-hover").get_by_text("weak-keyword").click()
    expect(webview(page).get_by_role("heading", name="weak-keyword")).to_be_visible()
