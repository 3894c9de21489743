import pytest

from actio.errors import ActioError
from actio.lab.society.edge_list import read_edge_list
from tests.lab.society.agents import edges, opinions, table


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "network.txt").write_bytes(text.encode(encoding))
        return tmp_path / "network.txt"

    return write


@pytest.mark.parametrize(
    "text",
    [
        "source,target\n1,2\n2,10\n",
        "1,2\n2,10",
        "# Nodes: 3\n# FromNodeId\tToNodeId\n1\t2\n2\t10\n",
        "1  2 {'weight': 1, 'kind': 'a,b'}\n2 10 {}\n",
        "1 2 0.5\n2 10 3\n2 10 3\n10 10 1\n",
        "My network;;\r\n\r\nWeight;Target;Source\r\n1,5;2;1\r\n;;\r\n2;10;2\r\n",
        "\ufeffnode_1,node_2\r1.0,2.0\r2.0,10.0\r",
        "1,2\n２,10",
        "writer,reader\n1,2\n2,10\n",
        ',from,to\n0,"1", "2"\n1,2,10\n',
        "round,source,target\n4,1,2\n4,2,10\n",
    ],
)
def test_the_usual_forms_give_one_network(file, text):
    network = read_edge_list(file(text), directed=True)

    assert (network.names, network.ties) == (["1", "2", "10"], [[1], [2], []])


def test_a_link_is_two_edges_and_names_that_look_like_a_header_are_agents(file):
    network = read_edge_list(file("user1,user2\nuser2,Zoë Lee\n", "utf-16"))

    assert (network.names, network.ties) == (["Zoë Lee", "user1", "user2"], [[2], [2], [0, 1]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no edge joins two agents"),
        ("source,target\na,a\n", "no edge joins two agents"),
        ("source,target\na,b\nc,\n", "txt:3: expected a source and a target"),
        ("source,target\na,b\nLee, Ann,b\n", "txt:3: 3 cells under 2 columns"),
        ("Ann Lee Bo Chan\n", "txt:1: more than two names"),
        ("0,1,1,0\n1,0,0,1\n", "txt:1: more than three columns"),
        ("round,source,target\n0,a,b\n1,a,c\n", "several rounds"),
        ("target,weight\nbo,1\n", "txt:1: a column is missing"),
        ("Bo,Cy\nCy,BO\n", "'BO' and 'Bo' may be one agent"),
        ("a,b\0\0\n", "not UTF-8 text"),
    ],
)
def test_a_file_that_is_unclear_is_refused(file, text, message):
    with pytest.raises(ActioError, match=message):
        read_edge_list(file(text))


def test_a_run_and_its_fork_keep_the_files_names(lab, file):
    path = file("source,target\nann,bo\nbo,=cy\n")
    out = lab.run(agents=None, network=path, directed=True)
    with pytest.raises(ActioError, match=r"agents: .* names 3 agents, not 10"):
        lab.run(network=path)
    with pytest.raises(ActioError, match=r"network: .* has another"):
        lab.run(agents=None, network=path)
    path.unlink()

    forked = lab.fork("ncb", at=1)

    assert set(opinions(out, 2)) == {"ann", "bo", "'=cy"}
    assert edges(forked, 2) == [("ann", "bo"), ("bo", "'=cy")]
    assert len(table(out / "messages.csv")) == 4
