"""How well PRISM routes: `python -m benchmarks.prism [REQUESTS] [--misses]`."""

import argparse
import asyncio
import statistics
import tempfile
from pathlib import Path

from actio.models.embedder import Embedder
from actio.models.encoder import ENGLISH
from actio.settings import Settings
from actio.supports.base import Scene
from actio.supports.prism import Prism
from actio.supports.prism.note import write_note
from actio.text import estimate_tokens
from benchmarks.labelled_requests import FOLDER, read_requests, share


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("requests", nargs="?", type=Path, default=FOLDER / "held_out.tsv")
    parser.add_argument("--misses", action="store_true", help="print each wrong or absent route")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as empty:
        prism = Prism(Settings(data=Path(empty), skills=None), Embedder(ENGLISH))
        await prism.start()

    requests = read_requests(arguments.requests)
    routes = {request: await prism.route(Scene(request.text)) for request in requests}
    chosen = {request: route.scene.name if route else None for request, route in routes.items()}
    for language in ("English", "Chinese"):
        social = [r for r in requests if r.scenes and r.language == language]
        print(
            f"{language}: right scene {share([chosen[r] in r.scenes for r in social])},",
            f"another {share([chosen[r] not in (None, *r.scenes) for r in social])},",
            f"none {share([chosen[r] is None for r in social])}",
        )
    ordinary = [chosen[request] is None for request in requests if not request.scenes]
    print(f"No note for an ordinary request, with no gate in front: {share(ordinary)}")
    sizes = [estimate_tokens(write_note(route).text) for route in routes.values() if route]
    print(f"Tokens in a note: median {statistics.median(sizes):.0f}, most {max(sizes)}")
    for request, route in routes.items() if arguments.misses else []:
        if request.scenes and chosen[request] not in request.scenes:
            print(
                request.scenes[0], "->", chosen[request], route and route.cues, repr(request.text)
            )


if __name__ == "__main__":
    asyncio.run(main())
