"""tiltgraph.toml in Python."""

from pathlib import Path

import pytest
import tiltgraph


def test_read_follows_the_settings_of_the_folder_where_it_was_called(tmp_path, monkeypatch):
    game = tmp_path / "game"
    game.mkdir()
    (game / "tiltgraph.toml").write_text('levels = ["a.json"]\ngrid-field = "data"\nsymbols = "P=R,X=O"\n')
    (game / "a.json").write_text('[{"data": "P.X/..."}]')
    (game / "b.txt").write_text("R../..O")
    monkeypatch.chdir(game)
    assert tiltgraph.settings_file() == Path("tiltgraph.toml")
    boards = tiltgraph.read(["a.json", "b.txt"])
    assert not tiltgraph.read("a.json", symbols="P=B")
    monkeypatch.chdir(tmp_path)
    assert tiltgraph.settings_file() is None
    assert list(boards) == [tiltgraph.Board("R.O/..."), tiltgraph.Board("R../..O")]
    (tmp_path / "tiltgraph.toml").write_text("level = []")
    with pytest.raises(ValueError, match="toml:1: unknown field"):
        tiltgraph.read("game")
