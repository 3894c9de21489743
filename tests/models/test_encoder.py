import socket

from actio.models.encoder import ENGLISH, fetch_encoder, needed_files


def test_only_one_copy_of_the_weights_is_downloaded():
    needed = [
        "1_Pooling/config.json",
        "2_Dense/model.safetensors",
        "model.safetensors",
        "vocab.txt",
    ]
    others = ["onnx/model.onnx", "onnx/config.json", "pytorch_model.bin", "tf_model.h5", "train.py"]
    assert needed_files(needed + others) == needed


def test_a_cached_model_needs_no_network(monkeypatch):
    folder = fetch_encoder(ENGLISH)
    monkeypatch.setattr(socket.socket, "connect", None)
    monkeypatch.setattr(socket.socket, "send", None)
    assert fetch_encoder(ENGLISH) == folder
