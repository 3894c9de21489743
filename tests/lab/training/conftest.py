import pytest

from tests.lab.tiny import TEMPLATE, tiny_network, tiny_tokenizer


def save(folder, template, **sizes):
    """With a vocabulary learned from probes, so that a prompt is a few dozen tokens."""
    from actio.evaluation.probes import probes
    from actio.lab.training.exercises import Exercise

    texts = [Exercise(item, True).messages[0]["content"] for item in probes(0)[::7]]
    tokenizer = tiny_tokenizer().train_new_from_iterator(texts, 1024, show_progress=False)
    tokenizer.chat_template = template
    tokenizer.save_pretrained(folder)
    ends = dict.fromkeys(("pad_token_id", "bos_token_id", "eos_token_id"), tokenizer.eos_token_id)
    sizes = {"vocab_size": len(tokenizer), "num_hidden_layers": 1, **ends, **sizes}
    tiny_network(**sizes).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def student(tmp_path_factory):
    template = TEMPLATE.replace("assistant: ", "{{ 'assistant:' if add_generation_prompt }}")
    return save(tmp_path_factory.mktemp("student"), template)


@pytest.fixture(scope="session")
def larger(tmp_path_factory):
    """It has the student's tokens, and no chat template."""
    return save(tmp_path_factory.mktemp("larger"), None, hidden_size=64)
