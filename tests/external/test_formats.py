"""Other programs read the exports and tables, and find the same figures."""

import json
import re
import subprocess
from xml.etree import ElementTree

import networkx as nx
import pandas as pd
import pytest

AWKWARD = '; "]; <b>&amp; \\N 구슬\\\n2 3\nR.B\n.#O\n'


@pytest.mark.parametrize("view", ["full", "solution", "components"])
@pytest.mark.parametrize("options", [[], ["--draw-boards"], ["--compact", "--losing-tilts"]])
def test_graphviz_renders_every_view(tiltgraph, tmp_path, view, options):
    boards = AWKWARD + tiltgraph("select", "data/pack.txt", "--ramp", 6)
    arguments = ["--all-boards", "--view", view, *options, "-o", tmp_path]
    tiltgraph("graph", "-", "data/lessons.txt", *arguments, boards=boards)
    files = sorted(tmp_path.glob("*.dot"))
    assert len(files) == 22
    for file in files:
        drawn = subprocess.run(["dot", "-Tsvg", file], capture_output=True, text=True, check=True)
        assert drawn.stderr == ""
        if file.name.startswith("1-"):
            assert AWKWARD[2:].splitlines()[0] in "".join(ElementTree.fromstring(drawn.stdout).itertext())


def load(text, form):
    return nx.parse_graphml(text, node_type=int) if form == "graphml" else nx.node_link_graph(json.loads(text))


@pytest.mark.parametrize("form", ["graphml", "json"])
@pytest.mark.parametrize("board", range(1, 16))
def test_networkx_finds_the_same_distances_and_components(tiltgraph, form, board):
    arguments = ["graph", "data/lessons.txt", "--board", board, "--format", form]
    graph = load(tiltgraph(*arguments), form)
    assert nx.single_source_shortest_path_length(graph, 0) == nx.get_node_attributes(graph, "depth")
    escapes = [node for node, red in graph.nodes(data="red") if not red]
    distances = nx.multi_source_dijkstra_path_length(graph.reverse(), escapes) if escapes else {}
    assert distances == nx.get_node_attributes(graph, "distance")

    components = load(tiltgraph(*arguments, "--view", "components"), form)
    sizes = {min(states): len(states) for states in nx.strongly_connected_components(graph)}
    assert nx.get_node_attributes(components, "states") == sizes
    assert nx.is_isomorphic(components, nx.condensation(graph))


def test_the_manuals_python_is_right_where_the_defaults_are_wrong(tiltgraph, project, tmp_path, monkeypatch):
    late = "; late, comma\n1 3\nROB\n; NA\n" + tiltgraph("generate", "--size", "6x6", "--moves", 9, "--seed", 1)
    boards = "1 3\nRBO\n" * 50_000 + late + tiltgraph("generate", "--size", "6x6", "--moves", 10, "--seed", 1)
    tiltgraph("analyze", "-o", tmp_path / "reports", boards=boards)
    tiltgraph("graph", "data/lessons.txt", "--board", 1, "-o", tmp_path / "graph.graphml")
    monkeypatch.chdir(tmp_path)
    names = {}
    for page in ["reports.md", "graphs.md"]:
        for code in re.findall(r"```python\n(.*?)```", (project / "docs" / page).read_text(), re.DOTALL):
            exec(code, names)  # noqa: S102
    assert list(names["boards"]["name"][50_000:50_002]) == ["late, comma", "NA"]
    assert names["longest"] == [(10,)]
    assert len(names["graph"]) == 10


@pytest.mark.parametrize("view", ["full", "solution", "components"])
@pytest.mark.parametrize("options", [[], ["--draw-boards"], ["--compact", "--losing-tilts"]])
def test_an_svg_holds_just_the_graph_inside_its_frame(tiltgraph, view, options):
    for board in [1, 11, 13, 15]:
        arguments = ["graph", "data/lessons.txt", "--board", board, "--view", view]
        graph = load(tiltgraph(*arguments, "--format", "json"), "json")
        root = ElementTree.fromstring(tiltgraph(*arguments, "--format", "svg", "--title", AWKWARD[2:22], *options))
        assert root.find("{*}title").text == AWKWARD[2:22].replace("\n", " ")
        nodes, edges = (root.findall(f".//*[@class='{kind}']") for kind in ["node", "edge"])
        assert {int(node.get("data-id")): int(node.get("data-depth")) for node in nodes} == dict(graph.nodes("depth"))
        drawn = [(int(edge.get("data-from")), int(edge.get("data-to")), edge.get("data-tilt")) for edge in edges]
        assert sorted(drawn) == sorted(graph.edges(data="tilt"))
        places = {tuple(map(float, re.findall(r"[-\d.]+", node.get("transform")))) for node in nodes}
        assert len(places) == len(nodes)
        assert all(0 < x < float(root.get("width")) and 0 < y < float(root.get("height")) for x, y in places)


def test_losing_tilts_are_as_many_as_the_table_says(tiltgraph):
    board = ["data/lessons.txt", "--board", 11]
    losing = json.loads(tiltgraph("select", *board, "--format", "jsonl"))["losing_tilts"]
    root = ElementTree.fromstring(tiltgraph("graph", *board, "--format", "svg", "--losing-tilts"))
    assert sum(len(mark.get("data-tilt")) for mark in root.findall(".//*[@class='losing']")) == losing > 0
    assert len("".join(re.findall(r'-> lost\d+ \[tilt="(\w+)"', tiltgraph("graph", *board, "--losing-tilts")))) == losing


def test_pandas_reads_every_pack_alike(tiltgraph, tmp_path):
    for name in ["a.csv.gz", "a.json", "a.jsonl.gz"]:
        tiltgraph("select", "data/lessons.txt", "-o", tmp_path / name)
    table = pd.read_csv(tmp_path / "a.csv.gz")
    assert len(table) == 15
    for other in [pd.read_json(tmp_path / "a.json"), pd.read_json(tmp_path / "a.jsonl.gz", lines=True)]:
        pd.testing.assert_frame_equal(other.assign(grid=other["grid"].str.join("/")), table, check_dtype=False)


def test_graphml_has_the_labels_that_gephi_shows(tiltgraph):
    graph = load(tiltgraph("graph", "data/lessons.txt", "--board", 1, "--format", "graphml"), "graphml")
    assert graph.nodes[0]["label"] == "R r1c3, B r2c1"
    assert all(edge["label"] == edge["tilt"] for *_, edge in graph.edges(data=True))
