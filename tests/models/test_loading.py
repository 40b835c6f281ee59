import json
import shutil

import pytest
import torch

import wug
from tests import tiny
from wug import loading
from wug.models.abilities import Score


@pytest.fixture
def folder(tiny_causal, tmp_path):
    return shutil.copytree(tiny_causal, tmp_path / "model")


def test_a_checkpoint_saved_in_bfloat16_runs_in_float32(folder):
    tiny.causal().bfloat16().save_pretrained(folder)
    assert wug.load_model(folder).backend.network.module.dtype == torch.float32


def test_a_missing_head_is_refused_by_name(tiny_masked):
    with pytest.raises(wug.WugError, match=r"lacks: .*classifier\.weight"):
        wug.load_model(tiny_masked, task="classification", labels="a,b").classify("a dog")


def test_an_encoder_is_refused_as_a_causal_model(tiny_masked):
    with pytest.raises(wug.WugError, match="sees later tokens"):
        wug.load_model(tiny_masked, task="causal").logprob("a dog")


def test_placeholder_labels_need_names(tmp_path):
    tiny.save(tiny.bert("ForSequenceClassification"), tiny.wordpiece_tokenizer(), tmp_path)
    with pytest.raises(wug.WugError, match="--model-labels"):
        wug.load_model(tmp_path)
    with pytest.raises(wug.WugError, match="names 3 classes, but the model has 2"):
        wug.load_model(tmp_path, labels="a,b,c")
    assert list(wug.load_model(tmp_path, labels="Bad, Good").classify("a dog").probabilities) == ["bad", "good"]


def test_pickled_weights_need_consent(folder, tiny_causal):
    (folder / "model.safetensors").unlink()
    torch.save(tiny.causal().state_dict(), folder / "pytorch_model.bin")
    with pytest.raises(wug.WugError, match="--model-allow-pickle"):
        wug.load_model(folder)
    assert wug.load_model(folder, allow_pickle=True).logprob("a") == pytest.approx(
        wug.load_model(tiny_causal).logprob("a")
    )


def test_remote_code_is_not_run(folder):
    classes = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    config = {"model_type": "own", "architectures": ["OwnForCausalLM"], "auto_map": classes}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    with pytest.raises(wug.WugError, match="--model-trust-remote-code"):
        wug.load_model(folder).logprob("a")
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("model.safetensors", "weights are damaged"),
        ("config.json", "file is damaged"),
        ("tokenizer.json", "cannot load"),
    ],
)
def test_a_damaged_file_gives_one_line(folder, name, cause):
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    with pytest.raises(wug.WugError, match=cause) as error:
        wug.load_model(folder).logprob("a")
    assert "\n" not in str(error.value)


def test_a_folder_without_its_tokenizer_is_refused(folder):
    for path in folder.glob("tokenizer*"):
        path.unlink()
    with pytest.raises(wug.WugError, match="tokenizer"):
        wug.load_model(folder).logprob("a dog")


def test_a_missing_folder_is_not_looked_for_on_the_hub():
    with pytest.raises(wug.WugError, match=r"there is no folder \./nowhere"):
        wug.load_model("./nowhere")


def test_an_adapter_is_one_decorated_function(monkeypatch):
    class Length(wug.Backend):
        task = "causal"

        def score(self, passages):
            return [Score((-len(passage.text),), (0,)) for passage in passages]

    monkeypatch.setattr(loading, "ADAPTERS", list(loading.ADAPTERS))
    wug.adapter(lambda source, settings: Length() if source == "length" else None)
    assert wug.load_model("length").logprob("abc") == -3
