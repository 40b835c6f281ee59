import pytest
import torch

from wug.engine.kernels import ROWS_BEFORE_PACKING, kernels_for


@pytest.mark.parametrize("frozen", [True, False])
@pytest.mark.parametrize("transposed", [True, False])
def test_a_layer_gives_the_same_before_and_after_a_long_run_packs_it(frozen, transposed):
    torch.manual_seed(0)
    plain = torch.nn.Linear(24, 70).requires_grad_(False)
    if not (kernels := kernels_for(plain, frozen=frozen)):
        pytest.skip("this build of PyTorch has no oneDNN")
    layer = kernels.linear(plain.weight.T.contiguous().T if transposed else plain.weight, plain.bias)
    packed = []
    for rows in (3, ROWS_BEFORE_PACKING, 3):
        inputs = torch.randn(1, rows, 24)
        assert torch.allclose(layer(inputs), plain(inputs), atol=1e-5)
        packed.append(layer._factor.operand(0).is_mkldnn)
    assert packed == [False, frozen, frozen]
