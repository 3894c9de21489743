"""From a name to a base and its adapters, before any weights are read."""

import json
import re
import shutil
from itertools import pairwise

import pytest

from actio.cli.local_models import local_models
from actio.cli.server import engine_command
from actio.errors import ActioError
from actio.models.local import download
from actio.models.local.download import ModelError, needed_files
from actio.models.local.model_files import ModelFiles, adapter_digest
from actio.settings import Settings

CONFIG, WEIGHTS = "adapter_config.json", "adapter_model.safetensors"


@pytest.fixture
def base(tmp_path):
    (folder := tmp_path / "base").mkdir()
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        (folder / name).write_text("{}")
    return folder


@pytest.fixture
def adapter(base, tmp_path):
    def write(name="adapter", on=base, **fields):
        (folder := tmp_path / name).mkdir(parents=True, exist_ok=True)
        config = {"peft_type": "LORA", "base_model_name_or_path": on and str(on), **fields}
        (folder / CONFIG).write_text(json.dumps(config))
        (folder / WEIGHTS).write_text("weights")
        return folder

    return write


def fetch(folder):
    return ModelFiles.fetch(str(folder))


def refusal(folder):
    with pytest.raises(ModelError) as raised:
        fetch(folder)
    [line] = raised.value.message.splitlines()
    return line


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"use_dora": True}, "use_dora: true is not supported"),
        ({"modules_to_save": ["lm_head"]}, 'modules_to_save: ["lm_head"] is not supported'),
        ({"peft_type": "IA3"}, 'peft_type: "IA3" is not supported'),
        ({"peft_type": None}, "peft_type is missing"),
        ({"task_type": "SEQ_CLS"}, "task_type: "),
        ({"bias": "all"}, "bias: "),
        ({"init_lora_weights": "pissa"}, "init_lora_weights: "),
        ({"alora_invocation_tokens": [1]}, "alora_invocation_tokens: "),
        ({"revision": "v2"}, "revision: "),
        ({"on": None}, "base_model_name_or_path: is required"),
        ({"r": 0}, "r: must be greater than 0"),
        ({"lora_alpha": float("nan")}, "lora_alpha: must be a finite number"),
        ({"rank_pattern": {"(": 2}}, "rank_pattern: '(' is not a regular expression"),
    ],
)
def test_a_config_that_cannot_be_honoured_is_refused(adapter, fields, cause):
    assert f"{CONFIG}: {cause}" in refusal(adapter(**fields))


@pytest.mark.parametrize("content", [b"", b"[]", b'{"r": 8,}', b'{"\xe9": 1}', b"[" * 10**5])
def test_a_damaged_config_is_named(adapter, content):
    (folder := adapter()).joinpath(CONFIG).write_bytes(content)
    assert f"cannot be used: {CONFIG}: " in refusal(folder)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_that_was_saved_on_windows(adapter, encoding):
    path = adapter(r=4, lora_alpha=6, rank_pattern=None, modules_to_save=[]) / CONFIG
    path.write_text(path.read_text(), encoding=encoding)
    assert fetch(path.parent).adapters[0].config.scale("q_proj") == 1.5


def test_pickled_weights_are_refused(adapter):
    folder = adapter()
    (folder / WEIGHTS).rename(folder / "adapter_model.bin")
    assert f"lacks {WEIGHTS}. A .bin file is a pickle" in refusal(folder)


def test_a_missing_base_is_named(adapter, tmp_path):
    line = refusal(adapter(on=tmp_path / "gone"))
    assert line.startswith(f"The adapter {tmp_path}/adapter needs the base")
    assert f"{tmp_path}/gone" in line


def test_a_loop_is_refused_however_it_is_spelled(adapter, tmp_path):
    adapter("b", on=f"{tmp_path}/b/../a")
    assert re.search(r"loop: .*/a -> .*/b -> .*/a\.$", refusal(adapter("a", on=tmp_path / "b")))


def test_a_training_folder_points_to_its_adapter(adapter):
    folder = adapter("run/adapter")
    assert refusal(folder.parent).endswith(f"For the adapter in it, name {folder}.")


def test_a_folder_is_a_model_or_an_adapter_but_not_both(adapter, base):
    folder = adapter()
    shutil.copy(base / "config.json", folder)
    assert fetch(folder).base == base
    shutil.copytree(base, folder, dirs_exist_ok=True)
    assert "holds both a model and an adapter" in refusal(folder)


def test_the_digest_follows_the_adapter(adapter, base):
    first = adapter_digest(str(adapter()))
    assert first == adapter_digest(str(adapter("copy")))
    scaled = adapter_digest(str(folder := adapter(lora_alpha=9)))
    (folder / WEIGHTS).write_text("retrained")
    assert len({first, scaled, adapter_digest(str(folder))}) == 3
    assert {adapter_digest(name) for name in (str(base), str(base.parent), "a/b", "")} == {""}


def test_an_adapter_on_the_hub_is_downloaded_once(adapter, base, tmp_path, monkeypatch):
    remote, repository = adapter(), tmp_path / "hub/models--ann--tuned"
    snapshot, downloads = repository / "snapshots/abc", []

    def snapshot_download(name, allow_patterns):
        downloads.extend(allow_patterns)
        snapshot.mkdir(parents=True, exist_ok=True)
        (repository / "refs").mkdir(exist_ok=True)
        (repository / "refs/main").write_text("abc")
        for file in allow_patterns:
            shutil.copy(remote / file, snapshot)
        return snapshot

    files = [CONFIG, WEIGHTS, "training_args.bin", f"checkpoint-1/{WEIGHTS}"]
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", tmp_path / "hub")
    monkeypatch.setattr(download.HfApi, "list_repo_files", lambda *_: files)
    monkeypatch.setattr(download, "snapshot_download", snapshot_download)

    for found in (fetch("ann/tuned"), fetch("ann/tuned")):
        assert (found.base, found.adapters[0].folder) == (base, snapshot)
    assert downloads == [CONFIG, WEIGHTS]
    assert needed_files([*files, "model.safetensors"]) == ["model.safetensors"]


def test_the_doctor_looks_for_the_base_and_downloads_nothing(adapter, base, monkeypatch):
    def check(folder):
        return local_models(Settings(upstream=None, model=str(folder)))[0].check()

    assert check(adapter()).endswith(f"is an adapter, and its base {base} is a model folder")
    with pytest.raises(ActioError, match="needs the base"):
        check(adapter(on=base / "gone"))
    monkeypatch.setattr(download.HfApi, "list_repo_files", lambda *_: [])
    assert "its base ann/absent is on the hub" in check(adapter(on="ann/absent"))


def vllm_flags(folder):
    command = engine_command(Settings(engine="vllm", model=str(folder)), 9)
    return dict(pairwise(command))


def test_vllm_gets_the_base_and_the_adapter_under_its_own_name(adapter, base):
    folder = adapter("a=b,c", r=4, rank_pattern={"q_proj": 24})
    flags = vllm_flags(folder)
    assert (flags["serve"], flags["--max-lora-rank"]) == (str(base), "32")
    assert json.loads(flags["--lora-modules"]) == {"name": str(folder), "path": str(folder)}
    assert flags.keys() & {"--enable-lora", "--tokenizer", "--chat-template"} == {"--enable-lora"}

    (folder / "tokenizer.json").write_text("{}")
    (base / "tokenizer_config.json").write_text('{"chat_template": "{{ 1 }}"}')
    flags = vllm_flags(folder)
    assert (flags["--tokenizer"], flags["--chat-template"]) == (str(folder), "{{ 1 }}")


def test_any_other_folder_is_left_to_vllm(tmp_path):
    assert vllm_flags(tmp_path)["serve"] == str(tmp_path)


def test_what_vllm_cannot_serve_is_refused(adapter):
    with pytest.raises(ModelError, match="its rank is over 512"):
        vllm_flags(adapter(r=513))
    with pytest.raises(ModelError, match="is an adapter too"):
        vllm_flags(adapter("second", on=adapter()))
