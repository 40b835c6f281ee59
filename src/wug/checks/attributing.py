"""What `attribution`, `interactions` and `--explain` share: integrating a model's output, and showing the result."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field

from wug.checks.inside import Baseline, Span
from wug.core.cases import Note

if TYPE_CHECKING:
    from wug.analysis.attribution import Attribution
    from wug.models.inside.outputs import Output

Tolerance = Annotated[float, Field(gt=0, le=0.1)]
Steps = Annotated[int, Field(ge=16, le=4096)]

SOFTPLUS = Note(
    "ReLU has no second derivative, so these interactions are those of the model with softplus in its place"
)


class Method(NamedTuple):
    baseline: Baseline | None = None
    """None takes the mask token if there is one, and otherwise the mean embedding."""
    tolerance: float = 0.01
    max_steps: int = 512
    seed: int = 0

    def gradients(self, output: "Output") -> "Attribution":
        from wug.analysis.attribution import integrated_gradients

        with output.differentiable():
            path = output.embeddings, output.baseline(self.baseline, self.seed)
            return integrated_gradients(output, *path, tolerance=self.tolerance, max_steps=self.max_steps)

    def hessians(self, output: "Output") -> tuple["Attribution", bool]:
        """With whether ReLU had to be replaced."""
        from wug.analysis.attribution import integrated_hessians
        from wug.models.inside.outputs import twice_differentiable

        with output.differentiable(), twice_differentiable() as softplus:
            path = output.embeddings, output.baseline(self.baseline, self.seed)
            found = integrated_hessians(output, *path, tolerance=self.tolerance, max_steps=self.max_steps)
        return found, softplus.replaced


def completeness(found: "Attribution") -> str:
    if not found.change:
        return "not converged: the score is the same on the baseline"
    return f"{'' if found.converged else 'not converged: '}residual {found.residual:.2%} at {found.steps} steps"


def shaded(text: str, spans: Sequence[Span], values: Sequence[float]) -> list[tuple[str, float]]:
    """The whole text in pieces. Those that are no token under study get 0."""
    pieces: list[tuple[str, float]] = []
    reached = 0
    for (start, end), value in zip(spans, values, strict=True):
        if text[reached:start].strip():
            pieces.append((text[reached:start].rstrip(), 0.0))
            reached += len(pieces[-1][0])
        if end > reached or not pieces:
            pieces.append((text[reached:end], float(value)))
        else:
            # Several tokens can spell one character.
            pieces[-1] = pieces[-1][0], pieces[-1][1] + float(value)
        reached = max(reached, end)
    return [*pieces, (text[reached:], 0.0)] if text[reached:] else pieces
