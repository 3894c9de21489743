"""Print the gateway's OpenAPI schema, from which the dashboard's types are generated."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from actio.runtime.runtime import Runtime
from actio.settings import Settings
from actio_gateway.app import create_app

with TemporaryDirectory() as folder:
    # The runtime is never started, so the upstream is never called.
    settings = Settings(upstream="http://127.0.0.1/v1", data=Path(folder), redis=None)
    print(json.dumps(create_app(Runtime(settings)).openapi()))
