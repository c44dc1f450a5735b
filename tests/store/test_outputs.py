import io
import shutil
import zipfile
from pathlib import Path

import pytest

from tweetspacy.corpus.ingest import ingest
from tweetspacy.errors import InputError
from tweetspacy.store import open_store
from tweetspacy.store.outputs import replacing


@pytest.fixture
def study(tmp_path, monkeypatch):
    """A folder whose files were read by relative paths. The working folder is then its parent."""
    folder = tmp_path / "study"
    folder.mkdir()
    monkeypatch.chdir(folder)
    Path("plain.csv").write_text("text\nrain\n")
    Path("real.csv").write_text("text\nfog\n")
    Path("link.csv").symlink_to("real.csv")
    with zipfile.ZipFile("packed.zip", "w") as archive:
        archive.writestr("inner/a.csv", "text\nhail\n")
    with open_store("t.db", create=True) as store:
        ingest(store, ["plain.csv", "link.csv", "packed.zip"])
    monkeypatch.chdir(tmp_path)
    return Path("study")


def write(db, path):
    with open_store(db) as store, replacing(store, path) as stream:
        stream.write(b"results")


@pytest.mark.parametrize("history", ["as read", "moved", "changed", "of release 0.1.0"])
def test_no_output_replaces_an_input(study, history):
    if history == "moved":
        study = Path(shutil.move(study, "elsewhere"))
    elif history == "changed":
        (study / "plain.csv").write_text("text\nrain\nsleet\n")
    elif history == "of release 0.1.0":
        with open_store(study / "t.db", write=True) as store:
            store.db.executescript("DELETE FROM protected; UPDATE inputs SET place = NULL")
    Path("alias.csv").symlink_to(study / "plain.csv")
    inputs = ["plain.csv", "real.csv", "link.csv", "packed.zip", "../alias.csv", "t.db", "t.db-wal"]
    for name in inputs:
        with pytest.raises(InputError, match="not written over"):
            write(study / "t.db", study / name)
    for _ in range(2):
        write(study / "t.db", study / "results.csv")
    assert (study / "results.csv").read_bytes() == b"results"


def test_a_file_that_came_through_standard_input_is_known_by_its_content(study, monkeypatch):
    (study / "piped.csv").write_bytes(b"text\nsnow\n")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"text\nsnow\n")))
    with open_store(study / "t.db", write=True) as store:
        ingest(store, ["-"])
    with pytest.raises(InputError, match="not written over"):
        write(study / "t.db", study / "piped.csv")
