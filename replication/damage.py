"""How little damage to GPT-2 the gate catches, with the suite's agreement tests and the intact model as baseline."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from replication.table import Row

GPT2 = "openai-community/gpt2"
SPEC = Path(__file__).parents[1] / "specs/syntax/agreement.yaml"
NOISE = (0.01, 0.03, 0.1)
"""As a share of each weight matrix's own standard deviation."""


def save_damaged(folder: Path, noise: float = 0, without_layer: int | None = None) -> Path:
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    torch.manual_seed(0)
    module = AutoModelForCausalLM.from_pretrained(GPT2).requires_grad_(False)
    for weight in (each for each in module.parameters() if each.dim() == 2):
        weight += noise * weight.std() * torch.randn_like(weight)
    if without_layer is not None:
        del module.transformer.h[without_layer]
        module.config.n_layer -= 1
    module.save_pretrained(folder)
    AutoTokenizer.from_pretrained(GPT2).save_pretrained(folder)
    return folder


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:

        def gate(model: object, *more: str) -> str:
            command = [sys.executable, "-m", "pytest", "-p", "wug.plugin", SPEC, f"--model={model}", *more]
            done = subprocess.run([*command, "--baseline=base.json"], cwd=name, capture_output=True, text=True)
            if done.returncode and "regression: " not in done.stdout:
                raise RuntimeError(done.stdout + done.stderr)
            return "blocked" if done.returncode else "passes"

        gate(GPT2, "--update-baseline")
        yield Row("Gate", "GPT-2 against itself", "passes", verdict := gate(GPT2), verdict == "passes")
        verdict = gate(save_damaged(Path(name, "damaged"), without_layer=8))
        yield Row("Gate", "GPT-2 without its ninth layer", "blocked", verdict, verdict == "blocked")
        verdicts = {noise: gate(save_damaged(Path(name, "damaged"), noise)) for noise in NOISE}
        measured = ", ".join(f"{noise:.0%} {verdict}" for noise, verdict in verdicts.items())
        yield Row("Gate", "GPT-2 with noise in its weights", "blocked", measured, verdicts[NOISE[-1]] == "blocked")
