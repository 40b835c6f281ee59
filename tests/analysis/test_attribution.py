import numpy as np
import pytest
import torch

from wug.analysis.attribution import integrated_gradients, integrated_hessians, quadrature
from wug.analysis.partners import match, neighbour_match, strongest, true_partners
from wug.language.formal.catalogue import named_language

X = torch.tensor([[2.0], [3.0]])
ZERO = torch.zeros_like(X)
BOTH = pytest.mark.parametrize("method", [integrated_gradients, integrated_hessians])


def product(x):
    return x[:, 0, 0] * x[:, 1, 0]


def test_a_product_is_shared_equally():
    assert integrated_gradients(product, X, ZERO).values == pytest.approx([3, 3])
    assert integrated_hessians(product, X, ZERO).values == pytest.approx(np.full((2, 2), 1.5))


@pytest.mark.parametrize("term", [torch.sin, lambda x: 2 * x])
def test_an_additive_function_has_no_interactions(term):
    found = integrated_hessians(lambda x: term(x).sum((1, 2)), X, ZERO)
    assert found.values == pytest.approx(np.diag(term(X)[:, 0]), abs=1e-5)


def test_interactions_add_up_to_the_gradients_of_captum():
    first, second, embeddings, baseline = torch.randn(4, 5, 5, generator=torch.Generator().manual_seed(0))

    def network(x):
        return torch.tanh((x @ first).mean(1) @ second).sum(1)

    gradients, hessians = (
        method(network, embeddings, baseline, tolerance=1e-4) for method in (integrated_gradients, integrated_hessians)
    )
    assert gradients.converged
    assert hessians.converged
    assert hessians.values.sum(1) == pytest.approx(gradients.values, abs=1e-3)
    assert hessians.values == pytest.approx(hessians.values.T, abs=1e-5)


def test_the_logarithm_is_integrated_exactly_without_touching_zero():
    times, plain, logarithmic = quadrature(0, 1, 8)
    assert times.min() > 0
    for power in range(8):
        assert (plain @ times**power, logarithmic @ times**power) == pytest.approx((1 / (power + 1), (power + 1) ** -2))


@BOTH
def test_steps_double_until_the_result_is_complete(method):
    def steep(x):
        return torch.tanh(8 * (x.sum((1, 2)) - 2))

    assert not method(steep, X, ZERO, max_steps=16).converged
    found = method(steep, X, ZERO)
    assert found.converged
    assert found.steps > 16
    assert found.values.sum() == pytest.approx(2, rel=0.01)


@BOTH
@pytest.mark.parametrize(
    "output", [lambda x: x.sum((1, 2)).floor(), lambda x: 0 * x.sum((1, 2))], ids=["jumps", "flat"]
)
def test_what_gradients_cannot_explain_never_converges(method, output):
    assert not method(output, X, ZERO, max_steps=64).converged


def test_errors_that_cancel_are_not_convergence():
    def up_then_down(x):
        along = x.sum((1, 2))
        return along + (along > 1).float() - (along > 4).float()

    found = integrated_gradients(up_then_down, X, ZERO, max_steps=64)
    assert found.values.sum() == pytest.approx(found.change)
    assert not found.converged


def test_true_partners_and_their_controls():
    assert true_partners(named_language("palindrome"), "abBA") == {0: 3, 1: 2, 2: 1, 3: 0}
    partners = true_partners(named_language("dyck2"), "([])()")
    assert partners == {0: 3, 3: 0, 1: 2, 2: 1, 4: 5, 5: 4}
    assert neighbour_match(partners, length=6) == pytest.approx(2.5 / 6)
    planted = 9 * np.eye(6)
    planted[list(partners), list(partners.values())] = 1
    assert match(strongest(planted), partners) == 1
