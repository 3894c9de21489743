"""Everything an operator can set. Each field is also the variable `ACTIO_<FIELD>`."""

import ipaddress
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from platformdirs import user_data_path
from pydantic import BaseModel, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from actio.errors import InvalidRequestError

Model = TypeVar("Model", bound=BaseModel)

Kind = Literal["group", "channel", "scene", "direct"]

EMBEDDED_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


def _origins(given: Any) -> list[str]:
    listed = given.replace(",", " ").split() if isinstance(given, str) else given
    origins = [origin.lower().rstrip("/") for origin in listed]
    if not all(re.fullmatch(r"[a-z][a-z+-]*://[^/*]+", origin) for origin in origins):
        raise ValueError("expected origins such as https://chat.example.com, with commas between")
    return origins


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ACTIO_", env_ignore_empty=True, frozen=True)

    upstream: str | None = Field(None, description="An OpenAI base URL, ending in /v1.")
    upstream_key: SecretStr | None = Field(None, description="The upstream's API key.")
    upstream_timeout: float = Field(600, gt=0, description="Seconds the upstream may be silent.")
    routing_header: str = Field(
        "X-Session-ID",
        pattern=r"^[A-Za-z0-9-]+$",
        description="The header that tells the upstream's router which conversation this is.",
    )
    model: str | None = Field(None, description="The model for requests that name none.")
    engine: Literal["embedded", "vllm"] = Field("embedded", description="Runs with no upstream.")
    engine_args: str = Field("", description="More flags for the engine, as in a shell.")

    host: str = Field("127.0.0.1", description="The address to listen on.")
    port: int = Field(8400, ge=1, le=65535, description="The port to listen on.")
    api_key: SecretStr | None = Field(None, description="An operator's key, which may do all.")
    keys: Path | None = Field(None, description="A file of more keys, with roles and spaces.")
    origins: Annotated[frozenset[str], NoDecode, BeforeValidator(_origins)] = Field(
        frozenset(), description="Web pages that may call Actio, besides those on loopback."
    )
    workers: int = Field(1, ge=0, description="Worker processes for background jobs.")
    drain_seconds: float = Field(30, ge=0, description="Seconds that open replies get at a stop.")

    max_body_mb: float = Field(64, gt=0, description="MiB in a request's body.")
    max_messages: int = Field(10_000, ge=1, description="Messages or events in a request.")
    max_people: int = Field(100_000, ge=1, description="People that a request may name.")
    max_in_flight: int = Field(2_000, ge=1, description="Open requests in one gateway.")
    rate_limit: int = Field(0, ge=0, description="Requests a minute for each key; 0 for any.")

    log_format: Literal["text", "json"] = Field("text", description="How log lines are written.")
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "warning", description="The least level logged; `info` logs each reply."
    )

    data: Path = Field(user_data_path("actio"), description="The data folder.")
    redis: str | None = Field(None, description="A Redis URL, to use in place of SQLite.")
    redis_may_lose_data: bool = Field(
        False, description="Accept a Redis that does not persist, or that evicts."
    )
    erasure_key: SecretStr | None = Field(
        None, description="Keys the hashes of erased text. Default: a file in the data folder."
    )
    trace_mb: float = Field(1024, gt=0, description="MiB of traces to keep; the oldest go first.")
    trace_days: float = Field(30, ge=0, le=36500, description="Days to keep a trace; 0 for ever.")
    trace_text: bool = Field(True, description="Keep prompts and replies in traces.")

    space: str | None = Field(None, description="The space for requests that name none.")
    person: str | None = Field(
        None,
        max_length=256,
        pattern=r"^[^\x00-\x1f]+$",
        description="The speaker of requests that name none.",
    )
    kind: Kind | None = Field(None, description="The kind of conversations that have none.")
    person_header: str | None = Field(None, description="A header that names the speaker.")
    conversation_header: str | None = Field(
        None, description="A header that names the conversation."
    )

    embedder: str = Field(
        "sentence-transformers/all-MiniLM-L6-v2",
        description="The sentence-transformers model, as a hub id or a folder.",
    )
    reranker: str | None = Field(None, description="A cross-encoder that reranks norms.")
    norm_threshold: float = Field(0.28, ge=0, description="The least score of a found norm.")
    starter_norms: bool = Field(True, description="Search the starter pack of norms too.")
    skills: Path | None = Field(None, description="A folder of skills that add or override.")
    profiles: Path | None = Field(None, description="A folder of per-model gate profiles.")
    model_reader: bool | None = Field(
        None,
        description="Let the upstream read posted messages. Default: if it is on your network.",
    )
    reader_calls: int = Field(1000, ge=0, description="The most calls a day that it may make.")
    inline_reader: bool | None = Field(
        None, description="Let it read a story before a reply. Default: if it passed the exam."
    )
    note_budget: int = Field(700, ge=0, description="Tokens of guidance that a prompt may get.")
    memory_tokens: int | None = Field(
        None, ge=0, description="Tokens that it may recall. Default: 1,500, or less by the model."
    )
    history_budget: int = Field(6000, ge=0, description="Tokens of recent turns in the chat API.")
    support_deadline: float = Field(5, gt=0, description="Seconds before a support is skipped.")

    activation_workers: int = Field(0, ge=0, description="Processes that save the model's states.")
    activation_rate: float = Field(0, ge=0, le=1, description="The share of replies to sample.")
    activation_weights: str | None = Field(None, description="The upstream's weights, to replay.")
    activation_layers: str = Field(
        "all", pattern=r"^(all|-?\d+( *, *-?\d+)*)$", description="The blocks to save."
    )
    activation_tokens: Literal["last", "all"] = Field("last", description="The tokens to save.")
    activation_folder: Path | None = Field(None, description="Where the states are saved.")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def load_settings(**given: Any) -> Settings:
    """The settings, from those given that are not None, then the environment, then defaults."""
    if unknown := given.keys() - Settings.model_fields.keys():
        raise InvalidRequestError(f"{min(unknown)}: there is no such setting.", param=min(unknown))
    return from_flags(Settings, given)


def from_flags(model: type[Model], given: Mapping[str, Any]) -> Model:
    """None stands for a flag that was not given. A bad value is an `InvalidRequestError`."""
    try:
        return model(**{name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        raise InvalidRequestError.from_validation(error.errors()) from None
