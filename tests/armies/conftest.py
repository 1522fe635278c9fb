import pytest

from tabletop_assistant.armies.reading import read_file


@pytest.fixture
def read(tmp_path):
    """Reads content from a file whose name gives no hint of its format."""

    def read(content):
        path = tmp_path / "my list.dat"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path)

    return read
