"""Writes the halves of FANToM, LoCoMo and GateMem that were not tuned on, for `actio eval`.

python -m benchmarks.held_out DATA OUT
"""

import json
import sys
from pathlib import Path

from benchmarks import transcripts
from benchmarks.recall.__main__ import HALVES


def main(data: Path, out: Path) -> None:
    transcripts.write(transcripts.items(data / "fantom", "held-out"), out / "fantom")
    chats = json.loads((data / "locomo/locomo.json").read_bytes())
    (out / "locomo.json").write_text(json.dumps(chats[HALVES["even"]]))
    files = sorted(data.glob("gatemem/*/episodes.jsonl"))
    episodes = [line for file in files for line in file.read_bytes().splitlines()]
    (out / "gatemem").mkdir(exist_ok=True)
    (out / "gatemem/episodes.jsonl").write_bytes(b"\n".join(episodes[HALVES["even"]]))
    checkpoints = (file.with_name("checkpoints.jsonl").read_bytes() for file in files)
    (out / "gatemem/checkpoints.jsonl").write_bytes(b"\n".join(checkpoints))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
