"""A Hugging Face checkpoint as files: finding them, checking them and fingerprinting them, all without torch."""

import importlib.metadata
import json
import os
import platform
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import xxhash

from wug.core.errors import Location, Unloadable
from wug.models.settings import Settings

DESCRIPTIONS = ["*.json", "*.txt", "*.model", "*.spm", "*.jinja"]
PICKLES = ["pytorch_model*.bin"]
LIBRARIES = ("torch", "transformers", "tokenizers")
SCORING_CODE = ("engine", "models")


class Checkpoint:
    def __init__(self, source: str, settings: Settings) -> None:
        self.settings = settings
        self.folder = _local_folder(source, settings) or _download(source, settings)
        self._stamps = self._stamp()
        self.config = self._read_config()
        self._check_weights()

    @cached_property
    def identity(self) -> str:
        """A digest of the weights, config, tokenizer, settings, library versions and scoring code."""
        package = Path(__file__).parents[1]
        code = sorted(path for part in SCORING_CODE for path in (package / part).rglob("*.py"))
        versions = [importlib.metadata.version(name).partition("+")[0] for name in LIBRARIES]
        digest = digest_of([*self._stamps, *code], (self.settings, versions))
        self.check_unchanged()
        return digest

    @cached_property
    def fingerprint(self) -> str:
        """The identity, and what decides the device, as far as that is known without importing torch."""
        gpus = sorted(Path("/proc/driver/nvidia/gpus").glob("*")), os.environ.get("CUDA_VISIBLE_DEVICES")
        return digest_of(
            [], (self.identity, platform.system(), platform.machine(), gpus, importlib.metadata.version("torch"))
        )

    def check_unchanged(self) -> None:
        """Answers are filed under the fingerprint, so they must come from the files that it was taken of."""
        if self._stamp() != self._stamps:
            raise Unloadable("these files changed during the run; run again", Location(self.folder))

    def _stamp(self) -> dict[Path, tuple[int, int]]:
        patterns = [*DESCRIPTIONS, *PICKLES, "*.safetensors", "*.py"]
        files = sorted({path for pattern in patterns for path in self.folder.glob(pattern) if path.is_file()})
        return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in files if _is_model_file(path)}

    def _read_config(self) -> dict[str, Any]:
        path = self.folder / "config.json"
        try:
            return dict(json.loads(path.read_bytes()))
        except FileNotFoundError:
            raise Unloadable("this is not a model: it has no config.json", Location(self.folder)) from None
        except (OSError, TypeError, ValueError) as error:
            raise Unloadable(f"this file is damaged: {error}", Location(path)) from None

    def _check_weights(self) -> None:
        from safetensors import SafetensorError, safe_open

        weights = [path for path in self._stamps if path.suffix == ".safetensors"]
        for path in weights:
            try:
                safe_open(path, "numpy")
            except (SafetensorError, OSError) as error:
                raise Unloadable(f"these weights are damaged: {error}", Location(path)) from None
        if not weights and not self.settings.allow_pickle:
            raise Unloadable(
                "there are no safetensors here; pickled weights can run code, so they need --model-allow-pickle",
                Location(self.folder),
            )


def digest_of(files: Iterable[Path], extra: object) -> str:
    digest = xxhash.xxh3_128(repr(extra).encode())
    for path in files:
        digest.update(f"{path.name} {path.stat().st_size}".encode())
        with path.open("rb") as file:
            while block := file.read(2**20):
                digest.update(block)
    return digest.hexdigest()


def _is_model_file(path: Path) -> bool:
    """Results and baselines are often written beside the weights, and are no part of the model."""
    if path.suffix != ".json":
        return True
    with path.open("rb") as file:
        return not file.read(10).startswith(b'{"format":')


def _local_folder(source: str, settings: Settings) -> Path | None:
    path = Path(source).expanduser()
    if not path.exists():
        if source.startswith((".", "/", "~")) or source.count("/") > 1:
            raise Unloadable(f"there is no folder {source}")
        return None
    if not path.is_dir():
        raise Unloadable(f"{source} is a file; name the folder that holds config.json")
    if settings.revision:
        raise Unloadable(f"{source} is a local folder, so it has no revision {settings.revision!r}")
    return path.resolve()


def _download(name: str, settings: Settings) -> Path:
    from huggingface_hub import errors, snapshot_download
    from tqdm import tqdm

    class Patient(tqdm):  # type: ignore[misc]
        """A model that is already here needs no progress bar."""

        def __init__(self, *arguments: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*arguments, **options | {"delay": 2, "leave": False, "disable": None})

    def fetch(patterns: list[str]) -> Path:
        patterns = [*DESCRIPTIONS, *patterns, *(["*.py"] if settings.trust_remote_code else [])]
        choice: dict[str, Any] = {"revision": settings.revision, "allow_patterns": patterns, "ignore_patterns": "*/*"}
        return Path(snapshot_download(name, **choice, tqdm_class=Patient))

    try:
        folder = fetch(["model*.safetensors"])
        return fetch(PICKLES) if settings.allow_pickle and not any(folder.glob("*.safetensors")) else folder
    except errors.GatedRepoError:
        cause = "it is gated; accept its terms on the Hub and run `hf auth login`"
    except errors.RevisionNotFoundError:
        cause = f"it has no revision {settings.revision!r}"
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        cause = "there is no such folder, and no such model on the Hub; if it is private, run `hf auth login`"
    except errors.LocalEntryNotFoundError:
        cause = "there is no such folder or downloaded model, and the Hub cannot be reached or refuses it"
    except Exception as error:  # The HTTP library's own errors pass through.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
    raise Unloadable(f"cannot load the model {name}: {cause}")
