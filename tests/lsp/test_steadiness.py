import asyncio
import json
import signal
import socket
import sys
from random import Random
from string import ascii_lowercase

import psutil
import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcRequestCancelled

from ..faults import posix_only, serving_hub

needs_prlimit = pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="limits a running process")


@pytest.fixture
def silent_host():
    """A local server that accepts connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield listener, f"http://127.0.0.1:{listener.getsockname()[1]}"


async def test_a_burst_of_edits_publishes_nothing_stale(editor, paper):
    original, lines = paper.text, {paper.version: paper.at("medieval").line}
    for number in range(1, 201):
        paper.change("%\n" * number + original)
        lines[paper.version] = paper.at("medieval").line
        # Some pauses are long enough for a check to start, so that the next edit outruns it.
        await asyncio.sleep(0.1 + number / 4000 if number % 20 == 0 else 0)
    await paper.underlines("medieval pottery")
    assert len(editor.published) < 20
    assert all(each.diagnostics[0].range.start.line == lines[each.version] for each in editor.published)


async def test_a_check_that_an_edit_outruns_is_dropped(launch, project, home):
    editor = await launch(KEYWRIGHT_HOME=home)
    paper = editor.open(project / "paper.tex")
    # The first check loads the models; it is under way when the encoder's cache appears.
    await editor.until(lambda: list(home.glob("cache/*")))
    paper.replace("medieval pottery", "volcanic eruptions")
    await paper.underlines("volcanic eruptions")
    assert all("volcanic" in each.diagnostics[0].message for each in editor.published if each.version == 2)


async def test_a_request_waits_for_the_check_of_its_own_text(editor, paper):
    paper.change("% One more line\n" + paper.text)
    await editor.choose(await paper.action("medieval", "Remove"))
    assert r"\keywords{dependency parsing, low-resource languages}" in paper.text


async def test_a_request_that_an_edit_outruns_gets_no_stale_answer(editor, paper):
    paper.change("% One more line\n" + paper.text)
    outrun = editor.client.text_document_hover(types.HoverParams(paper.id, paper.at("medieval")))
    paper.change("% One more line\n" + paper.text)
    with pytest.raises(JsonRpcException, match="Content Modified"):
        await asyncio.wrap_future(outrun)


async def test_an_edit_is_tied_to_the_text_that_it_was_offered_for(launch, project):
    versioning, resolving = await launch("emacs"), await launch("neovim")
    paper = versioning.open(project / "paper.tex")
    await paper.underlines("medieval pottery")
    offer = await paper.action("medieval", "Remove")
    assert offer.edit.document_changes[0].text_document.version == 1

    paper = resolving.open(project / "paper.tex")
    await paper.underlines("medieval pottery")
    offer = await paper.action("medieval", "Remove")
    paper.change("% One more line\n" + paper.text)
    await resolving.choose(offer)
    assert paper.version == 2
    assert "paper.tex has changed" in resolving.messages[0]


async def test_cancelled_requests_are_answered_and_stop_nothing(editor, paper):
    paper.replace("medieval pottery", "volcanic eruptions")
    params, requests = types.HoverParams(paper.id, paper.at("volcanic")), []
    for number in range(20):
        requests.append(editor.client.protocol.send_request(types.TEXT_DOCUMENT_HOVER, params, msg_id=f"h{number}"))
        editor.client.cancel_request(types.CancelParams(f"h{number}"))
    answers = await asyncio.gather(*map(asyncio.wrap_future, requests), return_exceptions=True)
    assert isinstance(answers[0], JsonRpcRequestCancelled)
    assert all(isinstance(answer, JsonRpcRequestCancelled | types.Hover) for answer in answers)
    await paper.underlines("volcanic eruptions")


async def test_a_missing_encoder_is_told_once_and_tried_again(launch, project, tmp_path, isolated):
    home = tmp_path / "home"
    editor = await launch(options={"notifications": True}, KEYWRIGHT_HOME=home, HF_HUB_OFFLINE=1)
    paper = editor.open(project / "paper.tex")
    for _ in range(3):
        paper.change(paper.text + "\n")
        await editor.until(lambda: paper.diagnostics is not None)
    assert await paper.hover("medieval") is None
    (message,) = editor.messages
    assert "encoder" in message
    assert editor.notifications[-1].state == "error"

    (home / "encoders").rename(tmp_path / "nothing")
    (home / "encoders").symlink_to(isolated / "encoders", target_is_directory=True)
    await paper.underlines("medieval pottery")
    await editor.until(lambda: editor.notifications[-1].state != "error")


async def test_a_missing_library_is_told_once_and_tried_again(launch, project, home, anthology):
    later = anthology.with_name("later.bib")
    editor = await launch(KEYWRIGHT_HOME=home, KEYWRIGHT_ACL_URL=later)
    paper = editor.open(project / "paper.tex")
    await paper.underlines("medieval pottery")
    await paper.hover_showing("Cross-Lingual", "later.bib")
    anthology.rename(later)
    await paper.hover_showing("Cross-Lingual", "Transferring")
    assert len(editor.messages) == 1


async def test_a_damaged_library_leaves_the_keywords_working(launch, project, home):
    damaged = home / "libraries/acl/library.json"
    damaged.parent.mkdir(parents=True)
    damaged.write_text("not a manifest")
    editor = await launch(KEYWRIGHT_HOME=home)
    paper = editor.open(project / "paper.tex")
    await paper.hover_showing("Cross-Lingual", "No papers")
    assert await paper.actions("Accurate") == []
    await editor.choose(await paper.action("medieval", "Remove"))
    await paper.underlines()
    (message,) = editor.messages
    assert "acl" in message


async def test_a_request_that_fails_is_logged_and_the_rest_go_on(editor, paper, capsys):
    with pytest.raises(Exception, match="uri"):
        await editor.client.protocol.send_request_async("keywright/overview", {"url": paper.uri})
    assert "score" in await paper.hover("medieval")
    log = []
    await editor.until(lambda: log.append(capsys.readouterr().err) or "Traceback" in "".join(log))


async def test_a_corrupt_cache_is_rebuilt(launch, project, home):
    cache = home / "cache/embeddings.sqlite"
    cache.parent.mkdir()
    cache.write_bytes(b"not a database" * 1000)
    editor = await launch(KEYWRIGHT_HOME=home)
    await editor.open(project / "paper.tex").underlines("medieval pottery")
    await editor.until(lambda: cache.exists() and cache.read_bytes().startswith(b"SQLite"))
    assert editor.messages == []


async def test_an_unwritable_data_folder_gives_one_clear_message(launch, project, home):
    # Files in the folders' places refuse even the superuser.
    for name in ("cache", "libraries"):
        (home / name).touch()
    editor = await launch(KEYWRIGHT_HOME=home)
    await editor.open(project / "paper.tex").underlines("medieval pottery")
    await editor.until(lambda: editor.messages)
    (message,) = editor.messages
    assert "KEYWRIGHT_HOME" in message


@needs_prlimit
async def test_a_full_data_folder_gives_one_clear_message_until_there_is_room(launch, project, home):
    editor = await launch(KEYWRIGHT_HOME=home, PYTHONDONTWRITEBYTECODE=1)
    leave_room(editor, 100)
    paper = editor.open(project / "paper.tex")
    await paper.underlines("medieval pottery")
    await paper.hover_showing("Cross-Lingual", "make room")
    leave_room(editor, psutil.RLIM_INFINITY)
    await paper.hover_showing("Cross-Lingual", "Transferring")
    (message,) = editor.messages
    assert "make room" in message


@needs_prlimit
async def test_an_encoder_is_fetched_once_there_is_room(launch, project, tmp_path):
    (project / "keywright.toml").write_text("libraries = []\n")
    with serving_hub(tmp_path / "client") as hub:
        editor = await launch(KEYWRIGHT_HOME=tmp_path / "home", PYTHONDONTWRITEBYTECODE=1, **hub.variables)
        leave_room(editor, 1_000_000)
        paper = editor.open(project / "paper.tex")
        await editor.until(lambda: editor.messages)
        leave_room(editor, psutil.RLIM_INFINITY)
        paper.change(paper.text + "\n")
        await paper.underlines("medieval pottery")
    (message,) = editor.messages
    assert "make room" in message


async def test_a_manuscript_past_the_limits_gets_a_finding(paper):
    original = paper.text
    paper.replace("medieval pottery", ", ".join(f"term {number}" for number in range(5000)))
    await paper.underlines("", rule="unreadable-manuscript")
    paper.change(original)
    await paper.underlines("medieval pottery")


@posix_only
@pytest.mark.parametrize(("ending", "code"), [("exit", 0), ("hang-up", 0), ("interrupt", 130)])
async def test_the_process_ends_in_the_middle_of_a_download(launch, project, home, silent_host, ending, code):
    listener, address = silent_host
    editor = await launch(KEYWRIGHT_HOME=home, KEYWRIGHT_ACL_URL=f"{address}/anthology.bib.gz")
    paper = editor.open(project / "paper.tex")
    connection, _ = await asyncio.get_running_loop().sock_accept(listener)
    with connection:
        await paper.underlines("medieval pottery")
        assert "being fetched" in await paper.hover("Cross-Lingual")
        children = psutil.Process(editor.process.pid).children(recursive=True)
        match ending:
            case "exit":
                await editor.client.shutdown_session()
            case "hang-up":
                editor.process.stdin.close()
            case "interrupt":
                editor.process.send_signal(signal.SIGINT)
        assert await asyncio.wait_for(editor.process.wait(), 10) == code
        await editor.until(lambda: not any(map(is_alive, children)))


async def test_the_process_ends_with_an_editor_that_left_the_pipe_open():
    start_server = "import subprocess, sys; subprocess.run([sys.executable, '-m', 'keywright', 'serve'])"
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    with psutil.Popen([sys.executable, "-c", start_server], bufsize=0, **pipes) as editor:
        initialize = {"id": 1, "method": "initialize", "params": {"processId": editor.pid, "capabilities": {}}}
        for message in (initialize, {"method": "initialized", "params": {}}):
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            editor.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        assert editor.stdout.readline().startswith(b"Content-Length")
        editor.kill()
        await asyncio.wait_for(asyncio.to_thread(editor.stdout.readall), 30)


async def test_memory_is_flat_over_edits_and_files(editor, project):
    text = (project / "paper.tex").read_text()
    random = Random(0)

    def paper_of_new_words():
        """Whatever is kept for each file, paragraph or word weighs something."""
        paragraphs = (" ".join("".join(random.choices(ascii_lowercase, k=8)) for _ in range(10)) for _ in range(200))
        filler = "".join(f"We know that this is the {each} of our work.\n\n" for each in paragraphs)
        return text.replace("\\end{document}", filler + "% A comment.\n" * 4000 + "\\end{document}")

    async def work(numbers):
        for number in numbers:
            content = paper_of_new_words()
            document = editor.open(project / f"paper-{number}.tex", content)
            for edit in range(5):
                document.change(f"% {edit}\n{content}")
            await document.underlines("medieval pottery")
            await document.hover_showing("Cross-Lingual", "similarity")
            document.close()

    await work(range(5))
    before = editor.memory
    await work(range(5, 50))
    note = editor.open(project / "README.md", "")
    for keystroke in range(10_000):
        note.change(str(keystroke))
        if keystroke % 100 == 0:
            await note.hover("")
    assert editor.memory - before < 15 * 2**20


def leave_room(editor, size):
    """No file of the server, or of its later children, can grow past this size."""
    psutil.Process(editor.process.pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
