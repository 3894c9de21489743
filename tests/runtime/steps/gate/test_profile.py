import pytest

from actio.errors import InvalidRequestError
from actio.runtime.steps.gate import Profile
from actio.runtime.steps.gate.profile import load_profiles
from actio.settings import Settings


@pytest.mark.parametrize("model", ["org/model:8b", "../up", "./local", "模型"])
def test_a_saved_profile_is_found_again_whatever_the_models_name(tmp_path, model):
    profile = Profile(model=model, off={"belief": ("norms",)}, evidence="200 items")
    assert profile.save(tmp_path / "profiles").parent == tmp_path / "profiles"
    assert load_profiles(Settings(data=tmp_path))[model] == profile


def test_the_named_folder_outranks_the_data_folder(tmp_path):
    Profile(model="m", evidence="data").save(tmp_path / "profiles")
    Profile(model="m", evidence="named").save(tmp_path / "named")
    profiles = load_profiles(Settings(data=tmp_path, profiles=tmp_path / "named"))
    assert profiles["m"].evidence == "named"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{\n"model": }', ":2: not JSON"),
        ("{}", ": model: is required"),
        ('{"model": "m", "version": 2}', ": version: must be 1"),
        ('{"model": "m", "off": {"beleif": []}}', ": off.beleif: must be"),
        ('{"model": "m", "off": {"belief": ["prsm"]}}', ": off.belief[0]: must be"),
    ],
)
def test_a_broken_profile_gets_its_name_and_cause(tmp_path, content, cause):
    path = tmp_path / "m.json"
    path.write_text(content)
    with pytest.raises(InvalidRequestError) as raised:
        Profile.load(path)
    assert raised.value.message.startswith(f"{path}{cause}")
