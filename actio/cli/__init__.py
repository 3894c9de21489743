"""The `actio` command. A command imports what it needs as it runs, so that --help is instant."""

import sys

from actio.errors import ActioError


def main() -> None:
    from actio.cli.app import app

    try:
        app(prog_name="actio")
    except ActioError as error:
        sys.exit(error.message)
