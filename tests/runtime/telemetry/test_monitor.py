"""Spans, metrics and the reply's log line, from a real runtime and a real OTLP receiver."""

import asyncio
import logging
import os
import subprocess
import sys
import time
from contextlib import AsyncExitStack

import pytest
from prometheus_client.parser import text_string_to_metric_families

from actio.errors import ActioError
from actio.runtime.jobs.worker import FAILED_JOBS
from actio.runtime.runtime import Runtime
from actio.runtime.telemetry import span_exporter
from actio.runtime.turn import Turn
from actio.settings import Settings
from tests.collector import Collector
from tests.gateway.chats import SALLY_ANNE, user
from tests.scripted import CUT, STALL, Packets, chunk, completion, error, event
from tests.services import free_port, wait_for

TRACE, SPAN = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
SAMPLED, UNSAMPLED = f"00-{TRACE}-{SPAN}-01", f"00-{TRACE}-{SPAN}-00"


@pytest.fixture
def collector(monkeypatch):
    for name in [name for name in os.environ if name.startswith("OTEL_")]:
        monkeypatch.delenv(name)
    with Collector() as running:
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", running.url)
        yield running


@pytest.fixture
async def start(upstream, collector, tmp_path, monkeypatch):
    """Starts a runtime under the OTEL_* variables given. It loads no embedder."""

    async def started(redis=None, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"OTEL_{name}", value)
        places = {"upstream": upstream.url, "data": tmp_path, "redis": redis}
        runtime = Runtime(Settings(**places, model="tiny", support_deadline=60))
        closing.push_async_callback(runtime.close)
        await runtime.monitor.start()
        return runtime

    async with AsyncExitStack() as closing:
        yield started


async def ask(runtime, text="ping", traceparent=None, supports="none", **fields):
    body = {"messages": [user(text)], "actio": {"supports": supports}, **fields}
    turn = Turn.for_completion(body)
    turn.traceparent = traceparent
    if fields.get("stream"):
        turn.sink = asyncio.Queue().put
    await runtime.run(turn)
    return turn.trace


async def figures(runtime):
    families = text_string_to_metric_families(
        (await runtime.metrics.scrape(runtime.store)).decode()
    )
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


async def test_spans_join_the_caller_and_the_upstream_joins_them(start, collector, upstream):
    runtime = await start(SERVICE_NAME="front", EXPORTER_OTLP_HEADERS="x-team=games")
    upstream.answer("She will look in the box.", "She will look in the basket.")
    began = time.time_ns()

    fields = {"temperature": 0, "max_tokens": 20, "stop": ["marble"]}
    trace = await ask(runtime, SALLY_ANNE, SAMPLED, ["starling"], **fields)
    await runtime.monitor.close()

    [request], calls = collector.named("actio completions"), collector.named("chat tiny")
    assert (request.trace, request.parent, request.kind) == (TRACE, SPAN, "SERVER")
    assert request.attributes["actio.trace.id"] == trace.id
    assert request.resource["service.name"] == "front"
    assert collector.headers[0]["x-team"] == "games"
    steps = [span for span in collector.spans if span is not request]
    assert {"read", "gate", "gather starling", "compose", "check"} < {span.name for span in steps}
    assert len({span.id for span in collector.spans}) == len(collector.spans)
    for span in steps:
        assert (span.trace, span.parent, span.failed) == (TRACE, request.id, False)
        assert began - 1000 <= request.start <= span.start <= span.end <= request.end + 2000
    sent = [headers["traceparent"] for headers in upstream.headers]
    assert sent == [f"00-{TRACE}-{call.id}-01" for call in calls]
    assert [call.attributes.pop("actio.purpose") for call in calls] == ["reply", "repair"]
    assert calls[0].kind == "CLIENT"
    assert calls[0].attributes == {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": "tiny",
        "gen_ai.request.temperature": 0.0,
        "gen_ai.request.max_tokens": 20,
        "gen_ai.response.id": "cmpl-1",
        "gen_ai.response.model": "scripted",
        "gen_ai.response.finish_reasons": ["stop"],
        "gen_ai.usage.input_tokens": 11,
        "gen_ai.usage.output_tokens": 3,
        "server.address": "127.0.0.1",
        "server.port": int(upstream.url.split(":")[2].removesuffix("/v1")),
        "actio.attempts": 1,
    }
    assert [word for word in (b"Sally", b"basket", b"marble") if word in collector.raw] == []


@pytest.mark.parametrize("header", [None, "00-nonsense-01"])
async def test_with_no_usable_header_a_new_trace_begins(start, collector, upstream, header):
    runtime = await start()

    await ask(runtime, traceparent=header, stream=True)
    await runtime.monitor.close()

    [request], [call] = collector.named("actio completions"), collector.named("chat tiny")
    assert (request.parent, request.resource["service.name"]) == ("", "actio")
    assert upstream.headers[0]["traceparent"] == f"00-{request.trace}-{call.id}-01"
    assert call.attributes["gen_ai.request.stream"] is True
    waited = call.attributes["gen_ai.response.time_to_first_chunk"]
    assert 0 < waited < (call.end - call.start) / 1e9


async def test_the_callers_flag_decides_and_else_the_sampler(start, collector, upstream):
    runtime = await start(TRACES_SAMPLER="parentbased_traceidratio", TRACES_SAMPLER_ARG="0")

    traces = [await ask(runtime, traceparent=header) for header in (UNSAMPLED, None, SAMPLED)]
    await runtime.monitor.close()

    assert [headers["traceparent"][-2:] for headers in upstream.headers] == ["00", "00", "01"]
    [request] = collector.named("actio completions")
    assert request.attributes["actio.trace.id"] == traces[2].id


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda _: error(500, "Cannot parse: hunter2"), "upstream_error"),
        (lambda _: error(429, "Too many, hunter2"), "upstream_busy"),
        (lambda _: error(401, "Wrong key hunter2"), "upstream_denied"),
        (lambda _: error(404, "No model hunter2"), "invalid_request"),
        (Packets([event(chunk({"content": "hunter2"})), CUT]), "upstream_disconnected"),
    ],
)
async def test_a_failure_is_told_by_its_cause_and_not_its_message(
    start, collector, upstream, caplog, answer, cause
):
    runtime = await start()
    upstream.answer(answer)
    caplog.set_level(logging.INFO, "actio")

    with pytest.raises(ActioError):
        await ask(runtime, "hunter2", stream=True)
    await runtime.monitor.close()

    failed = {span.name: span.attributes["error.type"] for span in collector.spans if span.failed}
    assert failed == {"actio completions": cause, "chat tiny": cause}
    assert (await figures(runtime))["actio_failures_total", cause] == 1
    [line], [request] = caplog.records, collector.named("actio completions")
    assert (line.cause, line.trace_id, line.span_id) == (cause, request.trace, request.id)
    assert "hunter2" not in f"{collector.raw} {vars(line)}"


async def test_odd_fields_lose_no_span(start, collector, upstream, caplog):
    runtime = await start()
    upstream.answer({**completion(finish_reason=None), "id": 7, "model": ["m"], "usage": {}})
    caplog.set_level(logging.INFO, "actio")

    await ask(runtime, model="m" * 5000, seed=2**64 - 1, top_k="all", temperature=1)
    await runtime.monitor.close()

    [call] = [span for span in collector.spans if span.kind == "CLIENT"]
    stated = {name.removeprefix("gen_ai.") for name in call.attributes if "gen_ai" in name}
    assert stated == {"operation.name", "provider.name", "request.model", "request.temperature"}
    assert len(call.name) == 200
    [line] = caplog.records
    assert len(line.model) == 200


async def test_replies_and_the_stop_never_wait_for_a_hung_collector(start, collector, monkeypatch):
    monkeypatch.setattr(span_exporter, "_FAREWELL_SECONDS", 0.05)
    runtime = await start(BSP_SCHEDULE_DELAY="1", EXPORTER_OTLP_TIMEOUT="600")
    collector.answering.clear()
    await ask(runtime)
    await asyncio.to_thread(wait_for, lambda: collector.spans)

    replies = [(await ask(runtime)).reply for _ in range(20)]
    await runtime.monitor.close()

    assert replies == ["Fine."] * 20
    assert len(collector.headers) == 1, "the first export still hangs"
    collector.answering.set()
    await asyncio.to_thread(wait_for, lambda: len(collector.named("chat tiny")) == 21)


@pytest.mark.parametrize(
    ("variables", "warning"),
    [
        ({"EXPORTER_OTLP_ENDPOINT": ""}, None),
        ({"SDK_DISABLED": "True"}, None),
        ({"TRACES_EXPORTER": "none"}, None),
        ({"TRACES_EXPORTER": "zipkin"}, "only otlp"),
        ({"EXPORTER_OTLP_PROTOCOL": "grpc"}, "only http/protobuf"),
        ({"EXPORTER_OTLP_ENDPOINT": "127.0.0.1:4318"}, "expected a URL"),
        ({"BSP_MAX_QUEUE_SIZE": "-1"}, "max_queue_size"),
    ],
)
async def test_with_no_export_the_callers_header_is_passed_on(
    start, upstream, caplog, variables, warning
):
    runtime = await start(**variables)

    for header in (SAMPLED, "00-nonsense-01", None):
        await ask(runtime, traceparent=header)

    assert [headers.get("traceparent") for headers in upstream.headers] == [SAMPLED, None, None]
    assert warning in caplog.text if warning else not caplog.text


def test_with_no_variable_the_sdk_is_not_imported():
    code = """
import asyncio, sys
from actio.runtime.telemetry.monitor import Metrics, Monitor
asyncio.run(Monitor(Metrics(), "http://127.0.0.1:8000/v1").start())
sys.exit("opentelemetry.sdk.trace" in sys.modules)
"""
    plain = {name: value for name, value in os.environ.items() if not name.startswith("OTEL_")}
    assert subprocess.run([sys.executable, "-c", code], env=plain).returncode == 0


async def test_a_stream_is_in_flight_until_its_caller_leaves(start, upstream):
    runtime = await start()
    await runtime.store.write(FAILED_JOBS, {"read/1": b"{}", "read/2": b"{}"})
    upstream.answer("Not a stream.", Packets([event(chunk({"content": "So"})), STALL]))
    await ask(runtime)
    turn, chunks = (
        Turn.for_completion({"messages": [user("ping")], "stream": True}),
        asyncio.Queue(),
    )
    turn.sink = chunks.put

    running = asyncio.create_task(runtime.run(turn))
    await chunks.get()
    during = await figures(runtime)
    running.cancel()
    await asyncio.wait([running])
    after = await figures(runtime)

    assert (during["actio_requests_in_flight",], after["actio_requests_in_flight",]) == (1, 0)
    assert after["actio_requests_total", "completions", "cancelled"] == 1
    assert after["actio_first_chunk_seconds_count",] == 1
    assert 0 < after["actio_first_chunk_seconds_sum",] < turn.trace.ms / 1000
    assert (after["actio_store_up",], after["actio_jobs_set_aside",]) == (1, 2)


async def test_a_scrape_says_that_the_store_is_down(start):
    runtime = await start(redis=f"redis://127.0.0.1:{free_port()}/0")

    assert (await figures(runtime))["actio_store_up",] == 0
