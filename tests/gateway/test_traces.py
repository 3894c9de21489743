from collections import Counter

from prometheus_client.parser import text_string_to_metric_families

from tests.gateway.chats import SALLY_ANNE, complete, user
from tests.scripted import error


def test_traces_are_filtered_and_paged_newest_first(http, upstream, space):
    upstream.answer("One.", error(400, "No."), "Three.", "Four.")
    asked = ["ping one", "ping two", "ping three", SALLY_ANNE]
    ids = [complete(http, user(text), model=space).headers["x-actio-trace"] for text in asked]

    def find(**query):
        page = http.get("/v1/traces", params={"model": space, **query}).json()
        return [trace["id"] for trace in page["traces"]], page["next_cursor"]

    first, cursor = find(limit=3)
    assert (first, find(limit=3, cursor=cursor)) == (ids[:0:-1], (ids[:1], None))
    assert find(status="failed")[0] == [ids[1]]
    assert find(support="starling")[0] == [ids[3]]
    assert find(q="PING THREE")[0] == [ids[2]]
    assert find(until="2020-01-01T00:00:00")[0] == []


def test_an_unknown_trace_or_filter_is_refused(http):
    assert http.get("/v1/traces/tr_none").status_code == 404
    assert http.get("/v1/traces", params={"status": "odd"}).json()["error"]["param"] == "status"


def test_metrics_count_requests_and_supports(http):
    def read():
        families = text_string_to_metric_families(http.get("/metrics").text)
        return Counter({(s.name, *s.labels.values()): s.value for f in families for s in f.samples})

    before = read()
    complete(http, user(SALLY_ANNE))

    grown = read() - before
    assert grown["actio_requests_total", "completions", "ok"] == 1
    assert grown["actio_support_runs_total", "noted", "starling"] == 1
    assert grown["actio_tokens_total", "prompt"] == 11
