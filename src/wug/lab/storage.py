"""A trained network on disk: `model.safetensors` and `config.json`."""

from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from wug.core.errors import Location, WugError, located
from wug.core.files import read_text, replacing
from wug.lab.config import Config
from wug.lab.lesson import HEADS
from wug.models.abilities import Backend
from wug.models.settings import Settings

if TYPE_CHECKING:
    from wug.lab.network import Network

CONFIG = "config.json"
WEIGHTS = "model.safetensors"


def lab_adapter(source: object, settings: Settings) -> Backend | None:
    """Loads a folder that `wug train` wrote. Such networks are small, and run in float32 on the CPU."""
    if not isinstance(source, str | Path) or not is_lab_folder(Path(source)):
        return None
    backend = load(Path(source)).backend()
    if settings.task not in {None, *backend.tasks} or settings.labels or settings.dtype != "float32":
        raise WugError("a network from `wug train` has its own task, labels and dtype; they cannot be set")
    return backend


def is_lab_folder(folder: Path) -> bool:
    try:
        return b'"wug_lab_format"' in (folder / CONFIG).read_bytes()
    except (OSError, ValueError):
        return False


def refuse_to_overwrite(folder: Path) -> None:
    if folder.is_file():
        raise WugError("this is a file, and a network needs a folder", Location(folder))
    if any((folder / name).exists() for name in (CONFIG, WEIGHTS)) and not is_lab_folder(folder):
        raise WugError("this folder holds a model that `wug train` did not write; choose another", Location(folder))


def save(network: "Network", folder: Path) -> None:
    import safetensors.torch

    refuse_to_overwrite(folder)
    config = msgspec.json.encode(network.config)
    with replacing(folder / CONFIG) as file:
        file.write(msgspec.json.format(config) + b"\n")
    with replacing(folder / WEIGHTS) as file:
        file.write(safetensors.torch.save(network.state_dict(), {"config": _digest(network.config)}))


def load(folder: Path) -> "Network":
    import safetensors
    import torch

    try:
        config = msgspec.json.decode(read_text(folder / CONFIG), type=Config)
    except msgspec.DecodeError as error:
        raise WugError(f"this is not a config that `wug train` wrote: {error}", Location(folder / CONFIG)) from None
    with located(Location(folder / CONFIG)), torch.random.fork_rng(devices=[]):
        network = HEADS[config.head](config)
    try:
        with safetensors.safe_open(folder / WEIGHTS, "pt") as file:
            if (file.metadata() or {}).get("config") != _digest(config):
                raise WugError(f"these weights belong to another {CONFIG}", Location(folder / WEIGHTS))
            network.load_state_dict({name: file.get_tensor(name) for name in file.offset_keys()})
    except (OSError, RuntimeError, safetensors.SafetensorError) as error:
        raise WugError(f"cannot load these weights: {error!s:.300}", Location(folder / WEIGHTS)) from None
    return network.eval()


def _digest(config: Config) -> str:
    """Weights of the right shapes can still be for another task, if saving was cut off between the two files."""
    import xxhash

    meaning = (config.task, config.architecture, config.head, config.vocabulary, config.labels)
    return xxhash.xxh3_64_hexdigest(msgspec.json.encode(meaning))
