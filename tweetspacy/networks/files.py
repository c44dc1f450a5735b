"""Write a network as GEXF, GraphML or CSV. A node's id is its name, and a name stays text."""

import codecs
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO
from xml.sax.saxutils import escape

from tweetspacy.errors import InputError
from tweetspacy.export.tables import Table, write_csv
from tweetspacy.networks.graph import Network

Writer = Callable[[Network, IO[bytes]], None]

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def write_gexf(network: Network, stream: IO[bytes]) -> None:
    """GEXF 1.2, which every version of Gephi reads."""
    out, ids = codecs.getwriter("utf-8")(stream), _xml_names(network)
    out.write(
        f'{_DECLARATION}<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
        f'<graph mode="static" defaultedgetype="{_direction(network)}">\n'
        '<attributes class="node">\n'
    )
    for name, kind in _types(network).items():
        spelt = "double" if kind is float else "long"
        out.write(f'<attribute id="{name}" title="{name}" type="{spelt}"/>\n')
    out.write("</attributes>\n<nodes>\n")
    for node, measures in zip(ids, _measures(network), strict=True):
        values = "".join(f'<attvalue for="{k}" value="{v}"/>' for k, v in measures.items())
        out.write(f'<node id="{node}" label="{node}"><attvalues>{values}</attvalues></node>\n')
    out.write("</nodes>\n<edges>\n")
    for number, (source, target, weight) in enumerate(network.edges()):
        ends = f'source="{ids[source]}" target="{ids[target]}"'
        out.write(f'<edge id="{number}" {ends} weight="{weight}"/>\n')
    out.write("</edges>\n</graph>\n</gexf>\n")


def write_graphml(network: Network, stream: IO[bytes]) -> None:
    """GraphML, with each node's name as its `label` too."""
    out, ids = codecs.getwriter("utf-8")(stream), _xml_names(network)
    out.write(f'{_DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for name, kind in ({"label": str} | _types(network)).items():
        spelt = {str: "string", int: "long", float: "double"}[kind]
        out.write(f'<key id="{name}" for="node" attr.name="{name}" attr.type="{spelt}"/>\n')
    out.write('<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n')
    out.write(f'<graph edgedefault="{_direction(network)}">\n')
    for node, measures in zip(ids, _measures(network), strict=True):
        values = "".join(f'<data key="{k}">{v}</data>' for k, v in measures.items())
        out.write(f'<node id="{node}"><data key="label">{node}</data>{values}</node>\n')
    for source, target, weight in network.edges():
        ends = f'source="{ids[source]}" target="{ids[target]}"'
        out.write(f'<edge {ends}><data key="weight">{weight}</data></edge>\n')
    out.write("</graph>\n</graphml>\n")


def write_edges(network: Network, stream: IO[bytes]) -> None:
    """The table of edges, under the headers that Gephi looks for."""
    names, direction = network.names, _direction(network).title()
    rows = (
        {"source": names[source], "target": names[target], "weight": weight, "type": direction}
        for source, target, weight in network.edges()
    )
    write_csv(Table({"source": str, "target": str, "weight": int, "type": str}, rows), stream)


def write_nodes(network: Network, stream: IO[bytes]) -> None:
    """The table of nodes, with their measures."""
    rows = (
        {"id": name, "label": name} | measures
        for name, measures in zip(network.names, _measures(network), strict=True)
    )
    write_csv(Table({"id": str, "label": str} | _types(network), rows), stream)


WRITERS: dict[str, Writer] = {".gexf": write_gexf, ".graphml": write_graphml, ".csv": write_edges}


def writer_for(path: Path) -> Writer:
    """The writer that a file's ending asks for."""
    if path.suffix.lower() not in WRITERS:
        raise InputError(f"Cannot tell the format of {path}. End it in {', '.join(WRITERS)}.")
    return WRITERS[path.suffix.lower()]


def _direction(network: Network) -> str:
    return "directed" if network.directed else "undirected"


def _types(network: Network) -> dict[str, type]:
    measures = network.measures().items()
    return {name: float if values.dtype.kind == "f" else int for name, values in measures}


def _measures(network: Network) -> Iterator[dict[str, float]]:
    measures = network.measures()
    for values in zip(*(column.tolist() for column in measures.values()), strict=True):
        yield dict(zip(measures, values, strict=True))


def _xml_names(network: Network) -> list[str]:
    """A character that XML cannot hold is spelt out, so that two names never become one."""
    return [
        escape(_NOT_XML.sub(lambda found: f"\\u{ord(found[0]):04x}", name), {'"': "&quot;"})
        for name in network.names
    ]
