"""Writes the halves of FANToM, LoCoMo and GateMem that were not tuned on, for `actio eval`.

python -m benchmarks.held_out DATA OUT
"""

import json
import sys
from pathlib import Path

from benchmarks import transcripts
from benchmarks.recall.__main__ import HALVES
from benchmarks.recall.public_sets import gatemem


def main(data: Path, out: Path) -> None:
    transcripts.write(transcripts.items(data / "fantom", "held-out"), out / "fantom")
    chats = json.loads((data / "locomo/locomo.json").read_bytes())
    (out / "locomo.json").write_text(json.dumps(chats[HALVES["even"]]))
    kept = {space.name for space in [*gatemem(data)][HALVES["even"]]}
    (out / "gatemem").mkdir(exist_ok=True)
    for name in ("episodes.jsonl", "checkpoints.jsonl"):
        files = sorted(data.glob(f"gatemem/*/{name}"))
        lines = (line for file in files for line in file.read_bytes().splitlines())
        rows = (line for line in lines if json.loads(line)["episode_id"] in kept)
        (out / "gatemem" / name).write_bytes(b"\n".join(rows))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
