"""`python -m actio_engine --model NAME`: serve one model over OpenAI's protocol."""

import argparse
import os
import socket
import sys
from contextlib import suppress

from actio.errors import ActioError
from actio.logs import configure_logging
from actio.models.local.model_files import ModelFiles
from actio.settings import EMBEDDED_MODEL, load_settings


def main() -> None:
    options = _parser().parse_args()
    try:
        configure_logging(load_settings(), "engine")
        with suppress(KeyboardInterrupt), _bind(options.host, options.port) as listener:
            ModelFiles.fetch(options.model)  # A wrong name fails before torch's slow import.
            _serve(options, listener)
    except ActioError as error:
        sys.exit(error.message)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m actio_engine", description="Serve one model.")
    add = parser.add_argument
    add("--model", default=EMBEDDED_MODEL, help="a model or a LoRA adapter: a hub id or a folder")
    add("--host", default="127.0.0.1")
    add("--port", type=int, default=8401)
    add("--device", default="auto", help="cpu, cuda, cuda:1, mps...")
    add("--dtype", default="auto", choices=["auto", "int8", "float32", "bfloat16", "float16"])
    add("--max-model-len", type=_positive, help="tokens in a prompt and its reply together")
    add("--cache-mb", type=_positive, help="memory for keys and values; default: 40%% of the free")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def _bind(host: str, port: int) -> socket.socket:
    """Take the port now, to fail early. Connections are refused until the model is loaded."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except (OSError, OverflowError) as error:
        listener.close()
        raise ActioError(f"The engine cannot listen on {host}:{port}: {error}") from error
    return listener


def _serve(options: argparse.Namespace, listener: socket.socket) -> None:
    # By default torch's idle threads spin, which is ruinous once other processes want the cores.
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")

    import transformers
    import uvicorn

    from actio.models.local.engine import Engine, best_runner
    from actio.models.local.model import Model
    from actio_engine.app import create_app

    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    model = Model.load(
        options.model, device=options.device, dtype=options.dtype, max_length=options.max_model_len
    )
    engine = Engine(model, best_runner(model, options.cache_mb and options.cache_mb * 2**20))
    config = uvicorn.Config(
        create_app(engine),
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=1,
        # Longer than a client's pool keeps a connection, so it never reuses a closing one.
        timeout_keep_alive=120,
    )
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
