import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from actio.errors import InvalidRequestError
from actio.keys import add_key, digest, read_keys, revoke_key

BOT = {"name": "bot", "role": "app", "sha256": "a" * 64}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "keys.json"


def test_the_file_holds_a_hash_and_not_the_key(file):
    secret = add_key(file, "bot", "app", ["u"])

    [key] = read_keys(file)

    assert secret not in file.read_text()
    assert (key.name, key.sha256) == ("bot", digest(secret.encode()))
    assert [key.opens(space) for space in ("u", "u1", "")] == [True, False, False]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ([BOT | {"role": "admin"}], r"keys\[0\].role: .*'app' or 'operator'"),
        ([BOT | {"space": ["u"]}], r"keys\[0\].space: is not a known field"),
        ([BOT | {"spaces": "u"}], r"keys\[0\].spaces: .*array"),
        ([BOT | {"prefixes": [""]}], r"keys\[0\].prefixes\[0\]: must not be empty"),
        ([BOT | {"role": "operator", "spaces": ["u"]}], "opens every space"),
        ([BOT | {"sha256": "actio-pasted-secret"}], r"keys\[0\].sha256: "),
        ([BOT, BOT | {"sha256": "b" * 64}], "`bot` has the name of another"),
        ([BOT, BOT | {"name": "twin"}], "`twin` has the sha256 of another"),
    ],
)
def test_a_bad_entry_is_named_in_one_line(file, keys, cause):
    file.write_text(json.dumps({"keys": keys}))

    with pytest.raises(InvalidRequestError, match=cause) as raised:
        read_keys(file)

    assert raised.value.message.startswith(f"{file}: ")
    assert "\n" not in raised.value.message
    assert "pasted" not in raised.value.message


def test_a_broken_file_is_left_as_it_is(file):
    file.write_text('{"keys": [\n{"name" "bot"}]}')

    with pytest.raises(InvalidRequestError, match="line 2"):
        add_key(file, "new", "app")

    assert file.read_text() == '{"keys": [\n{"name" "bot"}]}'


def test_an_edit_keeps_a_link_and_the_files_mode(file, tmp_path):
    file.write_text("\ufeff" + json.dumps({"keys": [BOT]}))
    file.chmod(0o640)
    (link := tmp_path / "link").symlink_to(file)

    revoke_key(link, "bot")

    assert (read_keys(file), file.stat().st_mode & 0o777) == ([], 0o640)
    assert sorted(p for p in tmp_path.iterdir() if p.suffix != ".lock") == [file, link]


def test_edits_at_the_same_time_all_hold(file):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: add_key(file, f"bot{n}", "app"), range(16)))

    assert len(read_keys(file)) == 16
