"""Graphs as courses keep them, and the choice of their cost."""

import random
import sys
from math import inf

import pytest

import labwidget as lw
from labwidget import search
from labwidget.core import limits
from labwidget.search import GraphProblem

ROADS = {("Mill", "Ford"): 4, ("Ford", "Tower"): 3, ("Mill", "Tower"): 9}
NUMBERED = {(1, 2): 4, (2, 3): 3, (1, 3): 9}
FROM_ZERO = {(0, 1): 4, (1, 2): 3, (0, 2): 9}
SPACED = {("Old Mill", "Ford"): 4, ("Ford", "Tower"): 3, ("Old Mill", "Tower"): 9}
CSV = "Mill,Ford,4\nFord,Tower,3\nMill,Tower,9\n"
GRAPHML = """<?xml version="1.0" encoding="utf-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="l" for="edge" attr.name="length" attr.type="string"><default>9</default></key>
<key id="n" for="node" attr.name="label" attr.type="string"/>
<graph edgedefault="directed">
<node id="n0"><data key="n">Mill</data></node><node id="n1"><data key="n">Ford</data></node>
<node id="n2"><data key="n">Tower</data></node>
<edge id="1" source="n0" target="n1"><data key="l">4</data></edge>
<edge id="2" source="n1" target="n2"><data key="l">3</data></edge>
<edge id="3" source="n0" target="n2"/>
</graph></graphml>
"""
needs_networkx = pytest.mark.skipif(sys.platform == "emscripten", reason="It needs networkx")


@pytest.fixture
def load(tmp_path):
    def load(text, start="Mill", goal=None, **options):
        path = tmp_path / "graph.txt"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return GraphProblem.load(path, start, start if goal is None else goal, **options)

    return load


def edges(problem):
    return {(a, b): cost for a in problem.nodes for b, cost in problem.neighbors(a)}


def both_ways(one_way):
    return one_way | {(b, a): cost for (a, b), cost in one_way.items()}


def hops(graph):
    return dict.fromkeys(graph, 1)


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        (CSV, ROADS),
        (CSV.replace(",", ", ").replace("\n", ",,\r\n").encode("utf-16"), ROADS),
        (CSV.replace(",", "\t"), ROADS),
        (CSV.replace(",", " ") + "END OF INPUT\n\nNotes follow\n", ROADS),
        ("Roads of the valley\n\nStadt;Ziel;km\nMill;Ford;4,0\nFord;Tower;3\nMill;Tower;9", ROADS),
        ("# roads\n3 3\n" + CSV.replace(",", " ") + "Mill Tower\n", ROADS),
        ("Mill\nFord\nTower\n" + CSV, ROADS),
        ("id,km,To,From,kind\n1,4,Ford,Mill,lane\n2,3,Tower,Ford,\n3,9,Tower,Mill,path", ROADS),
        (",a,b,km\n0,Mill,Ford,4\n1,Ford,Tower,3\n2,Mill,Tower,9", ROADS),
        ("| a | b | km |\n|---|---|---|\n|Mill|Ford|4|\n|Ford|Tower|3|\n|Mill|Tower|9|", ROADS),
        ("[('Mill', 'Ford', 4),\n ('Ford', 'Tower', 3),\n ('Mill', 'Tower', 9)]", ROADS),
        ("Mill Ford {'km': 4}\nFord Tower {'km': 3}\nMill Tower {'km': 9.0}", ROADS),
        ("Mill -- Ford 4\nFord -- Tower 3\nMill -- Tower 9", ROADS),
        ("A B 2\nB C 1\nA C 5", {("A", "B"): 2, ("B", "C"): 1, ("A", "C"): 5}),
        (CSV + "Ford,Mill,6\n", ROADS),
        ("Mill,0,0\nFord,3,1.5\nTower,5,2\n" + CSV, ROADS),
        (
            "1 Mill\nEdges:\nOld Mill - Ford - 4\nFord - Tower - 3\nOld Mill - Tower - 9",
            SPACED,
        ),
        ("3 3\ne 1 2 4\ne 2 3 3\ne 1 3 9", NUMBERED),
        ("Source,Target\nMill,Ford\nFord,Tower\nMill,Tower", hops(ROADS)),
        ("Old Mill Ford 4\nFord Tower 3\nOld Mill Tower 9", SPACED),
        ('"Old Mill" Ford 4\nFord Tower 3\n"Old Mill" Tower 9', SPACED),
        (
            "Old Mill  Ford  4\nNew Inn   Tower  3",
            {("Old Mill", "Ford"): 4, ("New Inn", "Tower"): 3},
        ),
        ("1 2 4\n2 3 3\n1 3 9", NUMBERED),
        ("3 2\n2 3 6\n3 1 4", {(2, 3): 6, (3, 1): 4}),
        ("3\n3\n0 1 4\n1 2 3\n0 2 9\n-1 -1 -1", FROM_ZERO),
        ("3 3\n1 2\n2 3\n1 3", hops(NUMBERED)),
        ("%%MatrixMarket matrix coordinate\n3 3 3\n1 2 4\n2 3 3\n1 3 9", NUMBERED),
        ("1,2,0\n2,3,0.5", {(1, 2): 0, (2, 3): 0.5}),
        (",Mill,Ford,Tower\nMill,,4,9\nFord,,,3\nTower,,,", ROADS),
    ],
)
def test_an_edge_list_goes_both_ways_unless_it_is_directed(load, text, graph):
    start = next(iter(graph))[0]
    assert edges(load(text, start)) == both_ways(graph)
    assert edges(load(text, start, directed=True)).items() >= graph.items()
    assert len(edges(load(text, start, directed=True))) <= len(graph) + 1


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("0,4,9\n4,0,3\n9,3,0", both_ways(FROM_ZERO)),
        ("3\n0 4 9\n0 0 3\n0 0 0\nBest path: 0 1 2", FROM_ZERO),
        ("[[0, 4, 9],\n [-1, 0, 3],\n [-1, -1, 0]]", FROM_ZERO),
        ("0 4 9\n9999 0 3\n9999 9999 0", FROM_ZERO),
        ("0 0 9\nINF 0 3\nINF INF 0", FROM_ZERO | {(0, 1): 0}),
        (",1,2,3\n1,0,4,9\n2,0,0,3\n3,0,0,0", NUMBERED),
        ("1,2,3\n0,4,9\n0,0,3\n0,0,0", NUMBERED),
        ("km,Mill,Ford,Tower\nFord,-,-,3\nMill,-,4,9\nTower,-,-,-", ROADS),
        ("Distances\n  Mill Ford Tower\nMill 0 4 9\nFord 0 0 3\nTower 0 0 0", ROADS),
        ("Mill,Ford,Tower\n0,4,9\n0,0,3\n0,0,0", ROADS),
        ("Mill,0,4,9\nFord,0,0,3\nTower,0,0,0", ROADS),
        ("Mill -> Ford 4\nFord -> Tower 3\nMill -> Tower 9", ROADS),
        ("c roads\np sp 3 3\na 1 2 4\nc more\na 2 3 3\na 1 3 9\n", NUMBERED),
        (
            "Source,Target,Type,km\nMill,Ford,Directed,4\nFord,Tower,Directed,3\nMill,Tower,Directed,9",
            ROADS,
        ),
        ("u,v,km,one_way\n1,2,4,0\n2,3,3,1\n1,3,9,1", NUMBERED | {(2, 1): 4}),
        ("p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n", both_ways(hops(NUMBERED))),
        pytest.param(GRAPHML, ROADS, marks=needs_networkx, id="graphml"),
    ],
)
def test_other_formats_say_which_way_their_edges_go(load, text, graph):
    assert edges(load(text, next(iter(graph))[0])) == graph


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        CSV.replace(",", " ") + "END OF INPUT",
        "from,to,km,minutes\nMill,Ford,4,1\nFord,Tower,3,1\nMill,Tower,9,5",
        "S,A,1\nS,B,4\nA,B,2\nA,G,6\nB,G,1",
        ",Mill,Ford,Tower\nMill,0,4,9\nFord,4,0,3\nTower,9,3,0",
        "0 7 0 2\n0 0 4 8\n0 0 0 1\n0 0 0 0",
        "p sp 3 2\na 1 2 4\na 2 3 3",
        pytest.param(GRAPHML, id="graphml"),
    ],
)
def test_a_graph_that_is_loaded_as_a_maze_is_pointed_here(text, tmp_path):
    (tmp_path / "graph").write_text(text)
    with pytest.raises(lw.FormatError, match=r"use search\.GraphProblem\.load"):
        lw.Maze.load(tmp_path / "graph")


def test_a_numbered_node_is_a_number_unless_the_start_is_text(load):
    text = "4 2\n1 2 4\n2 3 3"
    assert search.astar(load(text, 1, "3")).path == (1, 2, 3)
    assert search.astar(load(text, "1", [3])).path == ("1", "2", "3")
    assert search.astar(load(text, 1, 4)).cost == inf  # the count says that there is a node 4


@needs_networkx
def test_graphml_nodes_go_by_their_ids_or_their_labels(load):
    assert search.astar(load(GRAPHML, "n0", "n2")).path == ("n0", "n1", "n2")
    assert search.astar(load(GRAPHML, "Mill", "Tower")).path == ("Mill", "Ford", "Tower")


def test_graphml_without_networkx_says_what_to_install(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(lw.LabError, match=r"GraphML, run: .*\[files\]") as caught:
        load(GRAPHML)
    assert isinstance(caught.value.__cause__, ModuleNotFoundError)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no graph here"),
        ("#####\n#S.G#\n#####", "no graph here"),
        (CSV + "Tower,Mi", "line 4: This row is not like the one on line 1"),
        ("Mill,Inn\n" + CSV, "line 1: This line is like an edge"),
        ("Mill,Inn,4 km\n" + CSV, "line 1: This line is like an edge"),
        ("Mill Inn 4\n" + CSV, "line 1: This line is like an edge"),
        (CSV.replace("3", "-3"), "line 2: The edge from 'Ford' to 'Tower' costs -3"),
        (CSV.replace("Ford,T", ",T"), "line 2: This row lacks a node"),
        ("from,to,weight\nMill,Ford,4\nFord,Tower,", "line 3: .* costs ''"),
        ("from,to,km\nMill,Ford,4\nFord,Tower,", "line 3: Only 1 of 2 edges have a number"),
        ("from,to,km\nMill,Ford,4 km\nFord,Tower,3 km", "line 2: '4 km' is not a number"),
        ("Mill;Ford;1,250", "line 1: 1,250 could be read in two ways"),
        ("Mill;Ford;4,5\nFord;Inn;1.250", "line 2: 1.250 could be read in two ways"),
        ('"Old\nMill",Ford,4\n' + CSV, "line 1: A quotation mark is not closed"),
        ("Mill Ford 4\nOld Inn New Bridge 3", "line 2: It is not clear where the first name"),
        ("Mill Ford 4 Tower 9\nFord Tower 3 Mill 4", "Column 4 is not a number"),
        ("Mill: Ford\nFord: Tower", "line 1: 'Mill:' is not like a node's name"),
        ("Mill 7\nFord 3\nTower 0", "no pair of nodes"),
        ("0 5 6 0.5\n1 6 7 0.2\n2 5 7 0.1", "The first column may number the rows"),
        ("1 0.5 0.25\n2 0.1 0.75", "line 1: A node's number must be whole"),
        ("3 3\n1 2 4\n2 3 3", "line 1: .* cut short"),
        ("0 1 0 0 1\n1 0 1 0 0\n0 1 0 1 0\n0 0 1 0 1", "4 rows of 5 values"),
        ("p sp 3 3\na 1 2 4\n", "line 1: .* cut short"),
        ("p sp 3 1\na 1 7 4\n", "line 2: Line 1 says that there are 3 nodes"),
        ('{"Mill": {"Ford": 4}}', "This is JSON"),
        ("digraph G {\nMill -> Ford\n}", "This is Graphviz DOT"),
        (b"PK\3\4\x14\0", "This is a binary file"),
        ('<!DOCTYPE x [<!ENTITY a "b">]><graphml/>', "XML entities"),
        pytest.param(GRAPHML[:-30], "line 10: .* cut short", marks=needs_networkx, id="graphml"),
    ],
)
def test_a_faulty_or_ambiguous_file_names_its_cause(load, text, message):
    with pytest.raises(lw.FormatError, match=f"graph.txt.*{message}"):
        load(text)


def test_a_graph_past_the_limit_is_refused_before_it_is_read(load, monkeypatch):
    with pytest.raises(lw.LimitError, match="more nodes than the limit of 1,000,000"):
        load("p sp 99999999999 1\na 1 2 3")
    monkeypatch.setattr(limits, "GRAPH_SIZE", 2)
    for text in (CSV, GRAPHML, "0 1 1\n1 0 1\n1 1 0"):
        with pytest.raises(lw.LimitError):
            load(text)


def test_a_file_with_two_numbers_asks_which_is_the_cost(load):
    text = "from,to,km,minutes\nMill,Ford,4,1\nFord,Tower,3,1\nMill,Tower,9,5"
    with pytest.raises(lw.FormatError, match="Pass weight='km' or weight='minutes', or") as caught:
        load(text)
    assert [each.options["weight"] for each in caught.value.readings] == ["km", "minutes", False]
    costs = [
        search.astar(load(text, goal="Tower", weight=w)).cost for w in ("km", "minutes", False)
    ]
    assert costs == [7, 2, 1]
    assert edges(load(text.partition("\n")[2], weight="column 3")) == both_ways(ROADS)


def attributed(first, second=None):
    return {"S": {"A": first}, "A": {"G": first if second is None else second}}


@pytest.mark.parametrize(
    ("graph", "weight", "cost"),
    [
        (attributed({"length": 4}), None, 8),
        (attributed({"length": "4.5", "osmid": 71, "oneway": True, "name": "High St"}), None, 9),
        (attributed({"length": 4, "weight": 3}), None, 6),
        (attributed({"weight": 3}, {}), None, 4),
        (attributed({"length": 4, "weight": 3}), "length", 8),
        (attributed({"length": 4, "time": 3}), False, 2),
        (attributed({"colour": "red"}), None, 2),
        (attributed(0), None, 0),
        (attributed(5), False, 2),
    ],
)
def test_the_cost_is_the_named_attribute_or_the_only_number(graph, weight, cost):
    assert search.dijkstra(GraphProblem(graph, "S", "G", weight=weight)).cost == cost


@pytest.mark.parametrize(
    ("graph", "weight", "message"),
    [
        (attributed({"length": 4, "time": 3}), None, "several numbers: 'length' and 'time'"),
        (attributed({"length": 4}, {}), None, "Only 1 of 2 edges .* Pass weight=False"),
        (attributed({"length": 4}), "lenght", "missing from 2 of 2 edges. Did you mean 'length'"),
        (attributed({"length": None}), "length", "costs None"),
        (attributed(4), "length", "no attributes"),
        (attributed(4), 2, "weight is the name"),
    ],
)
def test_a_cost_in_doubt_is_asked_for(graph, weight, message):
    with pytest.raises(lw.LabError, match=message):
        GraphProblem(graph, "S", "G", weight=weight)


@pytest.mark.parametrize("name", ["bfs", "dfs", "dijkstra", "astar", "bidirectional", "ida_star"])
def test_a_loop_that_costs_nothing_traps_no_search(name):
    free = {"S": {"A": 0, "G": 1}, "A": {"S": 0, "A": 0, "B": 0}, "B": {"A": 0, "G": 0}}
    trace = search.trace(getattr(search, name), GraphProblem(free, "S", "G"))
    assert trace.result.path == (("S", "G") if name == "bfs" else ("S", "A", "B", "G"))


def written(graph, rng):
    """Write a graph in a random layout."""
    mark = rng.choice([",", ", ", ";", "\t", " ", "   "])
    nodes = sorted({node for edge in graph for node in edge})
    if rng.random() < 0.3:
        none = rng.choice(["0", "inf", "-"])
        rows = [[a, *(both_ways(graph).get((a, b), none) for b in nodes)] for a in nodes]
        rows = [["km", *nodes], *rows]
    else:
        top = rng.choice([[], [["from", "to", "km"]], [[len(nodes), len(graph)]], [["Roads"]]])
        end = rng.choice([[], [["END"]]])
        rows = [*top, *([*edge, cost] for edge, cost in graph.items()), *end]
    return "\n".join(mark.join(map(str, row)) for row in rows)


def test_a_random_graph_is_read_rightly_or_refused(load):
    towns = ["Leeds", "New York", "New Haven", "Bath", "San Jose", "Ely", "Rio de Oro", "Hull"]
    read = 0
    for seed in range(300):
        rng = random.Random(seed)
        nodes = rng.choice([towns, [*"ABCDEFX"], [*range(7)], [*range(1, 6)]])
        pairs = {tuple(sorted(rng.sample(nodes, 2))) for _ in range(rng.randint(2, 12))}
        graph = {pair: rng.randint(1, 9) for pair in sorted(pairs)}
        try:
            problem = load(written(graph, rng), min(pairs)[0])
        except lw.FormatError:
            continue
        assert edges(problem) == both_ways(graph), seed
        read += 1
    assert read > 250
