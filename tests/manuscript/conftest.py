import pytest

from keywright.manuscript import Project, apply_edits


class Desk:
    """Manuscripts that exist only as unsaved buffers, in an empty folder."""

    def __init__(self, folder):
        self.folder = folder

    def read(self, text, name="main.tex", others=None, **options):
        buffers = {self.folder / each: content for each, content in {name: text, **(others or {})}.items()}
        return Project(self.folder, buffers, **options).read(self.folder / name)

    def tex(self, body, preamble="", document_class="article", **options):
        text = f"\\documentclass{{{document_class}}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
        return self.read(text, **options)

    def md(self, text, **options):
        return self.read(text, "main.md", **options)

    def edited(self, manuscript, edits):
        """The manuscript as it reads after the edits."""
        texts = {
            path: apply_edits(source.text, [edit for edit in edits if edit.span.file == path])
            for path, source in manuscript.sources.items()
        }
        return Project(self.folder, texts).read(manuscript.root)

    def text_after(self, manuscript, edits):
        assert edits
        return apply_edits(manuscript.sources[edits[0].span.file].text, edits)

    @staticmethod
    def keywords(manuscript):
        return [keyword.text for keyword in manuscript.keywords]

    @staticmethod
    def prose(manuscript):
        return " ¶ ".join(paragraph.text for paragraph in manuscript.paragraphs())

    @staticmethod
    def written(manuscript, span):
        return manuscript.sources[span.file].text[span.start : span.end]


@pytest.fixture(scope="session")
def desk(tmp_path_factory):
    return Desk(tmp_path_factory.mktemp("desk").resolve())


@pytest.fixture
def save(tmp_path):
    """Write files under the test's folder, and give that."""

    def save(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path.resolve()

    return save
